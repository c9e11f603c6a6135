"""Wordings that no pack lists, which the trained tagger reads."""

from unittest.mock import Mock

import numpy as np
import pytest

from agent.reading.roles.labels import Role, Target
from agent.reading.roles.tagger import WEIGHTS, models
from agent.reading.spans import Odds
from tests.reading.situations import Talking
from tools.roles.examples import digest, examples, lines

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("bike_shop")]


def test_the_weights_were_trained_on_the_examples_as_they_stand():
    with np.load(WEIGHTS) as stored:
        assert stored["examples"] == digest(), "run `make roles`"


def test_the_weights_still_fit_what_the_reader_sees():
    sample = list(examples(lines()[::40]))
    right = sum(models()[one.target].odds(one.features).likeliest == one.role for one in sample)
    assert right > 0.95 * len(sample), "run `make roles`"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my neighbour has the second one and regrets it, so strike that one", "reject #2"),
        ("I can do without the fourth", "reject #4"),
        ("what sets the first apart from the third?", "compare #1 #3"),
        ("I've had my fill of Velora", "brand not Velora"),
        ("I'm more in a blue mood", "Colour Blue"),
        ("that narrowed it too much, take that last one back", "undo"),
        ("show me a different five", "more"),
        ("my car cost me 700 in repairs last week", "small_talk"),
        ("红色他不肯要", "Colour not Red"),
        ("第一辆我同事那台坏过，别让我再看见", "reject #1"),
        ("续航怎么也得60公里", "Range 60.."),
        ("一三五对比", "compare #1 #3 #5"),
    ],
)
def test_wordings_beyond_the_packs(text, expected):
    assert Talking("a bike under 900").reads(text) == expected


def test_a_story_around_the_wish_adds_nothing_to_it():
    text = "I leave for work at 4:45 and parking went up to $14 a day, so I'm getting a bike"
    assert Talking().reads(text) == "category Bikes"


def test_one_more_to_leave_out():
    assert Talking("a bike", "nothing white").reads("or red, come to that") == "Colour not Red"


def test_one_brand_comes_back_and_the_other_stays_out():
    talking = Talking("a bike", "no Velora", "no Halden")
    assert "Halden" not in talking.reads("Velora is fine after all. Halden is still out.").replace("not Halden", "")


@pytest.mark.parametrize(
    "text",
    [
        "I've done the second one already, take it off the list",
        "the first is the one my sister has, so not that",
        "put the lightest at the top",
        "let's say between 5 and 18 pounds",
        "that's for another day",
        "1",
        "state the range of the third, please",
        "flat 2 is being sold",
        "第五个，重量，几公斤",
        "最省钱的那个放最前面",
        "第三辆待定吧，购物车先别放",
        "第一辆能放几个人",
        "第五个划走",
        "第一辆第四辆放一起看",
    ],
)
def test_these_add_nothing(text):
    assert "add" not in Talking("a bike", "how heavy is the second one?").reads(text)


@pytest.mark.parametrize(
    "text",
    [
        "my uncle always says take the second one, whatever the shop",
        "I'll take two minutes to look at the third",
        "yesterday I nearly put the first one in the cart",
        "我同事上个月买了两辆第三个",
        "two of my colleagues have the fourth",
        "给我两分钟想想第二个",
        "不一定买，就觉得第一个挺特别",
    ],
)
def test_words_of_buying_that_ask_for_nothing(text):
    assert not Talking("a bike").reads(text).startswith(("add", "set"))


@pytest.mark.parametrize(
    ("odds", "text", "expected"),
    [
        (0.9, "add the second one", "add 1 #2"),
        (0.3, "add the second one", "propose add 1 #2"),
        (0.7, "add the second one", "add 1 #2"),
        (0.7, "zorp blick, add the second one", "propose add 1 #2"),
        (0.3, "make that three", "set 3"),
        (0.1, "make that three", "propose set 3"),
    ],
)
def test_a_doubtful_change_is_only_proposed(monkeypatch, odds, text, expected):
    talking = Talking("a bike", "add the first one")
    doubting = Mock(odds=lambda features: Odds({Role.CHANGE: odds, Role.KEEP: 1 - odds}))
    monkeypatch.setitem(models(), Target.CART, doubting)
    assert talking.reads(text) == expected


def test_thats_the_lot_does_not_add_the_whole_page():
    assert Talking("a bike").reads("add two of the first and that's the lot") == "add 2 #1"


@pytest.mark.parametrize("text", ["那辆退出购物车吧", "changed my mind, pull it from the cart", "刚放的那辆给我清出去"])
def test_taking_back_what_was_added(text):
    assert Talking("a bike", "add the first one").reads(text) == "set 0"
