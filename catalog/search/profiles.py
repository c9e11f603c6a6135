"""What a set of products is like: the facets of a listing page, and the value ranges that the reader binds to."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from catalog.criteria import BRAND, CATEGORY, PRICE
from catalog.models import Kind
from catalog.search.index import Index
from catalog.search.segment import Rows
from catalog.vocabulary import Vocabulary

# Fewer ids than this are sorted; more are counted in place.
_FEW = 500


@dataclass(frozen=True, eq=False)
class Spread:
    """The distinct values of one slot, ascending, with the number of products that have each."""

    values: np.ndarray  # numbers, or ids of categories, brands or choices, or NO and YES
    counts: np.ndarray
    products: int  # that have any value

    @property
    def lowest(self) -> float:
        return exact(self.values[0])

    @property
    def highest(self) -> float:
        return exact(self.values[-1])

    @property
    def has_one_each(self) -> bool:
        return bool(self.counts.sum() == self.products)

    def quantile(self, share: float) -> float:
        running = self.counts.cumsum()
        return exact(self.values[running.searchsorted(math.ceil(share * running[-1]))])

    def between(self, low: float | None, high: float | None) -> int:
        """The sum of the counts in a range. Its ends are compared in the values' own precision, as a filter's are."""
        as_value = self.values.dtype.type
        first = 0 if low is None else self.values.searchsorted(as_value(low))
        last = None if high is None else self.values.searchsorted(as_value(high), "right")
        return int(self.counts[first:last].sum())

    def by_id(self) -> dict[int, int]:
        """Products for each id, commonest first."""
        order = np.argsort(-self.counts, kind="stable")
        return dict(zip(self.values[order].astype(int).tolist(), self.counts[order].tolist(), strict=True))


@dataclass(frozen=True, eq=False)
class Profile:
    products: int
    spreads: Mapping[str, Spread]  # price, category, brand and attributes; only those that some product has


def exact(value: np.floating) -> float:
    """13.3 as it was written, not as the nearest 32-bit float."""
    return float(str(value))


def profile_of(index: Index, vocabulary: Vocabulary, rows: Rows) -> Profile:
    products = index.count_products(rows)
    slots = (PRICE, CATEGORY, BRAND, *vocabulary.attributes)
    found = {slot: spread_of(index, vocabulary, rows, slot, one_row_each=products == len(rows)) for slot in slots}
    return Profile(products, {slot: spread for slot, spread in found.items() if spread})


def spread_of(
    index: Index, vocabulary: Vocabulary, rows: Rows, slot: str, *, one_row_each: bool = False
) -> Spread | None:
    """`one_row_each` spares a count, where it is known that no two of the rows are of one product."""
    rows, values = _known_values(index, rows, slot)
    if not len(rows):
        return None
    products = len(rows) if one_row_each and not index.has_several(slot) else index.count_products(rows)
    if products < len(rows):
        # Count a product once for each value, however many of its variants have it.
        owners = index.product.take(rows)
        order = np.lexsort((values, owners))
        owners, values = owners[order], values[order]
        values = values[np.concatenate([[True], (owners[1:] != owners[:-1]) | (values[1:] != values[:-1])])]
    attribute = vocabulary.attributes.get(slot)
    if slot == PRICE or (attribute and attribute.kind in (Kind.NUMBER, Kind.TEXT)) or len(values) < _FEW:
        return Spread(*np.unique(values, return_counts=True), products)
    ids = values.astype(np.intp)
    lowest = ids.min()
    counts = np.bincount(ids - lowest)
    present = np.flatnonzero(counts)
    return Spread(present + lowest, counts[present], products)


def _known_values(index: Index, rows: Rows, slot: str) -> tuple[Rows, np.ndarray]:
    """A row stands here once for each of its values."""
    if slot == PRICE:
        return rows, index.price.take(rows)
    values: np.ndarray
    if slot in (CATEGORY, BRAND):
        values = (index.category if slot == CATEGORY else index.brand).take(rows)
        kept = values > 0
    elif len(rows) < index.count(slot) * 2 and not index.has_several(slot):
        values = index.column(slot).take(rows)
        kept = ~np.isnan(values)
    else:
        wanted = np.zeros(index.size, bool)
        wanted[rows] = True
        rows, values = index.postings(slot)
        kept = wanted.take(rows)
    return (rows, values) if kept.all() else (rows.compress(kept), values.compress(kept))
