"""The whole state of the chat panel, in the shopper's language. REST sends it as JSON and the socket as HTML."""

from dataclasses import dataclass

from agent.commands import TaggedPublic
from agent.constraints import Source
from agent.flow import Stage
from catalog.criteria import Criterion


@dataclass(frozen=True, slots=True)
class Action:
    """A button: it sends a command, or else follows a link."""

    label: str
    command: TaggedPublic | None = None
    url: str = ""


@dataclass(frozen=True, slots=True)
class Chip:
    id: int
    label: str
    firm: bool
    source: Source
    origin: str  # for people: "You said this", "A guess from “Office”"
    confidence: float
    criterion: Criterion
    can_switch: bool  # between must and prefer


@dataclass(frozen=True, slots=True)
class Replaced:
    """A constraint that no longer holds. `restore_constraint` brings it back."""

    id: int
    label: str
    fate: str  # "replaced by Around $1,400", "removed"


@dataclass(frozen=True, slots=True)
class Card:
    id: int
    variant: int
    sku: str
    title: str
    brand: str
    url: str
    picture: str
    price: str  # "249.00"
    price_text: str  # "$249"
    regular_price_text: str  # empty unless on sale
    options: str  # what is settled about the variant: "512 GB · Black"
    reasons: tuple[str, ...] = ()
    misses: tuple[str, ...] = ()
    last_known: bool = False  # the live endpoint could not confirm the price and stock


@dataclass(frozen=True, slots=True)
class Difference:
    name: str
    values: tuple[str, ...]
    best: tuple[bool, ...]
    matters: bool  # to this shopper


@dataclass(frozen=True, slots=True)
class Comparison:
    skus: tuple[str, ...]
    products: tuple[Card, ...]
    rows: tuple[Difference, ...]
    winner: str  # an SKU, or empty if nothing that the shopper cares about parts them
    verdict: str


@dataclass(frozen=True, slots=True)
class Line:
    variant: int
    sku: str
    title: str
    quantity: int


@dataclass(frozen=True, slots=True)
class Panel:
    version: int
    language: str
    stage: Stage
    reply: str
    actions: tuple[Action, ...]  # answers to the reply's question, and what it offers
    constraints: tuple[Chip, ...]
    trail: tuple[Replaced, ...]  # latest first
    topics: tuple[Action, ...]  # searches put aside
    can_undo: bool
    total: int
    has_more: bool
    hidden: int  # rejected products; `unreject` shows them again
    products: tuple[Card, ...]
    near_misses: tuple[Card, ...]
    comparison: Comparison | None
    cart: tuple[Line, ...]
    recall: str
    wishes: tuple[str, ...] = ()  # in `recall`: what was asked for and never became a constraint
