"""What is left once the wishes are read: asking for more, and talk that changes nothing."""

from agent.commands import Checkout, Command, DropConstraint, More, Reject, Subject, Talk, Want
from agent.reading.cues import Cue
from agent.reading.draft import Draft
from agent.reading.options import is_count
from agent.reading.spans import Clause

_PLEASANTRIES = (Subject.IDENTITY, Subject.HELP, Subject.SMALL_TALK, Subject.THANKS, Subject.GREETING)
_LIMITS = (Subject.PLACE_ORDER, Subject.HAGGLE, Subject.CANNOT)


def read_subjects(draft: Draft, *, limits: bool) -> None:
    """What the agent cannot do is read before the cart, and policies after questions on products."""
    for clause in draft.open_clauses():
        for span in clause.spans:
            if not span.subject or span.subject in _PLEASANTRIES or (span.subject in _LIMITS) != limits or span.used:
                continue
            if not limits and span.slots and clause.has(Cue.UNDO, Cue.BACK):
                span.subject = None
                continue
            if not limits and clause.has(Cue.INDIFFERENT, Cue.NEEDLESS, Cue.ANY, Cue.REMOVE) and not clause.asks:
                continue
            searches = any((other.amount and not other.cues) or other.degrees for other in clause.spans)
            if not limits and ((draft.aisle.named_by(span) and searches) or (span.stance > 1 and not clause.asks)):
                continue
            # The merchant lists it for each product: 要包邮的.
            if (
                not limits
                and draft.aisle.named_by(span)
                and not clause.has(Cue.WHAT, Cue.HOW_MUCH)
                and (span.values or clause.has(Cue.WANT, Cue.MUST, Cue.WITH))
            ):
                span.subject = None
                continue
            draft.emit(Talk(span.subject))
            span.used = True
            clause.done = limits or clause.asks or not any(other.values or other.thing for other in clause.spans)
    if limits:
        for clause in draft.open_clauses():
            clause.done = any(span.subject in (Subject.IDENTITY, Subject.SMALL_TALK) for span in clause.spans) and not (
                any(span.position or (clause.has(Cue.WANT) and (span.values or span.thing)) for span in clause.spans)
            )


def read_more(draft: Draft) -> None:
    changed = any(
        isinstance(command, DropConstraint | Checkout) or _is_new(command, draft) for command in draft.commands
    )
    changed = changed or any(not isinstance(command, Want | Reject | More) for command in draft.commands)
    rejected = any(isinstance(command, Reject) for command in draft.commands)
    if (
        (draft.situation.page or draft.situation.constraints)
        and not changed
        and not (draft.has(Cue.HEDGE) and any(s.subject == Subject.THANKS for c in draft.clauses for s in c.spans))
        and any(_asks_for_more(clause, rejected) for clause in draft.open_clauses())
    ):
        draft.emit(More())


def _is_new(command: Command, draft: Draft) -> bool:
    return isinstance(command, Want) and all(
        held.criterion != command.criterion for held in draft.situation.constraints
    )


def _asks_for_more(clause: Clause, rejected: bool) -> bool:
    for place, span in clause.unused():
        # Not "more patient than", nor "next week".
        qualifies = span.has(Cue.MORE) and (clause.at(place + 1).is_word or clause.has(Cue.THAN))
        if span.has(Cue.NEXT) and not (
            (clause.has(Cue.HEDGE) and clause.at(0).has(Cue.OR))
            or (span.negated and not clause.at(place - 1).has(Cue.OF))
            or (span.stance and " " not in span.text)
            or qualifies
            or clause.at(place + 1).day
        ):
            return True
    if (
        rejected
        or clause.has(Cue.NO) > clause.has(Cue.THEM, Cue.ALL)
        or any(span.subject or (span.is_content and not (span.cues or is_count(span))) for span in clause.spans)
    ):
        return False
    return (
        clause.has(Cue.REFUSE, Cue.OTHER)
        or (clause.has(Cue.ANOTHER) and not clause.has(Cue.NOT))
        or (clause.has(Cue.INSTEAD) and clause.has(Cue.SEE))
    )


def read_pleasantries(draft: Draft) -> None:
    if draft.commands:
        return
    said = {span.subject for clause in draft.clauses for span in clause.spans}
    subject = next((subject for subject in _PLEASANTRIES if subject in said), None)
    if subject is None and not draft.unknown:
        chatty = draft.has(Cue.PERSON, Cue.MINE, Cue.YES, Cue.NO, Cue.HEDGE, Cue.DISMISS, Cue.NARRATION, Cue.FILLER)
        subject = Subject.SMALL_TALK if chatty and not draft.has(Cue.WANT, Cue.MUST) else None
    draft.emit(Talk(subject or Subject.NOT_UNDERSTOOD))
