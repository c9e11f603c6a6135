"""What a message asks of products, merged with what was asked before into absolute commands."""

from collections.abc import Iterator
from dataclasses import replace

from agent.commands import DropConstraint, Want
from agent.constraints import SCENARIO, Constraint
from agent.reading.cues import Cue
from agent.reading.degrees import degree_wishes
from agent.reading.draft import Aisle, Draft, Wish
from agent.reading.quantities import headcount_wishes, quantity_wishes
from agent.reading.spans import Clause, Span
from agent.reading.values import can_have_several, feature_wishes, phrase_wishes, value_wishes
from catalog.criteria import BRAND, PRICE, Criterion, Op
from catalog.models import Kind
from catalog.text import Text

MOST_WISHES = 24


def wishes_in(clause: Clause, aisle: Aisle, nearby: list[Span] | None = None) -> list[Wish]:
    """Uses up the spans that it reads."""
    nearby = nearby or clause.spans
    wishes = list(phrase_wishes(clause, aisle))
    # Words that say what a number measures, or what is big, wait for it: "256 GB SSD".
    waiting = [span for _, span in clause.unused() if _may_label(span, aisle, nearby)]
    for span in waiting:
        span.used = True
    wishes += value_wishes(clause, aisle)
    for span in waiting:
        span.used = False
    wishes += quantity_wishes(clause, aisle, nearby)
    wishes += headcount_wishes(clause, aisle)
    wishes += degree_wishes(clause, aisle)
    wishes += value_wishes(clause, aisle) if waiting else ()
    return [*wishes, *feature_wishes(clause, aisle)]


def peek(clause: Clause, aisle: Aisle) -> list[Wish]:
    """The wishes that a clause would state, leaving it unread."""
    before = [span.used for span in clause.spans]
    wishes = wishes_in(clause, aisle)
    for span, used in zip(clause.spans, before, strict=True):
        span.used = used
    return wishes


def _may_label(span: Span, aisle: Aisle, nearby: list[Span]) -> bool:
    if not span.slots or not any(value.part and value.slot in aisle.lexicon.measures for value in span.values):
        return False
    return any(other.amount or other.degrees for other in nearby if abs(other.start - span.start) < 40)


def read_wishes(draft: Draft) -> None:
    merged: list[Want] = []
    for number, clause in enumerate(draft.clauses):
        if clause.done or len(merged) >= MOST_WISHES:
            continue
        around = draft.clauses[max(number - 1, 0) : number + 2]
        soft = clause.has(Cue.SOFT) or any(other.has(Cue.SOFT) and _is_bare(other) for other in around)
        soft = soft and not any(other.has(Cue.MUST) and _is_bare(other) for other in draft.after(clause, 3))
        for wish in wishes_in(clause, draft.aisle, [span for other in around for span in other.spans]):
            if _repeats(wish, merged):
                continue
            firm = wish.firm and not (soft and _is_softened(clause, wish))
            want = Want(wish.criterion, firm, wish.name, wish.source, wish.confidence, wish.also)
            _merge(want, clause, merged, draft)
    draft.emit(*(want for want in merged if not _only_corrects(want, merged, draft.aisle)), *_rescaled(draft))


def _repeats(wish: Wish, merged: list[Want]) -> bool:
    """A bare number inside the range that was just given only comments on it."""
    new, amount = wish.criterion, wish.span.amount
    if not (amount and amount.is_bare and new.op == Op.BETWEEN and new.low is not None and new.high is not None):
        return False
    ranges = (want.criterion for want in merged if (want.criterion.slot, want.criterion.op) == (new.slot, new.op))
    return any(
        old.low is not None and old.high is not None and old.low <= new.low <= new.high <= old.high for old in ranges
    )


def _only_corrects(want: Want, merged: list[Want], aisle: Aisle) -> bool:
    """ "39, not 38" takes the 38 back. It does not refuse every shoe that also comes in 38."""
    refused = want.criterion
    present = aisle.latest(refused.slot, Op.ANY_OF) if refused.op == Op.NONE_OF else None
    replaced = any((other.criterion.slot, other.criterion.op) == (refused.slot, Op.ANY_OF) for other in merged)
    return present is not None and replaced and set(refused.ids) <= set(present.criterion.ids)


def _is_bare(clause: Clause) -> bool:
    return not any(span.is_content for span in clause.spans)


def _is_softened(clause: Clause, wish: Wish) -> bool:
    """In "under 500 ideally white" only the colour is. A budget that is only hoped for is still the budget."""
    cue = clause.find(Cue.SOFT)
    if wish.criterion.slot == PRICE and not wish.criterion.orders:
        return False
    if cue is None or wish.span.start > clause.at(cue).start:
        return True
    return not any(span.is_content for span in clause.spans[cue + 1 :])


def _merge(want: Want, clause: Clause, merged: list[Want], draft: Draft) -> None:
    new = want.criterion
    same = next((w for w in reversed(merged) if (w.criterion.slot, w.criterion.op) == (new.slot, new.op)), None)
    before: Want | Constraint | None = same or draft.aisle.latest(new.slot, new.op)
    if before and new.op == Op.BETWEEN and before.firm == want.firm:
        want = replace(want, criterion=_with_other_bound(new, before, same is not None or not clause.has(Cue.INSTEAD)))
    elif before and new.op == Op.ANY_OF and new.slot != SCENARIO and not want.also:
        want = _with_other_choices(want, before, clause, draft, same is not None)
    if same and not want.also and new.op in (Op.BETWEEN, Op.ANY_OF, Op.HIGH, Op.LOW) and new.slot != SCENARIO:
        merged.remove(same)
    if new.op == Op.ANY_OF and not want.also and before and not same:
        # The core replaces only the last of several.
        others = (c for c in draft.aisle.constraints if (c.criterion.slot, c.criterion.op) == (new.slot, new.op))
        if new.slot != SCENARIO and not can_have_several(new.slot, draft.aisle):
            draft.emit(
                *(DropConstraint(c.id) for c in others if c is not before and not set(c.criterion.ids) & set(new.ids))
            )
    merged.append(want)


def _with_other_bound(new: Criterion, before: Want | Constraint, keeps: bool) -> Criterion:
    old = before.criterion
    if not keeps or before.confidence < 1 or old.low == old.high or (before.name and isinstance(before, Constraint)):
        return new
    if new.low is None and old.low is not None and new.high is not None and old.low < new.high:
        return replace(new, low=old.low)
    if new.high is None and old.high is not None and new.low is not None and old.high > new.low:
        return replace(new, high=old.high)
    return new


def _with_other_choices(want: Want, before: Want | Constraint, clause: Clause, draft: Draft, just_said: bool) -> Want:
    aisle, new, old = draft.aisle, want.criterion, before.criterion
    if aisle.kind(new.slot) == Kind.BOOLEAN or set(new.ids) == set(old.ids) or not new.ids:
        return want
    widens = any(span.has(Cue.ALSO, Cue.OR) and not span.has(Cue.INSTEAD) for span in clause.spans)
    if clause.has(Cue.ONLY) or (clause.has(Cue.INSTEAD, Cue.SET, Cue.BACK) and not widens):
        return want
    several, overlap = can_have_several(new.slot, aisle), set(new.ids) & set(old.ids)
    is_alternative = clause.at(0).has(Cue.OR) or (draft.has(Cue.FINE) and (just_said or draft.has(Cue.ALSO)))
    narrows = new.slot != BRAND and overlap and (want.name or before.name) and not clause.has(Cue.OR)
    if narrows and not is_alternative and not set(new.ids) <= set(old.ids) and not set(old.ids) <= set(new.ids):
        return want if _both_measured(want, before) else replace(want, also=True)
    if is_alternative or (not several and not overlap and clause.has(Cue.ALSO) and not clause.has(Cue.DEMAND, Cue.BUY)):
        name = _joined(before.name, want.name)
        return replace(
            want,
            criterion=replace(new, ids=tuple(sorted({*new.ids, *old.ids})), words=(*old.words, *new.words)),
            name=name,
        )
    if several and not overlap and not draft.has(Cue.NOT, Cue.REFUSE, Cue.NEEDLESS, Cue.INSTEAD, Cue.SET):
        return replace(want, also=True)
    return want


def _both_measured(want: Want, before: Want | Constraint) -> bool:
    """Two sizes of SSD replace each other, where an SSD and a hard disk add up."""
    names = [name.en.split() for name in (want.name, before.name) if name and name.en]
    return len(names) == 2 and names[0][-1] == names[1][-1]


def _joined(first: Text | None, second: Text | None) -> Text | None:
    if not (first and second):
        return None
    return Text(
        f"{first.en or first.zh} / {second.en or second.zh}", f"{first.zh or first.en} / {second.zh or second.en}"
    )


def _rescaled(draft: Draft) -> Iterator[Want]:
    """ "Double the budget"."""
    for clause in draft.open_clauses():
        named = [slot for span in clause.spans for slot in draft.aisle.named_by(span)] or [PRICE]
        present = draft.aisle.latest(named[0], Op.BETWEEN)
        if (
            present
            and clause.has(Cue.DOUBLE, Cue.HALVE)
            and not any(span.is_word or span.thing for span in clause.spans)
        ):
            factor, old = 2 if clause.has(Cue.DOUBLE) else 0.5, present.criterion
            clause.done = True
            yield Want(replace(old, low=old.low and old.low * factor, high=old.high and old.high * factor))
