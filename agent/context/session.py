"""What the shopper has been shown and asked. Every list is capped, so turn 100 costs what turn 5 did."""

from dataclasses import dataclass, field
from typing import NamedTuple

from agent.commands import TaggedCommand
from agent.flow import Stage
from agent.memory.facts import Notes
from agent.situation import Question
from catalog.criteria import Criterion

PAGE_SIZE = 5
MOST_REMEMBERED_SHOWN = 100
MOST_PAGED_PAST = 1000


class Pick(NamedTuple):
    product: int
    variant: int


@dataclass(frozen=True, slots=True)
class Session:
    stage: Stage = Stage.DISCOVERING
    page: tuple[Pick, ...] = ()
    paged_past: tuple[int, ...] = ()  # in the present search
    shown: tuple[int, ...] = ()  # in any search, latest first
    compared: tuple[Pick, ...] = ()
    focus: Pick | None = None
    focus_options: tuple[Criterion, ...] = ()  # "does it come in 512 GB?", so that "add it" means that one
    former_focus: Pick | None = None
    last_in_cart: int | None = None
    asked: tuple[tuple[int, str], ...] = ()  # topics and slots
    question: Question | None = None
    proposal: tuple[TaggedCommand, ...] = ()  # what a bare yes does
    notes: Notes = field(default_factory=Notes)
