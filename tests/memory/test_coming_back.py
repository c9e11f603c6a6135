import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agent import commands as do
from agent import conversations
from agent.audit import replay
from agent.models import Preference, Profile, Turn
from agent.record import load_record
from catalog.search.live import current
from tests.agent.talking import kind
from tests.memory.visiting import Visitor, age

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("demo")]


def returning(*sentences):
    return Visitor().remembers(*sentences).comes_back()


@pytest.mark.parametrize(
    ("said", "relevant", "irrelevant"),
    [
        ("I never buy Halvik", "Kettles", "Laptops"),
        ("I'm lactose intolerant", "Chocolate", "Laptops"),
        ("I have a cat", "Pet supplies", "Headphones"),
        ("I drink americanos", "Coffee machines", "Kettles"),
        ("running shoes, I wear size 42", "Shoes", "Dresses"),
        ("a sweater, I wear size M", "Dresses", "Shoes"),
    ],
)
def test_a_fact_returns_only_where_it_is_relevant(said, relevant, irrelevant):
    shopper = returning(said)
    shopper.wants(kind(irrelevant))
    assert shopper.remembered_chips == []
    shopper.wants(kind(relevant))
    assert len(shopper.remembered_chips) == 1
    assert "I remembered" in shopper.panel.reply


def test_it_shapes_the_results():
    shopper = returning("I have a cat", "I never buy Halvik")
    assert all("Halvik" not in title for title in [card.title for card in shopper.wants(kind("Kettles")).products])
    assert all("“For cats”" in card.reasons for card in shopper.wants(kind("Pet supplies")).products)


@pytest.mark.parametrize("sentences", [["running shoes in size 44"], ["running shoes", "size 44"]])
def test_what_is_said_today_beats_it(sentences):
    shopper = returning("running shoes, I wear size 42")
    for sentence in [*sentences, "under $200"]:
        shopper.say(sentence)
    assert [chip for chip in shopper.chips if "44" in chip]
    assert not [chip for chip in shopper.chips if "42" in chip]
    assert [name for name in shopper.entries if "42" in name]


def test_a_new_size_takes_the_place_of_the_old():
    shopper = returning("running shoes, I wear size 42").remembers("running shoes, I wear size 43")
    assert ["43" in name for name in shopper.entries] == [True]


def test_asking_for_a_shunned_brand_gets_it():
    shopper = returning("I never buy Halvik")
    shopper.say("a Halvik kettle")
    assert shopper.titles and all("Halvik" in title for title in shopper.titles)


@pytest.mark.parametrize("sentences", [["shoes for my husband"], ["shoes", "they are for my husband"]])
def test_the_shoppers_size_is_not_used_for_a_gift(sentences):
    shopper = returning("running shoes, I wear size 38")
    for sentence in sentences:
        shopper.say(sentence)
    assert shopper.remembered_chips == []


def test_a_removed_chip_stays_away_for_the_conversation_but_not_for_good():
    shopper = returning("I never buy Halvik")
    shopper.wants(kind("Kettles"))
    shopper.do(do.DropConstraint(shopper.chip("Not Halvik").id))
    assert "Forget for good: Not Halvik" in [action.label for action in shopper.panel.actions]
    shopper.wants(kind("Lamps"))
    assert shopper.remembered_chips == []
    shopper.do(do.StartFresh())
    shopper.wants(kind("Kettles"))
    assert shopper.remembered_chips == []
    shopper.comes_back().wants(kind("Kettles"))
    assert shopper.remembered_chips == ["Not Halvik"]


def test_a_conversation_replays_without_the_profile():
    shopper = returning("I never buy Halvik", "I'm lactose intolerant")
    shopper.wants(kind("Kettles"), kind("Chocolate"))
    shopper.do(do.Undo())
    shopper.say("forget that I never buy Halvik")
    shopper.wants(kind("Snacks"))
    context = conversations.load(shopper.id).record.context
    Profile.objects.all().delete()
    records = [load_record(turn.record) for turn in Turn.objects.filter(conversation=shopper.id).order_by("version")]
    assert replay(records, current().vocabulary) == context
    assert any(held.source == "remembered" for held in context.constraints)


def test_a_turn_without_a_profile_does_not_look_for_one():
    shopper = Visitor()
    with CaptureQueriesContext(connection) as queries:
        shopper.say("I have a cat, and need a kettle")
    assert not [query for query in queries if "agent_pr" in query["sql"] or "auth_user" in query["sql"]]


@pytest.mark.parametrize(("model", "field"), [(Preference, "confirmed_at"), (Profile, "seen_at")])
def test_what_has_expired_is_not_served_though_no_job_ran(model, field):
    shopper = returning("I never buy Halvik")
    age(model.objects.all(), field, days=181)
    shopper.wants(kind("Kettles"))
    assert shopper.remembered_chips == []
    assert shopper.entries == {}


def test_saying_it_again_or_buying_by_it_confirms_it():
    shopper = returning("I never buy Halvik")
    for confirm in (
        lambda: shopper.do(
            do.AddToCart(shopper.wants(kind("Kettles")).products[0].id, variant=shopper.panel.products[0].variant)
        ),
        lambda: shopper.say("I never buy Halvik"),
    ):
        age(Preference.objects.all(), "confirmed_at", days=170)
        before = Preference.objects.get().confirmed_at
        confirm()
        assert Preference.objects.get().confirmed_at > before
        assert shopper.offers == []


def test_history_needs_its_own_consent():
    shopper = returning("I have a cat")
    shopper.wants(kind("Lamps"))
    assert shopper.comes_back().panel.actions == ()

    shopper.client.post("/memory/history/", {"on": ""})
    shopper.wants(kind("Kettles"))
    shopper.comes_back().tap("Look again: Kettles")
    assert shopper.chips == ["Kettles"]

    shopper.client.post("/memory/history/")
    assert shopper.comes_back().panel.actions == ()
    assert Preference.objects.count() == 1
