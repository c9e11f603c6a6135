"""50 buyers at once for 5 items, then for a code that can be used once."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

from drills import ask, expect
from drills.shoppers import Shopper, stock_up
from tests.servers import running_shop

BUYERS, ITEMS, PLENTY, CLICKS = 50, 5, 1000, 10
STOCKS = "list(Variant.objects.values_list('stock', flat=True))"


def run(folder: Path) -> None:
    with running_shop(folder, demo=False) as shop:
        scarce, common = stock_up(shop, ITEMS, PLENTY)
        shop.python("DiscountCode.objects.create(code='ONCE', percent=50, most_uses=1)")

        # Half of the carts hold the two the other way round, which would deadlock locks taken in the cart's order.
        carts = [[scarce, common][:: (-1) ** number] for number in range(BUYERS)]
        answers = _at_once([Shopper(shop).fill_in_checkout(cart) for cart in carts])
        expect("buyers with an order, and buyers told why not", _tally(answers), (ITEMS, BUYERS - ITEMS))
        expect("orders, and stocks", ask(shop, f"[Order.objects.count(), {STOCKS}]"), [ITEMS, [0, PLENTY - ITEMS]])

        answers = _at_once([Shopper(shop).fill_in_checkout([common], code="ONCE") for _ in range(BUYERS)])
        expect("buyers with the code, and buyers told why not", _tally(answers), (1, BUYERS - 1))
        uses = "[Order.objects.filter(discount__gt=0).count(), DiscountCode.objects.get().uses]"
        expect("orders with a discount, and uses of the code", ask(shop, uses), [1, 1])

        answers = _at_once([Shopper(shop).fill_in_checkout([common])] * CLICKS)
        expect(f"pages reached by one form sent {CLICKS} times", (len(set(answers)), _tally(answers)[0]), (1, CLICKS))
        orders = ITEMS + 2
        expect("orders, and stocks", ask(shop, f"[Order.objects.count(), {STOCKS}]"), [orders, [0, PLENTY - orders]])


def _at_once(shoppers: list[Shopper]) -> list[str]:
    ready = Barrier(len(shoppers))

    def confirm(shopper: Shopper) -> str:
        ready.wait()
        return shopper.confirm()

    with ThreadPoolExecutor(len(shoppers)) as pool:
        return list(pool.map(confirm, shoppers))


def _tally(answers: list[str]) -> tuple[int, int]:
    return sum(answer.startswith("/orders/") for answer in answers), answers.count("refused")
