"""What a message most likely means when no step has made anything of it."""

from agent.commands import DropConstraint, RestoreConstraint, Want
from agent.constraints import Constraint, names_the_thing
from agent.reading.cues import BOUNDS, Cue
from agent.reading.draft import Draft
from agent.reading.held import by_shared_words, constraints_named
from agent.reading.quantities import lone_price
from agent.reading.roles.labels import CERTAIN, LIKELY, Role
from agent.reading.spans import Clause, Stance
from catalog.criteria import CATEGORY, Op

_HOLDS_ON = (*BOUNDS, Cue.KEEP, Cue.SAME, Cue.THIS, Cue.MUST, Cue.BACK, Cue.TOO, Cue.HEDGE, Cue.RAISE, Cue.LOWER)


def read_fallbacks(draft: Draft) -> None:
    if draft.commands or not draft.aisle.constraints:
        return
    for clause in draft.open_clauses():
        if wish := lone_price(clause, draft.aisle):
            draft.emit(Want(wish.criterion))
        elif (_prefers_what_was(clause) or _goes_back(clause, draft)) and (
            ended := [c for c in draft.situation.trail if c.replaced_by]
        ):
            draft.emit(RestoreConstraint(ended[-1].id))
        elif clause.has(Cue.REMOVE) and clause.has(Cue.AT_MOST, Cue.AT_LEAST) and not clause.has_number:
            limits = [c for c in draft.aisle.constraints if c.criterion.op == Op.BETWEEN]  # "scrap the max"
            draft.emit(*(DropConstraint(constraint.id) for constraint in limits[-1:]))
        elif _waves_away(clause):
            named = (span for span in clause.spans if span.slots and not span.value(CATEGORY))
            draft.emit(*(DropConstraint(c.id) for span in named for c in constraints_named(span, draft.aisle)))
        if draft.commands:
            clause.done = True
            return
    if draft.has(Cue.INDIFFERENT, Cue.NEEDLESS, Cue.DISMISS, Cue.FINE, Cue.REFUSE, Cue.ANY) and not any(
        c.wishes for c in draft.clauses
    ):
        draft.emit(*(DropConstraint(constraint.id) for constraint in _let_go_in_other_words(draft)))
        for clause in draft.clauses:
            clause.done = clause.done or bool(draft.commands)


def _let_go_in_other_words(draft: Draft) -> list[Constraint]:
    """ "Skip the lumens thing", "I own a grinder, so that's not needed", or anything waved away once nothing fits."""
    spans = [span for clause in draft.clauses for span in clause.spans if not span.is_filler]
    if any(span.subject or span.position or span.has(Cue.NEXT, Cue.THEM) for span in spans):
        return []
    waves = draft.has(Cue.INDIFFERENT, Cue.NEEDLESS) or (draft.has(Cue.FINE) and draft.has(Cue.ANY, Cue.HOW_MUCH))
    named = (span for span in spans if waves or not (span.values or span.degrees or span.cues))
    if found := [constraint for span in named for constraint in constraints_named(span, draft.aisle)]:
        return [constraint for constraint in found if not names_the_thing(constraint.criterion)][-1:]
    if waves and (
        found := by_shared_words([span for span in spans if span.is_content or span.has(Cue.TOSS)], draft.aisle)
    ):
        return found
    last = draft.aisle.constraints[-1]
    if last.criterion.strict or names_the_thing(last.criterion):
        return []
    gives_up = waves or (draft.has(Cue.DISMISS, Cue.ANY) and not draft.has(Cue.ASKS, Cue.WHAT))
    skips_it = draft.has(Cue.FILTER) and draft.has(Cue.REFUSE)  # "skip that requirement"
    return [last] if skips_it or (gives_up and not draft.situation.page) else []


def _prefers_what_was(clause: Clause) -> bool:
    """ "I liked it better before", 还是原来的吧."""
    praise_only = all(span.cues or (span.degrees and span.degrees[0].up is None) for span in clause.spans)
    return clause.has(Cue.EARLIER, Cue.ORIGINAL) and praise_only and not clause.has(Cue.NOT, Cue.REFUSE, Cue.ASKS)


def _goes_back(clause: Clause, draft: Draft) -> bool:
    """ "Revert to the figure I gave"."""
    is_aside = (
        clause.has(Cue.NOT, Cue.CART) or draft.odds.of(Role.CHAT) > LIKELY or any(c.wishes for c in draft.clauses)
    )
    return (
        any(span.has(Cue.BACK) and (" " in span.text or not span.text.isascii()) for span in clause.spans)
        and not is_aside
    )


def _waves_away(clause: Clause) -> bool:
    """People seldom name what they asked for, and say no more of it, but to let it go: "price can go hang"."""
    if clause.asks or clause.has(*_HOLDS_ON) or clause.has(Cue.WANT) > clause.has(Cue.NOT, Cue.REFUSE):
        return False
    if any(span.amount or span.degrees or span.stance == Stance.OTHER for span in clause.spans):
        return False
    is_any = any(span.odds.of(Role.FREE) > 1 - CERTAIN for span in clause.spans)
    return is_any or clause.has(Cue.NOT, Cue.REFUSE, Cue.ANY, Cue.OFF, Cue.FINE)
