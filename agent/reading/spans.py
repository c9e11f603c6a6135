"""A sentence as the steps of the reader see it: clauses of tagged spans."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from agent.commands import Subject
from agent.reading.cues import Cue
from agent.reading.lexicon import Match, Value
from agent.reading.numbers import Amount
from agent.reading.packs import WORDS, Day, Degree, Position
from agent.reading.roles.labels import LIMITING, SURE, WANTED, Role
from catalog.criteria import CATEGORY
from catalog.search.words import singular


class Stance(IntEnum):
    WISH = 0
    STORY = 1  # about the shopper's life: "I have dry skin", "my desk is tiny"
    PURPOSE = 2  # what the product is for: "for my laptop"
    OTHER = 3  # about some other product: "my old Dell"


class Odds(dict[Role, float]):
    """How likely the tagger finds each role. Empty for a span that can have none."""

    def of(self, *roles: Role) -> float:
        return sum([self[role] for role in roles if role in self]) if self else 0

    @property
    def likeliest(self) -> Role | None:
        return max(self, key=self.__getitem__, default=None)


@dataclass(slots=True, eq=False)
class Span:
    """Some words with all that they may mean. Later steps choose, and mark what they have used."""

    text: str
    start: int = 0
    end: int = 0
    cues: frozenset[Cue] = frozenset()
    values: tuple[Value, ...] = ()
    slots: dict[str, Match] = field(default_factory=dict)  # the attributes that it names
    concepts: frozenset[str] = frozenset()
    hints: tuple[str, ...] = ()
    degrees: tuple[Degree, ...] = ()
    amount: Amount | None = None
    position: Position | None = None
    subject: Subject | None = None
    day: Day | None = None
    thing: bool = False  # retail has a thing of this name
    respelled: str = ""
    in_titles: bool = False  # no attribute has it, but several titles do

    odds: Odds = field(default_factory=Odds)
    stance: Stance = Stance.WISH
    negated: bool = False
    used: bool = False

    def has(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)

    @property
    def meant(self) -> str:
        return self.respelled or self.text

    @property
    def is_word(self) -> bool:
        """Whether it is a word that the reader has no meaning for."""
        meanings = (self.cues, self.values, self.slots, self.hints, self.degrees, self.amount, self.position)
        return not (any(meanings) or self.subject or self.day)

    @property
    def is_content(self) -> bool:
        """Whether it can be wished for or refused."""
        return bool(self.degrees or self.amount or self.position) or not (
            self.cues or (self.subject and not self.slots) or self.hints
        )

    @property
    def is_filler(self) -> bool:
        return bool(self.cues) and self.cues <= _EMPTY and not (self.amount or self.degrees or self.position)

    @property
    def is_packaging(self) -> bool:
        return singular(self.text) in WORDS["packaging"] and not self.values

    @property
    def is_wished(self) -> bool:
        """Whether the tagger is sure that it is a value or a limit for the search."""
        return max(self.odds.of(*WANTED), self.odds.of(Role.NOT), self.odds.of(*LIMITING)) > SURE

    def value(self, slot: str) -> Value | None:
        return next((value for value in self.values if value.slot == slot), None)


_EMPTY = frozenset(
    {
        Cue.FILLER,
        Cue.THE,
        Cue.A,
        Cue.OF,
        Cue.GAP,
        Cue.NARRATION,
        Cue.OPENS_QUESTION,
        Cue.POLITE,
        Cue.WITH,
        Cue.THAT,
        Cue.INTO,
        Cue.TO_BE,
        Cue.OOPS,
        Cue.FROM,
        Cue.OR_ELSE,
        Cue.SETTLE,
        Cue.OFF,
        Cue.FILTER,
    }
)
NOTHING = Span("", cues=frozenset({Cue.STOP}))


@dataclass(slots=True, eq=False)
class Clause:
    spans: list[Span]
    sentence: int
    cues: frozenset[Cue] = frozenset()
    asks: bool = False
    done: bool = False  # a step has read all of it

    def has(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)

    @property
    def has_number(self) -> bool:
        return any(span.amount and not span.cues for span in self.spans)

    @property
    def names_attribute(self) -> bool:
        return any(span.slots and not span.value(CATEGORY) and not span.thing for span in self.spans)

    @property
    def is_only_cues(self) -> bool:
        return not any(span.is_content or span.subject for span in self.spans)

    @property
    def is_plain(self) -> bool:
        """Whether the packs and the catalog know every word. The rules are then seldom wrong."""
        return not any(span.is_word and not (span.thing or span.in_titles) for span in self.spans)

    @property
    def wishes(self) -> bool:
        return any(span.is_wished and not span.used for span in self.spans)

    def at(self, place: int) -> Span:
        return self.spans[place] if 0 <= place < len(self.spans) else NOTHING

    def find(self, *cues: Cue) -> int | None:
        return next((place for place, span in enumerate(self.spans) if span.has(*cues)), None)

    def around(self, place: int, step: int, reach: int = 6) -> Iterator[Span]:
        """The spans before a place (step -1) or after it (step 1), nearest first."""
        for other in range(place + step, place + step * (reach + 1), step):
            if 0 <= other < len(self.spans):
                yield self.spans[other]

    def beside(self, place: int, step: int, skipping: Collection[Cue] = ()) -> Span:
        """The nearest span on one side that is more than a filler."""
        return next((s for s in self.around(place, step) if not (s.is_filler or s.has(*skipping))), NOTHING)

    def unused(self) -> Iterator[tuple[int, Span]]:
        return ((place, span) for place, span in enumerate(self.spans) if not span.used)
