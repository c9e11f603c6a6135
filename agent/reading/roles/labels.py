"""What the tagger can say of a span or a message. docs/reading.md shows each in an example."""

from enum import StrEnum, auto


class Target(StrEnum):
    """What a role is given to. Each has its own weights."""

    PRODUCT = auto()
    VALUE = auto()  # also a kind of product
    ATTRIBUTE = auto()
    NUMBER = auto()
    MESSAGE = auto()
    CART = auto()  # the message again, for whether it asks to change the cart


class Role(StrEnum):
    # Of any span: it only comes up. Of a message: it is none of the acts below.
    TOLD = auto()

    # Of a product on the page
    ADD = auto()
    HIDE = auto()
    ASK = auto()
    COMPARE = auto()
    MENTION = auto()
    REMOVE = auto()

    # Of a value
    WANT = auto()
    SOFT = auto()
    OR = auto()
    NOT = auto()
    DROP = auto()

    # Of an attribute's name
    NAME = auto()
    FREE = auto()
    BACK = auto()
    HIGH = auto()
    LOW = auto()
    MOST = auto()
    LEAST = auto()

    # Of a number
    MAX = auto()
    MIN = auto()
    IS = auto()
    ABOUT = auto()
    FROM = auto()
    TO = auto()
    UP = auto()
    DOWN = auto()
    COUNT = auto()
    TOTAL = auto()
    FEWER = auto()
    EXTRA = auto()
    PLACE = auto()  # it stands for the product at that place

    # Of a message
    MORE = auto()
    UNDO = auto()
    RESTART = auto()
    CHEAP = auto()
    CHEAPEST = auto()
    DEAR = auto()
    DEAREST = auto()
    LIKED = auto()
    POPULAR = auto()
    NOBUDGET = auto()
    OLDBUDGET = auto()
    UNCART = auto()
    CHAT = auto()

    # Of the cart
    CHANGE = auto()
    KEEP = auto()


WANTED = (Role.WANT, Role.SOFT, Role.OR)
LIMITING = (Role.MAX, Role.MIN, Role.IS, Role.ABOUT, Role.FROM, Role.TO, Role.UP, Role.DOWN)


# The odds that it takes to act: where no rule spoke, against a guess of the rules, and against plain words.
LIKELY, SURE, CERTAIN = 0.55, 0.75, 0.9
