"""Candidates -> a page. Preferences, variety and novelty only change the order, and a sort beats them all."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from agent.conditions import Conditions
from agent.context.session import PAGE_SIZE, Pick
from agent.retrieval import Candidates, nearly_fitting
from agent.situation import Shown
from agent.twins import family_name
from catalog.criteria import PRICE, TEXT, THING, Criterion, Op
from catalog.money import to_minor
from catalog.search.live import Catalog
from catalog.search.matching import values_of
from catalog.search.ordering import Hit, best, merit
from catalog.search.segment import Rows, Values

MOST_NEAR_MISSES = 3
# A stated preference weighs 1.
MARGIN_WEIGHT = 0.1
ALREADY_SHOWN = -0.015
VIEWED = 0.02
SAME_FAMILY = -0.04
SAME_BRAND = -0.015
_LOOK_AHEAD = 3


@dataclass(frozen=True, slots=True)
class Ranked:
    shown: Shown
    row: int
    scores: dict[str, float]  # by what earned them, for the audit

    @property
    def pick(self) -> Pick:
        return Pick(self.shown.listing.id, self.shown.item.id)


def rank(
    rows: Rows, conditions: Conditions, catalog: Catalog, count: int, shown: Collection[int], viewed: Collection[int]
) -> list[Ranked]:
    if count <= 0 or not len(rows):
        return []
    parts = dict(_score_parts(rows, conditions, catalog))
    for name, ids, weight in (("shown before", shown, ALREADY_SHOWN), ("viewed", viewed, VIEWED)):
        if ids:
            parts[name] = np.zeros(len(rows), np.float32)
            parts[name][catalog.index.places_of(ids, rows)] = weight
    scores = sum(parts.values(), np.zeros(len(rows), np.float32))
    sort = conditions.sort.criterion if conditions.sort else None

    hits = best(catalog, rows, scores, count * _LOOK_AHEAD, sort)
    ranked = [
        Ranked(found, int(rows[hit.place]), {name: round(float(part[hit.place]), 3) for name, part in parts.items()})
        for hit, found in _still_offered(hits, rows, catalog)
    ]
    return ranked[:count] if sort else _varied(ranked, count, catalog)


def still_fitting(page: Sequence[Pick], candidates: Candidates, catalog: Catalog) -> list[Ranked]:
    """The part of an earlier page that can stay."""
    rows = candidates.fitting[catalog.index.places_of([pick.product for pick in page], candidates.fitting)]
    places = {variant: place for place, variant in enumerate(catalog.index.variants_at(rows).tolist())}
    hits = [Hit(*pick, places[pick.variant]) for pick in page if pick.variant in places]
    return [Ranked(found, int(rows[hit.place]), {}) for hit, found in _still_offered(hits, rows, catalog)]


def near_misses(candidates: Candidates, conditions: Conditions, catalog: Catalog) -> list[Ranked]:
    rows, distances = nearly_fitting(candidates, catalog)
    if not len(rows):
        return []
    scores = sum((part for _, part in _score_parts(rows, conditions, catalog)), -10 * distances)
    count = MOST_NEAR_MISSES if candidates.total < PAGE_SIZE else MOST_NEAR_MISSES - 1
    hits = best(catalog, rows, scores, count)
    return [Ranked(found, int(rows[hit.place]), {}) for hit, found in _still_offered(hits, rows, catalog)]


def _score_parts(rows: Rows, conditions: Conditions, catalog: Catalog) -> Iterator[tuple[str, Values]]:
    for condition in conditions.preferred:
        criterion = condition.criterion
        yield f"#{condition.constraint.id} {criterion.slot}", condition.weight * merit(catalog, criterion, rows)
    worded = any(condition.criterion.slot in (TEXT, THING) for condition in conditions.all)
    leanings = {condition.criterion.slot for condition in conditions.preferred}
    for condition in conditions.required:
        criterion, name = condition.criterion, f"#{condition.constraint.id} {condition.criterion.slot}"
        if criterion.slot in (TEXT, THING) and not criterion.excludes:
            yield name, merit(catalog, criterion, rows)
        elif criterion.op == Op.BETWEEN and criterion.slot not in leanings and not worded:
            yield name, MARGIN_WEIGHT * _margin(criterion, rows, catalog)


def _margin(criterion: Criterion, rows: Rows, catalog: Catalog) -> Values:
    """Among those that fit: the middle of a range, well clear of a ceiling, but close to a budget or a floor."""
    values = values_of(catalog, criterion.slot, rows)
    low, high = criterion.low, criterion.high
    if low is not None and high is not None:
        off_centre = np.abs(values - (low + high) / 2) / max(high - low, 1e-9)
        return np.nan_to_num(np.clip(1 - 2 * off_centre, 0, 1)).astype(np.float32)
    spend_the_budget = criterion.slot == PRICE and high is not None
    return merit(catalog, Criterion(criterion.slot, Op.HIGH if spend_the_budget else Op.LOW), rows)


def _still_offered(hits: Sequence[Hit], rows: Rows, catalog: Catalog) -> Iterator[tuple[Hit, Shown]]:
    """While an import is being indexed, the index can lag behind `offers`, which has the last word."""
    listings = catalog.listings([hit.product for hit in hits])
    for hit in hits:
        listing = listings.get(hit.product)
        item = listing.item(hit.variant) if listing else None
        if listing and item and item.offer.available:  # noqa: SIM102
            if not catalog.behind or item.offer.price == to_minor(float(catalog.index.price[rows[hit.place]])):
                yield hit, Shown(listing, item)


def _varied(ranked: list[Ranked], count: int, catalog: Catalog) -> list[Ranked]:
    """Five different products before five listings of one."""
    seen: Counter[object] = Counter()
    for candidate in ranked:
        listing = candidate.shown.listing
        likenesses = [
            ("same family", family_name(listing, catalog), SAME_FAMILY),
            ("same brand", listing.brand_id, SAME_BRAND),
        ]
        for name, key, weight in likenesses:
            if key and seen[key]:
                candidate.scores[name] = round(weight * seen[key], 3)
            seen[key] += 1
    return sorted(ranked, key=lambda candidate: -round(sum(candidate.scores.values()), 3))[:count]
