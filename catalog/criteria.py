"""One requirement on a product. Listing filters, merchants' phrases and shoppers' constraints are all this."""

from dataclasses import dataclass
from enum import StrEnum

CATEGORY = "category"
BRAND = "brand"
PRICE = "price"
# The name of what is wanted, where no category has that name. Matched in titles.
THING = "thing"
# Words that a product mentions anywhere.
TEXT = "text"
# Days until a product leaves the shop.
HANDLING = "handling"

NO, YES = 0, 1


class Op(StrEnum):
    BETWEEN = "between"
    OUTSIDE = "outside"
    ANY_OF = "any_of"
    NONE_OF = "none_of"
    HIGH = "high"
    LOW = "low"


@dataclass(frozen=True, slots=True)
class Criterion:
    """
    `slot` is one of the names above, or an attribute's slot such as "attr12".

    - between, outside: `low` and `high` are inclusive and either may be None. They are in the attribute's unit,
      or in major units of money.
    - any_of, none_of: `ids` are categories (with all below them), brands, choices, or NO and YES. A product that
      mentions one of the phrases in `words` also counts as having the value, unless it mentions one in `unless`
      ("sugar", unless "sugar free").
    - high, low: more, or less, is better. They order products and exclude none.

    A product that does not mention the thing meets an exclusion, unless that is `strict`, a matter of safety:
    then it needs a listed value, or one of the `unless` phrases. A strict exclusion concerns the categories that
    list the attribute and those in `within`, so an allergy does not stand in the way of a laptop.
    """

    slot: str
    op: Op
    low: float | None = None
    high: float | None = None
    ids: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    strict: bool = False
    within: tuple[int, ...] = ()

    @property
    def orders(self) -> bool:
        return self.op in (Op.HIGH, Op.LOW)

    @property
    def excludes(self) -> bool:
        return self.op in (Op.NONE_OF, Op.OUTSIDE)


def attribute_slot(attribute_id: int) -> str:
    return f"attr{attribute_id}"
