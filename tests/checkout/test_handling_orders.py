import csv
import io

from django.contrib.auth.models import Permission, User
from django.test import Client
from django.utils import timezone

from shop.models import Mail, Order
from shop.orders import tasks
from tests import factories
from tests.checkout.buying import act, steps_of, stock_of
from tests.shop.pages import text_of


def test_shipping_collecting_and_refunding(mail_is_on, buyer, kettle, admin_client):
    order = buyer.buy(kettle, 3)
    restock = f"restock_{order.lines.get().pk}"
    act(admin_client, order, "ship", carrier="Post", tracking_number="AB 12")
    assert "Tracking: Post AB 12" in Mail.objects.last().text
    act(admin_client, order, "pay")
    assert (order.status, order.paid) == ("shipped", 12000)
    for _ in range(2):
        act(admin_client, order, "refund", amount="40", key="one form", **{restock: 1})
    assert (order.status, order.refunded, stock_of(kettle)) == ("shipped", 4000, 3)
    assert "$40 has been refunded" in text_of(buyer.get(order.url))
    act(admin_client, order, "refund", amount="80.01")
    act(admin_client, order, "refund", **{restock: 3})
    assert order.refunded == 4000
    act(admin_client, order, "refund", **{restock: 2})
    assert (order.status, order.refunded, stock_of(kettle)) == ("refunded", 12000, 5)
    assert steps_of(order) == ["place", "ship", "pay", "refund_part", "restock", "refund_all", "restock"]


def test_a_transfer_is_shipped_only_once_paid(buyer, kettle, admin_client):
    order = buyer.buy(kettle, method="transfer")
    assert "no longer possible" in act(admin_client, order, "ship").text
    act(admin_client, order, "pay")
    act(admin_client, order, "ship")
    assert (order.status, order.held_until) == ("shipped", None)


def test_a_late_transfer_reopens_its_order(buyer, kettle, admin_client):
    order = buyer.buy(kettle, method="transfer")
    Order.objects.update(held_until=timezone.now())
    tasks.release_holds()
    assert stock_of(kettle) == 5
    act(admin_client, order, "pay")
    assert (order.status, order.finished_at, stock_of(kettle)) == ("paid", None, 4)


def test_cancelling_twice_restocks_once_and_asks_for_the_refund(buyer, kettle, admin_client):
    order = buyer.buy(kettle, 2)
    for step in ("pay", "cancel", "cancel"):
        act(admin_client, order, step)
    assert (order.status, order.alert, order.finished_at, stock_of(kettle)) == ("cancelled", "refund_due", None, 5)


def test_stock_that_was_not_counted_is_not_given_back(buyer, admin_client):
    mug = factories.product("Mug", 5)
    order = buyer.buy(mug)
    mug.variants.update(stock=7)
    act(admin_client, order, "cancel")
    assert (order.status, stock_of(mug)) == ("cancelled", 7)


def test_a_tracking_link_is_a_web_address(buyer, kettle, admin_client):
    order = buyer.buy(kettle)
    assert "valid URL" in act(admin_client, order, "ship", tracking_url="javascript://example.com/%0a1").text
    assert order.status == "confirmed"


def test_the_admin_says_when_no_mail_is_sent(admin_client, settings):
    assert "No mail is being sent" in admin_client.get("/admin/shop/order/").text
    settings.EMAIL_URL = "memorymail://"
    assert "No mail is being sent" not in admin_client.get("/admin/shop/order/").text


def test_orders_are_found_by_number_name_and_task(buyer, kettle, admin_client):
    first, second = buyer.buy(kettle), buyer.buy(kettle, name="Second Shopper", method="transfer")
    for query, found in (({"q": str(first)}, first), ({"q": "second"}, second), ({"task": "ship"}, first)):
        assert list(admin_client.get("/admin/shop/order/", query).context["cl"].result_list) == [found]


def test_the_export_runs_no_formula_and_holds_no_link(buyer, kettle, admin_client):
    order = buyer.buy(kettle, name="=1+1", note="@SUM(A1)")
    response = admin_client.post("/admin/shop/order/", {"action": "export", "_selected_action": order.pk})
    sheet = response.getvalue().decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(sheet))
    assert (row["name"], row["note"], row["phone"], row["total"]) == ("'=1+1", "'@SUM(A1)", "'+1 415-555-0132", "40.00")
    assert order.token not in sheet


def test_staff_need_the_permission(buyer, kettle):
    order, clerk, browser = buyer.buy(kettle), User.objects.create_user("clerk", is_staff=True), Client()
    url = f"/admin/shop/order/{order.pk}/change/"
    browser.force_login(clerk)
    assert browser.get(url).status_code == 403
    clerk.user_permissions.add(Permission.objects.get(codename="view_order"))
    assert browser.get(url).context["forms"] == []
    assert browser.post(url, {"step": "pay"}).status_code == 403
