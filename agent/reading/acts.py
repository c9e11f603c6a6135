"""What a message as a whole asks for, by the tagger's word: another page, an undo, lower prices, or nothing."""

from collections.abc import Iterator

from agent.commands import (
    Ask,
    Command,
    DropConstraint,
    More,
    RestoreConstraint,
    SkipQuestion,
    Subject,
    Talk,
    Undo,
    Want,
)
from agent.reading.cues import Cue
from agent.reading.draft import Draft
from agent.reading.roles.labels import CERTAIN, LIKELY, SURE, Role
from catalog.criteria import PRICE, Criterion, Op
from catalog.models import Kind

# With nothing else understood, a guess at the search costs less than "I did not understand".
_GUESS = 0.4
_LEANINGS = {
    Role.CHEAP: ("price", Op.LOW, False),
    Role.CHEAPEST: ("price", Op.LOW, True),
    Role.DEAR: ("price", Op.HIGH, False),
    Role.DEAREST: ("price", Op.HIGH, True),
    Role.LIKED: ("rating", Op.HIGH, False),
    Role.POPULAR: ("popularity", Op.HIGH, False),
}
_ACTS = (Role.MORE, Role.UNDO, Role.NOBUDGET, Role.OLDBUDGET, *_LEANINGS)


def read_sure_act(draft: Draft) -> None:
    """Before the rules, which would take the "last one" of "take that last one back" for a product."""
    role = draft.odds.likeliest
    if draft.commands or draft.odds.of(role or Role.TOLD) < SURE or any(clause.wishes for clause in draft.clauses):
        return
    if role == Role.CHAT and draft.odds[role] > CERTAIN:
        # The words of policies and pleasantries are still read.
        for span in (span for clause in draft.clauses for span in clause.spans):
            span.used = span.used or (span.is_content and not span.subject)
    elif role in _ACTS and role not in _LEANINGS and not _is_about_more_than_the_search(draft, role):
        draft.emit(*_commands(role, draft))
        for clause in draft.clauses:
            clause.done = clause.done or bool(draft.commands)


def read_likely_act(draft: Draft) -> None:
    """After the rules, for what they left."""
    role = max(_ACTS, key=draft.odds.of)
    understood = [command for command in draft.commands if not _says_little(command)]
    is_vague = not any(d.concept and len(s.text) > 1 for c in draft.clauses for s in c.spans for d in s.degrees)
    is_vague = is_vague and sum(not span.is_filler for clause in draft.clauses for span in clause.spans) > 1
    if draft.odds.of(Role.CHAT) > (LIKELY if is_vague else CERTAIN) and all(
        isinstance(c, Want) and not c.firm for c in draft.commands
    ):
        draft.commands = []
        return
    if role in _LEANINGS and understood:
        is_heeded = draft.odds.of(role) > LIKELY and all(isinstance(c, Want) for c in understood)
        understood = (
            [c for c in understood if not _is_a_leaning(c)] if is_vague or draft.odds.of(role) > SURE else understood
        )
        is_heeded = is_heeded and not any(isinstance(c, Want) and c.criterion.orders for c in understood)
    else:
        needed = (
            SURE if any(isinstance(c, Ask | Want) for c in draft.commands) else LIKELY if role == Role.UNDO else _GUESS
        )
        is_heeded = not understood and role == draft.odds.likeliest and draft.odds.of(role) > needed
        is_heeded = is_heeded and not any(span.subject == Subject.THANKS for c in draft.clauses for span in c.spans)
        is_heeded = is_heeded and not (role in _LEANINGS and draft.has(Cue.INDIFFERENT))
    if is_heeded and (commands := list(_commands(role, draft))):
        draft.commands, draft.unknown = [*understood, *commands], []
        for clause in draft.clauses:
            clause.done = True


def _is_a_leaning(command: Command) -> bool:
    return isinstance(command, Want) and command.criterion.orders and not command.firm


def _says_little(command: Command) -> bool:
    if isinstance(command, Want):
        return not command.firm and bool(command.criterion.words) and not command.criterion.ids
    return isinstance(command, Ask | SkipQuestion) or command in (Talk(Subject.WHICH_ONE), Talk(Subject.NOT_YET))


def _is_about_more_than_the_search(draft: Draft, role: Role) -> bool:
    spans = [span for clause in draft.clauses for span in clause.spans]
    acted_on = (Role.HIDE, Role.FREE, Role.BACK, Role.DROP) if role in (Role.MORE, Role.UNDO) else (Role.HIDE,)
    return draft.just_carted is not None or any(span.odds.likeliest in acted_on for span in spans)


def _commands(role: Role, draft: Draft) -> Iterator[Command]:
    situation, aisle = draft.situation, draft.aisle
    if role == Role.MORE and situation.page:
        yield More()
    elif role == Role.UNDO and situation.last:
        yield Undo()
    elif role == Role.NOBUDGET and (budget := aisle.latest(PRICE, Op.BETWEEN)):
        yield DropConstraint(budget.id)
    elif role == Role.OLDBUDGET and (earlier := draft.earlier({PRICE})):
        yield RestoreConstraint(earlier.id)
    elif role in _LEANINGS:
        concept, op, sorts = _LEANINGS[role]
        slots = (slot for slot in aisle.slots_of(concept) if slot == PRICE or aisle.kind(slot) == Kind.NUMBER)
        if slot := next(slots, None):
            yield Want(Criterion(slot, op), firm=sorts)
