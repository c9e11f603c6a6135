from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.utils import timezone

from agent import commands as do
from agent.turn import show
from catalog import bulk
from catalog.live_offers import checking
from catalog.models import Change, Product, ReportedStock, Variant
from tests.agent.talking import Shopper, kind, price
from tests.desk.warehouse import answers, hangs, hangs_up, trickles
from tests.factories import product

MARK = "Last known price and stock"
OUTAGES = {
    "hangs": hangs,
    "trickles": trickles,
    "hangs up": hangs_up,
    "fails": answers({"currency": "USD", "offers": [{"sku": "K1", "price": "1"}]}, 500),
    "redirects": answers(b"", 307, Location="/elsewhere"),
    "a web page": answers(b"<html>Sign in</html>"),
    "not text": answers(b"\xff\xfe\x00"),
    "a list": answers([]),
    "deeply nested": answers(b"[" * 100_000),
    "too long": answers(b" " * 3_000_000),
    "another currency": answers({"currency": "EUR", "offers": [{"sku": "K1", "price": "1"}]}),
}
NONSENSE = [
    *({"price": value} for value in ("free", "-1", 0, "1.234", "NaN", "1e999999", "1e-999999", None, True, [5])),
    *({"stock": value} for value in (-1, 1.5, "3", True, 10**30)),
    {"sale_price": 0},
    {"quantity": 0},
    {"sku": "another", "price": "1"},
    {"sku": None},
]


@pytest.fixture(autouse=True)
def kettles(warehouse):
    return [product(f"Kettle {n}", 10 * n, kind="Kettles", sku=f"K{n}", stock=5) for n in range(1, 8)]


def variant(sku="K1"):
    return Variant.objects.get(sku=sku)


def page_of(client, sku="K1"):
    return client.get(variant(sku).product.get_absolute_url()).text


def check(sku="K1"):
    checking.confirm_variants([variant(sku).pk])
    return variant(sku)


def test_with_no_endpoint_nothing_is_asked_or_marked(warehouse, client, settings, django_assert_num_queries):
    settings.LIVE_OFFERS_URL = ""
    assert not any(card.last_known for card in Shopper().wants(kind("Kettles")).products)
    assert MARK not in page_of(client)
    with django_assert_num_queries(0):
        checking.confirm_variants([1])
        checking.confirm_sold_out()
    assert warehouse.asked == []


def test_a_page_is_one_batch_and_stays_fresh_for_a_while(warehouse, client, settings):
    settings.LIVE_OFFERS_FRESH_SECONDS, changes = 600, Change.objects.count()
    for _ in range(2):
        assert MARK not in client.get("/products/").text
    assert warehouse.asked == [{f"K{n}" for n in range(1, 8)}]
    assert warehouse.authorization == "Bearer secret"
    assert Change.objects.count() == changes


@pytest.mark.parametrize("path", ["/", "/products/", "/search/?q=kettle", "product", "/cart/", "/checkout/"])
def test_each_page_shows_the_live_price_and_then_marks_it(warehouse, client, path):
    client.post("/cart/add/", {"variant": variant().pk, "quantity": 1})
    path = variant().product.get_absolute_url() if path == "product" else path
    warehouse.offers["K1"] = {"price": "12.34"}
    page = client.get(path).text
    assert ("$12.34" in page, MARK in page) == (True, False)
    warehouse.fault = OUTAGES["fails"]
    page = client.get(path).text
    assert ("$12.34" in page, MARK in page) == (True, True)


def test_what_no_longer_fits_leaves_the_chats_page(warehouse):
    shopper = Shopper()
    shown = [card.sku for card in shopper.wants(kind("Kettles"), price(high=75)).products]
    warehouse.offers = {shown[0]: {"stock": 0}, shown[1]: {"price": 500}, shown[2]: {"price": 11.5}}
    warehouse.asked.clear()
    panel = show(shopper.id, "en")
    refilled = {f"K{n}" for n in range(1, 8)} - set(shown)
    assert {card.sku for card in panel.products} == {*shown[2:], *refilled}
    assert (panel.total, panel.products[0].price) == (5, "11.50")
    assert warehouse.asked == [set(shown), refilled]


def test_the_chat_does_not_add_what_has_just_sold_out(warehouse, kettles):
    warehouse.offers["K1"] = {"stock": 0}
    panel = Shopper().do(do.AddToCart(kettles[0].pk))
    assert (panel.cart, "not enough" in panel.reply) == ((), True)


@pytest.mark.parametrize("name", OUTAGES)
def test_an_outage_leaves_the_last_known_values_marked(warehouse, kettles, settings, caplog, name):
    warehouse.fault = OUTAGES[name]
    if name in ("hangs", "trickles"):
        settings.LIVE_OFFERS_SECONDS = 0.2
    shopper = Shopper()
    assert [card.last_known for card in shopper.wants(kind("Kettles")).products] == [True] * 5
    assert "last known price" in shopper.do(do.Ask(kettles[0].pk, ("price",))).reply
    assert (variant().price, checking.breaker.failures) == (1000, 2)
    assert "Live offers" in caplog.text
    assert "secret" not in caplog.text


@pytest.mark.parametrize("nonsense", NONSENSE, ids=str)
def test_a_nonsensical_offer_costs_only_its_own_product(warehouse, client, nonsense):
    warehouse.offers = {"K1": nonsense, "K2": {"price": "21"}}
    assert client.get("/products/").text.count(MARK) == 1
    assert (variant().price, variant().stock, variant("K2").price) == (1000, 5, 2100)


def test_only_what_was_asked_and_answered_once_is_written(warehouse):
    offers = [{"sku": "K1", "price": "1"}, {"sku": "K1", "price": "2"}, {"sku": "K2", "price": "3"}]
    warehouse.fault = answers({"currency": "USD", "offers": offers})
    assert (check().price, variant("K2").price) == (1000, 2000)


def test_the_breaker_pauses_and_recovers(warehouse, client):
    warehouse.fault = OUTAGES["fails"]
    assert all(MARK in page_of(client) for _ in range(5))
    assert len(warehouse.asked) == 3
    warehouse.fault, checking.breaker.next_try = None, 0
    assert not any(MARK in page_of(client) for _ in range(2))


def test_the_endpoint_is_never_asked_inside_a_transaction(warehouse):
    with transaction.atomic():
        check()
    assert warehouse.asked == []


def test_a_sale_begins_and_ends_and_other_fields_stay(warehouse, client):
    bulk.update(Variant.objects.all(), sale_ends=timezone.now() - timedelta(1))
    warehouse.offers["K1"] = {"sale_price": "7.50"}
    assert "$7.50" in page_of(client)
    warehouse.offers["K1"] = {"sale_price": None, "stock": None}
    assert "$7.50" not in page_of(client)
    assert (variant().price, variant().stock) == (1000, None)


def test_a_repeated_figure_does_not_put_what_was_sold_back_on_sale(warehouse, settings):
    warehouse.offers["K1"] = {"stock": 1}
    check()
    bulk.add_stock(Variant.objects.filter(sku="K1"), -1)
    assert check().stock == check().stock == 0
    ReportedStock.objects.update(lagging_since=timezone.now() - timedelta(minutes=settings.LIVE_OFFERS_LAG_MINUTES))
    assert check().stock == 1
    bulk.add_stock(Variant.objects.filter(sku="K1"), -1)
    warehouse.offers["K1"] = {"stock": 9}
    assert check().stock == 9


def test_what_is_back_in_stock_returns_to_the_chat(warehouse, monkeypatch):
    monkeypatch.setattr(checking, "MOST_SKUS", 3)
    bulk.update(Variant.objects.all(), stock=0)
    bulk.update(Product.objects.filter(name_en="Kettle 1"), published=False)
    warehouse.offers["K7"] = {"stock": 2}
    checking.confirm_sold_out()
    assert warehouse.asked == [{"K2", "K3", "K4"}, {"K5", "K6", "K7"}]
    assert [card.sku for card in Shopper().wants(kind("Kettles")).products] == ["K7"]


def test_the_command_reports_and_changes_nothing(warehouse, capsys):
    warehouse.offers = {"K1": {"price": "3"}, "K2": {"stock": "many"}}
    call_command("check_live_offers", "K1")
    assert ('"price":"3"' in capsys.readouterr().out, variant().price) == (True, 1000)
    with pytest.raises(CommandError, match="stock"):
        call_command("check_live_offers")
