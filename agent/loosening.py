"""When nothing fits: what is in the way, and the smallest changes that would help. Only the shopper makes one."""

import math
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from agent import commands as do
from agent.conditions import Condition
from agent.retrieval import Candidates, overshoot
from catalog.criteria import HANDLING, PRICE, Criterion, Op
from catalog.offers import earliest_arrival
from catalog.search.live import Catalog
from catalog.search.matching import MEETS, meets, values_of
from catalog.search.profiles import exact
from catalog.search.segment import Rows

MOST_OFFERED = 3


@dataclass(frozen=True, slots=True)
class Loosening:
    in_the_way: tuple[Condition, ...]
    widened: Criterion | None  # None: go without them
    command: do.Public
    count: int
    cost: float


def loosenings(candidates: Candidates, catalog: Catalog, now: datetime) -> list[Loosening]:
    if candidates.total or not len(candidates.scope):
        return []
    found = [
        _loosen(condition, rows, catalog, now)
        for condition in candidates.verdicts
        if len(rows := candidates.scope[candidates.failing_only(condition)])
    ]
    # Of changes that are equally small, the latest wish is the likeliest to be given up.
    found.sort(key=lambda way: (way.cost, -way.in_the_way[0].constraint.id))
    return found[:MOST_OFFERED] or [_drop_several(candidates, catalog)]


def _loosen(condition: Condition, rows: Rows, catalog: Catalog, now: datetime) -> Loosening:
    criterion, held = condition.criterion, condition.constraint
    distances = overshoot(criterion, catalog, rows) if criterion.op == Op.BETWEEN else np.array([np.nan])
    if np.isnan(distances).all():
        return Loosening((condition,), None, do.DropConstraint(held.id), catalog.index.count_products(rows), 0.5)

    place = int(np.nanargmin(distances))
    nearest = exact(values_of(catalog, criterion.slot, rows)[place])
    above = criterion.high is not None and nearest > criterion.high
    if criterion.slot == PRICE:
        nearest = round_price(nearest, up=above)
    wider = replace(criterion, high=nearest) if above else replace(criterion, low=nearest)
    count = catalog.index.count_products(rows[meets(catalog, wider, rows)])
    if criterion.slot == HANDLING and (way := earliest_arrival(catalog.vocabulary.deliveries, int(nearest), now)):
        wider = replace(held.criterion, high=way[0].toordinal())
    command = do.EditConstraint(held.id, wider.low, wider.high)
    return Loosening((condition,), wider, command, count, float(distances[place]))


def _drop_several(candidates: Candidates, catalog: Catalog) -> Loosening:
    closest = int(candidates.failures.argmin())
    blocking = tuple(condition for condition, verdicts in candidates.verdicts.items() if verdicts[closest] != MEETS)
    left = np.ones(len(candidates.scope), bool)
    for condition, verdicts in candidates.verdicts.items():
        if condition not in blocking:
            left &= verdicts == MEETS
    first, *others = (condition.constraint.id for condition in blocking)
    count = catalog.index.count_products(candidates.scope[left])
    return Loosening(blocking, None, do.DropConstraint(first, tuple(others)), count, 1)


def round_price(amount: float, *, up: bool) -> float:
    """To two significant figures, as people name a budget."""
    step = max(1, 10 ** (len(str(int(amount))) - 2))
    return float((math.ceil if up else math.floor)(amount / step) * step)
