import pytest

from agent import commands as do
from agent.turn import show
from catalog.criteria import PRICE, Criterion, Op
from catalog.models import Variant
from tests.agent.talking import Shopper, brands, choice, kind, number, price
from tests.factories import product

pytestmark = pytest.mark.django_db


def fans(count=12):
    return [
        product(f"Fan {chr(65 + n)}", 100 + 10 * n, kind="Fans", facts={"Noise (dB)": 60 - n}) for n in range(count)
    ]


def test_near_misses_say_what_they_miss_and_gain_and_stay_apart():
    product("Fits", 290, kind="Fans", facts={"Noise (dB)": 44})
    product("Dearer", 319, kind="Fans", facts={"Noise (dB)": 38})
    product("Silent data", 200, kind="Fans")
    product("Far too dear", 4200, kind="Fans", facts={"Noise (dB)": 30})
    panel = Shopper().wants(kind("Fans"), price(high=300), number("Noise", high=45))
    assert [(card.title, card.reasons) for card in panel.products] == [("Fits", ("Noise: 44 dB", "$10 under budget"))]
    assert {card.title: (card.misses, card.reasons[0]) for card in panel.near_misses} == {
        "Dearer": (("$19 over budget",), "Beats those above on noise: 38 dB"),
        "Silent data": (("Noise is not listed",), "$90 less than any above"),
    }


def test_when_nothing_fits_the_smallest_changes_are_offered_and_not_made():
    for cost, noise in [(333, 40), (339, 41), (500, 39), (100, 60)]:
        product(f"Fan {cost}", cost, kind="Fans", facts={"Noise (dB)": noise})
    shopper = Shopper()
    panel = shopper.wants(kind("Fans"), number("Noise", high=45), price(high=300))
    assert (panel.total, panel.products) == (0, ())
    assert "What stands in the way is “Up to $300”" in panel.reply
    assert [action.label for action in panel.actions] == ["Up to $340: 2 products", "Noise ≤ 60 dB: 1 product"]
    assert shopper.do(do.Accept()).total == 2


def test_several_constraints_in_the_way_are_dropped_together():
    product("Only", 500, kind="Fans", brand="Ash", facts={"Noise (dB)": 60})
    shopper = Shopper()
    shopper.wants(kind("Fans"), brands("Ash"), number("Noise", high=45), price(high=300))
    assert shopper.tap("1 product").total == 1
    assert shopper.chips == ["Fans", "Ash"]


def test_a_sort_is_over_the_whole_catalog_and_beats_preferences():
    fans(30)
    shopper = Shopper()
    shopper.wants(kind("Fans"))
    shopper.wants(number("Noise", low=58), firm=False)
    shopper.wants(Criterion(PRICE, Op.HIGH))
    assert [card.price for card in shopper.panel.products] == ["390.00", "380.00", "370.00", "360.00", "350.00"]


def test_paging_shows_each_product_once_and_then_says_so():
    fans()
    shopper = Shopper()
    shopper.wants(kind("Fans"))
    seen = list(shopper.titles)
    while shopper.panel.has_more:
        shopper.do(do.More())
        seen += shopper.titles
    assert len(seen) == len(set(seen)) == 12
    last = shopper.titles
    assert shopper.do(do.More()).reply == "These are the last ones that fit."
    assert shopper.titles == last


def test_a_page_is_refilled_when_a_product_no_longer_fits():
    fans()
    shopper = Shopper()
    first, *rest = shopper.wants(kind("Fans"), price(high=200)).products
    variant = Variant.objects.get(pk=first.variant)
    variant.price = 99900
    variant.save()
    page = show(shopper.id, "en").products
    assert [card.id for card in page[:4]] == [card.id for card in rest]
    assert len(page) == 5
    assert first.id not in [card.id for card in page]


def test_rejecting_hides_the_other_colours_until_undone():
    black, _ = (product(f"Breeze, {c}", kind="Fans", facts={"Colour": c, "Size (cm)": 30}) for c in ("Black", "Red"))
    product("Breeze, Red", kind="Fans", facts={"Colour": "Red", "Size (cm)": 45})
    shopper = Shopper()
    shopper.wants(kind("Fans"))
    assert shopper.do(do.Reject((black.pk,))).total == 1
    assert shopper.tap("Show it again").total == 3


def test_a_page_prefers_different_products_but_is_never_shortened():
    for colour in ("Black", "Red", "Blue", "Green", "White"):
        product(f"Breeze {colour}", kind="Fans", facts={"Colour": colour})
    product("Gale", kind="Fans")
    product("Zephyr", kind="Fans")
    shopper = Shopper()
    shopper.wants(kind("Fans"))
    assert shopper.titles == ["Breeze Black", "Gale", "Zephyr", "Breeze Red", "Breeze Blue"]


def test_what_was_shown_gives_way_to_something_new_but_not_to_something_worse():
    for n in range(10):
        product(f"Fan {chr(65 + n)}", kind="Fans", facts={"Colour": "Red" if n == 0 else "Black", "Blades": 3})
    shopper = Shopper()
    shopper.wants(kind("Fans"))
    shopper.wants(choice("Colour", "Red"), firm=False)
    assert shopper.titles == ["Fan A", "Fan F", "Fan G", "Fan H", "Fan I"]


def test_viewing_breaks_a_tie_and_no_more():
    made = [
        product(f"Fan {chr(65 + n)}", kind="Fans", facts={"Colour": "Red" if n == 3 else "Black"}) for n in range(8)
    ]
    shopper = Shopper()
    assert shopper.do(do.View(made[-1].pk)).reply == ""
    shopper.wants(choice("Colour", "Red"), firm=False)
    assert shopper.titles[:2] == ["Fan D", "Fan H"]


def test_the_question_is_the_one_that_splits_best_and_is_asked_once():
    for n in range(12):
        facts = {"Colour": "Black" if n else "Red", "Mount": ["Desk", "Wall", "Floor"][n % 3], "Timer": n % 2 == 0}
        product(f"Fan {n}", kind="Fans", facts=facts)
    shopper = Shopper()
    panel = shopper.wants(kind("Fans"))
    assert (panel.stage, len(panel.products)) == ("discovering", 5)
    assert [action.label for action in panel.actions] == ["Desk", "Wall", "Floor", "Doesn't matter"]
    assert shopper.tap("Doesn't matter").reply.endswith("Do you want timer?")
    panel = shopper.do(do.Accept())
    assert (panel.stage, panel.total, shopper.chips) == ("recommending", 6, ["Fans", "Timer"])


def test_a_comparison_leads_with_what_this_shopper_cares_about():
    light = product("Light", 200, kind="Fans", facts={"Noise (dB)": 50, "Weight (kg)": 1, "Colour": "Red"})
    quiet = product("Quiet", 250, kind="Fans", facts={"Noise (dB)": 35, "Weight (kg)": 3, "Colour": "Red"})
    for cared, winner in (("Weight", "Light"), ("Noise", "Quiet")):
        shopper = Shopper()
        shopper.wants(Criterion(number(cared).slot, Op.LOW), firm=False)
        panel = shopper.do(do.Compare((light.pk, quiet.pk)))
        names = [row.name for row in panel.comparison.rows]
        assert (panel.stage, names[0], sorted(names)) == ("comparing", cared, ["Noise", "Price", "Weight"])
        assert f"I'd take {winner}. It does best on {cared.lower()}" in panel.reply
