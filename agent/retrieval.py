"""Conditions -> the variants that fit, and those that fail on just one."""

from dataclasses import dataclass

import numpy as np

from agent.conditions import Condition, Conditions
from agent.constraints import names_the_thing
from catalog.criteria import HANDLING, Criterion, Op
from catalog.search.live import Catalog
from catalog.search.matching import MEETS, UNKNOWN, Verdicts, fitting, judge, values_of
from catalog.search.segment import Rows, Values

# How far past a limit a product may be and still be worth showing.
NEAR = 0.15
_SILENT, _OTHER_CHOICE = 0.1, 0.14


@dataclass(frozen=True, eq=False)
class Candidates:
    """The variants of the thing wanted that are safe and not hidden, judged on each condition that may be loosened."""

    scope: Rows
    verdicts: dict[Condition, Verdicts]
    failures: np.ndarray
    fitting: Rows
    total: int

    def failing_only(self, condition: Condition) -> np.ndarray:
        """Places in `scope`."""
        return np.flatnonzero((self.failures == 1) & (self.verdicts[condition] != MEETS))


def retrieve(conditions: Conditions, catalog: Catalog) -> Candidates:
    fixed = [c.criterion for c in conditions.required if not can_loosen(c.criterion)]
    scope = fitting(catalog, fixed, conditions.hidden) if conditions.searchable else np.empty(0, np.int64)
    verdicts = {c: judge(catalog, c.criterion, scope) for c in conditions.required if can_loosen(c.criterion)}
    failures = np.zeros(len(scope), np.int8)
    for verdict in verdicts.values():
        failures += verdict != MEETS
    rows = scope.compress(failures == 0) if verdicts else scope
    return Candidates(scope, verdicts, failures, rows, catalog.index.count_products(rows))


def can_loosen(criterion: Criterion) -> bool:
    return not (criterion.strict or names_the_thing(criterion))


def nearly_fitting(candidates: Candidates, catalog: Catalog) -> tuple[Rows, Values]:
    """The variants that just miss or whose data is silent, with how far off each is. None is of a product that fits."""
    distances = np.full(len(candidates.scope), np.inf, np.float32)
    for condition, verdicts in candidates.verdicts.items():
        criterion = condition.criterion
        if criterion.excludes:
            continue
        places = candidates.failing_only(condition)
        if criterion.slot == HANDLING:
            missed = NEAR * overshoot(criterion, catalog, candidates.scope[places]) * 0.9
        elif criterion.op == Op.BETWEEN:
            missed = overshoot(criterion, catalog, candidates.scope[places])
        else:
            # Another brand or colour is only of interest when there is little else.
            missed = np.full(len(places), _OTHER_CHOICE if candidates.total < 3 else np.inf)
        distances[places] = np.where(verdicts[places] == UNKNOWN, _SILENT, missed)
    near = np.flatnonzero(distances <= NEAR)
    products = catalog.index.product
    near = (
        near[~np.isin(products[candidates.scope[near]], products[candidates.fitting], kind="table")]
        if candidates.total
        else near
    )
    return candidates.scope[near], distances[near]


def overshoot(criterion: Criterion, catalog: Catalog, rows: Rows) -> Values:
    """How far each row lies outside a range, as a share of the limit that it passes; for handling, in days."""
    values = values_of(catalog, criterion.slot, rows).astype(np.float64)
    nearest = np.clip(values, criterion.low, criterion.high)
    return np.abs(values - nearest) / (1 if criterion.slot == HANDLING else np.maximum(np.abs(nearest), 1e-9))
