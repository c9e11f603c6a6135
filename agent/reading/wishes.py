"""What a message asks of products, merged with what was asked before into absolute commands."""

from collections.abc import Iterator
from dataclasses import replace

from agent.commands import DropConstraint, Want
from agent.constraints import SCENARIO, Constraint
from agent.reading.cues import Cue
from agent.reading.degrees import degree_wishes
from agent.reading.draft import Aisle, Draft, Wish
from agent.reading.packs import WORDS
from agent.reading.phrases import phrase_wishes
from agent.reading.quantities import headcount_wishes, quantity_wishes
from agent.reading.recipients import recipient_wishes
from agent.reading.roles.labels import CERTAIN, LIKELY, Role
from agent.reading.spans import Clause, Span, Stance
from agent.reading.values import can_have_several, feature_wishes, value_wishes
from catalog.criteria import BRAND, PRICE, Criterion, Op
from catalog.models import Kind
from catalog.text import Text

MOST_WISHES = 24


def wishes_in(clause: Clause, aisle: Aisle, nearby: list[Span] | None = None) -> list[Wish]:
    """Uses up the spans that it reads."""
    nearby = nearby or clause.spans
    wishes = [*recipient_wishes(clause, aisle), *phrase_wishes(clause, aisle)]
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
    valued = {wish.criterion.slot for wish in wishes}
    return [*wishes, *(wish for wish in feature_wishes(clause, aisle) if wish.criterion.slot not in valued)]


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
        if clause.done or len(merged) >= MOST_WISHES or (number and clause.spans[0].text in WORDS["endearments"]):
            continue
        around = draft.clauses[max(number - 1, 0) : number + 2]
        soft = clause.has(Cue.SOFT) or any(other.has(Cue.SOFT) and _is_bare(other) for other in around)
        soft = soft and not any(other.has(Cue.MUST) and _is_bare(other) for other in draft.after(clause, 3))
        for wish in wishes_in(clause, draft.aisle, [span for other in around for span in other.spans]):
            # 灯泡的不要，换灯泡麻烦: a value that was just refused is only being explained.
            is_refused = any(w.criterion == replace(wish.criterion, op=Op.NONE_OF) for w in merged)
            if _repeats(wish, merged) or (is_refused and not draft.has(Cue.OOPS)):
                continue
            softened = (soft and _is_softened(clause, wish)) or wish.span.odds.of(Role.SOFT) > CERTAIN
            firm = wish.firm and not (softened and not draft.has(Cue.ONLY, Cue.INSTEAD))
            want = Want(wish.criterion, firm, wish.name, wish.source, wish.confidence, wish.also)
            _merge(want, wish.span, clause, merged, draft)
    draft.emit(*(want for want in merged if not _only_corrects(want, merged, draft.aisle)), *_rescaled(draft))


def _repeats(wish: Wish, merged: list[Want]) -> bool:
    """A bare number inside the range that was just given only comments on it."""
    new, amount = wish.criterion, wish.span.amount
    if not (amount and amount.is_bare and new.op == Op.BETWEEN and new.low is not None and new.high is not None):
        return False
    ranges = (want.criterion for want in merged if (want.criterion.slot, want.criterion.op) == (new.slot, new.op))
    return any(
        new.low in (old.low, old.high)
        if None in (old.low, old.high)
        else (old.low or 0) <= new.low <= new.high <= (old.high or 0)
        for old in ranges
    )


def _only_corrects(want: Want, merged: list[Want], aisle: Aisle) -> bool:
    """ "39, not 38" takes the 38 back. It does not refuse every shoe that also comes in 38."""
    refused = want.criterion
    present = aisle.latest(refused.slot, Op.ANY_OF) if refused.op == Op.NONE_OF else None
    others = (other.criterion for other in merged if other.criterion.op == Op.ANY_OF)
    replaced = any(other.slot == refused.slot and set(other.ids).isdisjoint(refused.ids) for other in others)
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


def _merge(want: Want, span: Span, clause: Clause, merged: list[Want], draft: Draft) -> None:
    new = want.criterion
    same = next((w for w in reversed(merged) if (w.criterion.slot, w.criterion.op) == (new.slot, new.op)), None)
    before: Want | Constraint | None = same or draft.aisle.latest(new.slot, new.op)
    if same and _is_second_number(new, same.criterion, span, draft):
        ends = sorted((new.low or 0, same.criterion.low or 0))
        want = replace(want, criterion=replace(new, low=ends[0], high=ends[1]))
    elif before and new.op == Op.BETWEEN and before.firm == want.firm:
        want = replace(want, criterion=_with_other_bound(new, before, same is not None or _moves_one_end(clause)))
    elif before and new.op == Op.ANY_OF and new.slot != SCENARIO and not want.also:
        want = _with_other_choices(want, before, span, clause, draft, same is not None)
    if same and want.also and new.op == Op.ANY_OF and draft.has(Cue.FINE):
        # "Mint, lemon, whichever".
        joined = replace(new, ids=tuple(sorted({*new.ids, *same.criterion.ids})), words=())
        want = replace(want, criterion=joined, also=False, name=None)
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


def _moves_one_end(clause: Clause) -> bool:
    """ "Under 500 instead" is a new budget, but "change the maximum to 500" leaves the minimum."""
    change, side = clause.find(Cue.INSTEAD), clause.find(Cue.AT_MOST, Cue.AT_LEAST)
    return change is None or (side is not None and side < change and not any(s.amount for s in clause.spans[:change]))


def _is_second_number(new: Criterion, old: Criterion, span: Span, draft: Draft) -> bool:
    """ "Size 5, size 6, either"."""
    exact = new.op == Op.BETWEEN and new.low == new.high and old.low == old.high
    return exact and span.stance == Stance.WISH and not draft.has(Cue.INSTEAD, Cue.SET, Cue.OOPS, Cue.NOT, Cue.NO)


def _with_other_bound(new: Criterion, before: Want | Constraint, keeps: bool) -> Criterion:
    old = before.criterion
    if not keeps or before.confidence < 1 or old.low == old.high or (before.name and isinstance(before, Constraint)):
        return new
    if new.low is None and old.low is not None and new.high is not None and old.low < new.high:
        return replace(new, low=old.low)
    if new.high is None and old.high is not None and new.low is not None and old.high > new.low:
        return replace(new, high=old.high)
    return new


def _with_other_choices(
    want: Want, before: Want | Constraint, span: Span, clause: Clause, draft: Draft, just_said: bool
) -> Want:
    aisle, new, old = draft.aisle, want.criterion, before.criterion
    if aisle.kind(new.slot) == Kind.BOOLEAN or set(new.ids) == set(old.ids) or not new.ids:
        return want
    widens = any(span.has(Cue.ALSO, Cue.OR) and not span.has(Cue.INSTEAD) for span in clause.spans)
    if clause.has(Cue.ONLY) or (clause.has(Cue.INSTEAD, Cue.SET, Cue.BACK) and not widens):
        return want
    several, overlap = can_have_several(new.slot, aisle), set(new.ids) & set(old.ids)
    is_alternative = clause.at(0).has(Cue.OR) or (draft.has(Cue.FINE) and (just_said or draft.has(Cue.ALSO)))
    if not several and any(
        other.negated and (value := other.value(new.slot)) and value.ids >= set(old.ids)
        for c in draft.clauses
        for other in c.spans
    ):
        return want
    is_alternative = is_alternative or (
        not draft.has(Cue.REFUSE) and span.odds.of(Role.OR) > LIKELY and (not several or draft.has(Cue.FINE))
    )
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
