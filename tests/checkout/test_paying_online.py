from itertools import permutations

import pytest
from django.test import Client
from django.utils import timezone

from shop.models import DiscountCode, Mail, Order
from shop.orders import tasks
from shop.payments.gateway import stripe_amount
from tests.checkout.buying import Buyer, act, steps_of, stock_of
from tests.checkout.stripe_stand_in import signed_event
from tests.shop.pages import text_of

COMPLETED = "checkout.session.completed"


def notify(kind, subject, **signing):
    body, headers = signed_event(kind, subject, **signing)
    client = Client(enforce_csrf_checks=True)
    return client.post("/payments/stripe/", body, "application/json", headers=headers).status_code


def fresh(order):
    return Order.objects.get(pk=order.pk)


def let_holds_expire():
    Order.objects.exclude(held_until=None).update(held_until=timezone.now())
    tasks.release_holds()


@pytest.fixture
def order(buyer, kettle, stripe):
    return buyer.buy(kettle, 2, method="card")


@pytest.fixture
def paid(order, stripe):
    notify(COMPLETED, stripe.pay())
    return fresh(order)


def test_stock_is_held_and_a_repeated_webhook_pays_once(mail_is_on, buyer, kettle, stripe, order):
    assert buyer.answer.url == buyer.confirm().url == stripe.session["url"]
    assert (order.status, stock_of(kettle), len(stripe.sessions), Mail.objects.count()) == ("awaiting_payment", 3, 1, 0)
    assert order.token not in str(stripe.requests)
    session = stripe.pay()
    assert [notify(COMPLETED, session), notify(COMPLETED, session)] == [200, 200]
    assert (fresh(order).paid, steps_of(order), Mail.objects.count()) == (8000, ["place", "pay"], 1)
    let_holds_expire()
    assert (fresh(order).status, stock_of(kettle)) == ("paid", 3)


@pytest.mark.parametrize("signing", [{"secret": "whsec_other"}, {"age": 600}])
def test_a_webhook_must_be_signed_and_recent(order, stripe, signing):
    assert notify(COMPLETED, stripe.pay(), **signing) == 400
    assert fresh(order).paid == 0


def test_without_a_secret_no_webhook_is_taken(order, stripe, settings):
    settings.STRIPE_WEBHOOK_SECRET = ""
    assert notify(COMPLETED, stripe.pay(), secret="") == 400


def test_other_news_is_passed_over(order, stripe):
    assert notify("customer.created", {"id": "cus_1", "object": "customer"}) == 200
    assert notify(COMPLETED, stripe.pay() | {"id": "cs_other", "metadata": {}}) == 200
    assert fresh(order).paid == 0


@pytest.mark.parametrize("wrong", [{"amount_total": 7999}, {"currency": "eur"}])
def test_another_amount_pays_nothing_and_is_reported(order, stripe, wrong):
    session = stripe.pay(**wrong)
    notify(COMPLETED, session)
    notify(COMPLETED, session)
    assert (fresh(order).paid, fresh(order).alert, steps_of(order)) == (0, "wrong_amount", ["place", "alert"])


@pytest.mark.parametrize("sequence", list(permutations(range(3))))
def test_events_in_any_order_end_paid(order, kettle, stripe, sequence):
    events = [
        ("checkout.session.expired", stripe.session | {"status": "expired"}),
        (COMPLETED, stripe.pay(payment_status="unpaid")),
        ("checkout.session.async_payment_succeeded", stripe.pay()),
    ]
    for place in sequence:
        notify(*events[place])
    assert (fresh(order).status, fresh(order).paid, stock_of(kettle)) == ("paid", 8000, 3)


def test_a_slow_bank_keeps_the_hold_until_it_fails(order, kettle, stripe):
    session = stripe.pay(payment_status="unpaid")
    let_holds_expire()
    assert (fresh(order).status, stock_of(kettle)) == ("awaiting_payment", 3)
    notify("checkout.session.async_payment_failed", session)
    notify(COMPLETED, session)
    assert (fresh(order).status, stock_of(kettle)) == ("expired", 5)


def test_a_payment_is_found_without_its_webhook(buyer, kettle, stripe, order):
    assert "Thank you" in text_of(buyer.get(stripe.pay()["success_url"], follow=True))
    second = buyer.buy(kettle, method="card")
    stripe.pay()
    let_holds_expire()
    assert fresh(second).status == "paid"


def test_an_expired_hold_gives_back_the_stock_and_the_code(buyer, kettle, stripe):
    DiscountCode.objects.create(code="ONCE", percent=10, most_uses=1)
    order = buyer.buy(kettle, 2, method="card", code="once")
    tasks.release_holds()
    assert stock_of(kettle) == 3
    let_holds_expire()
    notify("checkout.session.expired", stripe.session)
    assert (fresh(order).status, stripe.session["status"]) == ("expired", "expired")
    assert (stock_of(kettle), DiscountCode.objects.get().uses) == (5, 0)


def test_a_late_payment_for_goods_that_are_gone_is_reported_and_refunded(order, kettle, stripe, admin_client):
    stripe.down = True
    let_holds_expire()
    stripe.down = False
    Buyer().buy(kettle, 4)
    notify(COMPLETED, stripe.pay())
    assert (fresh(order).status, fresh(order).alert, stock_of(kettle)) == ("expired", "paid_late", 1)
    assert "owe it back" in text_of(Buyer().get(order.url))
    assert ("Orders that need attention", 1) in [row[:2] for row in admin_client.get("/admin/").context["figures"]]
    act(admin_client, order, "refund")
    assert (order.status, order.alert, stripe.refunds[0]["amount"], stock_of(kettle)) == ("refunded", "", 8000, 1)


def test_when_stripe_is_down_the_shopper_can_try_again(buyer, kettle, stripe):
    stripe.down = True
    order = buyer.buy(kettle, method="card")
    assert "Pay now" in text_of(buyer.get(buyer.answer.url))
    stripe.down = False
    assert buyer.post(f"{order.url}pay/").url == stripe.session["url"]


def test_giving_up_returns_the_cart(buyer, kettle, stripe, order):
    assert buyer.post(f"{order.url}cancel/", follow=True).context["cart"].quantity == 2
    assert (fresh(order).status, stock_of(kettle), stripe.session["status"]) == ("cancelled", 5, "expired")


def test_giving_up_too_late_keeps_the_order(buyer, stripe, order):
    stripe.pay()
    assert buyer.post(f"{order.url}cancel/").url == order.url
    assert fresh(order).status == "paid"


def test_a_refund_whose_answer_is_lost_is_made_once(paid, kettle, stripe, admin_client):
    stripe.loses_answers = True
    restock = {f"restock_{paid.lines.get().pk}": 1}
    assert "sent again by itself" in act(admin_client, paid, "refund", amount="40", **restock).text
    assert "At most $40" in act(admin_client, paid, "refund", amount="80").text
    stripe.loses_answers = False
    tasks.finish_refunds()
    notify("refund.created", stripe.refunds[0])
    assert (len(stripe.refunds), fresh(paid).refunded, stock_of(kettle)) == (1, 4000, 4)


def test_a_refund_that_stripe_refuses_changes_nothing(paid, stripe, admin_client):
    stripe.refund({"payment_intent": paid.stripe_payment, "amount": 5000})
    assert "Stripe refused" in act(admin_client, paid, "refund").text
    assert (paid.status, paid.refunded) == ("paid", 0)


def test_a_refund_made_at_stripe_may_overtake_the_payment_and_may_fail(order, stripe):
    made = stripe.refund({"payment_intent": stripe.pay()["payment_intent"], "amount": 8000})
    notify("refund.created", made)
    assert fresh(order).status == "refunded"
    notify("refund.failed", made | {"status": "failed"})
    notify("refund.updated", made)
    assert (fresh(order).refunded, fresh(order).alert) == (0, "refund_failed")


@pytest.mark.parametrize(("currency", "amount"), [("USD", 500), ("JPY", 500), ("ISK", 50000), ("KWD", 500)])
def test_amounts_are_in_stripes_units(currency, amount):
    assert stripe_amount(500, currency) == amount
