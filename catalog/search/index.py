"""The whole index at one moment: a large saved segment, and a small one for what changed since."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property, lru_cache

import numpy as np

from catalog.search.segment import Mask, Postings, Row, Rows, Segment, Values, build_segment, merge_segments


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
        self.column = lru_cache(maxsize=24)(self._column)
        self.rows_in = lru_cache(maxsize=64)(self._rows_in)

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

    def _column(self, slot: str) -> Values:
        """An attribute's value in every row, NaN where unknown. Of several choices it holds one."""
        column = np.full(self.size, np.nan, np.float32)
        rows, values = self.postings(slot)
        column[rows] = values
        return column

    def _rows_in(self, categories: frozenset[int] | None, sold_out: bool = False) -> Rows:
        """The rows of these categories, or of all."""
        present = self.alive if sold_out else self.available
        return np.flatnonzero(present if categories is None else present & np.isin(self.category, list(categories)))

    def rows_of(self, product_ids: Collection[int]) -> Rows:
        order, ordered = self._by_product
        ids = np.fromiter(product_ids, np.int64, len(product_ids))
        spans = zip(ordered.searchsorted(ids), ordered.searchsorted(ids, "right"), strict=True)
        rows = np.sort(np.concatenate([order[:0], *(order[first:last] for first, last in spans)]))
        return rows[self.alive[rows]]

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
        return len(self.product_starts(rows))

    def expired_products(self, timestamp: float) -> set[int]:
        return set(self.product[self.alive & (self._expires <= timestamp)].tolist())

    def replacing(self, product_ids: Collection[int], fresh: Segment) -> "Index":
        ids = list(product_ids)
        kept = ~np.isin(self.recent.columns["product"], ids)
        recent = merge_segments([(self.recent, kept), (fresh, np.ones(len(fresh), bool))])
        return Index(self.base, self.base_alive & ~np.isin(self.base.columns["product"], ids), recent)
