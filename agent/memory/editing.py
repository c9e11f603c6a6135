"""A profile as its owner sees and changes it outside the chat."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from uuid import uuid4

from django.db import transaction

from agent import commands as do
from agent import conversations, labels
from agent.memory import store
from agent.memory.facts import Fact
from agent.memory.wording import name_of
from agent.requests import Refusal, parse_turn
from agent.turn import take_turn
from catalog.search.live import Catalog


@dataclass(frozen=True, slots=True)
class Entry:
    fact: Fact
    name: str
    about: str
    confirmed_at: datetime
    expires_at: datetime


def entries(profile: str | None, catalog: Catalog) -> list[Entry]:
    found = []
    for preference in store.live_preferences(profile) if profile else ():
        fact = store.fact_of(preference)
        about = labels.describe(fact.about, catalog) if fact.about else ""
        found.append(Entry(fact, name_of(fact, catalog), about, preference.confirmed_at, preference.expires_at))
    return found


@transaction.atomic
def correct(profile: str, old: Fact, new: Fact) -> None:
    store.forget(profile, [old.id])
    store.remember(profile, [new])


def delete(profile: str, fact_id: int, language: str) -> None:
    """A chat that shows its chip loses it now. The others would at their next turn."""
    fact = next((fact for fact in store.load_memory(None, profile).facts if fact.id == fact_id), None)
    chats = conversations.live_conversations().filter(profile=profile).values_list("id", flat=True) if fact else ()
    for chat in map(str, chats):
        with suppress(Refusal):
            chips = conversations.load(chat).record.context.in_force
            if fact and any(fact.stands_behind(chip.criterion) for chip in chips):
                take_turn(chat, parse_turn({"key": uuid4().hex, "command": do.Forget((fact_id,))}), profile, language)
    store.forget(profile, [fact_id])
