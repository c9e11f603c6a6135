from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog import bulk
from catalog.criteria import CATEGORY, PRICE, Criterion, Op
from catalog.models import Product, Variant
from tests.admin.browsing import Form, found, page_of
from tests.factories import category, product

LIST = "/admin/catalog/variant/"


@pytest.fixture
def kettle(db):
    return product("Kettle", 30, stock=10)


@pytest.fixture(params=["list", "product", "variant"])
def opened(request, editor, kettle):
    """Each page that edits stock, with the prefix of its fields."""
    if request.param == "list":
        return Form(editor, LIST, "changelist-form"), "form-0-"
    return (page_of(editor, kettle), "variants-0-") if request.param == "product" else (page_of(editor, offer()), "")


def offer():
    return Variant.objects.get(product__name_en="Kettle")


def act(client, action, rows, query="", **fields):
    posted = {"action": action, "_selected_action": [row.pk for row in rows]} | fields
    return client.post(f"/admin/catalog/{rows[0]._meta.model_name}/{query}", posted)


def test_a_new_price_keeps_what_sold_meanwhile(opened):
    page, prefix = opened
    Variant.objects.update(stock=7)
    page.save({f"{prefix}price": "25.50"})
    assert (offer().price, offer().stock) == (2550, 7)
    assert found(Criterion(PRICE, Op.BETWEEN, high=26)) == ["Kettle"]


def test_new_stock_keeps_a_price_that_was_imported_meanwhile(opened):
    page, prefix = opened
    Variant.objects.update(price=3300)
    page.save({f"{prefix}stock": "20"})
    assert (offer().price, offer().stock) == (3300, 20)


def test_stock_that_changed_on_both_sides_is_asked_about_once(opened):
    page, prefix = opened
    Variant.objects.update(stock=7)
    again = page.refused({f"{prefix}stock": "20"})
    assert "This became 7" in again.text
    assert offer().stock == 7
    again.save({f"{prefix}stock": "17"})
    assert offer().stock == 17


@pytest.mark.parametrize(
    ("action", "value", "field", "expected"),
    [
        ("set_price", "19.99", "price", 1999),
        ("change_prices", "-12.5", "price", 2625),
        ("start_sale", "20", "sale_price", 2400),
        ("add_stock", "5", "stock", 15),
        ("add_stock", "-50", "stock", 0),
        ("set_stock", "", "stock", None),
    ],
)
def test_an_action_asks_and_then_changes_only_the_selected(editor, kettle, action, value, field, expected):
    other = Variant.objects.filter(product=product("Lamp", 30, stock=10))
    before = other.values().get()
    assert "Selected variants: 1" in act(editor, action, [kettle]).text
    act(editor, action, [kettle], value=value, apply="")
    assert getattr(offer(), field) == expected
    assert other.values().get() == before


def test_selecting_all_keeps_to_the_lists_search(editor, kettle):
    product("Lamp", 30)
    product("Kettle pro", 30)
    assert found(Criterion(PRICE, Op.BETWEEN, high=20)) == []
    act(editor, "start_sale", [offer()], "?q=kettle", select_across="1", value="50", apply="")
    assert found(Criterion(PRICE, Op.BETWEEN, high=20)) == ["Kettle", "Kettle pro"]
    act(editor, "end_sale", [offer()])
    assert found(Criterion(PRICE, Op.BETWEEN, high=20)) == ["Kettle pro"]


def test_stock_that_is_not_counted_stays_so(editor):
    act(editor, "add_stock", [product("Kettle")], value="5", apply="")
    assert offer().stock is None


def test_a_bad_number_is_asked_for_again(editor, kettle):
    assert act(editor, "change_prices", [kettle], value="-100", apply="").status_code == 200
    assert offer().price == 3000


def test_publishing_and_moving_reach_the_search(editor, kettle):
    assert found("kettle") == ["Kettle"]
    act(editor, "unpublish", [kettle])
    assert found("kettle") == []
    act(editor, "publish", [kettle])
    assert act(editor, "move", [kettle]).status_code == 200
    act(editor, "move", [kettle], value=category("Kitchen").pk, apply="")
    assert found(Criterion(CATEGORY, Op.ANY_OF, ids=(Product.objects.get().category_id,))) == ["Kettle"]


@given(price=st.integers(1, 10**11), percent=st.decimals(-99, 1000, places=2))
def test_a_percentage_rounds_half_up_and_never_to_nothing(kettle, price, percent):
    Variant.objects.update(price=price)
    bulk.change_prices(Variant.objects.all(), percent)
    assert offer().price == max(1, (Decimal(price) * (100 + percent) / 100).quantize(1, ROUND_HALF_UP))
