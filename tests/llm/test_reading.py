"""The model changes the search, through checked commands only."""

import pytest
from django.db import connections
from django.test import Client

from agent.audit import replay
from agent.models import BuyingGuide, Turn
from agent.record import load_record
from catalog.models import Category
from catalog.search.live import current
from tests import factories
from tests.llm.endpoint import Answer, calls, ending, says, tool_call, words
from tests.llm.shopping import PUZZLING, Shopper, outcomes, want

QUIET = calls("revise", want=[want("Noise", "between", max=45)])


def test_what_the_reader_missed_becomes_a_chip(shopper, model):
    model.will(QUIET)
    reply = shopper.say(PUZZLING)
    assert shopper.chips == ["Kettles", "Noise ≤ 45 dB"]
    assert shopper.chip("Noise")["origin"] == "My reading of what you said"
    assert sorted(shopper.titles) == ["Aster Whisper", "Briar Clear"]
    assert reply == f"My pick is {shopper.titles[0]}. It suits you."
    assert [request.reading for request in model.requests] == [True, False]
    assert shopper.look()["constraints"] == shopper.panel["constraints"]
    assert outcomes() == {"answered": 1}


def test_an_understood_sentence_is_only_worded(shopper, model):
    shopper.say("kettles under $50")
    assert [request.reading for request in model.requests] == [False]


def test_clicks_exact_answers_and_the_cart_call_no_model(shopper, model):
    shopper.say("kettles under $50")
    model.requests.clear()
    shopper.do({"type": "drop_constraint", "id": shopper.chip("$50")["id"]})
    for text in ("how much is the first one?", "add the first one to my cart", "thanks"):
        shopper.say(text)
    assert shopper.panel["cart"]
    assert model.requests == []


def test_a_repeated_key_calls_no_model_and_shows_the_refinement(shopper, model):
    model.will(QUIET)
    shopper.say(PUZZLING, key="once")
    version = shopper.panel["version"]
    shopper.say(PUZZLING, key="once")
    assert (len(model.requests), shopper.panel["version"]) == (2, version)
    assert "Noise ≤ 45 dB" in shopper.chips


def test_one_undo_takes_back_the_sentence_and_its_refinement(shopper, model):
    shopper.say("kettles")
    model.will(QUIET)
    shopper.say("under $50, and make it snorkelproof")
    assert shopper.chips == ["Kettles", "Up to $50", "Noise ≤ 45 dB"]
    shopper.do({"type": "undo"})
    assert shopper.chips == ["Kettles"]
    shopper.do({"type": "undo"})
    assert shopper.chips == []


def test_a_refined_conversation_replays_from_its_commands(shopper, model):
    shopper.say("kettles under $30")
    model.will(QUIET)
    shopper.say("under $50, and make it snorkelproof")
    records = [load_record(turn.record) for turn in Turn.objects.order_by("version")]
    assert [record.refines for record in records] == [False, False, True]
    assert replay(records, current().vocabulary) == records[-1].context
    first, refined = ({held.criterion: held.id for held in record.context.in_force} for record in records[1:])
    assert first.items() < refined.items()


def test_a_budget_follows_the_thing_that_the_model_recognised(shopper, model):
    shopper.say("kettles under $100")
    model.will(calls("revise", want=[want("category", "any_of", "lamps")]))
    shopper.say("under $40, and make it snorkelproof")
    assert shopper.chips == ["Lamps", "Up to $40"]
    shopper.do(shopper.panel["topics"][0]["command"])
    assert shopper.chips == ["Kettles", "Up to $100"]


def test_dropping_a_misreading_brings_back_what_it_replaced(shopper, model):
    shopper.say("kettles under $100")

    def correct(request):
        misread = next(need for need in request.section("Must hold").split("; ") if "*" in need).split("*")[0]
        return calls("revise", drop=[misread], want=[want("Noise", "between", max=45)])

    model.will(correct)
    shopper.say("under $45, and make it snorkelproof")
    assert shopper.chips == ["Kettles", "Up to $100", "Noise ≤ 45 dB"]
    assert shopper.panel["trail"] == []


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        ({"want": [want("Mileage", "between", max=5)]}, 'no attribute "Mileage"'),
        ({"want": [want("Brightness", "high")]}, 'no attribute "Brightness"'),
        ({"want": [want("Material", "any_of", "Wood")]}, '"Glass"'),
        ({"want": [want("Material", "between", max=3)]}, "does not suit"),
        ({"want": [want("price", "between", max=1e15)]}, "far from any product"),
        ({"want": [want("keywords", "any_of", "snorkelproof")]}, "No product mentions that"),
        ({"want": [want("price", "cheap")]}, "want.0.op"),
        ({"want": [want("Cordless", "any_of", "maybe")]}, "no such value"),
        ({"drop": ["c999"]}, "no need"),
        ({"reject": ["p99999"]}, "has been shown"),
        ({"discount": 50}, "discount"),
    ],
)
def test_a_mistake_goes_back_as_an_error_and_changes_nothing(shopper, model, mistake, error):
    model.will(calls("revise", **{"more": True} | mistake), QUIET)
    shopper.say(PUZZLING)
    assert error in model.requests[1].results[0]
    assert shopper.chips == ["Kettles", "Noise ≤ 45 dB"]


@pytest.mark.parametrize(
    ("wanted", "chip"),
    [
        (want("material", "none_of", "glass"), "Not Glass"),
        (want("Cordless", "any_of", True), "Cordless"),
        (want("brand", "any_of", "百瑞"), "Briar"),
        (want("Noise", "low", prefer=True, min=None), "Lower noise"),
        (want("price", "low"), "Cheapest first"),
        (want("keywords", "any_of", "Boils"), "“boils”"),
    ],
)
def test_each_kind_of_want(shopper, model, wanted, chip):
    model.will(calls("revise", want=[wanted]))
    shopper.say(PUZZLING)
    assert chip in shopper.chips


def test_the_loop_is_capped(shopper, model):
    model.otherwise = calls("place_order")
    reply = shopper.say(PUZZLING)
    assert len(model.requests) == 3
    assert "products fit" in reply
    model.requests.clear()
    model.otherwise = calls("policy", topic="returns")
    shopper.say("under $50")
    assert [request.body.get("tool_choice") for request in model.requests] == [None, None, None, "none"]
    assert outcomes() == {"no_valid_call": 2}


def test_several_calls_hold_together_or_not_at_all(shopper, model):
    good, bad = {"want": [want("price", "between", max=30)]}, {"want": [want("Mileage", "low")]}
    model.will(Answer([*tool_call("revise", good), *tool_call("revise", bad, 1), *ending("tool_calls")]), says("OK"))
    shopper.say(PUZZLING)
    assert len(model.requests[1].results) == 2
    assert shopper.chips == ["Kettles"]


def test_it_compares_and_hides_the_products_that_were_seen(shopper, model, goods):
    shopper.say("kettles")
    model.will(calls("revise", compare=[goods["Aster Whisper"], f"[{goods['Briar Clear']}]"]))
    shopper.say("snorkelproof?")
    assert [card["title"] for card in shopper.panel["comparison"]["products"]] == ["Aster Whisper", "Briar Clear"]
    model.will(calls("revise", reject=[goods["Aster Grande"]]))
    shopper.say("snorkelproof!")
    assert sorted(shopper.titles) == ["Aster Whisper", "Briar Clear"]


def test_a_guide_is_loaded_only_when_asked_for(shopper, model):
    BuyingGuide.objects.create(category=Category.objects.get(name_en="Kitchen"), text="Shared rooms need 45 dB.")
    model.will(calls("buying_guide", category="Kettles"), QUIET)
    shopper.say(PUZZLING)
    assert model.requests[0].section("Buying guides") == '["Kitchen"]'
    assert [b"Shared rooms" in request.raw for request in model.requests] == [False, True, False]


@pytest.mark.parametrize("in_the_same_sentence", [False, True])
def test_the_model_cannot_lift_a_matter_of_safety(shopper, model, in_the_same_sentence):
    allergy = "biscuits, I'm allergic to peanuts"
    if not in_the_same_sentence:
        shopper.say(allergy)
    model.requests.clear()
    model.will(
        lambda request: calls("revise", drop=[request.section("Must hold").split()[0]]),
        calls("revise", want=[want("Allergens", "any_of", "Peanuts")]),
    )
    shopper.say(f"{allergy}. Make it snorkelproof" if in_the_same_sentence else "snorkelproof")
    assert "Only the shopper" in model.requests[1].results[0]
    assert shopper.chip("Free of")
    assert "Peanut Squares" not in shopper.titles


def test_a_refinement_is_not_stored_over_a_newer_turn(shopper, model):
    def another_tab():
        other = Shopper(Client())
        other.id, other.headers = shopper.id, shopper.headers
        other.do({"type": "add_constraint", "criterion": {"slot": "price", "op": "between", "low": 50}})
        connections.close_all()

    model.will(QUIET.after(another_tab))
    shopper.say(PUZZLING)
    assert [chip["label"] for chip in shopper.look()["constraints"]] == ["Kettles", "From $50"]
    assert outcomes() == {"overtaken": 1}


def test_a_refinement_does_not_fill_the_cart_twice(shopper, model):
    shopper.say("kettles")
    model.will(QUIET)
    reply = shopper.say("add the first one to my cart. I want it snorkelproof")
    assert "Noise ≤ 45 dB" in shopper.chips
    assert [line["quantity"] for line in shopper.panel["cart"]] == [1]
    assert "Added 1 ×" in reply


def test_a_thing_that_the_reader_took_for_unsold(shopper, model):
    model.will(calls("revise", want=[want("category", "any_of", "Lamps")]))
    assert shopper.say("do you sell a snorkelator?") == "My pick is Cedar Reader. It suits you."
    assert shopper.chips == ["Lamps"]


def test_a_model_that_talks_instead_of_reading_is_not_waited_for(shopper, model):
    model.will(Answer([*words("Well, well. " * 50), model.hold]))
    assert "My pick" in shopper.say(PUZZLING)


def test_a_guide_is_written_in_the_admin_and_goes_with_its_category(admin_client):
    tents = factories.category("Tents")
    admin_client.post("/admin/agent/buyingguide/add/", {"category": tents.pk, "text": "Ask how many will sleep in it."})
    assert "Ask how many" in admin_client.get("/admin/agent/buyingguide/").text
    admin_client.post(f"/admin/catalog/category/{tents.pk}/delete/", {"post": "yes"})
    assert not BuyingGuide.objects.exists()
