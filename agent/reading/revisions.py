"""Changes of mind about one wish: undoing it, going back to its earlier value, or what the tagger finds let go."""

from agent.commands import DropConstraint, RestoreConstraint, Undo, Want
from agent.constraints import Constraint, names_the_thing
from agent.reading.cues import BOUNDS, Cue
from agent.reading.draft import Draft
from agent.reading.held import constraints_named, drop, is_wanted, readmit, widen_category
from agent.reading.roles.labels import LIKELY, Role
from agent.reading.spans import Clause, Odds, Span, Stance
from catalog.criteria import Op
from catalog.models import Kind


def read_revisions_by_role(draft: Draft) -> None:
    for clause in draft.open_clauses():
        before = len(draft.commands)
        for _, span in clause.unused():
            span.used = _stays_out(span, clause, draft) or _goes_back(span, draft) or _is_let_go(span, clause, draft)
            if not span.used and _continues(span, clause, draft):
                span.negated = True
        if len(draft.commands) > before:
            widen_category(clause, draft)
            clause.done = not clause.wishes


def _goes_back(span: Span, draft: Draft) -> bool:
    undoes = span.odds.of(Role.FREE, Role.NAME) > LIKELY and draft.odds.of(Role.UNDO) > LIKELY
    earlier = draft.earlier(set(draft.aisle.named_by(span))) if span.odds.of(Role.BACK) > LIKELY or undoes else None
    if earlier:
        draft.emit(RestoreConstraint(earlier.id))
    return earlier is not None


def _is_let_go(span: Span, clause: Clause, draft: Draft) -> bool:
    odds = span.odds
    if clause.has(Cue.SAME):
        return False
    if _was_held(span, draft, Op.NONE_OF) and not span.negated and not draft.has(Cue.ONLY, Cue.SEE) and draft.commands:
        readmit(span, draft)  # "any brand, Serta included"
        return True
    if odds.of(Role.OR) > LIKELY:
        return readmit(span, draft)
    is_optional = span.negated and clause.has(Cue.FINE) and clause.has(Cue.ALSO) and _was_held(span, draft, Op.ANY_OF)
    if odds.of(Role.FREE, Role.DROP) < LIKELY and not is_optional:
        named = _just_asked(span, clause, draft) if clause.has(Cue.UNDO, Cue.DISMISS, Cue.INDIFFERENT) else []
        drop(named, draft)
        return bool(named)
    if readmit(span, draft):
        return True
    named = constraints_named(span, draft.aisle, whole=clause.has(Cue.REMOVE))
    named = [constraint for constraint in named if not names_the_thing(constraint.criterion)]
    drop(named, draft)
    if not named and odds.likeliest == Role.DROP and clause.has(Cue.NEEDLESS, Cue.REMOVE, Cue.REFUSE):
        # What was never asked for cannot be let go, so "I don't need X" keeps it out.
        _refuse(span, clause, draft)
    return bool(named) or is_optional


def _was_held(span: Span, draft: Draft, op: Op) -> bool:
    held = [constraint.criterion for constraint in draft.situation.constraints if constraint.criterion.op == op]
    return any(value.slot == old.slot and value.ids & set(old.ids) for value in span.values for old in held)


def _just_asked(span: Span, clause: Clause, draft: Draft) -> list[Constraint]:
    """ "Undo the navy", "forget about the ten dollars"."""
    is_named = (span.values and clause.has(Cue.UNDO)) or (span.amount and not span.cues and not clause.has(*BOUNDS))
    return constraints_named(span, draft.aisle, whole=True) if is_named else []


def _stays_out(span: Span, clause: Clause, draft: Draft) -> bool:
    """The second of "Trek can come back, Scott is still out"."""
    earlier = (other for before in draft.before(clause, 4) for other in before.spans)
    if not _was_held(span, draft, Op.NONE_OF) or clause.has(Cue.FINE, Cue.ALSO, Cue.INDIFFERENT):
        return False
    return any(_was_held(other, draft, Op.NONE_OF) for other in earlier)


def _refuse(span: Span, clause: Clause, draft: Draft) -> None:
    if len(draft.clauses) > 2 or not any(draft.aisle.kind(value.slot) != Kind.BOOLEAN for value in span.values):
        return
    span.negated, span.stance, span.odds = True, Stance.WISH, Odds({Role.NOT: 1})
    clause.cues -= {Cue.NEEDLESS}


def _continues(span: Span, clause: Clause, draft: Draft) -> bool:
    """After "nothing white", "or silver" is one more to leave out."""
    refused = {c.criterion.slot for c in draft.situation.last if isinstance(c, Want) and c.criterion.excludes}
    if not any(value.slot in refused for value in span.values) or _was_held(span, draft, Op.NONE_OF):
        return False
    goes_on = clause.at(0).has(Cue.OR) or clause.has(Cue.SAME, Cue.ALSO) or span.odds.of(Role.OR, Role.NOT) > LIKELY
    welcomes = draft.has(Cue.FINE) or clause.has(Cue.WANT, Cue.SEE, Cue.WITH, Cue.MUST)
    return goes_on and not welcomes and not is_wanted(span, draft.aisle, any_value=True)


def read_undo(draft: Draft) -> None:
    for clause in draft.open_clauses():
        if clause.has(Cue.UNDO) and clause.has(Cue.FILTER) and clause.has_number:
            draft.emit(Undo())
            clause.done = True
            continue
        named = [span for _, span in clause.unused() if span.slots or (span.hints and "price" in span.hints)]
        restates = any(other.wishes for other in draft.clauses if other is not clause) and not clause.has(Cue.UNDO)
        if (restates and not named) or any(
            span.values or (span.thing and not named) or (span.amount and not span.cues)
            for span in clause.spans
            if span not in named
        ):
            continue
        if clause.has(Cue.BACK, Cue.ORIGINAL, Cue.EARLIER, Cue.UNDO) and (earlier := _earlier(clause, named, draft)):
            draft.emit(RestoreConstraint(earlier.id))
            clause.done = True
        elif (
            _takes_back_a_filter(clause, named, draft)
            or clause.has(Cue.UNDO)
            or (
                clause.has(Cue.BACK)
                and clause.is_only_cues
                and not clause.has(Cue.FINE, Cue.MINE)
                and draft.odds.of(Role.CHAT) < LIKELY
            )
        ):
            current = [constraint for span in named for constraint in constraints_named(span, draft.aisle)]
            if current or not draft.commands:
                draft.emit(DropConstraint(current[-1].id) if current else Undo())
            clause.done = True


def _takes_back_a_filter(clause: Clause, named: list[Span], draft: Draft) -> bool:
    """ "Take that last condition off", 颜色那个条件复原."""
    if not clause.has(Cue.FILTER) or draft.commands or not draft.aisle.constraints:
        return False
    if named:
        return clause.has(Cue.BACK)
    alone = not any(span.is_content and not span.position for span in clause.spans)
    return (
        alone
        and clause.has(Cue.REMOVE, Cue.REFUSE, Cue.BACK, Cue.INDIFFERENT)
        and not any(s.slots or s.values for c in draft.clauses for s in c.spans)
    )


def _earlier(clause: Clause, named: list[Span], draft: Draft) -> Constraint | None:
    trail = [constraint for constraint in draft.situation.trail if constraint.implied_by is None]
    if clause.has(Cue.INDIFFERENT, Cue.REMOVE, Cue.REFUSE, Cue.SAME) and not any(
        s.odds.likeliest == Role.BACK for s in named
    ):
        return None
    slots = {slot for span in named for slot in draft.aisle.named_by(span)}
    if not named and clause.has(Cue.ORIGINAL) and trail:
        slots = {trail[-1].criterion.slot} if clause.is_only_cues else set()
    if not slots and clause.has(Cue.AT_MOST, Cue.AT_LEAST):
        # "Back to the first maximum".
        slots = {c.criterion.slot for c in [c for c in trail if c.criterion.op == Op.BETWEEN][-1:]}
    return draft.earlier(slots)
