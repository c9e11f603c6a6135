import pytest

from tests.agent.talking import kind
from tests.memory.visiting import Visitor

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("demo")]

FACTS = ("I have a cat", "I never buy Halvik", "I'm lactose intolerant", "running shoes, I wear size 42")


@pytest.fixture
def shopper():
    return Visitor().remembers(*FACTS).comes_back()


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What do you know about me?", "You have a cat"),
        ("你都记得我什么？", "您养猫"),
        ("do you remember me", "Not Halvik"),
    ],
)
def test_asking_what_is_known(shopper, question, answer):
    panel = shopper.say(question)
    assert answer in panel.reply
    assert panel.actions[-1].url.endswith("/memory/")


def test_a_stranger_is_told_that_nothing_is_saved():
    shopper = Visitor()
    shopper.say("I have a dog")
    reply = shopper.say("what do you know about me").reply
    assert "nothing saved" in reply
    assert "For this conversation only, I know “You have a dog”" in reply


@pytest.mark.parametrize("sentence", ["forget that", "Please forget that.", "忘掉这个", "把这个忘了吧"])
def test_forget_that_means_the_last_fact_and_can_be_taken_back(shopper, sentence):
    shopper.wants(kind("Kettles"))
    shopper.say(sentence)
    assert len(shopper.chips) == 1
    assert "Not Halvik" not in shopper.entries
    assert len(shopper.entries) == 3
    shopper.do(shopper.offers[0].command)
    assert "Not Halvik" in shopper.entries


@pytest.mark.parametrize(
    ("sentence", "gone"),
    [
        ("forget that I have a cat", "cat"),
        ("I don't have a cat anymore", "cat"),
        ("forget my size", "42"),
        ("忘掉我的尺码", "42"),
        ("forget that I'm lactose intolerant", "milk"),
        ("forget my allergies", "milk"),
        ("我已经不养猫了", "cat"),
        ("I'm no longer lactose intolerant", "milk"),
    ],
)
def test_forgetting_one_by_name(shopper, sentence, gone):
    before = set(shopper.entries)
    shopper.say(sentence)
    (name,) = before - set(shopper.entries)
    assert gone in name.lower()


@pytest.mark.parametrize(
    "sentence",
    [
        "forget my peanut allergy",
        "forget Halvik",
        "forget the size",
        "forget my budget",
        "don't forget my size",
        "I forget my size",
        "别忘了我的尺码",
        "我忘了我的尺码",
        "forget everything",
        "forget that",
        "I can't drink milk anymore",
        "my cat doesn't eat this anymore",
        "I don't buy Halvik anymore",
    ],
)
def test_other_forgetting_leaves_the_profile(shopper, sentence):
    shopper.say(sentence)
    assert len(shopper.entries) == len(FACTS)


@pytest.mark.parametrize("sentence", ["forget everything you know about me", "把我的信息都删掉"])
def test_forgetting_everything(shopper, sentence):
    shopper.wants(kind("Chocolate"))
    shopper.say(sentence)
    assert shopper.remembered_chips == []
    assert shopper.entries == {}
