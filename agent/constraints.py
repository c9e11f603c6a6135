"""What the shopper needs, as data."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from catalog.criteria import CATEGORY, THING, Criterion, Op
from catalog.text import Text

# Slots that only a conversation has. conditions.py turns them into the catalog's.
SCENARIO = "scenario"  # any_of one of the merchant's phrases
ARRIVAL = "arrival"  # between; `high` is the last good day, as `date.toordinal()`
LIKE = "like"  # any_of one product
UNSOLD = "unsold"  # any_of nothing: the shopper named a thing that the shop lacks, and its name is not kept

# The topic of what holds whatever is being shopped for.
SHOPPER = 0


class Source(StrEnum):
    SAID = "said"
    EDITED = "edited"
    INFERRED = "inferred"
    REMEMBERED = "remembered"


class Ending(StrEnum):
    REPLACED = "replaced"
    DROPPED = "dropped"
    FADED = "faded"


@dataclass(frozen=True, slots=True)
class Constraint:
    """
    Never edited: a change ends it and points to its successor.

    A criterion that orders (high, low) is an explicit sort when firm, and a leaning when preferred.
    """

    id: int
    criterion: Criterion
    firm: bool
    source: Source
    confidence: float
    turn: int
    at: datetime
    topic: int
    name: Text | None = None
    implied_by: int | None = None
    ended: Ending | None = None
    ended_turn: int | None = None
    replaced_by: int | None = None


def names_the_thing(criterion: Criterion) -> bool:
    return criterion.slot in (CATEGORY, THING, UNSOLD) and criterion.op == Op.ANY_OF


def belongs_to_shopper(criterion: Criterion) -> bool:
    return criterion.strict or criterion.slot == ARRIVAL
