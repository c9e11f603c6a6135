import pytest

from agent import conversations
from agent.commands import BuyAgain, Subject, Talk
from agent.memory import store
from agent.models import Conversation
from agent.turn import show
from shop.models import Order
from tests import factories
from tests.agent.talking import Shopper
from tests.checkout.buying import act, delivery


def chat_of(buyer, *, consent=False):
    shopper = Shopper()
    Conversation.objects.filter(id=shopper.id).update(cart=buyer.session["cart"])
    if consent:
        store.keep_history(store.ensure_profile(None, None, shopper.id), True)
    return shopper


@pytest.fixture
def beans(buyer, kettle):
    factories.product("Light coffee beans || 浅烘咖啡豆", 12, kind="Coffee beans || 咖啡豆")
    bought = factories.product("Dark coffee beans || 深烘咖啡豆", 14, kind="Coffee beans || 咖啡豆", stock=9)
    buyer.buy(bought, 2)
    buyer.buy(kettle)
    return bought.variants.get()


@pytest.mark.parametrize(
    "question", ["Where is my order?", "has my parcel shipped yet", "track my last order", "我的订单到哪了", "发货了吗"]
)
def test_only_its_owner_hears_of_an_order(buyer, kettle, admin_client, question):
    order = buyer.buy(kettle)
    act(admin_client, order, "ship", tracking_number="AB12")
    panel = chat_of(buyer).say(question)
    assert "AB12" in panel.reply
    assert panel.actions[0].url.endswith(order.owners_url)
    assert "AB12" not in Shopper().say(f"{question} {order}").reply


def test_the_chat_quotes_the_checkouts_total(buyer, kettle):
    delivery("Post", fee=500, free_from=6000)
    shopper = chat_of(buyer.add(kettle))
    assert "The total to pay is $45." in shopper.do(Talk(Subject.CART)).reply
    assert shopper.say("how far am I from free delivery?").reply == "Add $20 more and delivery is free."
    assert "US$20" in shopper.say("还差多少包邮").reply
    buyer.add(kettle)
    assert shopper.say("do I get free shipping?").reply == "Your delivery is free."


@pytest.mark.parametrize(
    "sentence", ["the same beans as last time", "I want the coffee beans I bought before", "再来一包上次买的咖啡豆"]
)
def test_with_consent_an_earlier_purchase_is_offered(buyer, beans, sentence):
    shopper = chat_of(buyer, consent=True)
    assert shopper.say(sentence).reply == show(shopper.id, "en").reply
    assert shopper.cart == {}
    shopper.say("yes")
    assert shopper.cart == {beans.sku: 2}
    assert Order.objects.count() == 2


def test_the_usual_is_the_last_order(buyer, beans):
    assert "Last time you ordered 1 × Kettle" in chat_of(buyer, consent=True).say("same as last time please").reply


def test_without_consent_purchases_are_not_looked_at(buyer, beans):
    panel = chat_of(buyer).say("the same beans as last time")
    assert "only if you let the shop remember" in panel.reply
    assert panel.total == 2


def test_what_was_never_bought_is_not_offered(buyer, beans):
    assert "nothing like that" in chat_of(buyer, consent=True).say("the same snorkel as last time").reply


@pytest.mark.parametrize(
    "sentence",
    [
        "the kettle I bought last month leaks, show me kettles under 50",
        "coffee beans, but not the same as last time",
        "same budget as before",
        "can I return the kettle from my last order?",
        "之前买的水壶坏了，我想要个新的",
    ],
)
def test_a_mention_of_the_past_is_no_request_for_it(buyer, beans, sentence):
    shopper = chat_of(buyer, consent=True)
    shopper.say(sentence)
    commands = conversations.load(shopper.id).record.commands
    assert [one for one in commands if isinstance(one, BuyAgain) or one == Talk(Subject.NOT_BOUGHT)] == []
