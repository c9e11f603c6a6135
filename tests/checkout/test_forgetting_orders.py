import json
from datetime import timedelta

from django.core import serializers
from django.utils import timezone
from django.utils.formats import date_format

from shop.models import Mail, Order, OrderEvent
from shop.privacy import jobs
from shop.privacy.kinds import JOBS
from tests.checkout.buying import act

PERSONAL = ("Test Shopper", "shopper@example.com", "555-0132", "Example Street", "94103", "Ring twice", "AB12")


def stored(order):
    rows = [Order.objects.get(pk=order.pk), *OrderEvent.objects.filter(order=order)]
    return serializers.serialize("json", [*rows, *Mail.objects.filter(about=f"order:{order.pk}")])


def test_a_finished_order_loses_its_shopper_and_keeps_its_totals(mail_is_on, buyer, kettle, admin_client):
    done, still_open = buyer.buy(kettle, note="Ring twice"), buyer.buy(kettle)
    act(admin_client, done, "ship", tracking_number="AB12")
    jobs.run(JOBS["orders"])
    assert all(detail in stored(done) for detail in PERSONAL)

    Order.objects.exclude(finished_at=None).update(finished_at=timezone.now() - timedelta(366))
    jobs.run(JOBS["orders"])
    assert [detail for detail in (*PERSONAL, done.token, done.owner) if detail in stored(done)] == []
    assert (buyer.get(done.url).status_code, buyer.get(still_open.url).status_code) == (404, 200)
    act(admin_client, done, "pay")
    assert (done.total, done.paid, done.place, done.lines.count()) == (4000, 4000, "US/CA", 1)


def test_erasing_says_which_orders_are_kept_and_until_when(buyer, kettle, admin_client):
    shipped, cancelled, still_open = (buyer.buy(kettle) for _ in range(3))
    act(admin_client, shipped, "ship")
    act(admin_client, cancelled, "cancel")
    assert len(json.loads(buyer.get("/memory/download/").text)["orders"]) == 3

    page = buyer.post("/memory/erase/", follow=True).text
    assert f"Order {shipped} must be kept until {date_format(timezone.localdate() + timedelta(365))}" in page
    assert f"Order {still_open} is still open" in page
    assert f"Order {cancelled}" not in page
    assert "Test Shopper" not in stored(cancelled)
    assert not Order.objects.exclude(owner="").exists()
