"""What a chip can be about, given what is being shopped for."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from agent.constraints import ARRIVAL, SCENARIO
from agent.panel import Chip
from catalog.criteria import BRAND, CATEGORY, PRICE, TEXT, THING, Op
from catalog.models import Kind
from catalog.search.live import Catalog
from catalog.search.profiles import Profile


@dataclass(frozen=True, slots=True)
class Slot:
    slot: str
    name: str


def slot_name(catalog: Catalog, slot: str) -> str:
    """Empty for a slot that has no value to edit."""
    if attribute := catalog.vocabulary.attributes.get(slot):
        return str(attribute.name)
    names = {
        CATEGORY: _("Category"),
        PRICE: _("Price"),
        BRAND: _("Brand"),
        SCENARIO: _("What it is for"),
        ARRIVAL: _("Needed by"),
        TEXT: _("Keywords"),
        THING: _("Product name"),
    }
    return names.get(slot, "")


def is_number(catalog: Catalog, slot: str) -> bool:
    attribute = catalog.vocabulary.attributes.get(slot)
    return attribute.kind == Kind.NUMBER if attribute else slot == PRICE


def present_profile(catalog: Catalog, chips: Sequence[Chip]) -> Profile:
    """Of the category that is being shopped for, or else of the whole shop."""
    criteria = (chip.criterion for chip in chips)
    return catalog.profile(next((one.ids for one in criteria if one.slot == CATEGORY and one.op == Op.ANY_OF), ()))


def addable(catalog: Catalog, chips: Sequence[Chip]) -> list[Slot]:
    vocabulary, spreads = catalog.vocabulary, present_profile(catalog, chips).spreads
    offered = {
        CATEGORY: bool(vocabulary.categories),
        PRICE: PRICE in spreads,
        BRAND: BRAND in spreads,
        SCENARIO: any(phrase.is_scenario for phrase in vocabulary.phrases.values()),
        **{slot: slot in spreads and info.kind != Kind.TEXT for slot, info in vocabulary.attributes.items()},
        ARRIVAL: bool(vocabulary.deliveries),
        TEXT: True,
    }
    return [Slot(slot, slot_name(catalog, slot)) for slot, is_offered in offered.items() if is_offered]


def sortable(catalog: Catalog, chips: Sequence[Chip]) -> list[Slot]:
    return [one for one in addable(catalog, chips) if is_number(catalog, one.slot)]
