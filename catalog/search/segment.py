"""An immutable piece of the index: one row a variant, and for each term the rows that have it."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Rows: TypeAlias = NDArray[np.integer]
Mask: TypeAlias = NDArray[np.bool_]
Values: TypeAlias = NDArray[np.floating]

# Longer terms are cut here, in the index and in queries alike.
TERM_BYTES = 32


class Row(NamedTuple):
    variant: int
    product: int
    category: int
    brand: int
    price: float
    handling: int
    available: bool
    expires: float  # when a sale starts or ends
    reduced: bool = False
    digest: int = 0  # of its terms and their values, to tell whether an edit changed any


COLUMN_TYPES = dict(zip(Row._fields, ("i8", "i8", "i4", "i4", "f8", "i4", "?", "f8", "?", "u4"), strict=True))


class Postings(NamedTuple):
    rows: Rows
    values: Values


@dataclass(frozen=True, eq=False)
class Segment:
    """The variants of one product are neighbours, so products can be counted without sorting."""

    columns: Mapping[str, np.ndarray]
    terms: NDArray[np.bytes_]
    starts: Rows
    rows: Rows
    values: Values

    def __len__(self) -> int:
        return len(self.columns["variant"])

    def postings(self, term: str) -> Postings:
        key = _key(term)
        place = self.terms.searchsorted(key)
        found = place < len(self.terms) and self.terms[place] == key
        span = slice(self.starts[place], self.starts[place + 1]) if found else slice(0)
        return Postings(self.rows[span], self.values[span])

    def has_several(self, term: str) -> bool:
        if term not in self._repeats:
            rows = self.postings(term).rows
            self._repeats[term] = bool((rows[1:] == rows[:-1]).any())
        return self._repeats[term]

    @cached_property
    def _repeats(self) -> dict[str, bool]:
        return {}

    def rows_of(self, product_ids: Rows) -> Rows:
        """Ascending."""
        products, order = self.columns["product"], self._by_product
        firsts = products.searchsorted(product_ids, sorter=order)
        sizes = products.searchsorted(product_ids, "right", order) - firsts
        return np.sort(order[np.repeat(firsts + sizes - sizes.cumsum(), sizes) + np.arange(sizes.sum())])

    @cached_property
    def _by_product(self) -> Rows:
        return np.argsort(self.columns["product"], kind="stable")

    def terms_from(self, prefix: str) -> dict[str, int]:
        """The terms with this prefix, each with its number of rows."""
        key = _key(prefix)[: TERM_BYTES - 1]
        first, last = self.terms.searchsorted(np.array([key, key + b"\xff"], self.terms.dtype))
        names = (term.decode(errors="ignore") for term in self.terms[first:last].tolist())
        return dict(zip(names, np.diff(self.starts[first : last + 1]).tolist(), strict=True))

    def save(self, folder: Path) -> None:
        for name, values in ({name: getattr(self, name) for name in _POSTING_FIELDS} | dict(self.columns)).items():
            np.save(folder / f"{name}.npy", values)

    @classmethod
    def load(cls, folder: Path) -> "Segment":
        """Mapped, not read: every process of a host shares the same pages."""

        def mapped(name: str) -> np.ndarray:
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

        return cls({name: mapped(name) for name in Row._fields}, *map(mapped, _POSTING_FIELDS))


_POSTING_FIELDS = [field.name for field in fields(Segment)[1:]]


def build_segment(documents: Iterable[tuple[Row, Collection[str], Iterable[float]]]) -> Segment:
    """Each row comes with its terms, and a value for each."""
    term_ids: dict[str, int] = defaultdict(count().__next__)
    table, sizes, terms, values = [], [], array("i"), array("f")
    for row, own_terms, own_values in documents:
        terms.fromlist([*map(term_ids.__getitem__, own_terms)])
        values.extend(own_values)
        table.append(row)
        sizes.append(len(own_terms))
    columns = {name: np.array([row[n] for row in table], kind) for n, (name, kind) in enumerate(COLUMN_TYPES.items())}
    distinct, places = np.unique(np.array([_key(term) for term in term_ids], f"S{TERM_BYTES}"), return_inverse=True)
    numbers = places[np.asarray(terms)]
    # With its place in the low bits a plain sort is stable, and several times as quick as `argsort`.
    order = np.sort(numbers << 32 | np.arange(len(numbers))) & 0xFFFFFFFF
    rows = np.repeat(np.arange(len(table), dtype=np.int32), sizes)
    return Segment(columns, distinct, _starts(np.bincount(numbers)), rows[order], np.asarray(values)[order])


def merge_segments(parts: Sequence[tuple[Segment, Mask]]) -> Segment:
    """One segment of the rows that each mask keeps. Postings are copied straight to their places, to spare memory."""
    segments = [_only(segment, keep) for segment, keep in parts]
    terms = np.concatenate([segment.terms for segment in segments])
    terms.sort(kind="stable")  # which only merges what is sorted already
    terms = terms[np.append(True, terms[1:] != terms[:-1])[: len(terms)]]
    places = [terms.searchsorted(segment.terms) for segment in segments]
    counts = np.zeros(len(terms), np.int64)
    for segment, own in zip(segments, places, strict=True):
        counts[own] += np.diff(segment.starts)
    starts = _starts(counts)
    rows, values = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.float32)
    free, first_row = starts[:-1].copy(), 0
    for segment, own in zip(segments, places, strict=True):
        sizes = np.diff(segment.starts)
        targets = np.repeat(free[own] - segment.starts[:-1], sizes)
        targets += np.arange(len(targets), dtype=np.uint32)
        rows[targets], values[targets] = segment.rows + first_row, segment.values
        free[own] += sizes
        first_row += len(segment)
    columns = {name: np.concatenate([segment.columns[name] for segment in segments]) for name in Row._fields}
    return Segment(columns, terms, starts, rows, values)


def _only(segment: Segment, keep: Mask) -> Segment:
    if keep.all():
        return segment
    kept = keep[segment.rows]
    counts = np.add.reduceat(kept, segment.starts[:-1], dtype=np.int32)
    rows = (np.cumsum(keep, dtype=np.int32) - 1)[segment.rows[kept]]
    columns = {name: column[keep] for name, column in segment.columns.items()}
    return Segment(columns, segment.terms[counts > 0], _starts(counts[counts > 0]), rows, segment.values[kept])


def _starts(counts: Rows) -> Rows:
    return np.concatenate([[0], np.cumsum(counts)])


def _key(term: str) -> bytes:
    return term.encode(errors="ignore")[:TERM_BYTES]
