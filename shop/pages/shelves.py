"""The products that a listing page starts from, before the shopper filters them, and their order."""

from dataclasses import dataclass

import numpy as np

from agent.lookup import Lookup
from catalog.criteria import Criterion
from catalog.search.index import Index, remembered
from catalog.search.live import Catalog, per_catalog
from catalog.search.matching import fitting
from catalog.search.ordering import Hit, best, total_merit
from catalog.search.profiles import Profile, profile_of
from catalog.search.segment import Rows, Values


@dataclass(frozen=True, eq=False)
class Shelf:
    catalog: Catalog
    rows: Rows  # sold-out variants too
    scores: Values
    profile: Profile
    category: int | None = None
    sort: Criterion | None = None  # asked for in a search: "cheapest"


def category_shelf(catalog: Catalog, category: int | None) -> Shelf:
    """Of one category and all below it, or of the whole shop."""
    profile = catalog.profile((category,) if category else (), sold_out=True)
    return Shelf(catalog, *category_rows(catalog, category), profile, category)


def sale_shelf(catalog: Catalog) -> Shelf:
    return Shelf(catalog, *sale_rows(catalog.index), _sale_profile(catalog))


def search_shelf(catalog: Catalog, lookup: Lookup) -> Shelf:
    rows = fitting(catalog, lookup.required, sold_out=True) if lookup.understood else np.empty(0, np.intp)
    profile = profile_of(catalog.index, catalog.vocabulary, rows)
    return Shelf(catalog, rows, total_merit(catalog, lookup.preferred, rows), profile, sort=lookup.sort)


def category_rows(catalog: Catalog, category: int | None) -> tuple[Rows, Values]:
    family = catalog.vocabulary.family((category,)) if category else None
    return catalog.index.rows_in(family, True), _category_scores(catalog.index, family)


@remembered
def sale_rows(index: Index) -> tuple[Rows, Values]:
    rows = np.flatnonzero(index.reduced)
    return rows, _mixed(index, rows)


@remembered
def _category_scores(index: Index, family: frozenset[int] | None) -> Values:
    return _mixed(index, index.rows_in(family, True))


@per_catalog
def _sale_profile(catalog: Catalog) -> Profile:
    return profile_of(catalog.index, catalog.vocabulary, sale_rows(catalog.index)[0])


def in_order(catalog: Catalog, rows: Rows, scores: Values, limit: int, sort: Criterion | None = None) -> list[Hit]:
    """The first products. Under any sort, those that are sold out come last."""
    available = catalog.index.available.take(rows)
    if available.all():
        return best(catalog, rows, scores, limit, sort)
    hits = best(catalog, rows.compress(available), scores.compress(available), limit, sort)
    if len(hits) < limit:
        rest = ~np.isin(catalog.index.product[rows], [hit.product for hit in hits])
        hits += best(catalog, rows[rest], scores[rest], limit - len(hits), sort)
    return hits


def _mixed(index: Index, rows: Rows) -> Values:
    """Scores by which the categories take turns, so that a first page shows the whole range."""
    starts = index.product_starts(rows)
    firsts = rows.take(starts)
    categories = index.category.take(firsts).astype(np.int64)
    order = np.argsort(categories << 40 | index.product.take(firsts))
    sizes = np.bincount(categories)
    turns = np.empty(len(order), np.float32)
    turns[order] = np.arange(len(order)) - np.repeat(sizes.cumsum() - sizes, sizes)
    return np.repeat(-turns, np.diff(starts, append=len(rows)))
