"""kill -9 of the web process while orders are being placed. Every buyer then sends the same form again."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from drills import expect
from drills.machines import machines
from drills.shoppers import Shopper, stock_up

BUYERS, KILLS, STOCK = 15, 3, 1000


def run(folder: Path) -> None:
    with machines(folder) as start, ThreadPoolExecutor(BUYERS) as pool:
        shop = start.serve("web", demo=False)
        variants, pages, lost = stock_up(shop, STOCK, STOCK), set(), 0
        for _ in range(KILLS):
            buyers = [Shopper(shop).fill_in_checkout(variants) for _ in range(BUYERS)]
            answers = [pool.submit(buyer.confirm) for buyer in buyers]
            next(as_completed(answers))
            shop.restart()
            told = [None if answer.exception() else answer.result() for answer in answers]
            print(f"  {told.count(None)} of {BUYERS} buyers were cut off")
            for buyer, first in zip(buyers, told, strict=True):
                pages.add(page := buyer.confirm())
                lost += not page.startswith("/orders/") or first not in (None, page)
        orders = BUYERS * KILLS
        expect("orders, and their pages", (shop.count("shop_order"), len(pages)), (orders, orders))
        lost += abs(shop.count("shop_orderline") - orders * len(variants)) + shop.count("shop_cartline")
        expect("lost", lost + shop.count(f"catalog_variant WHERE stock != {STOCK - orders}"), 0)
