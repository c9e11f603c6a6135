"""What the reader is given with a sentence, and what it gives back."""

from dataclasses import dataclass
from datetime import datetime

from agent.commands import AddToCart, Command
from agent.constraints import Constraint
from catalog.criteria import Criterion
from catalog.listings import Item, Listing
from catalog.search.live import Catalog


@dataclass(frozen=True, slots=True)
class Shown:
    listing: Listing
    item: Item


@dataclass(frozen=True, slots=True)
class InCart:
    listing: Listing
    item: Item
    quantity: int


@dataclass(frozen=True, slots=True)
class Question:
    """What the last reply asked. Answers about a number run from small to large."""

    slot: str
    answers: tuple[Criterion, ...]
    # Set when the question is which size or colour to add: answer with this, plus the option.
    adding: AddToCart | None = None


@dataclass(frozen=True, slots=True)
class Situation:
    catalog: Catalog
    now: datetime
    constraints: tuple[Constraint, ...] = ()  # in force, oldest first
    trail: tuple[Constraint, ...] = ()  # this topic's ended ones, oldest first; each slot's first is always kept
    page: tuple[Shown, ...] = ()  # as the shopper saw it
    earlier: tuple[Shown, ...] = ()  # shown or viewed before, latest first
    compared: tuple[Shown, ...] = ()
    viewing: Shown | None = None  # the product page that is open
    focus: Shown | None = None  # "it": the product last asked about, added or viewed
    former_focus: Shown | None = None  # "that one", beside "this one"
    cart: tuple[InCart, ...] = ()  # the line that the chat touched last comes last
    question: Question | None = None
    proposed: bool = False  # the last reply offered something that a bare yes or no answers
    last: tuple[Command, ...] = ()  # the previous turn's


@dataclass(frozen=True, slots=True)
class Reading:
    commands: tuple[Command, ...]
    # As typed, for the reply to mention. Never stored.
    not_understood: tuple[str, ...] = ()
    # False if a model might get more out of the sentence.
    complete: bool = True
