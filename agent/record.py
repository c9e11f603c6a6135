"""What is stored of a turn. Nothing in it was typed."""

from dataclasses import dataclass, field
from datetime import datetime

from pydantic import TypeAdapter

from agent.cart import Outcome
from agent.commands import TaggedCommand
from agent.context.session import Session
from agent.context.state import Context


@dataclass(frozen=True, slots=True)
class Record:
    version: int = 0
    at: datetime | None = None
    commands: tuple[TaggedCommand, ...] = ()
    context: Context = field(default_factory=Context)
    session: Session = field(default_factory=Session)
    searched: bool = False  # the turn changed the search or turned the page
    resumed: bool = False  # it went back to a topic that had been put aside
    outcomes: tuple[Outcome, ...] = ()
    # The model read the last turn's sentence again. This turn stands in for that one, and repeats its outcomes.
    refines: bool = False


_RECORD = TypeAdapter(Record)


def dump_record(record: Record) -> str:
    return _RECORD.dump_json(record).decode()


def load_record(stored: str) -> Record:
    return _RECORD.validate_json(stored) if stored else Record()
