"""An immutable piece of the index: one row a variant, and for each term the rows that have it."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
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


COLUMN_TYPES = dict(zip(Row._fields, ("i8", "i8", "i4", "i4", "f8", "i4", "?", "f8"), strict=True))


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


def build_segment(documents: Iterable[tuple[Row, Iterable[tuple[str, float]]]]) -> Segment:
    term_ids: dict[str, int] = defaultdict(lambda: len(term_ids))
    table, sizes, terms, values = [], [], array("i"), array("f")
    for row, postings in documents:
        before = len(terms)
        for term, value in postings:
            terms.append(term_ids[term])
            values.append(value)
        table.append(row)
        sizes.append(len(terms) - before)
    columns = {name: np.array([row[n] for row in table], kind) for n, (name, kind) in enumerate(COLUMN_TYPES.items())}
    keys = np.array([_key(term) for term in term_ids], f"S{TERM_BYTES}")
    rows = np.repeat(np.arange(len(table), dtype=np.int32), sizes)
    return _invert(columns, keys, np.asarray(terms), rows, np.asarray(values))


def merge_segments(parts: Sequence[tuple[Segment, Mask]]) -> Segment:
    """One segment of the rows that each mask keeps."""
    terms, rows, values, first_term, first_row = [], [], [], 0, 0
    for segment, keep in parts:
        kept = keep[segment.rows]
        ids = np.arange(first_term, first_term + len(segment.terms), dtype=np.int32)
        terms.append(np.repeat(ids, np.diff(segment.starts))[kept])
        rows.append((np.cumsum(keep, dtype=np.int32) - 1 + first_row)[segment.rows[kept]])
        values.append(segment.values[kept])
        first_term, first_row = first_term + len(segment.terms), first_row + int(keep.sum())
    columns = {name: np.concatenate([part.columns[name][keep] for part, keep in parts]) for name in Row._fields}
    keys = np.concatenate([segment.terms for segment, _ in parts])
    return _invert(columns, keys, np.concatenate(terms), np.concatenate(rows), np.concatenate(values))


def _invert(columns: Mapping[str, np.ndarray], keys: np.ndarray, terms: Rows, rows: Rows, values: Values) -> Segment:
    distinct, places = np.unique(keys, return_inverse=True)
    terms = places.astype(np.int32)[terms]
    counts = np.bincount(terms, minlength=len(distinct))
    order = np.argsort(terms, kind="stable")
    starts = np.concatenate([[0], np.cumsum(counts[counts > 0])])
    return Segment(columns, distinct[counts > 0], starts, rows[order], values[order])


def _key(term: str) -> bytes:
    return term.encode(errors="ignore")[:TERM_BYTES]
