"""Stripe is out of reach while a hold expires, and then reports the payment ten times at once."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import Request

from drills import ask, expect
from drills.shoppers import Shopper, stock_up
from tests.checkout.stripe_stand_in import running_stripe, signed_event
from tests.servers import DIRECT, running_shop, wait_until

WEBHOOKS = 10
STATE = "[Order.objects.get().status, Variant.objects.get().stock, OrderEvent.objects.filter(step='pay').count()]"


def run(folder: Path) -> None:
    with (
        running_stripe() as stripe,
        running_shop(folder, demo=False, PAYMENT_HOLD_MINUTES="0.05", **stripe.settings) as shop,
    ):
        Shopper(shop).fill_in_checkout(stock_up(shop, 1), method="card").confirm()
        stripe.down = True
        wait_until(lambda: ask(shop, STATE)[0] != "awaiting_payment", 120)
        expect("status, stock and payments once Celery has ended the hold", ask(shop, STATE), ["expired", 1, 0])

        body, headers = signed_event("checkout.session.completed", stripe.pay())
        webhooks = [Request(f"{shop.url}/payments/stripe/", body.encode(), headers) for _ in range(WEBHOOKS)]
        with ThreadPoolExecutor(WEBHOOKS) as pool:
            expect("answers to the webhooks", {answer.status for answer in pool.map(DIRECT.open, webhooks)}, {200})
        expect("status, stock and payments afterwards", ask(shop, STATE), ["paid", 0, 1])
