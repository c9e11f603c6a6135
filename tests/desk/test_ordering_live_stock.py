import pytest
from django.core.cache import cache

from agent import conversations
from agent.insights.report import report
from agent.requests import TurnRequest
from agent.turn import take_turn
from shop.models import Order
from tests.checkout.buying import Buyer, stock_of
from tests.desk.warehouse import answers
from tests.factories import product


@pytest.fixture
def kettle(warehouse, settings):
    cache.clear()
    settings.LIVE_OFFERS_FRESH_SECONDS = 600
    return product("Kettle", 40, kind="Kettles", sku="K", stock=5)


def test_placing_an_order_asks_again_and_never_charges_an_unseen_price(warehouse, kettle):
    buyer = Buyer().add(kettle)
    buyer.review()
    warehouse.offers["K"] = {"price": "55"}
    assert "now comes to $55" in buyer.confirm().text
    assert not Order.objects.exists()
    buyer.confirm()
    assert Order.objects.get().lines.get().price == 5500


def test_the_last_unit_is_sold_once_though_the_endpoint_has_not_heard(warehouse, kettle):
    warehouse.offers["K"] = {"stock": 1}
    slower = Buyer().add(kettle)
    slower.review()
    Buyer().buy(kettle)
    slower.confirm()
    assert (Order.objects.count(), stock_of(kettle)) == (1, 0)


def test_an_outage_does_not_stop_an_order(warehouse, kettle):
    warehouse.fault = answers(b"", 503)
    assert Buyer().buy(kettle).subtotal == 4000


def test_an_order_after_a_chat_ends_the_funnel(kettle):
    buyer = Buyer().add(kettle)
    chat = conversations.open_conversation("test", buyer.session["cart"])
    take_turn(chat.id, TurnRequest(key="1", text="kettles"), "test", "en")
    buyer.buy(kettle)
    Buyer().buy(kettle)
    assert [step.count for step in report(7).funnel] == [1, 1, 1]
