"""What a turn writes to the profile. Call it after the turn is stored, in the same transaction."""

from dataclasses import replace

from django.utils.translation import gettext as _

from agent import commands as do
from agent.cart import Result
from agent.constraints import Source
from agent.memory import store
from agent.memory.facts import MOST_FACTS, Fact, Memory, Notes, Sort
from agent.record import Record
from agent.requests import Refusal


def check_consent(command: do.Remember, memory: Memory, notes: Notes) -> None:
    if not memory.in_browser or all(fact.id != command.fact for fact in notes.noticed):
        raise Refusal(_("That is no longer on offer. Tell me again, and I’ll offer to remember it."))
    if sum(fact.id != command.fact for fact in memory.facts) >= MOST_FACTS:
        raise Refusal(_("I can’t remember more than this. Please delete something first."))


def may_write(memory: Memory, tapped: do.Command | None) -> bool:
    return memory.profile is not None or isinstance(tapped, do.Remember)


def keep(conversation: str, memory: Memory, tapped: do.Command | None, record: Record) -> None:
    """`tapped` is the command that the client itself sent. No sentence and no model can consent."""
    if isinstance(tapped, do.Remember):
        profile = store.ensure_profile(memory.user, memory.profile, conversation)
        facts = (fact for fact in record.session.notes.noticed if fact.id == tapped.fact)
        store.remember(profile, (fact if fact.trait else replace(fact, confidence=1) for fact in facts))
    if memory.profile is None:
        return
    if confirmed := _confirmed(memory, record):
        store.confirm(memory.profile, confirmed)
    for command in record.commands:
        if isinstance(command, do.Forget) and command.everything:
            store.forget_everything(memory.profile)
            return
        if isinstance(command, do.Forget):
            store.forget(memory.profile, command.facts)
    things = [held for held in record.context.things if held.turn == record.version and held.source != Source.INFERRED]
    history = [Fact(Sort.HISTORY, c.criterion, name=c.name) for c in things if c.criterion.ids or c.criterion.words]
    if memory.keeps_history and history:
        store.add_to_history(memory.profile, history)


def _confirmed(memory: Memory, record: Record) -> list[int]:
    """Said again, or in force when something went into the cart."""
    borne_out = [command.fact.criterion for command in record.commands if isinstance(command, do.Notice)]
    if any(outcome.result == Result.ADDED for outcome in record.outcomes):
        borne_out += [held.criterion for held in record.context.in_force if held.source == Source.REMEMBERED]
    return [fact.id for fact in memory.facts if fact.criterion in borne_out]
