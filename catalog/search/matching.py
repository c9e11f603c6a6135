"""Whether a variant meets a criterion, misses it, or its data does not say."""

import threading
from collections.abc import Collection, Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from catalog.criteria import BRAND, CATEGORY, HANDLING, PRICE, TEXT, THING, Criterion, Op
from catalog.search.index import Index, among, remembered
from catalog.search.live import Catalog
from catalog.search.segment import Mask, Rows
from catalog.search.text import find, mentions

Verdicts: TypeAlias = NDArray[np.int8]
MISSES, UNKNOWN, MEETS = 0, 1, 2

# Reading a whole column in order beats picking rows from it, once they are more than this share.
_DENSE = 0.2
# Where they would first have to be listed, it does so down to this share.
_SPARSE = 0.01
_EVERY_ROW = slice(None)
_mentions = remembered(mentions)

# Hold it around a request's search. One over a million rows takes tens of megabytes for a moment, and more at once
# would end no sooner, since they share the interpreter.
searching = threading.BoundedSemaphore(2)


def fitting(
    catalog: Catalog, criteria: Iterable[Criterion], hidden: Collection[int] = (), *, sold_out: bool = False
) -> Rows:
    """The variants known to meet every criterion, without those of the hidden products."""
    index, tests = catalog.index, [criterion for criterion in criteria if not criterion.orders]
    present = index.alive if sold_out else index.available
    scope = next((test for test in tests if test.slot == CATEGORY and test.op == Op.ANY_OF and not test.words), None)
    worded = {test: _rows_saying(index, test) for test in tests if _is_only_words(test) and not scope}
    if scope or not tests:
        rows = index.rows_in(catalog.vocabulary.family(scope.ids) if scope else None, sold_out)
        tests = [test for test in tests if test is not scope]
    elif worded:
        rarest = min(worded, key=lambda test: len(worded[test]))
        rows = worded[rarest].astype(np.intp)
        rows, tests = rows.compress(present.take(rows)), [test for test in tests if test != rarest]
    else:
        met = present.copy()
        while tests and np.count_nonzero(met) > _SPARSE * index.size:
            met &= meets(catalog, tests.pop(0), _EVERY_ROW)
        rows = np.flatnonzero(met)
    for test in tests:
        rows = rows.compress(meets(catalog, test, rows))
    return without(catalog, rows, hidden)


def _is_only_words(criterion: Criterion) -> bool:
    return criterion.slot in (TEXT, THING) and criterion.op == Op.ANY_OF and not (criterion.strict or criterion.unless)


def _rows_saying(index: Index, criterion: Criterion) -> Rows:
    if criterion.slot == TEXT and len(criterion.words) == 1:
        return find(index, criterion.words[0]).rows
    return np.flatnonzero(_mentions(index, criterion.words, in_title=criterion.slot == THING))


def without(catalog: Catalog, rows: Rows, product_ids: Collection[int]) -> Rows:
    return np.delete(rows, catalog.index.places_of(product_ids, rows)) if product_ids else rows


def meets(catalog: Catalog, criterion: Criterion, rows: Rows | slice) -> Mask:
    if _is_only_words(criterion):
        return _at(_mentions(catalog.index, criterion.words, in_title=criterion.slot == THING), rows)
    if criterion.words or criterion.strict or criterion.slot in (THING, TEXT):
        return _meets_and_known(catalog, criterion, rows)[0]
    has = _has(catalog, criterion, values_of(catalog, criterion.slot, rows), rows)
    return ~has if criterion.excludes else has


def judge(catalog: Catalog, criterion: Criterion, rows: Rows) -> Verdicts:
    dense = len(rows) > _DENSE * catalog.index.size
    met, known = _meets_and_known(catalog, criterion, _EVERY_ROW if dense else rows)
    verdicts = met.view(np.int8) + (met | ~known).view(np.int8)
    return verdicts.take(rows) if dense else verdicts


def values_of(catalog: Catalog, slot: str, rows: Rows | slice) -> np.ndarray:
    """A slot's value in each row. NaN is unknown."""
    index = catalog.index
    own = {PRICE: index.price, CATEGORY: index.category, BRAND: index.brand}
    return _at(own[slot] if slot in own else index.handling if slot == HANDLING else index.column(slot), rows)


def _at(column: np.ndarray, rows: Rows | slice) -> np.ndarray:
    return column[rows] if isinstance(rows, slice) else column.take(rows)


def _meets_and_known(catalog: Catalog, criterion: Criterion, rows: Rows | slice) -> tuple[Mask, Mask]:
    index, slot = catalog.index, criterion.slot
    if slot in (THING, TEXT):
        size = index.size if isinstance(rows, slice) else len(rows)
        has, known = np.zeros(size, bool), np.full(size, slot == THING)
    else:
        values = values_of(catalog, slot, rows)
        has, known = _has(catalog, criterion, values, rows), values > 0 if slot == BRAND else ~np.isnan(values)
    concerned = _concerned(catalog, criterion, rows) if criterion.strict else np.True_
    if criterion.words:
        said = _at(_mentions(index, criterion.words, in_title=slot in (THING, CATEGORY, BRAND)), rows)
        if not concerned.all():
            # A cream laptop holds no milk, but milk chocolate does, even when it is filed under gifts.
            said = said & (concerned | _at(_in_a_title(index, criterion.words), rows))
        if criterion.unless:
            denied = _at(_mentions(index, criterion.unless), rows)
            said, known = said & ~denied, known | denied
        has, known = has | said, known | said
    if not criterion.excludes:
        return has, known
    if criterion.strict:
        return ~has & (known | ~concerned), known
    return ~has, np.ones_like(has)


def _has(catalog: Catalog, criterion: Criterion, values: np.ndarray, rows: Rows | slice) -> Mask:
    """Whether the value in each row is one of those named, or lies in the range."""
    slot, low, high = criterion.slot, criterion.low, criterion.high
    if criterion.op in (Op.ANY_OF, Op.NONE_OF):
        if catalog.index.has_several(slot):
            return _at(catalog.index.having(slot, criterion.ids), rows)
        return among(values, catalog.vocabulary.family(criterion.ids) if slot == CATEGORY else criterion.ids)
    # A Python float is compared in the column's own precision, so 13.3 equals 13.3. NaN fails every comparison.
    with np.errstate(over="ignore"):
        if low is None:
            return values <= float(np.inf if high is None else high)
        return values >= float(low) if high is None else (values >= float(low)) & (values <= float(high))


def _concerned(catalog: Catalog, criterion: Criterion, rows: Rows | slice) -> Mask:
    """The rows to which a matter of safety applies. With nothing to tell them by, that is all of them."""
    index = catalog.index
    categories = catalog.vocabulary.family(criterion.within) | _categories_listing(index, criterion.slot)
    own = _at(index.category, rows)
    return among(own, categories) if categories else np.ones(len(own), bool)


@remembered
def _categories_listing(index: Index, slot: str) -> frozenset[int]:
    return frozenset(np.unique(index.category[index.postings(slot).rows]).tolist())


@remembered
def _in_a_title(index: Index, phrases: tuple[str, ...]) -> Mask:
    found = np.zeros(index.size, bool)
    for phrase in phrases:
        found[find(index, phrase, in_title=True).rows] = True
    return found
