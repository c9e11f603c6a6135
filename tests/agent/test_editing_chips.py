import pytest

from agent import commands as do
from agent.constraints import SCENARIO, Source
from agent.context.inference import TURNS_UNTIL_A_GUESS_FADES
from agent.requests import Refusal
from catalog.criteria import PRICE, TEXT, Criterion, Op
from catalog.models import Attribute, Meaning, Phrase
from tests.agent.talking import Shopper, brands, choice, kind, number, price, slot
from tests.factories import product

pytestmark = pytest.mark.django_db


@pytest.fixture
def shopper():
    for name, cost, noise, brand in [("Hum", 100, 60, "Ash"), ("Hush", 280, 40, "Birch"), ("Purr", 320, 42, "Cedar")]:
        product(name, cost, kind="Fans", brand=brand, facts={"Noise (dB)": noise, "Colour": "White"})
    product("Glow", 30, kind="Lamps")
    shopper = Shopper()
    shopper.wants(kind("Fans"))
    return shopper


@pytest.fixture
def nursery(shopper):
    phrase = Phrase.objects.create(name_en="Nursery", is_scenario=True)
    Meaning.objects.create(phrase=phrase, attribute=Attribute.objects.get(name_en="Noise"), op="between", high=45)
    return Criterion(SCENARIO, Op.ANY_OF, ids=(phrase.pk,))


def test_changing_the_budget_changes_the_cards(shopper):
    shopper.wants(price(high=300))
    assert set(shopper.titles) == {"Hum", "Hush"}
    panel = shopper.do(do.EditConstraint(shopper.chip("$300").id, high=150))
    assert shopper.titles == ["Hum"]
    assert shopper.chips == ["Fans", "Up to $150"]
    assert [(old.label, old.fate) for old in panel.trail] == [("Up to $300", "replaced by “Up to $150”")]


def test_a_preference_orders_and_excludes_nothing(shopper):
    assert shopper.wants(number("Noise", high=45)).total == 2
    assert shopper.do(do.SetFirmness(shopper.chip("Noise").id, False)).total == 3
    assert shopper.titles[-1] == "Hum"


def test_undo_steps_back_one_change_at_a_time_and_skips_talk(shopper):
    shopper.wants(price(high=300), number("Noise", high=45))
    shopper.do(do.Talk(do.Subject.THANKS))
    shopper.do(do.Undo())
    assert shopper.chips == ["Fans", "Up to $300"]
    shopper.do(do.Undo())
    assert not shopper.do(do.Undo()).can_undo
    assert shopper.chips == []
    assert shopper.do(do.Undo()).reply == "There is nothing to undo."


def test_a_guess_that_was_removed_stays_gone(shopper, nursery):
    shopper.wants(nursery)
    guess = shopper.chip("Noise")
    assert (guess.source, guess.firm, guess.origin) == (Source.INFERRED, False, "A guess from “Nursery”")
    shopper.do(do.DropConstraint(guess.id))
    for criterion in (price(high=500), nursery, kind("Lamps"), kind("Fans"), price(high=400)):
        shopper.wants(criterion)
        assert not any("Noise" in label for label in shopper.chips)


def test_removing_a_scenario_removes_what_it_implied_but_not_what_was_edited(shopper, nursery):
    shopper.wants(nursery)
    shopper.do(do.DropConstraint(shopper.chip("Nursery").id))
    assert shopper.chips == ["Fans"]
    shopper.wants(nursery)
    shopper.do(do.EditConstraint(shopper.chip("Noise").id, high=41))
    shopper.do(do.DropConstraint(shopper.chip("Nursery").id))
    assert shopper.chips == ["Fans", "Noise ≤ 41 dB"]


def test_a_guess_fades_unless_borne_out_and_a_statement_never_does(shopper, nursery):
    shopper.wants(price(high=400), nursery)
    hush = next(card.id for card in shopper.panel.products if card.title == "Hush")
    for command in [*[do.Talk(do.Subject.THANKS)] * 8, do.View(hush), *[do.Talk(do.Subject.THANKS)] * 8]:
        shopper.do(command)
    assert shopper.chip("Noise")
    page = shopper.titles
    for _ in range(TURNS_UNTIL_A_GUESS_FADES):
        shopper.do(do.Talk(do.Subject.THANKS))
    assert shopper.chips == ["Fans", "Up to $400", "Nursery"]
    assert shopper.panel.trail[0].fate == "a guess that faded"
    assert shopper.titles == page


def test_an_exclusion_and_a_wish_take_their_values_out_of_each_other(shopper):
    shopper.wants(brands("Ash", "Birch"), brands("Ash", op=Op.NONE_OF))
    assert shopper.titles == ["Hush"]
    shopper.wants(brands("Ash"))
    assert shopper.chips == ["Fans", "Ash"]


def test_start_fresh_keeps_only_the_chosen_chips(shopper):
    shopper.wants(price(high=300), number("Noise", high=45))
    panel = shopper.do(do.StartFresh((shopper.chip("Fans").id, shopper.chip("Noise").id)))
    assert shopper.chips == ["Fans", "Noise ≤ 45 dB"]
    assert panel.trail == ()


def test_a_deleted_attribute_takes_its_chip_along(shopper):
    shopper.wants(number("Noise", high=45))
    Attribute.objects.get(name_en="Noise").delete()
    assert shopper.do(do.More()).total == 3
    assert shopper.chips == ["Fans"]


@pytest.mark.parametrize(
    ("criterion", "message"),
    [
        (lambda: Criterion("mileage", Op.BETWEEN, high=5), "no such attribute"),
        (lambda: price(300, 100), "lowest value is above"),
        (lambda: price(high=-1), "cannot be negative"),
        (lambda: price(high=1e300), "too large"),
        (lambda: price(), "lowest or a highest"),
        (lambda: Criterion(PRICE, Op.ANY_OF, ids=(1,)), "does not suit"),
        (lambda: Criterion(slot("Colour"), Op.ANY_OF, ids=(10**9,)), "no such value"),
        (lambda: choice("Colour"), "at least one value"),
        (lambda: Criterion(TEXT, Op.ANY_OF, words=("my secret",)), "No product mentions"),
    ],
)
def test_a_bad_chip_is_refused_and_changes_nothing(shopper, criterion, message):
    with pytest.raises(Refusal, match=message):
        shopper.wants(criterion())
    assert shopper.do(do.More()).version == 2


def test_adding_an_allergen_keeps_excluding_what_only_mentions_the_first():
    product("Milk fudge", kind="Food", facts={"Allergens": ["Sesame"]})
    product("Bar", kind="Food", facts={"Allergens": ["Milk", "Soy"]})
    product("Cracker", kind="Food", facts={"Allergens": ["Sesame"]})
    shopper = Shopper()
    shopper.wants(choice("Allergens", "Milk", op=Op.NONE_OF, strict=True, words=("milk",)))
    shopper.do(do.EditConstraint(shopper.chip("Free of").id, ids=choice("Allergens", "Milk", "Soy").ids))
    assert shopper.titles == ["Cracker"]
