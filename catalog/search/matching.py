"""Whether a variant meets a criterion, misses it, or its data does not say."""

from collections.abc import Collection, Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from catalog.criteria import BRAND, CATEGORY, HANDLING, PRICE, TEXT, THING, Criterion, Op
from catalog.search.index import Index, remembered
from catalog.search.live import Catalog
from catalog.search.segment import Mask, Rows
from catalog.search.text import find, mentions

Verdicts: TypeAlias = NDArray[np.int8]
MISSES, UNKNOWN, MEETS = 0, 1, 2

# Reading a whole column in order beats picking rows from it, once they are more than this share.
_DENSE = 0.2
_EVERY_ROW = slice(None)
_mentions = remembered(mentions)


def fitting(
    catalog: Catalog, criteria: Iterable[Criterion], hidden: Collection[int] = (), *, sold_out: bool = False
) -> Rows:
    """The variants known to meet every criterion, without those of the hidden products."""
    index, tests = catalog.index, [criterion for criterion in criteria if not criterion.orders]
    scope = next((test for test in tests if test.slot == CATEGORY and test.op == Op.ANY_OF and not test.words), None)
    if scope or not tests:
        rows = index.rows_in(catalog.vocabulary.family(scope.ids) if scope else None, sold_out)
        tests = [test for test in tests if test is not scope]
    else:
        met = (index.alive if sold_out else index.available).copy()
        while tests and np.count_nonzero(met) > _DENSE * index.size / 4:
            met &= _meets_and_known(catalog, tests.pop(0), _EVERY_ROW)[0]
        rows = np.flatnonzero(met)
    for test in tests:
        rows = rows[meets(catalog, test, rows)]
    return without(catalog, rows, hidden)


def without(catalog: Catalog, rows: Rows, product_ids: Collection[int]) -> Rows:
    return np.delete(rows, catalog.index.places_of(product_ids, rows)) if product_ids else rows


def meets(catalog: Catalog, criterion: Criterion, rows: Rows) -> Mask:
    return _meets_and_known(catalog, criterion, rows)[0]


def judge(catalog: Catalog, criterion: Criterion, rows: Rows) -> Verdicts:
    dense = len(rows) > _DENSE * catalog.index.size
    met, known = _meets_and_known(catalog, criterion, _EVERY_ROW if dense else rows)
    verdicts = met.view(np.int8) + (met | ~known).view(np.int8)
    return verdicts[rows] if dense else verdicts


def values_of(catalog: Catalog, slot: str, rows: Rows | slice) -> np.ndarray:
    """A slot's value in each row. NaN is unknown."""
    index = catalog.index
    own: dict[str, np.ndarray] = {PRICE: index.price, HANDLING: index.handling}
    return own[slot][rows] if slot in own else index.column(slot)[rows]


def _meets_and_known(catalog: Catalog, criterion: Criterion, rows: Rows | slice) -> tuple[Mask, Mask]:
    if criterion.op in (Op.ANY_OF, Op.NONE_OF):
        has, known = _has_and_known(catalog, criterion, rows)
    else:
        values = values_of(catalog, criterion.slot, rows)
        has = known = ~np.isnan(values)
        # A Python float is compared in the column's own precision, so 13.3 equals 13.3.
        with np.errstate(over="ignore"):
            if criterion.low is not None:
                has = has & (values >= float(criterion.low))
            if criterion.high is not None:
                has = has & (values <= float(criterion.high))
    concerned = _concerned(catalog, criterion, rows) if criterion.strict else np.True_
    if criterion.words:
        said = _mentions(catalog.index, criterion.words, in_title=criterion.slot in (THING, CATEGORY, BRAND))[rows]
        if not concerned.all():
            # A cream laptop holds no milk, but milk chocolate does, even when it is filed under gifts.
            said = said & (concerned | _in_a_title(catalog.index, criterion.words)[rows])
        if criterion.unless:
            denied = _mentions(catalog.index, criterion.unless)[rows]
            said, known = said & ~denied, known | denied
        has, known = has | said, known | said
    if not criterion.excludes:
        return has, known
    if criterion.strict:
        return ~has & (known | ~concerned), known
    return ~has, np.ones_like(has)


def _has_and_known(catalog: Catalog, criterion: Criterion, rows: Rows | slice) -> tuple[Mask, Mask]:
    index, slot = catalog.index, criterion.slot
    size = index.size if isinstance(rows, slice) else len(rows)
    if slot in (THING, TEXT):
        return np.zeros(size, bool), np.full(size, slot == THING)
    if slot == CATEGORY:
        return _among(index.category[rows], catalog.vocabulary.family(criterion.ids)), np.ones(size, bool)
    if slot == BRAND:
        brands = index.brand[rows]
        return _among(brands, criterion.ids), brands > 0
    values = index.column(slot)[rows]
    has = index.having(slot, criterion.ids)[rows] if index.has_several(slot) else _among(values, criterion.ids)
    return has, ~np.isnan(values)


def _concerned(catalog: Catalog, criterion: Criterion, rows: Rows | slice) -> Mask:
    """The rows to which a matter of safety applies. With nothing to tell them by, that is all of them."""
    index = catalog.index
    categories = catalog.vocabulary.family(criterion.within) | _categories_listing(index, criterion.slot)
    own = index.category[rows]
    return _among(own, categories) if categories else np.ones(len(own), bool)


@remembered
def _categories_listing(index: Index, slot: str) -> frozenset[int]:
    return frozenset(np.unique(index.category[index.postings(slot).rows]).tolist())


@remembered
def _in_a_title(index: Index, phrases: tuple[str, ...]) -> Mask:
    found = np.zeros(index.size, bool)
    for phrase in phrases:
        found[find(index, phrase, in_title=True).rows] = True
    return found


def _among(values: np.ndarray, ids: Collection[int]) -> Mask:
    if len(ids) > 4:
        return np.isin(values, list(ids))
    found = np.zeros(len(values), bool)
    for wanted in ids:
        found |= values == wanted
    return found
