"""The products that a listing page starts from, before the shopper filters them, and their order."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.db.models import F
from django.utils import timezone

from agent.lookup import Lookup
from catalog.criteria import Criterion
from catalog.models import Variant
from catalog.offers import Terms, make_offer
from catalog.search.live import Catalog
from catalog.search.matching import fitting
from catalog.search.ordering import Hit, best, merit
from catalog.search.profiles import Profile, profile_of
from catalog.search.segment import Mask, Rows, Values
from shop.pages.memo import per_catalog


@dataclass(frozen=True, eq=False)
class Shelf:
    catalog: Catalog
    rows: Rows  # sold-out variants too
    scores: Values
    category: int | None = None
    sort: Criterion | None = None  # asked for in a search: "cheapest"

    @cached_property
    def profile(self) -> Profile:
        return profile_of(self.catalog.index, self.catalog.vocabulary, self.rows)

    def first(self, limit: int) -> list[Hit]:
        return in_order(self.catalog, self.rows, self.scores, limit, self.sort)


@per_catalog
def category_shelf(catalog: Catalog, category: int | None) -> Shelf:
    """Of one category and all below it, or of the whole shop."""
    rows = catalog.index.rows_in(catalog.vocabulary.family((category,)) if category else None, True)
    return Shelf(catalog, rows, _mixed(catalog, rows), category)


@per_catalog
def sale_shelf(catalog: Catalog) -> Shelf:
    rows = np.flatnonzero(on_sale(catalog))
    return Shelf(catalog, rows, _mixed(catalog, rows))


def search_shelf(catalog: Catalog, lookup: Lookup) -> Shelf:
    rows = fitting(catalog, lookup.required, sold_out=True) if lookup.understood else np.empty(0, np.intp)
    scores = sum((merit(catalog, wish, rows) for wish in lookup.preferred), np.zeros(len(rows), np.float32))
    return Shelf(catalog, rows, scores, sort=lookup.sort)


@per_catalog
def on_sale(catalog: Catalog) -> Mask:
    """The rows of the index that are reduced now and in stock."""
    now = timezone.now()
    marked = Variant.objects.filter(sale_price__lt=F("price")).order_by().values_list("id", *Terms._fields)
    reduced = [pk for pk, *terms in marked if (offer := make_offer(Terms(*terms), now)) and offer.on_sale]
    return catalog.index.available & np.isin(catalog.index.variant, reduced)


def in_order(catalog: Catalog, rows: Rows, scores: Values, limit: int, sort: Criterion | None) -> list[Hit]:
    """The first products. Under any sort, those that are sold out come last."""
    available = catalog.index.available[rows]
    hits = best(catalog, rows[available], scores[available], limit, sort)
    if len(hits) < limit:
        rest = ~np.isin(catalog.index.product[rows], [hit.product for hit in hits])
        hits += best(catalog, rows[rest], scores[rest], limit - len(hits), sort)
    return hits


def _mixed(catalog: Catalog, rows: Rows) -> Values:
    """Scores by which the categories take turns, so that a first page shows the whole range."""
    _, firsts, owners = np.unique(catalog.index.product[rows], return_index=True, return_inverse=True)
    categories = catalog.index.category[rows[firsts]]
    order = np.argsort(categories, kind="stable")
    turns = np.empty(len(order), np.float32)
    turns[order] = np.arange(len(order)) - categories[order].searchsorted(categories[order])
    return -turns[owners]
