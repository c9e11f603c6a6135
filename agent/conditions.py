"""Constraints -> what the catalog is searched and ranked by."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from agent.constraints import ARRIVAL, LIKE, SCENARIO, UNSOLD, Constraint
from agent.context.state import Context
from catalog.criteria import BRAND, CATEGORY, HANDLING, PRICE, TEXT, THING, Criterion, Op
from catalog.listings import Listing
from catalog.offers import handling_days_allowed
from catalog.search.live import Catalog
from catalog.vocabulary import Value, Vocabulary

LIKENESS_WEIGHT = 0.6


@dataclass(frozen=True, slots=True)
class Condition:
    constraint: Constraint
    criterion: Criterion
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Conditions:
    required: tuple[Condition, ...]
    preferred: tuple[Condition, ...]
    sort: Condition | None
    hidden: frozenset[int]
    unsold: bool

    @property
    def all(self) -> tuple[Condition, ...]:
        return (*self.required, *([self.sort] if self.sort else []), *self.preferred)

    @property
    def searchable(self) -> bool:
        return bool(self.all) and not self.unsold

    @property
    def budget(self) -> float | None:
        limits = (c.criterion.high for c in self.required if (c.criterion.slot, c.criterion.op) == (PRICE, Op.BETWEEN))
        return min((limit for limit in limits if limit is not None), default=None)


def conditions_of(context: Context, catalog: Catalog, now: datetime) -> Conditions:
    required: list[Condition] = []
    preferred: list[Condition] = []
    sort, hidden, unsold = None, set(context.rejected), False
    deliveries = catalog.vocabulary.deliveries
    for held in context.in_force:
        criterion, firm = held.criterion, held.firm
        if not exists(criterion, catalog.vocabulary) or criterion.slot == SCENARIO:
            continue
        if criterion.slot == UNSOLD:
            unsold = True
        elif criterion.slot == LIKE:
            hidden.update(criterion.ids)
            for listing in catalog.listings(criterion.ids).values():
                traits = list(_traits(listing))
                preferred += [Condition(held, trait, LIKENESS_WEIGHT / len(traits)) for trait in traits]
        elif criterion.slot == ARRIVAL and not deliveries:
            # With no delivery times, nothing is known to arrive by any day.
            preferred.append(Condition(held, Criterion(HANDLING, Op.LOW)))
        elif firm and criterion.orders:
            sort = Condition(held, criterion)
        else:
            if criterion.slot == ARRIVAL:
                days = handling_days_allowed(deliveries, date.fromordinal(int(criterion.high or 1)), now)
                criterion = Criterion(HANDLING, Op.BETWEEN, high=days)
            (required if firm else preferred).append(Condition(held, criterion, held.confidence))
    return Conditions(tuple(required), tuple(preferred), sort, frozenset(hidden), unsold)


def exists(criterion: Criterion, vocabulary: Vocabulary) -> bool:
    """False for a slot that this catalog lacks, as when the merchant deleted the attribute mid-conversation."""
    if criterion.slot == SCENARIO:
        return len(criterion.ids) == 1 and criterion.ids[0] in vocabulary.phrases
    built_in = criterion.slot in (CATEGORY, BRAND, PRICE, THING, TEXT, ARRIVAL, LIKE, UNSOLD)
    return built_in or criterion.slot in vocabulary.attributes


def having(slot: str, value: Value, tolerance: float = 0) -> Criterion | None:
    """The criterion that a product with this value meets. Free text has none."""
    if isinstance(value, bool):
        return Criterion(slot, Op.ANY_OF, ids=(int(value),))
    if isinstance(value, list):
        return Criterion(slot, Op.ANY_OF, ids=tuple(value))
    if isinstance(value, str):
        return None
    return Criterion(slot, Op.BETWEEN, value - abs(value) * tolerance, value + abs(value) * tolerance)


def _traits(listing: Listing) -> Iterator[Criterion]:
    return filter(None, (having(slot, value, 0.2) for slot, value in listing.specs.items()))
