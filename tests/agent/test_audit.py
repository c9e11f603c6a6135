from contextlib import suppress

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from agent import commands as do
from agent.audit import replay
from agent.constraints import SCENARIO
from agent.models import Turn
from agent.record import load_record
from agent.requests import Refusal
from catalog.criteria import PRICE, Criterion, Op
from catalog.models import Phrase
from catalog.search.live import current
from tests.agent.talking import Shopper, choice, kind, number, price

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("demo")]


def moves(shopper):
    panel = shopper.panel
    criteria = [
        *map(kind, ["Phones", "Coffee machines", "Food", "Snacks", "Dresses"]),
        *(
            Criterion(SCENARIO, Op.ANY_OF, ids=(pk,))
            for pk in Phrase.objects.filter(is_scenario=True).values_list("pk", flat=True)
        ),
        *[price(high=15), price(high=300), price(200, 900), number("Storage", 512), Criterion(PRICE, Op.LOW)],
        *[choice("Colour", "Black", "Red"), choice("Colour", "Red", op=Op.NONE_OF)],
        choice("Allergens", "Milk", op=Op.NONE_OF, strict=True),
    ]
    options = [
        st.builds(do.AddConstraint, st.sampled_from(criteria), st.booleans()),
        st.sampled_from([do.Undo(), do.More(), do.Accept(), do.SkipQuestion(), do.NewTopic(), do.Unreject()]),
        st.builds(do.RollBack, st.integers(0, panel.version)),
    ]
    if chips := [chip.id for chip in panel.constraints]:
        chip = st.sampled_from(chips)
        options += [
            st.builds(do.DropConstraint, chip) | st.builds(do.StartFresh, st.tuples(chip)),
            st.builds(do.SetFirmness, chip, st.booleans()) | st.builds(do.EditConstraint, chip, high=st.just(500)),
        ]
    if cards := [card.id for card in panel.products]:
        card = st.sampled_from(cards)
        options += [
            st.builds(do.Reject, st.tuples(card)) | st.builds(do.Compare, st.tuples(card, card)),
            st.builds(do.View, card) | st.builds(do.AddToCart, card),
            st.builds(do.Ask, card, criteria=st.tuples(st.sampled_from(criteria))),
        ]
    offered = [action.command for action in (*panel.actions, *panel.topics) if action.command]
    if offered := offered + [do.RestoreConstraint(old.id) for old in panel.trail]:
        options.append(st.sampled_from(offered))
    return st.one_of(options)


@settings(max_examples=30)
@given(st.data())
def test_any_conversation_replays_to_the_same_context_and_keeps_its_promises(data):
    shopper = Shopper()
    for _ in range(20):
        with suppress(Refusal):
            panel = shopper.do(data.draw(moves(shopper)))
            assert len(panel.products) <= min(panel.total, 5)
            assert bool(panel.products) == bool(panel.total)
            assert all(card.reasons and not card.misses for card in panel.products)
            assert all(card.misses for card in panel.near_misses)
            assert {card.id for card in panel.products}.isdisjoint(card.id for card in panel.near_misses)
            for chip in panel.constraints:
                if chip.firm and chip.criterion.slot == PRICE and chip.criterion.high:
                    assert all(float(card.price) <= chip.criterion.high for card in panel.products)
    records = [load_record(turn.record) for turn in Turn.objects.filter(conversation=shopper.id).order_by("version")]
    for length in {1, len(records) // 2, len(records)} - {0} if records else ():
        assert replay(records[:length], current().vocabulary) == records[length - 1].context


def test_staff_see_commands_conditions_and_scores_but_nothing_typed(admin_client, client):
    shopper = Shopper()
    sku = shopper.say("a quiet coffee machine under $300 for Zebulonia").products[0].sku
    address = reverse("admin:agent_conversation_change", args=[shopper.id])
    page = admin_client.get(address).text
    for expected in ("<strong>want</strong>", "high=300.0", sku, "price: 0.", "Up to $300"):
        assert expected in page
    assert "zebulonia" not in page.lower()
    assert "Up to $300" in admin_client.get(reverse("admin:agent_conversation_changelist")).text
    assert client.get(address).status_code == 302
