"""The whole index at one moment: a large saved segment, and a small one for what changed since."""

import threading
from collections import Counter
from collections.abc import Callable, Collection
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from cachetools import LRUCache

from catalog.search.segment import Mask, Postings, Rows, Segment, Values, build_segment, merge_segments

MOST_REMEMBERED_BYTES = 48 * 2**20

P = ParamSpec("P")
T = TypeVar("T")


def remembered(compute: Callable[Concatenate["Index", P], T]) -> Callable[Concatenate["Index", P], T]:
    """Keeps the arrays that a function derives from an index, for as long as that index lives. They are read-only."""

    @wraps(compute)
    def recall(index: "Index", /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (compute, *args, *kwargs.items())
        if (found := _recalled(index, key)) is not None:
            return found
        with index.deriving:
            if (found := _recalled(index, key)) is None:
                found = compute(index, *args, **kwargs)
                for array in _arrays(found):
                    array.flags.writeable = False
                with index.memory_lock:
                    if _bytes(found) <= MOST_REMEMBERED_BYTES:
                        index.memory[key] = found
            return found

    return recall


def _recalled(index: "Index", key: tuple) -> Any:
    with index.memory_lock:
        return index.memory.get(key)


def _arrays(value: object) -> list[np.ndarray]:
    return [part for part in (value if isinstance(value, tuple) else (value,)) if isinstance(part, np.ndarray)]


def _bytes(value: object) -> int:
    return 1000 + sum(array.nbytes for array in _arrays(value))


class Index:
    """Over many rows, `take` and `compress` do what brackets do, up to five times as fast."""

    def __init__(self, base: Segment, base_alive: Mask | None = None, recent: Segment | None = None) -> None:
        self.base = base
        self.base_alive = np.ones(len(base), bool) if base_alive is None else base_alive
        self.recent = build_segment([]) if recent is None else recent
        self.size = len(base) + len(self.recent)
        self.alive: Mask = np.concatenate([self.base_alive, np.ones(len(self.recent), bool)])
        self.product: Rows = self._joined("product")
        self.category: Rows = self._joined("category")
        self.brand: Rows = self._joined("brand")
        self.price: Values = self._joined("price")
        self.available: Mask = self._joined("available") & self.alive
        self.reduced: Mask = self._joined("reduced") & self.available
        changing = np.concatenate([part.columns["expires"] < np.inf for part in (base, self.recent)])
        self._expiring = np.flatnonzero(changing & self.alive)
        self.expires = float(self._cells("expires", self._expiring).min(initial=np.inf))
        self.memory: LRUCache[tuple, Any] = LRUCache(MOST_REMEMBERED_BYTES, _bytes)
        self.memory_lock = threading.Lock()
        # After an edit many requests want the same things. Each deriving its own would multiply time and memory.
        self.deriving = threading.RLock()

    @cached_property
    def handling(self) -> Rows:
        return self._joined("handling")

    def variants_at(self, rows: Rows) -> Rows:
        return self._cells("variant", rows)

    def postings(self, term: str) -> Postings:
        """The rows that have the term, ascending. Some may no longer be alive."""
        old = self.base.postings(term)
        if not self.recent:
            return old
        new = self.recent.postings(term)
        if not len(new.rows):
            return old
        return Postings(np.concatenate([old.rows, new.rows + len(self.base)]), np.concatenate([old.values, new.values]))

    def terms_from(self, prefix: str) -> Counter[str]:
        terms = Counter(self.base.terms_from(prefix))
        terms.update(self.recent.terms_from(prefix))
        return terms

    @remembered
    def column(self, slot: str) -> Values:
        """An attribute's value in every row, NaN where unknown. Of several choices it holds one."""
        column = np.full(self.size, np.nan, np.float32)
        for segment, first_row in ((self.base, 0), (self.recent, len(self.base))):
            rows, values = segment.postings(slot)
            column[first_row:][rows] = values
        return column

    def has_several(self, slot: str) -> bool:
        """Whether any row has more than one value, so that its column does not say all."""
        return self.base.has_several(slot) or self.recent.has_several(slot)

    @remembered
    def count(self, term: str) -> int:
        """The length of its postings."""
        return len(self.base.postings(term).rows) + len(self.recent.postings(term).rows)

    @remembered
    def having(self, slot: str, ids: tuple[int, ...]) -> Mask:
        rows, values = self.postings(slot)
        found = np.zeros(self.size, bool)
        found[rows.compress(among(values, ids))] = True
        return found

    @remembered
    def rows_in(self, categories: frozenset[int] | None, sold_out: bool = False) -> Rows:
        """The rows of these categories, or of all."""
        present = self.alive if sold_out else self.available
        return np.flatnonzero(present if categories is None else present & among(self.category, categories))

    def rows_of(self, product_ids: Collection[int]) -> Rows:
        ids = np.fromiter(product_ids, np.int64, len(product_ids))
        rows = self.base.rows_of(ids)
        rows = rows[self.base_alive[rows]]
        return np.concatenate([rows, self.recent.rows_of(ids) + len(self.base)]) if self.recent else rows

    def places_of(self, product_ids: Collection[int], rows: Rows) -> Rows:
        """Where these products stand among ascending rows."""
        own = self.rows_of(product_ids)
        places = rows.searchsorted(own)
        return places[places != rows.searchsorted(own, "right")]

    def product_starts(self, rows: Rows) -> Rows:
        """Where each product begins among these ascending rows."""
        products = self.product.take(rows)
        begins = np.ones(len(rows), bool)
        np.not_equal(products[1:], products[:-1], out=begins[1:])
        return np.flatnonzero(begins)

    def count_products(self, rows: Rows) -> int:
        products = self.product.take(rows)
        return int(np.count_nonzero(products[1:] != products[:-1])) + bool(len(rows))

    def expired_products(self, timestamp: float) -> set[int]:
        if timestamp < self.expires:
            return set()
        return set(self.product[self._expiring[self._cells("expires", self._expiring) <= timestamp]].tolist())

    def replacing(self, product_ids: Collection[int], fresh: Segment) -> "Index":
        """This same index, with all that it remembers, if no row differs: most orders only lower a count of stock."""
        rows = self.rows_of(product_ids)
        in_order = rows[np.argsort(self.product[rows], kind="stable")]
        if all(np.array_equal(self._cells(name, in_order), column) for name, column in fresh.columns.items()):
            return self
        alive = self.alive.copy()
        alive[rows] = False
        recent = merge_segments([(self.recent, alive[len(self.base) :]), (fresh, np.ones(len(fresh), bool))])
        return Index(self.base, alive[: len(self.base)], recent)

    def _joined(self, name: str) -> np.ndarray:
        old = self.base.columns[name]
        return np.concatenate([old, self.recent.columns[name]]) if self.recent else old

    def _cells(self, name: str, rows: Rows) -> np.ndarray:
        """From a column that is too seldom read to be worth joining at each edit."""
        old, new = self.base.columns[name], self.recent.columns[name]
        cells, is_new = np.empty(len(rows), old.dtype), rows >= len(old)
        cells[~is_new], cells[is_new] = old[rows[~is_new]], new[rows[is_new] - len(old)]
        return cells


def among(values: np.ndarray, ids: Collection[int]) -> Mask:
    # A comparison of a whole column is some 30 times as quick as `isin`.
    if len(ids) > 24:
        return np.isin(values, list(ids))
    found = np.zeros(len(values), bool)
    for wanted in ids:
        found |= values == wanted
    return found
