import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent import commands as do
from agent.memory.cues import Cue, pieces_of
from agent.models import Preference, Profile
from agent.reading.tokens import prepare, words_of
from agent.requests import Refusal
from tests.agent.talking import Shopper
from tests.memory.visiting import Visitor

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("demo")]

SAYINGS = ["I have a cat", "乳糖不耐受", "yes", "remember that", "好的", "undo", "forget that", "shoes, I wear size 42"]


@pytest.mark.parametrize(
    ("sentence", "offered"),
    [
        ("I have a cat", ["You have a cat"]),
        ("we've got two dogs, btw", ["You have a dog"]),
        ("I drink americanos", ["You drink americanos"]),
        ("I usually drink lattes and I need a coffee machine under $400", ["You drink coffee with milk"]),
        ("a bed for my cat, who is allergic to wool", ["You have a cat"]),
        ("家里有猫", ["您养猫"]),
        ("平时喝美式，想买台咖啡机", ["您常喝美式"]),
        ("I'm lactose intolerant", ["milk"]),
        ("乳糖不耐受", ["牛奶"]),
        ("我对花生过敏，推荐点零食", ["花生"]),
        ("I never buy Halvik", ["Not Halvik"]),
        ("a black kettle under $80, and I never buy Halvik", ["Not Halvik"]),
        ("我从不买哈维克", ["哈维克"]),
        ("I always buy Kessmar", ["Kessmar"]),
        ("I wear size 42, show me black running shoes under $150", ["42"]),
        ("running shoes in size 42", ["42"]),
        ("我穿42码，想买跑鞋", ["42"]),
        ("I'm lactose intolerant and my son is allergic to peanuts", ["milk"]),
        ("chocolate for my wife, but I'm allergic to peanuts", ["peanut"]),
    ],
)
def test_a_lasting_fact_is_offered(sentence, offered):
    shopper = Visitor()
    shopper.say(sentence)
    labels = [action.label for action in shopper.offers]
    assert len(labels) == len(offered), (labels, shopper.chips)
    assert all(part.lower() in label.lower() for part, label in zip(offered, labels, strict=True)), labels
    assert "couldn't match" not in shopper.panel.reply


@pytest.mark.parametrize(
    "sentences",
    [
        ["a kettle under $50"],
        ["I never buy kettles over $50"],
        ["a kettle, not Halvik"],
        ["my son is allergic to peanuts"],
        ["snacks for my daughter", "lactose intolerant"],
        ["shoes for my husband, I need size 44"],
        ["a gift for my mum", "a sweater in size M"],
        ["我妈乳糖不耐受"],
        ["给老公买双鞋，穿43码"],
        ["my sister has a cat"],
        ["I don't have a cat"],
        ["我没养猫"],
        ["如果家里有猫"],
        ["I'm not allergic to peanuts"],
        ["this time I never buy Halvik"],
        ["a laptop with a 14 inch screen size"],
    ],
)
def test_a_budget_a_passing_wish_and_someone_elses_are_not(sentences):
    shopper = Visitor()
    for sentence in sentences:
        shopper.say(sentence)
        assert shopper.offers == []


def test_nothing_is_kept_without_the_tap():
    shopper = Visitor()
    shopper.say("please remember that I have a cat")
    offer = shopper.offers[0].command
    for agreement in ("yes", "remember that", "帮我记住"):
        shopper.say(agreement)
        assert [action.command for action in shopper.offers] == [offer]
    shopper.say("thanks")
    shopper.open()
    assert not Profile.objects.exists()
    assert "memory" not in shopper.client.cookies

    assert "I’ll remember “You have a cat”" in shopper.do(offer).reply
    shopper.open()
    assert Preference.objects.count() == 1
    assert shopper.client.cookies["memory"]["httponly"]


@settings(max_examples=20)
@given(st.lists(st.sampled_from(SAYINGS), min_size=2, max_size=6))
def test_no_talk_makes_a_profile(sentences):
    shopper = Visitor()
    for sentence in sentences:
        shopper.say(sentence)
    assert not Profile.objects.exists()


def test_a_fact_is_used_at_once_and_for_the_next_thing_too():
    shopper = Visitor()
    shopper.say("I drink americanos")
    assert shopper.chips == []
    shopper.say("a coffee machine, and I never buy Halvik")
    assert "“For americanos”" in shopper.chips
    shopper.say("a lamp")
    assert shopper.chips == ["Lamps", "Not Halvik"]
    assert shopper.remembered_chips == []


def test_only_what_was_offered_can_be_remembered():
    with pytest.raises(Refusal, match="no longer on offer"):
        Visitor().do(do.Remember(5))


def test_a_client_of_the_api_is_offered_nothing():
    assert Shopper().say("I have a cat").actions == ()


@given(st.text() | st.lists(st.sampled_from(["i", "have", "a", "cat", "我", "养", "忘", "掉", ","])).map(" ".join))
def test_finding_cues_loses_no_word(text):
    pieces = pieces_of(prepare(text))
    assert tuple(word for piece in pieces for word in piece.words) == words_of(text)
    assert all(len(piece.words) == 1 for piece in pieces if not piece.senses - {Cue.STOP})
