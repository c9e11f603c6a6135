"""One page of a shelf, with everything around it: facets, chips, sorts and page links."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from django.core.paginator import Page, Paginator
from django.utils.translation import gettext as _

from catalog.vocabulary import Vocabulary
from shop.pages.cards import Card, cards_of
from shop.pages.facets import Facet, Narrowing, facets_of
from shop.pages.filters import NEWEST, PRICE_SORTS, SORTS, Filter, Selection
from shop.pages.labels import range_label, slot_label, value_label
from shop.pages.shelves import Shelf, in_order

PAGE_SIZE = 24


class Link(NamedTuple):
    label: str
    url: str
    current: bool = False


@dataclass(frozen=True, slots=True)
class Results:
    selection: Selection
    total: int
    cards: list[Card]
    facets: list[Facet]
    chips: list[Link]  # each leads to the page without it
    sorts: dict[str, str]
    pages: list[Link]  # a gap has no url
    previous: str
    next: str


def results_of(shelf: Shelf, selection: Selection, page_number: str | None) -> Results:
    catalog, narrowing = shelf.catalog, Narrowing(shelf, selection)
    rows, total = narrowing.rows, narrowing.total
    page = Paginator(range(total), PAGE_SIZE).get_page(page_number)
    if selection.sort == NEWEST:
        scores = catalog.index.product.take(rows).astype(np.float32)
    else:
        scores = shelf.scores.compress(narrowing.kept) if selection.filters else shelf.scores
    sort = PRICE_SORTS.get(selection.sort) if selection.sort else shelf.sort
    hits = in_order(catalog, rows, scores, page.end_index(), sort)[(page.number - 1) * PAGE_SIZE :]
    return Results(
        selection=selection,
        total=total,
        cards=cards_of(catalog, hits),
        facets=facets_of(narrowing),
        chips=_chips(catalog.vocabulary, selection),
        sorts={"": _("Best match") if selection.query else _("Featured")} | {k: str(v) for k, v in SORTS.items()},
        pages=_page_links(page, selection),
        previous=selection.address(page.number - 1) if page.has_previous() else "",
        next=selection.address(page.number + 1) if page.has_next() else "",
    )


def _chips(vocabulary: Vocabulary, selection: Selection) -> list[Link]:
    chips = []
    for slot, chosen in selection.filters.items():
        parts = [
            (
                value_label(vocabulary, slot, value),
                replace(chosen, values=tuple(v for v in chosen.values if v != value)),
            )
            for value in chosen.values
        ]
        if chosen.has_range:
            parts.append((range_label(vocabulary, slot, chosen), Filter(chosen.values)))
        for label, rest in parts:
            if slot in vocabulary.attributes:
                label = _("%(name)s: %(value)s") % {"name": slot_label(vocabulary, slot), "value": label}
            chips.append(Link(label, selection.setting(slot, rest).address()))
    return chips


def _page_links(page: Page, selection: Selection) -> list[Link]:
    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    return [
        Link(str(number), selection.address(number) if isinstance(number, int) else "", number == page.number)
        for number in numbers
        if page.has_other_pages()
    ]
