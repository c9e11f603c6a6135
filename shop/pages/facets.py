"""The filters that a listing page offers, each with its counts. A facet is counted under the other facets' choices."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from catalog.criteria import BRAND, CATEGORY, PRICE, YES
from catalog.models import Kind
from catalog.search.profiles import Profile, Spread, exact, profile_of, spread_of
from catalog.search.segment import Mask, Rows
from catalog.vocabulary import Vocabulary
from shop.pages.departments import family_counts
from shop.pages.filters import SWITCHES, Filter, Selection, is_numeric, passing, written
from shop.pages.labels import label_with_unit, range_label, slot_label, value_label
from shop.pages.shelves import Shelf

OPEN_FACETS = 4
# A longer list shows its commonest few, and folds the rest.
SHORT_LIST = 10
SHOWN_OF_A_LONG_LIST = 6
MOST_FOLDED = 500
# Where categories are mixed, an attribute that few of the products have is no way to choose among them.
LEAST_COVERAGE = 0.3


class Option(NamedTuple):
    name: str
    value: str
    label: str
    products: int
    chosen: bool


class Band(NamedTuple):
    url: str
    label: str
    products: int
    chosen: bool


class Range(NamedTuple):
    low: str
    high: str
    lowest: str
    highest: str
    bands: list[Band]


@dataclass(frozen=True, slots=True)
class Facet:
    slot: str
    label: str
    options: tuple[Option, ...] = ()
    folded: tuple[Option, ...] = ()
    range: Range | None = None
    open: bool = False


@dataclass(frozen=True, eq=False)
class Narrowing:
    """A shelf under the shopper's filters."""

    shelf: Shelf
    selection: Selection

    @cached_property
    def _masks(self) -> dict[str, Mask]:
        catalog, rows = self.shelf.catalog, self.shelf.rows
        return {slot: passing(catalog, slot, chosen, rows) for slot, chosen in self.selection.filters.items()}

    @cached_property
    def kept(self) -> Mask:
        return self._kept_without(None)

    @cached_property
    def rows(self) -> Rows:
        return self.shelf.rows.compress(self.kept) if self._masks else self.shelf.rows

    @cached_property
    def total(self) -> int:
        return self.shelf.catalog.index.count_products(self.rows) if self._masks else self.shelf.profile.products

    def rows_without(self, slot: str) -> Rows:
        return self.shelf.rows.compress(self._kept_without(slot)) if slot in self._masks else self.rows

    def spread(self, slot: str) -> Spread | None:
        catalog = self.shelf.catalog
        if self._masks.keys() <= {slot}:
            return self.shelf.profile.spreads.get(slot)
        return spread_of(catalog.index, catalog.vocabulary, self.rows_without(slot), slot)

    def count(self, slot: str, chosen: Filter) -> int:
        """The products left if this were the slot's filter."""
        catalog, rows = self.shelf.catalog, self.rows_without(slot)
        return catalog.index.count_products(rows.compress(passing(catalog, slot, chosen, rows)))

    def _kept_without(self, slot: str | None) -> Mask:
        others = [mask for other, mask in self._masks.items() if other != slot]
        return np.logical_and.reduce([np.ones(len(self.shelf.rows), bool), *others])


def facets_of(narrowing: Narrowing) -> list[Facet]:
    chosen = narrowing.selection.filters
    found = [_facet(narrowing, slot) for slot in _offered_slots(narrowing)]
    facets = [facet for facet in (*found, _availability(narrowing)) if facet.options or facet.range]
    return [
        replace(facet, open=True) if place < OPEN_FACETS or facet.slot in chosen else facet
        for place, facet in enumerate(facets)
    ]


def _offered_slots(narrowing: Narrowing) -> Iterator[str]:
    """Those that tell the products apart, and any that the shopper has used."""
    shelf, chosen = narrowing.shelf, narrowing.selection.filters
    catalog, whole = shelf.catalog, shelf.profile
    # Ticking a category brings out its attributes. No other choice changes which facets there are.
    focus = whole
    if CATEGORY in chosen:
        rows = shelf.rows.compress(passing(catalog, CATEGORY, chosen[CATEGORY], shelf.rows))
        focus = profile_of(catalog.index, catalog.vocabulary, rows)
    for slot in (CATEGORY, PRICE, BRAND):
        if slot in chosen or _varies(whole, slot):
            yield slot
    least = LEAST_COVERAGE * focus.products if _varies(focus, CATEGORY) else 0
    for slot, attribute in catalog.vocabulary.attributes.items():
        having = focus.spreads[slot].products if slot in focus.spreads else 0
        tells_apart = having > least and (_varies(focus, slot) or having < focus.products)
        if slot in chosen or (tells_apart and attribute.kind != Kind.TEXT):
            yield slot


def _varies(profile: Profile, slot: str) -> bool:
    return slot in profile.spreads and len(profile.spreads[slot].values) > 1


def _facet(narrowing: Narrowing, slot: str) -> Facet:
    vocabulary, chosen = narrowing.shelf.catalog.vocabulary, narrowing.selection.of(slot)
    whole, spread = narrowing.shelf.profile.spreads.get(slot), narrowing.spread(slot)
    facet = Facet(slot, slot_label(vocabulary, slot))
    if is_numeric(vocabulary, slot):
        many = slot == PRICE or (whole and len(whole.values) > SHORT_LIST)
        if chosen.has_range or (many and spread):
            facet = Facet(slot, label_with_unit(vocabulary, slot), range=_range(narrowing, slot, spread))
        if many:
            spread = None

    counts: dict[float, int] = dict.fromkeys(chosen.values, 0)
    if slot == CATEGORY:
        totals = family_counts(vocabulary, spread)
        level = {*_first_fork(vocabulary, narrowing.shelf), *map(int, chosen.values)}
        counts |= {pk: count for pk, count in totals.items() if pk in level}
    elif spread:
        counts |= dict(zip(_plain(vocabulary, slot, spread), spread.counts.tolist(), strict=True))
    options = [
        Option(slot, written(value), label, count, value in chosen.values)
        for value, count in sorted(counts.items())
        if (label := value_label(vocabulary, slot, value))
    ]
    if len(options) <= SHORT_LIST:
        return replace(facet, options=tuple(options))
    options.sort(key=lambda option: -option.products)
    rest = options[SHOWN_OF_A_LONG_LIST:]
    shown = options[:SHOWN_OF_A_LONG_LIST] + [option for option in rest if option.chosen]
    folded = [option for option in rest if not option.chosen][:MOST_FOLDED]
    return replace(facet, options=tuple(shown), folded=tuple(sorted(folded, key=lambda one: one.label.casefold())))


def _plain(vocabulary: Vocabulary, slot: str, spread: Spread) -> list[float]:
    return list(map(exact, spread.values)) if is_numeric(vocabulary, slot) else spread.values.tolist()


def _first_fork(vocabulary: Vocabulary, shelf: Shelf) -> list[int]:
    """The highest categories below the shelf's own that divide its products."""
    totals = family_counts(vocabulary, shelf.profile.spreads.get(CATEGORY))
    categories = vocabulary.categories
    below = categories[shelf.category].children if shelf.category else [root.id for root in vocabulary.roots]
    level = [pk for pk in below if pk in totals]
    while len(level) == 1 and (deeper := [pk for pk in categories[level[0]].children if pk in totals]):
        level = deeper
    return level


def _range(narrowing: Narrowing, slot: str, spread: Spread | None) -> Range:
    vocabulary, selection = narrowing.shelf.catalog.vocabulary, narrowing.selection
    chosen = selection.of(slot)
    if not spread:
        return Range(written(chosen.low), written(chosen.high), "", "", [])
    lowest, highest = spread.lowest, spread.highest
    quartiles = sorted({float(f"{spread.quantile(share):.2g}") for share in (0.25, 0.5, 0.75)})
    edges = [edge for edge in quartiles if lowest < edge < highest]
    bands = []
    for low, high in pairwise([None, *edges, None] if edges else []):
        band = Filter(low=low, high=high)
        # A product whose variants have several values would be counted once for each.
        if products := spread.between(low, high) if spread.has_one_each else narrowing.count(slot, band):
            url = selection.setting(slot, Filter() if band == chosen else band).address()
            bands.append(Band(url, range_label(vocabulary, slot, band), products, band == chosen))
    return Range(written(chosen.low), written(chosen.high), written(lowest), written(highest), bands)


def _availability(narrowing: Narrowing) -> Facet:
    options = []
    for slot, label in SWITCHES.items():
        chosen, products = slot in narrowing.selection.filters, narrowing.count(slot, Filter((YES,)))
        if chosen or 0 < products < narrowing.total:
            options.append(Option(slot, written(YES), str(label), products, chosen))
    return Facet("availability", _("Availability"), tuple(options), open=True)
