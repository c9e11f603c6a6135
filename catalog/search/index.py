"""The whole index at one moment: a large saved segment, and a small one for what changed since."""

import threading
from collections import Counter
from collections.abc import Callable, Collection
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from cachetools import LRUCache

from catalog.search.segment import Mask, Postings, Row, Rows, Segment, Values, build_segment, merge_segments

MOST_REMEMBERED_BYTES = 128 * 2**20

P = ParamSpec("P")
T = TypeVar("T")


def remembered(compute: Callable[Concatenate["Index", P], T]) -> Callable[Concatenate["Index", P], T]:
    """Keeps the arrays that a function derives from an index, for as long as that index lives. They are read-only."""

    @wraps(compute)
    def recall(index: "Index", /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (compute, *args, *kwargs.items())
        with index.memory_lock:
            found = index.memory.get(key)
        if found is None:
            found = compute(index, *args, **kwargs)
            for array in _arrays(found):
                array.flags.writeable = False
            with index.memory_lock:
                if _bytes(found) <= MOST_REMEMBERED_BYTES:
                    index.memory[key] = found
        return found

    return recall


def _arrays(value: object) -> list[np.ndarray]:
    return [part for part in (value if isinstance(value, tuple) else (value,)) if isinstance(part, np.ndarray)]


def _bytes(value: object) -> int:
    return 1000 + sum(array.nbytes for array in _arrays(value))


class Index:
    def __init__(self, base: Segment, base_alive: Mask | None = None, recent: Segment | None = None) -> None:
        self.base = base
        self.base_alive = np.ones(len(base), bool) if base_alive is None else base_alive
        self.recent = build_segment([]) if recent is None else recent
        self.size = len(base) + len(self.recent)
        self.alive: Mask = np.concatenate([self.base_alive, np.ones(len(self.recent), bool)])
        columns = {
            name: np.concatenate([base.columns[name], self.recent.columns[name]]) if recent else base.columns[name]
            for name in Row._fields
        }
        self.variant: Rows = columns["variant"]
        self.product: Rows = columns["product"]
        self.category: Rows = columns["category"]
        self.brand: Rows = columns["brand"]
        self.price: Values = columns["price"]
        self.handling: Rows = columns["handling"]
        self.available: Mask = columns["available"] & self.alive
        self._expires: Values = columns["expires"]
        self.expires = float(self._expires.min(initial=np.inf, where=self.alive))
        self.memory: LRUCache[tuple, Any] = LRUCache(MOST_REMEMBERED_BYTES, _bytes)
        self.memory_lock = threading.Lock()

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
        rows, values = self.postings(slot)
        column[rows] = values
        return column

    @remembered
    def has_several(self, slot: str) -> bool:
        """Whether any row has more than one value, so that its column does not say all."""
        rows = self.postings(slot).rows
        return bool((rows[1:] == rows[:-1]).any())

    @remembered
    def having(self, slot: str, ids: tuple[int, ...]) -> Mask:
        rows, values = self.postings(slot)
        found = np.zeros(self.size, bool)
        found[rows[np.isin(values, ids)]] = True
        return found

    @remembered
    def rows_in(self, categories: frozenset[int] | None, sold_out: bool = False) -> Rows:
        """The rows of these categories, or of all."""
        present = self.alive if sold_out else self.available
        return np.flatnonzero(present if categories is None else present & np.isin(self.category, list(categories)))

    def rows_of(self, product_ids: Collection[int]) -> Rows:
        order, ordered = self._by_product
        ids = np.fromiter(product_ids, np.int64, len(product_ids))
        firsts = ordered.searchsorted(ids)
        sizes = ordered.searchsorted(ids, "right") - firsts
        rows = np.sort(order[np.repeat(firsts + sizes - sizes.cumsum(), sizes) + np.arange(sizes.sum())])
        return rows[self.alive[rows]]

    def places_of(self, product_ids: Collection[int], rows: Rows) -> Rows:
        """Where these products stand among ascending rows."""
        own = self.rows_of(product_ids)
        places = rows.searchsorted(own)
        return places[places != rows.searchsorted(own, "right")]

    @cached_property
    def _by_product(self) -> tuple[Rows, Rows]:
        order = np.argsort(self.product, kind="stable")
        return order, self.product[order]

    def product_starts(self, rows: Rows) -> Rows:
        """Where each product begins among these ascending rows."""
        products = self.product[rows]
        begins = np.ones(len(rows), bool)
        np.not_equal(products[1:], products[:-1], out=begins[1:])
        return np.flatnonzero(begins)

    def count_products(self, rows: Rows) -> int:
        products = self.product[rows]
        return int(np.count_nonzero(products[1:] != products[:-1])) + bool(len(rows))

    def expired_products(self, timestamp: float) -> set[int]:
        return set(self.product[self.alive & (self._expires <= timestamp)].tolist())

    def replacing(self, product_ids: Collection[int], fresh: Segment) -> "Index":
        ids = list(product_ids)
        kept = ~np.isin(self.recent.columns["product"], ids)
        recent = merge_segments([(self.recent, kept), (fresh, np.ones(len(fresh), bool))])
        return Index(self.base, self.base_alive & ~np.isin(self.base.columns["product"], ids), recent)
