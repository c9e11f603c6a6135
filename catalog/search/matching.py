"""Whether a variant meets a criterion, misses it, or its data does not say."""

from collections.abc import Collection, Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from catalog.criteria import BRAND, CATEGORY, HANDLING, PRICE, TEXT, THING, Criterion, Op
from catalog.models import Kind
from catalog.search.live import Catalog
from catalog.search.segment import Mask, Rows
from catalog.search.text import find, mentions

Verdicts: TypeAlias = NDArray[np.int8]
MISSES, UNKNOWN, MEETS = 0, 1, 2


def fitting(
    catalog: Catalog, criteria: Iterable[Criterion], hidden: Collection[int] = (), *, sold_out: bool = False
) -> Rows:
    """The variants known to meet every criterion, without those of the hidden products."""
    tests = [criterion for criterion in criteria if not criterion.orders]
    scope = next((test for test in tests if test.slot == CATEGORY and test.op == Op.ANY_OF and not test.words), None)
    rows = catalog.index.rows_in(catalog.vocabulary.family(scope.ids) if scope else None, sold_out)
    for test in tests:
        if test is not scope:
            rows = rows[meets(catalog, test, rows)]
    return rows[~np.isin(catalog.index.product[rows], list(hidden))] if hidden else rows


def meets(catalog: Catalog, criterion: Criterion, rows: Rows) -> Mask:
    return _meets_and_known(catalog, criterion, rows)[0]


def judge(catalog: Catalog, criterion: Criterion, rows: Rows) -> Verdicts:
    met, known = _meets_and_known(catalog, criterion, rows)
    return np.where(met, np.int8(MEETS), (~known).astype(np.int8))


def values_of(catalog: Catalog, slot: str, rows: Rows) -> np.ndarray:
    """A slot's value in each row. NaN is unknown."""
    index = catalog.index
    own: dict[str, np.ndarray] = {PRICE: index.price, HANDLING: index.handling}
    return own[slot][rows] if slot in own else index.column(slot)[rows]


def _meets_and_known(catalog: Catalog, criterion: Criterion, rows: Rows) -> tuple[Mask, Mask]:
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
        said = mentions(catalog.index, criterion.words, in_title=criterion.slot in (THING, CATEGORY, BRAND))[rows]
        if not concerned.all():
            # A cream laptop holds no milk, but milk chocolate does, even when it is filed under gifts.
            said &= concerned | _in_a_title(catalog, criterion.words, rows)
        if criterion.unless:
            denied = mentions(catalog.index, criterion.unless)[rows]
            said, known = said & ~denied, known | denied
        has, known = has | said, known | said
    if not criterion.excludes:
        return has, known
    if criterion.strict:
        return ~has & (known | ~concerned), known
    return ~has, np.ones(len(rows), bool)


def _has_and_known(catalog: Catalog, criterion: Criterion, rows: Rows) -> tuple[Mask, Mask]:
    index, slot = catalog.index, criterion.slot
    if slot in (THING, TEXT):
        return np.zeros(len(rows), bool), np.full(len(rows), slot == THING)
    if slot == CATEGORY:
        return _among(index.category[rows], catalog.vocabulary.family(criterion.ids)), np.ones(len(rows), bool)
    if slot == BRAND:
        brands = index.brand[rows]
        return _among(brands, criterion.ids), brands > 0
    values = index.column(slot)[rows]
    attribute = catalog.vocabulary.attributes.get(slot)
    if attribute is None or attribute.kind == Kind.BOOLEAN:
        return _among(values, criterion.ids), ~np.isnan(values)
    # Even an attribute of one choice is read whole: an import may have given a product several.
    having, choices = index.postings(slot)
    has = np.zeros(index.size, bool)
    has[having[_among(choices, criterion.ids)]] = True
    return has[rows], ~np.isnan(values)


def _concerned(catalog: Catalog, criterion: Criterion, rows: Rows) -> Mask:
    """The rows to which a matter of safety applies. With nothing to tell them by, that is all of them."""
    index = catalog.index
    categories = catalog.vocabulary.family(criterion.within).union(
        np.unique(index.category[index.postings(criterion.slot).rows]).tolist()
    )
    return _among(index.category[rows], categories) if categories else np.ones(len(rows), bool)


def _in_a_title(catalog: Catalog, phrases: tuple[str, ...], rows: Rows) -> Mask:
    return np.isin(rows, np.concatenate([find(catalog.index, phrase, in_title=True).rows for phrase in phrases]))


def _among(values: np.ndarray, ids: Collection[int]) -> Mask:
    if len(ids) > 4:
        return np.isin(values, list(ids))
    found = np.zeros(len(values), bool)
    for wanted in ids:
        found |= values == wanted
    return found
