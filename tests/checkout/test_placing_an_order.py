from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from catalog.models import DeliveryZone, Product
from catalog.places import countries
from shop.checkout.addresses import rules_of
from shop.checkout.forms import CheckoutForm
from shop.models import DiscountCode, Mail, Order, ShopProfile
from tests import factories
from tests.checkout.buying import Buyer, delivery, stock_of
from tests.shop.pages import text_of


def change(product, **fields):
    variant = product.variants.get()
    vars(variant).update(fields)
    variant.save()


def test_a_shop_with_no_set_up_takes_an_order(buyer, kettle):
    order = buyer.buy(kettle, 2)
    assert (order.status, order.total, order.phone, stock_of(kettle)) == ("confirmed", 8000, "+1 415-555-0132", 3)
    page = text_of(buyer.get(buyer.answer.url))
    assert "Please pay $80 on delivery" in page
    assert "SAN FRANCISCO, CA 94103 United States" in page
    assert "Your cart is empty" in text_of(buyer.get("/cart/"))
    assert "Only 3 left" in text_of(buyer.get(kettle.get_absolute_url()))


def test_a_second_submit_returns_the_first_order(buyer, kettle):
    order = buyer.buy(kettle)
    buyer.add(kettle)
    assert buyer.confirm().url == order.url
    assert (Order.objects.count(), stock_of(kettle)) == (1, 4)


def test_anothers_form_does_not_lead_to_their_order(buyer, kettle):
    buyer.buy(kettle)
    assert Buyer().post("/checkout/", buyer.form).url == "/cart/"


def test_a_changed_total_is_confirmed_again(buyer, kettle):
    buyer.add(kettle).review()
    change(kettle, price=4500)
    assert "now comes to $45" in text_of(buyer.confirm())
    assert not Order.objects.exists()
    buyer.confirm()
    assert Order.objects.get().total == 4500


def test_a_product_withdrawn_meanwhile_is_pointed_out_and_left_out(buyer, kettle):
    mug = factories.product("Mug", 5)
    buyer.add(kettle).add(mug).review()
    kettle.published = False
    kettle.save()
    response = buyer.confirm()
    assert "Kettle No longer for sale" in text_of(response)
    assert 'value="1 Example Street"' in response.text
    buyer.confirm()
    assert [str(line) for line in Order.objects.get().lines.all()] == ["Mug"]


def test_the_last_one_goes_to_one_buyer(buyer, kettle):
    buyer.add(kettle).review()
    Buyer().buy(kettle, 5)
    assert "no order was placed" in text_of(buyer.confirm())
    assert (Order.objects.count(), stock_of(kettle)) == (1, 0)


def test_an_order_outlives_its_product_and_its_currency(buyer, kettle, settings):
    order = buyer.buy(kettle)
    Product.objects.all().delete()
    settings.SHOP_CURRENCY = "JPY"
    assert "Kettle 1 × $40" in text_of(buyer.get(order.url))
    assert "水壶" in text_of(buyer.get(f"/zh-hans{order.url}"))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("email", "nobody"), ("phone", "555-0132"), ("phone", "call me"), ("name", " "), ("name", "a\0b")),
        *(("postal_code", "10001"), ("postal_code", ""), ("country_area", "Narnia"), ("country", "../us")),
        *(("method", "card"), ("delivery", "-1"), ("delivery", "77"), ("code", "NOPE"), ("note", "x" * 1001)),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_bad_input_is_refused_beside_its_field(buyer, kettle, field, value):
    buyer.add(kettle).review()
    response = buyer.confirm(**{field: value})
    assert field in response.context["form"].errors
    assert response.context["form"].errors[field][0] in text_of(response)
    assert 'value="1 Example Street"' in response.text
    assert (Order.objects.count(), stock_of(kettle)) == (0, 5)


@pytest.mark.parametrize("quantity", ["-2", "99999999999"])
def test_a_bad_quantity_stays_in_its_field(buyer, kettle, quantity):
    buyer.add(kettle, 2)
    for action in ("add", "change"):
        page = buyer.post(f"/cart/{action}/", {"variant": kettle.variants.get().pk, "quantity": quantity}, follow=True)
        assert f'value="{quantity}" aria-invalid="true"' in page.text
        assert "Enter a quantity from 1 to 999" in text_of(page)
    assert buyer.get("/cart/").context["cart"].quantity == 2


def test_the_narrowest_zone_decides(buyer, kettle):
    delivery("Home", "US", fee=500)
    delivery("Islands", "US/HI", fee=2000)
    DeliveryZone.objects.create(name_en="Too far", places=["US/AK"])
    buyer.add(kettle)
    assert buyer.review().context["bill"].total == 4500
    assert buyer.review(country_area="HI").context["bill"].total == 6000
    assert "Total $60" in text_of(buyer.get("/cart/"))
    buyer.review(country_area="AK", postal_code="99501")
    assert buyer.confirm().context["form"].errors == {
        "country_area": ["Sorry, we don’t deliver to United States › Alaska."]
    }
    assert "we don’t deliver to France" in text_of(buyer.review(country="FR"))
    delivery("World", fee=3000)
    assert buyer.review(country="FR").context["bill"].total == 7000


def test_every_country_has_a_form_that_takes_its_own_examples():
    for country in countries():
        example = next(iter(rules_of(country).postal_code_examples), "")
        form = CheckoutForm({"country": country, "postal_code": example, "street_address": "1 Road"}, [], placing=True)
        assert not {"street_address", "postal_code"} & set(form.errors), country
        assert form["street_address"] in form.address_fields


def test_a_chinese_address_needs_no_postal_code(buyer, kettle):
    address = {"country_area": "浙江省", "city": "杭州", "city_area": "钱塘区", "street_address": "示例路 1 号"}
    order = buyer.buy(kettle, country="CN", postal_code="", phone="13800138000", **address)
    assert (order.place, order.phone) == ("CN/浙江省", "+86 138 0013 8000")
    assert "浙江省杭州钱塘区 示例路 1 号 中国" in text_of(buyer.get(f"/zh-hans{order.url}"))


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ({"ends": timezone.now() - timedelta(1)}, "has expired"),
        ({"starts": timezone.now() + timedelta(1)}, "not valid yet"),
        ({"most_uses": 1, "uses": 1}, "used up"),
        ({"minimum": 5000}, "orders of $50 or more"),
    ],
)
def test_a_code_that_lapses_during_checkout_stops_the_order(buyer, kettle, limit, message):
    DiscountCode.objects.create(code="TEN", percent=10)
    assert buyer.add(kettle).review(code=" ｔen").context["bill"].total == 3600
    DiscountCode.objects.update(**limit)
    assert message in buyer.confirm().context["form"].errors["code"][0]
    buyer.confirm(code="")
    assert Order.objects.get().total == 4000


def test_a_code_for_each_shopper_once(buyer, kettle):
    DiscountCode.objects.create(code="HELLO", amount=500, once_each=True)
    assert Buyer().buy(kettle, code="hello").total == 3500
    buyer.add(kettle).review(code="hello", email="SHOPPER@example.com")
    assert "already used" in text_of(buyer.confirm())


def test_guessing_codes_is_limited(buyer, kettle):
    DiscountCode.objects.create(code="TEN", percent=10)
    buyer.add(kettle).review()
    for guess in range(20):
        buyer.confirm(code=f"GUESS{guess}", update="")
    response = buyer.confirm(code="TEN", update="")
    assert "Too many codes" in text_of(response)
    assert response.context["bill"].total == 4000


def test_nothing_to_pay_needs_no_payment(buyer, kettle, stripe):
    DiscountCode.objects.create(code="GIFT", amount=99900)
    order = buyer.buy(kettle, code="gift", method="card")
    assert (order.status, order.total, stripe.sessions) == ("paid", 0, {})


def test_mail_goes_to_the_shopper_and_the_merchant(buyer, kettle, mail_is_on):
    ShopProfile.objects.create(email="desk@example.com", bank_details="IBAN <0000>")
    order = buyer.buy(kettle, method="transfer")
    theirs, ours = Mail.objects.order_by("id")
    assert (theirs.to, theirs.subject) == ("shopper@example.com", f"Counterpart: We have your order {order}")
    assert all(part in theirs.text for part in ("IBAN <0000>", "Total  $40", f"http://testserver{order.url}"))
    assert ours.to == "desk@example.com"
    assert order.token not in ours.text


def test_only_the_link_or_the_owner_opens_an_order(buyer, kettle):
    order, stranger = buyer.buy(kettle), Buyer()
    assert buyer.get(order.owners_url).url == order.url
    assert stranger.get(order.owners_url).url == "/orders/"
    assert order.token not in stranger.get("/orders/").text
    assert stranger.get(f"/orders/{'a' * 32}/").status_code == 404
    page = stranger.get(order.url)
    assert (page["Referrer-Policy"], "no-store" in page["Cache-Control"]) == ("same-origin", True)


def test_signing_in_brings_the_orders_and_the_address_along(buyer, kettle):
    order = buyer.buy(kettle)
    User.objects.create_user("shopper", "shopper@example.com", "a long password")
    elsewhere = Buyer()
    for browser in (buyer, elsewhere):
        browser.post("/account/login/", {"login": "shopper@example.com", "password": "a long password"})
    assert order.url in elsewhere.get("/orders/").text
    assert 'value="1 Example Street"' in elsewhere.add(kettle).get("/checkout/").text
    buyer.post("/account/logout/")
    assert order.url not in buyer.get("/orders/").text
