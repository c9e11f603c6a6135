"""Putting the variants that fit in order, one for each product."""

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
        sample = np.sort(values[known][:: max(1, int(known.sum()) // _SAMPLE)])
        return np.where(known, (sample.searchsorted(values) + 1) / (len(sample) + 1), 0).astype(np.float32)
    if criterion.slot in (TEXT, THING) and not criterion.excludes:
        return relevance(catalog.index, criterion.words, rows, in_title=criterion.slot == THING)
    return _MISSES_UNKNOWN_MEETS[judge(catalog, criterion, rows)]


def total_merit(catalog: Catalog, criteria: Iterable[Criterion], rows: Rows) -> Values:
    return sum((merit(catalog, criterion, rows) for criterion in criteria), np.zeros(len(rows), np.float32))


def best(catalog: Catalog, rows: Rows, scores: Values, limit: int, sort: Criterion | None = None) -> list[Hit]:
    """The first products by the sort, then the score, then age. Each comes with its best, then cheapest, variant."""
    if not len(rows) or limit <= 0:
        return []
    index = catalog.index
    products = index.product[rows]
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
    places = places[np.sort(np.unique(products[places], return_index=True)[1])[:limit]]
    columns = products[places].tolist(), index.variant[rows[places]].tolist(), places.tolist()
    return [Hit(*hit) for hit in zip(*columns, strict=True)]
