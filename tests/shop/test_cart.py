import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from agent.commands import MOST_OF_ONE_ITEM
from catalog.models import DeliveryOption
from shop import cart
from shop.models import Cart
from shop.storefront import ShopStorefront
from tests.factories import product
from tests.shop.pages import text_of

pytestmark = pytest.mark.django_db
storefront = ShopStorefront()


def variant(name="Kettle", price=40, **fields):
    return product(name, price, **fields).variants.get()


def add(client, item, quantity=1):
    return client.post("/cart/add/", {"variant": item.pk, "quantity": quantity}, follow=True)


def held(client):
    return [(line.name.en, line.quantity) for line in client.get("/cart/").context["cart"].lines]


def test_adding_returns_to_the_product_and_adds_up(client):
    kettle = variant()
    add(client, kettle)
    response = add(client, kettle, 2)
    assert response.redirect_chain == [(kettle.product.get_absolute_url(), 302)]
    assert "Added to your cart" in text_of(response)
    assert "data-cart-count>3<" in response.text
    assert held(client) == [("Kettle", 3)]
    assert held(Client()) == []


def test_the_chat_and_the_pages_share_one_cart(client):
    kettle, lamp = variant(), variant("Lamp")
    key = storefront.cart_of(add(client, kettle).wsgi_request)
    assert storefront.set_quantity(key, lamp.pk, 2) == 2
    assert held(client) == [("Kettle", 1), ("Lamp", 2)]
    assert storefront.cart_lines(key) == [(kettle.product_id, kettle.pk, 1), (lamp.product_id, lamp.pk, 2)]
    assert Cart.objects.count() == 1
    storefront.delete_cart(key)
    add(client, lamp)
    assert held(client) == [("Lamp", 1)]


def test_short_stock_is_said(client):
    kettle = variant(stock=3)
    assert "We added 3" in text_of(add(client, kettle, 5))
    assert "already holds all" in text_of(add(client, kettle))
    assert "only 3" in text_of(client.post("/cart/change/", {"variant": kettle.pk, "quantity": 4}, follow=True))
    assert "sold out" in text_of(add(client, variant("Lamp", stock=0)))
    assert "no longer for sale" in text_of(add(client, variant("Unpriced", None)))
    assert held(client) == [("Kettle", 3)]


@pytest.mark.parametrize("path", ["/cart/add/", "/cart/change/"])
@pytest.mark.parametrize("quantity", ["", "two", "-1", "1.5", "1000"])
def test_a_bad_quantity_changes_nothing(client, path, quantity):
    kettle = variant()
    add(client, kettle)
    assert "Enter a quantity" in text_of(client.post(path, {"variant": kettle.pk, "quantity": quantity}, follow=True))
    assert held(client) == [("Kettle", 1)]


def test_a_line_is_removed_only_by_its_owner(client):
    add(client, variant())
    (line,) = client.get("/cart/").context["cart"].lines
    Client().post("/cart/remove/", {"line": line.id})
    assert held(client) == [("Kettle", 1)]
    assert "Your cart is empty" in text_of(client.post("/cart/remove/", {"line": line.id}, follow=True))


def test_lines_that_changed_are_explained_and_left_out_of_the_total(client):
    deleted, sold_out, short = variant("Deleted"), variant("Gone"), variant("Short", 7)
    for item in (deleted, sold_out, short):
        add(client, item, 3)
    deleted.product.delete()
    for item, stock in ((sold_out, 0), (short, 2)):
        item.stock = stock
        item.save()
    text = text_of(client.get("/cart/"))
    for expected in ("Deleted No longer for sale", "Gone Sold out", "You chose 3, but we have only 2", "Total $14"):
        assert expected in text


def test_totals_follow_the_sale_and_the_free_delivery_threshold(client):
    DeliveryOption.objects.create(name_en="Post", fee=495, free_from=6000)
    kettle = variant(sale_price=3000)
    add(client, kettle)
    text = text_of(client.get("/cart/"))
    assert "Post $4.95 Total $34.95 You save $10" in text
    assert "Add $30 more" in text
    add(client, kettle)
    assert "Post Free Total $60" in text_of(client.get("/cart/"))


@given(stock=st.none() | st.integers(0, 1200), amounts=st.lists(st.integers(1, 700), min_size=1, max_size=4))
def test_a_cart_never_holds_more_than_can_be_sold(stock, amounts):
    item, key = variant(stock=stock), storefront.new_cart()
    added = sum(cart.add(key, item.pk, amount) for amount in amounts)
    assert added == cart.count(key) == min(sum(amounts), MOST_OF_ONE_ITEM, 1200 if stock is None else stock)
