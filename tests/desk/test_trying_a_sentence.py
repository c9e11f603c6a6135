import pytest
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog.models import Phrase
from tests.agent.talking import Shopper
from tests.factories import product

TRY = "/admin/catalog/phrase/try/"


@pytest.fixture(autouse=True)
def goods(db):
    for name, price, brand, noise, colour, timer in [
        ("Hush", 90, "Aster", 40, "Black || 黑色", True),
        ("Hum", 60, "Aster", 50, "Red || 红色", False),
        ("Roar", 30, "Borr", 70, "Black || 黑色", False),
    ]:
        facts = {"Noise level (dB)": noise, "Colour": colour, "Timer": timer}
        product(name, price, kind="Kettles || 水壶", brand=brand, facts=facts)
    product("Breeze", 20, kind="Fans", facts={"Noise level (dB)": 30})
    product("Gale", 25, kind="Fans", facts={"Noise level (dB)": 60})


def teach(editor, wordings, explanation, sort="phrase", sentence="kettles", **extra):
    lesson = {"sentence": sentence, "wordings": wordings, "explanation": explanation, "sort": sort, "teach": ""}
    return editor.post(TRY, lesson | extra)


def found(text):
    shopper = Shopper()
    shopper.say(text)
    return shopper.titles


def test_the_page_shows_what_the_chat_does_and_why(editor):
    sentence = "I want a fnordic kettle under $100, preferably red"
    response = editor.post(TRY, {"sentence": sentence})
    trial, shopper = response.context["trial"], Shopper()
    shopper.say(sentence)
    assert [chip.label for chip in trial.panel.constraints] == shopper.chips
    assert [scored.card.title for scored in trial.products] == shopper.titles == ["Hum", "Hush", "Roar"]
    totals = [scored.total for scored in trial.products]
    assert totals == sorted(totals, reverse=True)
    assert {part.label: part.points for part in trial.products[0].parts}["Colour: Red"] == 1
    assert "How well it fits “Up to $100”" in response.text
    assert response.context["lesson"]["wordings"].value() == "fnordic"


@pytest.mark.parametrize(
    "sentence",
    [
        "a fnordic kettle",
        "add Hush to my cart",
        "I'm vegan",
        "undo",
        "check out",
        "<script>x</script>",
        "安静的水壶",
    ],
)
def test_trying_writes_nothing(editor, sentence):
    with CaptureQueriesContext(connection) as queries:
        response = editor.post(TRY, {"sentence": sentence})
    assert response.context["trial"].panel.reply
    assert "<script>x" not in response.text
    assert "no-store" in response["Cache-Control"]
    assert [query["sql"] for query in queries if not query["sql"].startswith("SELECT")] == []


@pytest.mark.parametrize("sentence", ["  ", "x" * 2001, "a\0b"])
def test_a_bad_sentence_gets_a_message(editor, sentence):
    assert editor.post(TRY, {"sentence": sentence}).context["asked"].errors


@pytest.mark.parametrize(
    ("explanation", "titles"),
    [
        ("under 45 dB", {"Hush"}),
        ("black and under $50", {"Roar"}),
        ("not black", {"Hum"}),
        ("with a timer", {"Hush"}),
        ("without a timer", {"Hum", "Roar"}),
        ("Aster", {"Hush", "Hum"}),
        ("红色", {"Hum"}),
    ],
)
def test_a_phrase_applies_at_once_in_both_languages(editor, explanation, titles):
    response = teach(editor, "zorby，卓比", explanation, sentence="a zorby kettle")
    assert {scored.card.title for scored in response.context["trial"].products} == titles
    assert set(found("a zorby kettle")) == set(found("卓比的水壶")) == titles


def test_a_synonym_for_a_category(editor):
    teach(editor, "billycan", "kettles", "synonym", sentence="a billycan")
    assert found("a billycan under $40") == ["Roar"]


def test_a_synonym_joins_the_phrase_that_it_stands_for(editor):
    teach(editor, "zorby", "under 45 dB")
    teach(editor, "blivety", "Zorby", "synonym")
    assert Phrase.objects.get().wordings == "blivety"
    assert found("a blivety kettle") == ["Hush"]


def test_a_scenario_is_a_guess_and_follows_the_phrases_in_it(editor):
    teach(editor, "zorby", "under 45 dB")
    trial = teach(editor, "houseboat", "zorby", "scenario", sentence="a kettle for my houseboat").context["trial"]
    assert [chip.label for chip in trial.panel.constraints if chip.source == "inferred"] == ["Zorby (≤ 45 dB)"]
    assert (trial.products[0].card.title, len(trial.products)) == ("Hush", 3)
    assert Phrase.objects.get(is_scenario=True).implies.get().name_en == "zorby"


def test_a_word_may_mean_another_thing_in_each_category(editor):
    teach(editor, "zorby", "under 45 dB", only_here="on")
    teach(editor, "zorby", "over 45 dB", sentence="fans", only_here="on")
    assert (found("a zorby kettle"), found("a zorby fan")) == (["Hush"], ["Gale"])


@pytest.mark.parametrize(
    ("wordings", "explanation", "field"),
    [
        ("quux", "fnordic", "explanation"),
        ("quux", "hello", "explanation"),
        ("quux", "arrives by tomorrow", "explanation"),
        ("Zorby", "black", "wordings"),
        (" , ", "black", "wordings"),
    ],
)
def test_a_lesson_that_cannot_be_learned_says_why_and_changes_nothing(editor, wordings, explanation, field):
    teach(editor, "zorby", "red")
    form = teach(editor, wordings, explanation).context["lesson"]
    assert (list(form.errors), form["explanation"].value()) == ([field], explanation)
    assert Phrase.objects.count() == 1


def test_staff_need_the_phrases_permissions(editor):
    role = Group.objects.get()
    role.permissions.set(Permission.objects.filter(codename="view_phrase"))
    assert "Teach and try again" not in editor.post(TRY, {"sentence": "kettles"}).text
    assert teach(editor, "zorby", "red").status_code == 403
    role.permissions.clear()
    assert editor.get(TRY).status_code == 403
    editor.logout()
    assert editor.get(TRY).status_code == 302


def test_a_lone_unknown_word_is_offered_for_teaching(editor):
    assert editor.post(TRY, {"sentence": "zorby"}).context["lesson"]["wordings"].value() == "zorby"
    assert editor.post(TRY, {"sentence": "kettles"}).context["lesson"]["wordings"].value() == ""
