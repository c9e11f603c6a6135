from unittest.mock import Mock

import pytest

from agent import commands as do
from agent.reading.roles.labels import Role, Target
from agent.reading.roles.tagger import models
from agent.reading.spans import Odds
from catalog.criteria import Op
from catalog.models import Variant
from tests.agent.talking import Shopper, choice, kind
from tests.factories import product

pytestmark = pytest.mark.django_db


@pytest.fixture
def dress():
    return product(
        "Dress", kind="Dresses", variants=[({"Size": s, "Colour": c}, 80) for s in "SM" for c in ("Red", "Blue")]
    )


def test_nothing_goes_in_with_its_size_or_colour_unchosen(dress):
    shopper = Shopper()
    shopper.do(do.AddToCart(dress.pk, 2))
    answers = {"size": "M", "colour": "Blue"}
    for _ in answers:
        assert shopper.cart == {}
        shopper.tap(answers[shopper.panel.reply.split()[1]])
    assert shopper.cart == {dress.variants.last().sku: 2}
    assert shopper.panel.stage == "deciding"


@pytest.mark.parametrize(("answer", "added"), [("yes", 2), ("no", 0)])
def test_one_answer_settles_all_that_a_doubtful_request_proposed(monkeypatch, answer, added):
    product("Tall Lamp", kind="Lamps")
    product("Short Lamp", kind="Lamps")
    shopper = Shopper()
    shopper.say("lamps")
    doubting = Mock(odds=lambda features: Odds({Role.CHANGE: 0.3, Role.KEEP: 0.7}))
    monkeypatch.setitem(models(), Target.CART, doubting)
    assert shopper.say("add the first and the second").reply.count("Shall I add") == 2
    assert shopper.cart == {}
    shopper.say(answer)
    assert len(shopper.cart) == added


def test_the_last_size_in_stock_is_not_chosen_for_the_shopper():
    shoe = product("Shoe", variants=[({"Size": "S"}, 50), ({"Size": "M"}, 50)])
    small = shoe.variants.first()
    small.stock = 0
    small.save()
    panel = Shopper().do(do.AddToCart(shoe.pk))
    assert (panel.cart, [action.label for action in panel.actions]) == ((), ["M"])


def test_chips_settle_an_option(dress):
    shopper = Shopper()
    shopper.wants(kind("Dresses"), choice("Size", "M"), choice("Colour", "Blue"))
    shopper.do(do.AddToCart(dress.pk))
    assert shopper.cart == {dress.variants.last().sku: 1}


def test_changing_the_size_keeps_the_colour_and_quantity_or_says_why_not(dress):
    small_red, _, medium_red, _ = dress.variants.all()
    shopper = Shopper()
    shopper.do(do.AddToCart(dress.pk, 2, small_red.pk))
    shopper.do(do.ChangeVariant(small_red.pk, (choice("Size", "M"),)))
    assert shopper.cart == {medium_red.sku: 2}
    small_red.stock = 1
    small_red.save()
    assert "unchanged" in shopper.do(do.ChangeVariant(medium_red.pk, (choice("Size", "S"),))).reply
    assert shopper.cart == {medium_red.sku: 2}


def test_the_reply_gives_what_was_really_added():
    lamp = product("Lamp", stock=3)
    shopper = Shopper()
    assert "your cart has 3 × Lamp" in shopper.do(do.AddToCart(lamp.pk, 5)).reply
    assert list(shopper.cart.values()) == [3]


def test_a_turn_sent_again_adds_nothing():
    lamp = product("Lamp")
    shopper = Shopper()
    first = shopper.do(do.AddToCart(lamp.pk), key="once")
    again = shopper.do(do.AddToCart(lamp.pk), key="once")
    assert (again.version, again.cart, again.reply, again.recall) == (first.version, first.cart, first.reply, "")


def test_adding_something_unsafe_comes_with_a_warning():
    fudge = product("Fudge", kind="Food", facts={"Allergens": ["Milk"]})
    shopper = Shopper()
    shopper.wants(choice("Allergens", "Milk", op=Op.NONE_OF, strict=True))
    assert "Take care" in shopper.do(do.AddToCart(fudge.pk)).reply


def test_only_a_filled_cart_is_handed_to_checkout():
    lamp = product("Lamp")
    shopper = Shopper()
    assert shopper.do(do.Checkout()).stage == "discovering"
    shopper.do(do.AddToCart(lamp.pk))
    panel = shopper.do(do.Checkout())
    assert panel.stage == "handed_to_checkout"
    assert panel.actions[0].url
    assert shopper.do(do.SetQuantity(Variant.objects.get().pk, 0)).stage == "recommending"
