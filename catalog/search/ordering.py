"""Putting the variants that fit in order, one for each product."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from catalog.criteria import TEXT, THING, Criterion, Op
from catalog.search.live import Catalog
from catalog.search.matching import judge, values_of
from catalog.search.segment import Rows, Values
from catalog.search.text import relevance

# Percentiles come from a sample this large, so that no turn sorts a whole category.
_SAMPLE = 256
# With this many rows for each that is wanted, it pays to rule most of them out first.
_MANY_TIMES = 100
_MISSES_UNKNOWN_MEETS = np.array([0, 0.25, 1], np.float32)


class Hit(NamedTuple):
    product: int
    variant: int
    place: int  # among the rows that were ordered


def merit(catalog: Catalog, criterion: Criterion, rows: Rows) -> Values:
    """How well each row does on one criterion, from 0 to about 1."""
    if criterion.orders:
        values = values_of(catalog, criterion.slot, rows) * (1 if criterion.op == Op.HIGH else -1)
        known = ~np.isnan(values)
        present = values if known.all() else values.compress(known)
        sample = np.sort(present[:: max(1, len(present) // _SAMPLE)])
        return ((_count_below(sample, values) + 1) * known / (len(sample) + 1)).astype(np.float32)
    if criterion.slot in (TEXT, THING) and not criterion.excludes:
        return relevance(catalog.index, criterion.words, rows, in_title=criterion.slot == THING)
    return _MISSES_UNKNOWN_MEETS.take(judge(catalog, criterion, rows))


def _count_below(sample: np.ndarray, values: np.ndarray) -> Rows:
    """`searchsorted`. Over many values, halving for all of them at once is five times as fast, as nothing branches."""
    if len(values) < 1000:
        return sample.searchsorted(values)
    halvings = len(sample).bit_length()
    padded = np.full(2**halvings, np.inf, np.promote_types(sample.dtype, np.float32))
    padded[: len(sample)] = sample
    counts = np.zeros(len(values), np.int16)
    for step in 2 ** np.arange(halvings, dtype=np.int16)[::-1]:
        counts += step * (padded[step - 1 :].take(counts) < values)
    return counts


def total_merit(catalog: Catalog, criteria: Iterable[Criterion], rows: Rows) -> Values:
    return sum((merit(catalog, criterion, rows) for criterion in criteria), np.zeros(len(rows), np.float32))


def best(catalog: Catalog, rows: Rows, scores: Values, limit: int, sort: Criterion | None = None) -> list[Hit]:
    """The first products by the sort, then the score, then age. Each comes with its best, then cheapest, variant."""
    if not len(rows) or limit <= 0:
        return []
    index, places = catalog.index, _contenders(catalog, rows, scores, limit, sort)
    places = places[_first(catalog, rows.take(places), scores.take(places), limit, sort)]
    columns = index.product[rows[places]].tolist(), index.variants_at(rows[places]).tolist(), places.tolist()
    return [Hit(*hit) for hit in zip(*columns, strict=True)]


def _contenders(catalog: Catalog, rows: Rows, scores: Values, limit: int, sort: Criterion | None) -> Rows:
    """The places that may be among the first. One that is worse than the last of a sample's first cannot be."""
    if len(rows) < max(limit, 30) * _MANY_TIMES:
        return np.arange(len(rows))
    step = math.isqrt(len(rows) // limit)
    sampled = _first(catalog, rows[::step], scores[::step], limit, sort)
    if len(sampled) < limit:
        return np.arange(len(rows))
    last = sampled[-1] * step
    if sort:
        values = values_of(catalog, sort.slot, rows)
        beats = np.greater_equal if sort.op == Op.HIGH else np.less_equal
        return np.flatnonzero(beats(values, values[last]) | np.isnan(values[last]))
    # Scores are rounded to 4 places, and a tie goes to the older product.
    score, products = float(np.round(np.float64(scores[last]), 4)), catalog.index.product
    places = np.flatnonzero(scores >= score - 6e-5)
    older = products.take(rows.take(places)) <= products[rows[last]]
    return places.compress(older | (scores.take(places) >= score + 4e-5))


def _first(catalog: Catalog, rows: Rows, scores: Values, limit: int, sort: Criterion | None) -> Rows:
    index = catalog.index
    products = index.product.take(rows)
    # Ties go to the older product, so that pages never overlap and an edit moves nothing.
    merits = np.round(scores.astype(np.float64), 4) - products * 1e-13
    keys = merits
    if sort:
        values = values_of(catalog, sort.slot, rows).astype(np.float64)
        keys = np.nan_to_num(values if sort.op == Op.HIGH else -values, nan=-np.inf)

    places = np.arange(len(rows))
    starts = index.product_starts(rows)
    if len(starts) > limit:
        tops = keys if len(starts) == len(rows) else np.maximum.reduceat(keys, starts)
        places = np.flatnonzero(keys >= np.partition(tops, -limit)[-limit])
    places = places[np.lexsort((index.price[rows[places]], -merits[places], -keys[places]))]
    return places[np.sort(np.unique(products[places], return_index=True)[1])[:limit]]
