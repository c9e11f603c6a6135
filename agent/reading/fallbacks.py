"""What a message most likely means when no step has made anything of it."""

from agent.commands import DropConstraint, RestoreConstraint, Want
from agent.reading.cues import BOUNDS, Cue
from agent.reading.draft import Draft
from agent.reading.quantities import lone_price
from agent.reading.revisions import constraints_named
from agent.reading.spans import Clause, Stance
from catalog.criteria import CATEGORY

_HOLDS_ON = (*BOUNDS, Cue.KEEP, Cue.SAME, Cue.THIS, Cue.MUST, Cue.BACK, Cue.TOO, Cue.HEDGE, Cue.RAISE, Cue.LOWER)


def read_fallbacks(draft: Draft) -> None:
    if draft.commands or not draft.aisle.constraints:
        return
    for clause in draft.open_clauses():
        if wish := lone_price(clause, draft.aisle):
            draft.emit(Want(wish.criterion))
        elif _prefers_what_was(clause) and (ended := [c for c in draft.situation.trail if c.replaced_by]):
            draft.emit(RestoreConstraint(ended[-1].id))
        elif _waves_away(clause):
            named = (span for span in clause.spans if span.slots and not span.value(CATEGORY))
            draft.emit(*(DropConstraint(c.id) for span in named for c in constraints_named(span, draft.aisle)))
        if draft.commands:
            clause.done = True
            return


def _prefers_what_was(clause: Clause) -> bool:
    """ "I liked it better before", 还是原来的吧."""
    praise_only = all(span.cues or (span.degrees and span.degrees[0].up is None) for span in clause.spans)
    return clause.has(Cue.EARLIER, Cue.ORIGINAL) and praise_only and not clause.has(Cue.NOT, Cue.REFUSE, Cue.ASKS)


def _waves_away(clause: Clause) -> bool:
    """People seldom name what they asked for, and say no more of it, but to let it go: "price can go hang"."""
    if clause.asks or clause.has(*_HOLDS_ON) or clause.has(Cue.WANT) > clause.has(Cue.NOT, Cue.REFUSE):
        return False
    if any(span.amount or span.degrees or span.stance == Stance.OTHER for span in clause.spans):
        return False
    return clause.has(Cue.NOT, Cue.REFUSE, Cue.ANY, Cue.OFF, Cue.FINE)
