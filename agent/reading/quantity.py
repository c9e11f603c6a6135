"""A number with all that the words around it say."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto

from agent.reading.cues import Cue
from agent.reading.numbers import Amount
from agent.reading.spans import Span


class Bound(Enum):
    PLAIN = auto()
    EXACT = auto()
    ABOUT = auto()
    MIN = auto()
    MAX = auto()
    BETTER = auto()  # "or better": the attribute says which way that is
    ABOVE = auto()  # "128 GB is too small"
    BELOW = auto()
    RAISE = auto()
    LOWER = auto()


PREFIXES = {Cue.AT_MOST: Bound.MAX, Cue.AT_LEAST: Bound.MIN, Cue.AROUND: Bound.ABOUT, Cue.EXACTLY: Bound.EXACT}
SUFFIXES = {Cue.OR_LESS: Bound.MAX, Cue.OR_MORE: Bound.MIN, Cue.AROUND: Bound.ABOUT, Cue.EXACTLY: Bound.EXACT}


@dataclass(slots=True)
class Quantity:
    amount: Amount
    span: Span
    bound: Bound = Bound.PLAIN
    refused: bool = False  # "not 15 inch"
    replaces: bool = False  # "make it 32"
    beside_word: bool = False  # "XPS 13", "2 kids"
    counts_word: bool = False  # "2 kids"
    names: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # slots, by how surely they are meant
    is_age: bool = False  # "I am 81"
    last_resort: bool = False  # nothing else in the message was understood
    of_people: bool = False  # its clause speaks of someone
    worded: bool = False  # the clause has words that might bound it in a way that no pack lists
    beside_wish: bool = False  # the clause also asks for something else
    owned: bool = False  # "I have $500"
    alone: bool = False  # the clause says nothing else
    foreign: bool = False  # it is about something that these products do not list
    spans: list[Span] = field(default_factory=list)  # to use up, once it is bound
    naming: list[Span] = field(default_factory=list)
