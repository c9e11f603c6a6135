"""
The only way a conversation changes. A sentence, a click and a model all end as these.

They are stored, so they hold nothing that was typed: ids, numbers, and words that the catalog, the merchant or a
language pack supplied. `Public` are the ones that a client may send; checks.py tests those against the catalog.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from agent.constraints import Source
from agent.memory.facts import Fact
from catalog.criteria import Criterion
from catalog.text import Text

MOST_OF_ONE_ITEM = 999

Id: TypeAlias = Annotated[int, Field(ge=0, lt=2**53)]


@dataclass(frozen=True, slots=True)
class Want:
    """
    A new constraint. It replaces what contradicts it in its slot:

    - between and any_of replace the slot's last between or any_of, unless `also` (both must hold). Text always adds.
    - An exclusion adds to earlier ones. It and any_of each take their values out of the other.
    - high and low replace the slot's last one. A firm one, a sort, also replaces any other sort.
    - A category or thing unrelated to the present one opens its own topic, or returns to it, unless `same_search`.
    """

    criterion: Criterion
    firm: bool = True
    name: Text | None = None  # what the chip calls it: "quiet", or "i7" for thirty processors
    source: Source = Source.SAID
    confidence: float = 1
    also: bool = False
    same_search: bool = False
    implied_by: int | None = None
    type: Literal["want"] = "want"


@dataclass(frozen=True, slots=True)
class AddConstraint:
    """Add a chip."""

    criterion: Criterion
    firm: bool = True
    type: Literal["add_constraint"] = "add_constraint"


@dataclass(frozen=True, slots=True)
class EditConstraint:
    """Give a chip a new value: `low` and `high` for a range, `ids` for choices, `words` for text."""

    id: Id
    low: float | None = None
    high: float | None = None
    ids: tuple[Id, ...] = ()
    words: tuple[str, ...] = ()
    firm: bool | None = None  # None leaves it
    type: Literal["edit_constraint"] = "edit_constraint"


@dataclass(frozen=True, slots=True)
class SetFirmness:
    """Switch a chip between must and prefer."""

    id: Id
    firm: bool
    type: Literal["set_firmness"] = "set_firmness"


@dataclass(frozen=True, slots=True)
class DropConstraint:
    """Remove a chip, and what it implied."""

    id: Id
    others: tuple[Id, ...] = ()  # more chips to remove in the same step
    type: Literal["drop_constraint"] = "drop_constraint"


@dataclass(frozen=True, slots=True)
class RestoreConstraint:
    """Bring back a constraint from the trail."""

    id: Id
    type: Literal["restore_constraint"] = "restore_constraint"


@dataclass(frozen=True, slots=True)
class Fade:
    """End a guess that nothing has confirmed."""

    id: Id
    type: Literal["fade"] = "fade"


@dataclass(frozen=True, slots=True)
class Confirm:
    """The shopper showed interest in a product that bears a guess out."""

    id: Id
    type: Literal["confirm"] = "confirm"


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the last change to the search."""

    type: Literal["undo"] = "undo"


@dataclass(frozen=True, slots=True)
class RollBack:
    """Return the search to what it was at an earlier version. The cart stays."""

    version: Id
    type: Literal["roll_back"] = "roll_back"


@dataclass(frozen=True, slots=True)
class StartFresh:
    """Drop every chip but those in `keep`. Matters of safety stay until they are removed one by one."""

    keep: tuple[Id, ...] = ()
    type: Literal["start_fresh"] = "start_fresh"


@dataclass(frozen=True, slots=True)
class NewTopic:
    """Put the present search aside and begin a separate one."""

    type: Literal["new_topic"] = "new_topic"


@dataclass(frozen=True, slots=True)
class ResumeTopic:
    """Return to a search that was put aside."""

    topic: Id
    type: Literal["resume_topic"] = "resume_topic"


@dataclass(frozen=True, slots=True)
class More:
    """Show products that have not been shown yet."""

    type: Literal["more"] = "more"


@dataclass(frozen=True, slots=True)
class Reject:
    """Hide these products, with their other colours."""

    products: tuple[Id, ...]
    type: Literal["reject"] = "reject"


@dataclass(frozen=True, slots=True)
class Unreject:
    """Show hidden products again; all of them if none is named."""

    products: tuple[Id, ...] = ()
    type: Literal["unreject"] = "unreject"


@dataclass(frozen=True, slots=True)
class Accept:
    """Say yes to what the last reply asked or offered."""

    type: Literal["accept"] = "accept"


@dataclass(frozen=True, slots=True)
class Decline:
    """Say no to what the last reply asked or offered."""

    type: Literal["decline"] = "decline"


@dataclass(frozen=True, slots=True)
class SkipQuestion:
    """Say that what the last reply asked does not matter."""

    type: Literal["skip_question"] = "skip_question"


@dataclass(frozen=True, slots=True)
class View:
    """The shopper opened this product's page."""

    product: Id
    type: Literal["view"] = "view"


@dataclass(frozen=True, slots=True)
class Compare:
    """Compare two to five products. With none, close the comparison."""

    products: tuple[Id, ...]
    type: Literal["compare"] = "compare"


@dataclass(frozen=True, slots=True)
class Ask:
    """
    Ask about a product: its value in these slots (attributes, price, brand, arrival, or "stock"), or whether it meets
    these criteria ("is it quiet?", "does it come in 512 GB?"). With neither, ask for a summary. A slot that the
    catalog lacks is "unlisted".
    """

    product: Id
    slots: tuple[str, ...] = ()
    criteria: tuple[Criterion, ...] = ()
    type: Literal["ask"] = "ask"


STOCK, UNLISTED = "stock", "unlisted"


@dataclass(frozen=True, slots=True)
class AddToCart:
    """Add a product. Unless `variant`, `options` or the chips settle its size and colour, the shop asks first."""

    product: Id
    quantity: Annotated[int, Field(ge=1, le=MOST_OF_ONE_ITEM)] = 1
    variant: Id | None = None
    options: tuple[Criterion, ...] = ()
    type: Literal["add_to_cart"] = "add_to_cart"


@dataclass(frozen=True, slots=True)
class SetQuantity:
    """Change a line of the cart. 0 removes it."""

    variant: Id
    quantity: Annotated[int, Field(ge=0, le=MOST_OF_ONE_ITEM)]
    type: Literal["set_quantity"] = "set_quantity"


@dataclass(frozen=True, slots=True)
class ChangeVariant:
    """Swap a line of the cart for the same product in another size or colour."""

    variant: Id
    options: tuple[Criterion, ...]
    type: Literal["change_variant"] = "change_variant"


@dataclass(frozen=True, slots=True)
class Checkout:
    """Lead to the checkout. The agent never places an order."""

    type: Literal["checkout"] = "checkout"


@dataclass(frozen=True, slots=True)
class Notice:
    """A lasting fact came up. It holds for this conversation, and is offered for the profile."""

    fact: Fact
    type: Literal["notice"] = "notice"


@dataclass(frozen=True, slots=True)
class ShoppingFor:
    """The shopper's own size and tastes do not apply to a gift."""

    someone_else: bool
    type: Literal["shopping_for"] = "shopping_for"


@dataclass(frozen=True, slots=True)
class Remember:
    """Consent to keep a fact that a reply offered to remember. Only a browser's conversation makes such offers."""

    fact: Id
    type: Literal["remember"] = "remember"


@dataclass(frozen=True, slots=True)
class Forget:
    """Delete these facts from the profile, or everything in it."""

    facts: Annotated[tuple[Id, ...], Field(max_length=100)] = ()
    everything: bool = False
    type: Literal["forget"] = "forget"


@dataclass(frozen=True, slots=True)
class ShowMemory:
    """Say what is remembered of the shopper."""

    type: Literal["show_memory"] = "show_memory"


@dataclass(frozen=True, slots=True)
class BuyAgain:
    """Offer a line of one of the shopper's earlier orders."""

    product: Id
    variant: Id
    quantity: int
    type: Literal["buy_again"] = "buy_again"


class Subject(StrEnum):
    GREETING = "greeting"
    THANKS = "thanks"
    SMALL_TALK = "small_talk"
    IDENTITY = "identity"  # "are you a bot?"
    HELP = "help"  # "what can you do?"
    CART = "cart"  # "what is in my cart?"
    ORDER = "order"  # "where is my order?"
    FREE_DELIVERY = "free_delivery"  # "how far am I from free delivery?"
    NOT_BOUGHT = "not_bought"  # "the same as last time", with no such purchase or no consent to look
    NOT_YET = "not_yet"  # "don't add it yet", "should I buy it?"
    WHICH_ONE = "which_one"  # a reference that fits no product, or several
    PLACE_ORDER = "place_order"
    HAGGLE = "haggle"
    CANNOT = "cannot"  # anything else beyond the agent: call someone, reserve, gift-wrap
    NOT_UNDERSTOOD = "not_understood"
    DELIVERY = "delivery"
    RETURNS = "returns"
    WARRANTY = "warranty"
    PAYMENT = "payment"
    PRIVACY = "privacy"


@dataclass(frozen=True, slots=True)
class Talk:
    """Something that needs an answer and changes nothing."""

    subject: Subject
    type: Literal["talk"] = "talk"


Public: TypeAlias = (
    AddConstraint
    | EditConstraint
    | SetFirmness
    | DropConstraint
    | RestoreConstraint
    | Undo
    | RollBack
    | StartFresh
    | NewTopic
    | ResumeTopic
    | More
    | Reject
    | Unreject
    | Accept
    | Decline
    | SkipQuestion
    | View
    | Compare
    | Ask
    | AddToCart
    | SetQuantity
    | ChangeVariant
    | Checkout
    | Remember
    | Forget
    | ShowMemory
    | Talk
)
# For pydantic to parse and store.
TaggedPublic: TypeAlias = Annotated[Public, Field(discriminator="type")]


@dataclass(frozen=True, slots=True)
class Propose:
    """Offer a command as a button. A model can change the cart in no other way, nor can a doubtful sentence."""

    command: TaggedPublic
    type: Literal["propose"] = "propose"


Command: TypeAlias = Public | Want | Notice | ShoppingFor | Fade | Confirm | Propose | BuyAgain
TaggedCommand: TypeAlias = Annotated[Command, Field(discriminator="type")]

# These are answered with the results, even if they changed nothing.
SEARCHING = (
    Want,
    AddConstraint,
    EditConstraint,
    SetFirmness,
    DropConstraint,
    RestoreConstraint,
    StartFresh,
    NewTopic,
    ResumeTopic,
    More,
    Reject,
    Unreject,
    SkipQuestion,
)
# A shopper who is doing one of these is not asked a question about their needs.
NOT_TO_BE_INTERRUPTED = (More, Reject, Unreject, Undo, RollBack, Compare, Ask, AddToCart, Checkout, Propose)
