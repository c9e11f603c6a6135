"""What may be remembered of a shopper. Like a command, it holds nothing that was typed."""

import hashlib
from dataclasses import dataclass, replace
from enum import StrEnum

from pydantic_core import to_json

from catalog.criteria import Criterion
from catalog.text import Text

MOST_FACTS = 40


class Sort(StrEnum):
    HEALTH = "health"  # an allergy, a diet, a skin type. It is never counted.
    SIZE = "size"
    HABIT = "habit"  # "I never buy…", "I always wear…"
    TRAIT = "trait"  # no wish by itself: "I have a cat"
    HISTORY = "history"  # a thing that was shopped for


@dataclass(frozen=True, slots=True)
class Fact:
    sort: Sort
    criterion: Criterion
    firm: bool = True
    name: Text | None = None
    about: Criterion | None = None  # the things that it holds for: a shoe size says nothing of trousers
    trait: str = ""
    confidence: float = 1

    @property
    def id(self) -> int:
        """A new size has the id of the old one, and so takes its place."""
        what = self.trait or (self.criterion.slot if self.sort == Sort.SIZE else replace(self.criterion, within=()))
        return int.from_bytes(hashlib.sha256(to_json([what, self.about])).digest()[:6])

    def stands_behind(self, chip: Criterion) -> bool:
        """A chip may have lost some of its values to what was said later."""
        own = self.criterion
        same_test = (own.slot, own.op, own.low, own.high) == (chip.slot, chip.op, chip.low, chip.high)
        return same_test and set(chip.ids) <= set(own.ids) and set(chip.words) <= set(own.words)


@dataclass(frozen=True, slots=True)
class Memory:
    """Who is talking, and what they asked the shop to remember."""

    user: int | None = None
    profile: str | None = None
    in_browser: bool = False  # a client of the API cannot be recognised later, so it is offered nothing
    keeps_history: bool = False
    facts: tuple[Fact, ...] = ()
    history: tuple[Fact, ...] = ()  # latest first


@dataclass(frozen=True, slots=True)
class Notes:
    """A conversation's own part. It ends with the conversation."""

    noticed: tuple[Fact, ...] = ()  # lasting facts that came up, remembered or not
    kept: tuple[int, ...] = ()  # those of them that the profile has: it alone says whether they still hold
    dismissed: tuple[int, ...] = ()  # facts whose chip was removed, or that were forgotten
    mentioned: tuple[int, ...] = ()  # the facts of the last reply, which "forget that" means
    for_someone_else: bool = False


def known_facts(memory: Memory, notes: Notes) -> dict[int, Fact]:
    """What was said today beats what is remembered."""
    today = (fact for fact in notes.noticed if fact.id not in notes.kept)
    return {fact.id: fact for fact in (*memory.facts, *today)}
