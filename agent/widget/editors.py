"""The form that edits a chip or adds one. static/chat/editor.js fills its fields into `command`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, TypeAlias

import numpy as np
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from agent.commands import AddConstraint, EditConstraint
from agent.constraints import ARRIVAL, SCENARIO
from agent.panel import Chip
from agent.requests import Refusal
from agent.widget.slots import addable, is_number, present_profile, slot_name
from catalog.criteria import BRAND, CATEGORY, NO, YES, Criterion, Op
from catalog.models import Kind
from catalog.money import format_money, to_minor
from catalog.search.live import Catalog
from catalog.search.matching import fitting
from catalog.search.profiles import Spread, spread_of
from catalog.units import UNITS, format_quantity

BARS = 24
BAR_HEIGHT = 40


@dataclass(frozen=True, slots=True)
class Bar:
    low: float
    high: float
    height: int


@dataclass(frozen=True, slots=True)
class Range:
    template: ClassVar = "chat/editors/range.html"
    low: str
    high: str
    unit: str
    lowest: str  # on sale here, for people
    highest: str
    bars: tuple[Bar, ...]


@dataclass(frozen=True, slots=True)
class Option:
    id: int
    name: str
    chosen: bool
    count: int | None = None
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Choices:
    template: ClassVar = "chat/editors/choices.html"
    options: tuple[Option, ...]
    several: bool
    can_exclude: bool = False


@dataclass(frozen=True, slots=True)
class Words:
    template: ClassVar = "chat/editors/words.html"
    words: str


@dataclass(frozen=True, slots=True)
class Day:
    template: ClassVar = "chat/editors/day.html"
    day: date | None
    today: date


@dataclass(frozen=True, slots=True)
class Direction:
    template: ClassVar = "chat/editors/direction.html"
    op: Op


Fields: TypeAlias = Range | Choices | Words | Day | Direction


@dataclass(frozen=True, slots=True)
class Editor:
    title: str
    command: AddConstraint | EditConstraint
    criterion: Criterion
    fields: Fields | None  # None if the chip has no value to change
    chip: Chip | None  # None while adding


def for_chip(catalog: Catalog, chips: Sequence[Chip], chip_id: int) -> Editor:
    chip = next((chip for chip in chips if chip.id == chip_id), None)
    if chip is None:
        raise Refusal(_("That need has changed in the meantime."))
    criterion = chip.criterion
    # An edit keeps the operator, so a sort is turned round by adding the opposite one, which replaces it.
    command = AddConstraint(criterion, chip.firm) if criterion.orders else EditConstraint(chip.id)
    name = slot_name(catalog, criterion.slot)
    return Editor(name or chip.label, command, criterion, _fields(catalog, chips, criterion) if name else None, chip)


def for_slot(catalog: Catalog, chips: Sequence[Chip], slot: str) -> Editor:
    if slot not in {one.slot for one in addable(catalog, chips)}:
        raise Refusal(_("These products do not list that."))
    criterion = Criterion(slot, Op.BETWEEN if slot == ARRIVAL or is_number(catalog, slot) else Op.ANY_OF)
    return Editor(
        slot_name(catalog, slot), AddConstraint(criterion), criterion, _fields(catalog, chips, criterion), None
    )


def _fields(catalog: Catalog, chips: Sequence[Chip], criterion: Criterion) -> Fields:
    slot, vocabulary = criterion.slot, catalog.vocabulary
    attribute = vocabulary.attributes.get(slot)
    if criterion.orders:
        return Direction(criterion.op)
    if slot == ARRIVAL:
        return Day(date.fromordinal(int(criterion.high)) if criterion.high else None, timezone.localdate())
    if slot == SCENARIO:
        scenarios = (phrase for phrase in vocabulary.phrases.values() if phrase.is_scenario)
        return Choices(tuple(Option(one.id, str(one.name), one.id in criterion.ids) for one in scenarios), False)
    if slot == CATEGORY:
        return _categories(catalog, criterion)
    spread = present_profile(catalog, chips).spreads.get(slot)
    if is_number(catalog, slot):
        return _range(criterion, spread, attribute.unit if attribute else None)
    if attribute and attribute.kind == Kind.BOOLEAN:
        counts = _counts(catalog, chips, slot)
        answers = ((YES, _("Yes")), (NO, _("No")))
        return Choices(tuple(Option(pk, name, pk in criterion.ids, counts.get(pk, 0)) for pk, name in answers), False)
    names = attribute.choices if attribute else vocabulary.brands if slot == BRAND else {}
    if not names or (criterion.words and not criterion.ids):
        return Words(", ".join(criterion.words))
    return _choices(criterion, spread, names, _counts(catalog, chips, slot))


def _choices(
    criterion: Criterion, spread: Spread | None, names: Mapping[int, object], counts: Mapping[int, int]
) -> Choices:
    listed = dict.fromkeys([*criterion.ids, *counts, *(spread.by_id() if spread else ())])
    options = (Option(pk, str(names[pk]), pk in criterion.ids, counts.get(pk, 0)) for pk in listed if pk in names)
    return Choices(tuple(options), several=True, can_exclude=True)


def _counts(catalog: Catalog, chips: Sequence[Chip], slot: str) -> dict[int, int]:
    """How many products have each value, among those that meet the other musts."""
    musts = [chip.criterion for chip in chips if chip.firm and chip.criterion.slot != slot]
    rows = fitting(
        catalog, [one for one in musts if one.slot not in (SCENARIO, ARRIVAL) and slot_name(catalog, one.slot)]
    )
    spread = spread_of(catalog.index, catalog.vocabulary, rows, slot)
    return spread.by_id() if spread else {}


def _categories(catalog: Catalog, criterion: Criterion) -> Choices:
    spread = catalog.profile().spreads.get(CATEGORY)
    own = spread.by_id() if spread else {}
    options = (
        Option(
            pk, str(info.name), pk in criterion.ids, sum(own.get(below, 0) for below in info.family), len(info.path) - 1
        )
        for pk, info in catalog.vocabulary.categories.items()
    )
    several = criterion.excludes or len(criterion.ids) > 1
    return Choices(tuple(option for option in options if option.count or option.chosen), several)


def _range(criterion: Criterion, spread: Spread | None, unit: str | None) -> Range:
    """`unit` is None for money."""

    def written(value: float) -> str:
        return format_money(to_minor(value)) if unit is None else format_quantity(value, unit)

    low, high = ("" if bound is None else f"{bound:.15g}" for bound in (criterion.low, criterion.high))
    label = settings.SHOP_CURRENCY if unit is None else str(UNITS[unit].label) if unit in UNITS else unit
    if spread is None:
        return Range(low, high, label, "", "", ())
    return Range(low, high, label, written(spread.lowest), written(spread.highest), _bars(spread))


def _bars(spread: Spread) -> tuple[Bar, ...]:
    if len(spread.values) < 2:
        return ()
    lowest, highest = spread.lowest, spread.highest
    # On an even scale, one very dear product would squeeze the rest into the first bar.
    edges = (np.geomspace if highest > 10 * lowest > 0 else np.linspace)(lowest, highest, BARS + 1)
    counts, _edges = np.histogram(spread.values.astype(float).clip(lowest, highest), edges, weights=spread.counts)
    heights = np.ceil(counts / counts.max() * BAR_HEIGHT).astype(int).tolist()
    return tuple(map(Bar, edges.tolist(), edges[1:].tolist(), heights))
