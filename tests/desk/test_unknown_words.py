from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from agent import unknown_words
from agent.models import WordSighting
from shop.privacy.kinds import JOBS
from tests.agent.talking import Shopper
from tests.factories import product

SENTENCE = "I want a zorbish kettle"


@pytest.fixture(autouse=True)
def kettle(db):
    product("Steel Kettle", kind="Kettles")


def shown():
    return unknown_words.commonest(timezone.localdate() - timedelta(365), 10)


def age(days):
    WordSighting.objects.update(day=timezone.localdate() - timedelta(days))


def test_a_word_reaches_the_database_only_with_its_fifth_conversation():
    with CaptureQueriesContext(connection) as queries:
        for _ in range(4):
            shopper = Shopper()
            shopper.say(SENTENCE)
            shopper.say(SENTENCE.upper())
    assert "zorbish" not in str(queries.captured_queries).lower()
    assert (WordSighting.objects.count(), shown()) == (4, [])
    Shopper().say(SENTENCE.upper())
    assert shown() == [("zorbish", 5)]


def test_the_hashes_depend_on_the_key_and_link_no_two_words(settings):
    unknown_words.note("one", ["zorb", "quux"], "zorb quux")
    settings.SECRET_KEY = "another key"
    unknown_words.note("one", ["zorb"], "zorb")
    assert len({value for row in WordSighting.objects.values_list("id", "digest") for value in row}) == 6


def test_an_expired_use_does_not_count_and_is_deleted():
    for conversation in "abcd":
        unknown_words.note(conversation, ["zorb"], "zorb")
    age(unknown_words.WORD_DAYS)
    unknown_words.note("e", ["zorb"], "zorb")
    assert not WordSighting.objects.exclude(word="").exists()
    assert JOBS["unknown_words"].clear_some(100) == 4


def test_a_shown_word_expires_too():
    for conversation in "abcde":
        unknown_words.note(conversation, ["防浮潜"], "防浮潜")
    age(unknown_words.WORD_DAYS - 1)
    assert shown() == [("防浮潜", 5)]
    age(unknown_words.WORD_DAYS)
    assert shown() == []


@pytest.mark.parametrize(
    ("word", "typed"),
    [("zorbina", "mail zorbina@example.com"), ("13800138000", "call 13800138000"), ("z" * 41, ""), ("a\0b", "")],
)
def test_contact_details_and_what_is_no_word_are_not_even_hashed(word, typed):
    unknown_words.note("one", [word], typed)
    assert not WordSighting.objects.exists()


def test_a_turn_that_was_understood_pays_nothing():
    shopper = Shopper()
    with CaptureQueriesContext(connection) as queries:
        shopper.say("a kettle")
    assert shopper.titles == ["Steel Kettle"]
    assert "wordsighting" not in str(queries.captured_queries)
