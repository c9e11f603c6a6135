"""Changes of mind: starting again, undoing, going back to an earlier value, and letting a constraint go."""

from dataclasses import replace

from agent.commands import DropConstraint, NewTopic, RestoreConstraint, SkipQuestion, StartFresh, Undo, Want
from agent.constraints import ARRIVAL, SCENARIO, Constraint, belongs_to_shopper, names_the_thing
from agent.reading.binding import measured_in
from agent.reading.cues import BOUNDS, Cue
from agent.reading.draft import Aisle, Draft
from agent.reading.keys import name_key
from agent.reading.lexicon import Match
from agent.reading.packs import Form
from agent.reading.sorts import concepts_of
from agent.reading.spans import Clause, Span
from agent.reading.thesaurus import equivalents
from agent.reading.wishes import peek
from catalog.criteria import CATEGORY, PRICE, TEXT, Op
from catalog.models import Kind
from catalog.search.words import is_han


def read_restart(draft: Draft) -> None:
    for clause in draft.clauses:
        wishes_on = clause.has(Cue.WANT, Cue.SEE) and (clause.find(Cue.WANT, Cue.SEE) or 0) > (
            clause.find(Cue.DISMISS) or 0
        )
        clause.done = clause.done or (
            clause.has(Cue.DISMISS)
            and not wishes_on
            and not _has_number(clause)
            and not _names_attribute(clause)
            and not (draft.just_carted and clause.has(Cue.BUY) and len(draft.clauses) == 1)
        )
    restarts = [clause for clause in draft.clauses if clause.has(Cue.FRESH, Cue.NEW_TOPIC) and not clause.has(Cue.CART)]
    if not restarts:
        return
    last = draft.clauses.index(restarts[0])
    kept: list[int] = []
    for clause in draft.clauses[last:]:
        if (place := clause.find(Cue.KEEP, Cue.RATHER_THAN, Cue.SAME)) is not None:
            spans = (
                clause.spans if clause.has(Cue.SAME) or not clause.at(place).text.isascii() else clause.spans[place:]
            )
            named = [constraint.id for span in spans for constraint in constraints_named(span, draft.aisle)]
            kept, clause.done = kept + named, clause.done or bool(named)
    for clause in draft.clauses[:last]:
        clause.done = clause.done or not (
            clause.has(Cue.CART, Cue.ADD, Cue.TAKE, Cue.WANT, Cue.SEE) or clause.has(Cue.BUY)
        )
    draft.emit(NewTopic() if draft.has(Cue.NEW_TOPIC) and not kept else StartFresh(tuple(dict.fromkeys(kept))))
    constraints = tuple(c for c in draft.aisle.constraints if c.id in kept or belongs_to_shopper(c.criterion))
    stays = any(c.criterion.slot == CATEGORY for c in constraints)
    draft.aisle = replace(draft.aisle, constraints=constraints, category_ids=draft.aisle.category_ids if stays else ())
    draft.situation = replace(draft.situation, constraints=constraints, trail=(), question=None, proposed=False)


def _names_attribute(clause: Clause) -> bool:
    return any(span.slots and not span.value(CATEGORY) and not span.thing for span in clause.spans)


def read_undo(draft: Draft) -> None:
    for clause in draft.open_clauses():
        if clause.has(Cue.UNDO) and clause.has(Cue.FILTER) and _has_number(clause):
            draft.emit(Undo())
            clause.done = True
            continue
        named = [span for _, span in clause.unused() if span.slots or (span.hints and "price" in span.hints)]
        if any(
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
            or (clause.has(Cue.BACK) and _is_only_cues(clause) and not clause.has(Cue.FINE))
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


def _is_only_cues(clause: Clause) -> bool:
    return not any(span.is_content or span.subject for span in clause.spans)


def _earlier(clause: Clause, named: list[Span], draft: Draft) -> Constraint | None:
    trail = [constraint for constraint in draft.situation.trail if constraint.implied_by is None]
    if clause.has(Cue.INDIFFERENT, Cue.REMOVE, Cue.REFUSE) or clause.has(Cue.SAME):
        return None
    slots = {slot for span in named for slot in draft.aisle.named_by(span)}
    if not named and clause.has(Cue.ORIGINAL) and trail:
        slots = {trail[-1].criterion.slot} if _is_only_cues(clause) else set()
    present = [constraint.criterion for constraint in draft.aisle.constraints]
    ended = [c for c in trail if c.criterion.slot in slots and c.criterion not in present]
    ended = [c for c in ended if not c.criterion.orders] or ended
    return (ended[0] if clause.has(Cue.ORIGINAL) else ended[-1]) if ended else None


def read_drops(draft: Draft) -> None:
    before = None
    for clause in draft.open_clauses():
        if not draft.aisle.constraints and clause.has(Cue.REMOVE):
            # With nothing to remove, the verb is part of a name: "dry erase markers".
            for span in clause.spans[1:]:
                span.cues = (
                    frozenset() if span.has(Cue.REMOVE) and span.text.isalpha() and span.text.isascii() else span.cues
                )
            clause.cues = frozenset().union(*(span.cues for span in clause.spans))
        if clause.has(Cue.SAME) and not any(span.values or (span.amount and not span.cues) for span in clause.spans):
            clause.done = _names_attribute(clause)
        elif clause.has(*BOUNDS, Cue.LOWER, Cue.DISMISS) and _has_number(clause):
            _drop_any(clause, draft)
        elif clause.has(Cue.ANY) and (
            clause.has(Cue.MOST, Cue.LEAST) or any(d.form == Form.SUPERLATIVE for s in clause.spans for d in s.degrees)
        ):
            continue  # "whichever is cheapest"
        elif clause.has(Cue.INDIFFERENT, Cue.NEEDLESS, Cue.REMOVE, Cue.DISMISS):
            _let_go(clause, before, draft)
        elif clause.has(Cue.FINE):
            _allow(clause, draft)
        else:
            _drop_any(clause, draft)
        before = clause


def _has_number(clause: Clause) -> bool:
    return any(span.amount and not span.cues for span in clause.spans)


def _drop_any(clause: Clause, draft: Draft) -> None:
    """ "Any colour", "no budget"."""
    for place, span in clause.unused():
        before = clause.at(place - 1)
        unlimited = before.has(Cue.NO) and PRICE in span.slots and not _has_number(clause)
        if (span.slots and before.has(Cue.ANY) and not span.values and not clause.at(place + 1).thing) or unlimited:
            span.used = before.used = True
            _drop(constraints_named(span, draft.aisle), draft)


def _let_go(clause: Clause, before: Clause | None, draft: Draft) -> None:
    spans = [span for _, span in clause.unused() if span.is_content or span.hints]
    spans = [span for span in spans if not span.cues or span.slots or span.hints]
    alternatives = (
        sum(bool(span.values) for span in spans) > 1
        and clause.has(Cue.OR, Cue.BETWEEN)
        and not clause.has(Cue.NEEDLESS)
    )
    if alternatives and not any(_wanted(span, draft.aisle) for span in spans if span.slots):
        return
    if (
        not spans
        and before
        and not (before.has(Cue.OR) or before.done)
        and (before.asks or not peek(before, draft.aisle))
    ):
        spans = [span for span in before.spans if span.slots]
    if not spans and before and clause.has(Cue.NEEDLESS):
        spans = [
            span for span in before.spans if span.values and not span.cues and constraints_named(span, draft.aisle)
        ]
        before.done = before.done or bool(spans)
    if not spans:
        alone = all(other is clause or _is_only_cues(other) for other in draft.clauses)
        if alone and draft.situation.question and not clause.has(Cue.REMOVE):
            draft.emit(SkipQuestion())
        elif alone and draft.aisle.constraints and clause.has(Cue.THAT, Cue.IT) and not clause.has(Cue.NEEDLESS):
            draft.emit(Undo())
        return
    if clause.has(Cue.REMOVE) and not any(constraints_named(span, draft.aisle, whole=True) for span in spans):
        for span in spans:
            span.negated = True
        return
    if clause.has(Cue.FINE) and any(span.values for span in spans):
        _allow(clause, draft)
        if any(_wanted(span, draft.aisle, any_value=True) for span in spans if not span.used):
            return
    clause.done, done = True, len(draft.commands)
    valued = {value.slot for span in spans for value in span.values if not span.slots}
    for span in spans:
        if not (span.used or (valued & span.slots.keys()) or _readmit(span, draft)):
            _drop(constraints_named(span, draft.aisle), draft)
    if len(draft.commands) == done:
        _drop(_by_characters(spans, draft.aisle), draft)
    _widen_category(clause, draft)
    if draft.situation.question and any(draft.situation.question.slot in span.slots for span in spans):
        draft.emit(SkipQuestion())


def _by_characters(spans: list[Span], aisle: Aisle) -> list[Constraint]:
    """Chinese words for one thing mostly share a character: 腰高腰低 is about 腰型."""
    said = {
        character for span in spans if not (span.slots or span.values) for character in span.text if is_han(character)
    }
    shared = {
        constraint: len(said & set(attribute.name.zh))
        for constraint in aisle.constraints
        if (attribute := aisle.attribute(constraint.criterion.slot)) and not constraint.criterion.strict
    }
    return [constraint for constraint, count in shared.items() if count and count == max(shared.values())][-1:]


def _widen_category(clause: Clause, draft: Draft) -> None:
    """ "It needn't be an ultrabook" is still about laptops."""
    present = draft.aisle.latest(CATEGORY, Op.ANY_OF)
    named = {pk for span in clause.spans if (value := span.value(CATEGORY)) for pk in value.ids}
    if present and clause.has(Cue.NEEDLESS, Cue.REMOVE) and named & set(present.criterion.ids):
        path = draft.situation.catalog.vocabulary.categories[min(named & set(present.criterion.ids))].path
        if len(path) > 1:
            draft.emit(Want(replace(present.criterion, ids=path[-2:-1])))


def _allow(clause: Clause, draft: Draft) -> None:
    """ "HP is fine after all", "any brand will do"."""
    valued = any(
        span.values or (span.degrees and not clause.has(Cue.WHAT)) or span.is_word or (span.amount and not span.cues)
        for span in clause.spans
    )
    # 薄厚都行: either way will do.
    opposed = len({degree.up for span in clause.spans for degree in span.degrees if degree.concept}) > 1
    for _, span in clause.unused():
        if span.degrees and opposed:
            span.used = True
            _drop(constraints_named(span, draft.aisle), draft)
        elif span.values and not span.negated:
            span.used = _readmit(span, draft)
        elif (span.slots or span.hints) and (not valued or clause.has(Cue.ANY)) and not _has_number(clause):
            span.used = True
            _drop(constraints_named(span, draft.aisle), draft)
    if draft.situation.question and all(map(_is_only_cues, draft.clauses)) and not clause.has(Cue.YES):
        draft.emit(SkipQuestion())


def _readmit(span: Span, draft: Draft) -> bool:
    """Take a value out of the exclusions."""
    found = False
    for constraint in draft.aisle.constraints:
        old = constraint.criterion
        value = span.value(old.slot)
        if value and old.op == Op.NONE_OF and not old.strict and value.ids & set(old.ids):
            found = True
            _drop([constraint], draft)
            if rest := tuple(pk for pk in old.ids if pk not in value.ids):
                narrower = replace(constraint, criterion=replace(old, ids=rest, words=()), name=None)
                stale = Want(old, constraint.firm)
                draft.commands = [command for command in draft.commands if command != stale]
                draft.emit(Want(narrower.criterion, constraint.firm))
                draft.aisle = replace(draft.aisle, constraints=(*draft.aisle.constraints, narrower))
    return found


def _drop(constraints: list[Constraint], draft: Draft) -> None:
    draft.emit(*(DropConstraint(constraint.id) for constraint in constraints))
    if constraints:
        rest = tuple(constraint for constraint in draft.aisle.constraints if constraint not in constraints)
        draft.aisle = replace(draft.aisle, constraints=rest)


def _wanted(span: Span, aisle: Aisle, *, any_value: bool = False) -> bool:
    slots = [value.slot for value in span.values] if any_value else span.slots
    return any(aisle.latest(slot, Op.ANY_OF) for slot in slots if slot != CATEGORY)


def constraints_named(span: Span, aisle: Aisle, *, whole: bool = False) -> list[Constraint]:
    """The constraints that some words refer to. With `whole`, only those that hold nothing else."""
    loose = [c for c in aisle.constraints if not c.criterion.strict]
    named = aisle.named_by(span)
    if span.is_word:
        named |= measured_in(span.text, aisle)
    for degree in span.degrees:
        named |= aisle.slots_of(degree.concept) if degree.concept else {}
    held = {slot: match for slot, match in named.items() if any(c.criterion.slot == slot for c in loose)}
    if span.values and not span.slots:
        held = {}
    best = min(max(held.values(), default=Match.KIN), Match.SYNONYM)
    keys = {name_key(wording) for wording in (span.text, *equivalents(span.text))}
    found = []
    for constraint in loose:
        criterion = constraint.criterion
        value = span.value(criterion.slot)
        spelled = {name_key(word) for word in (*criterion.words, *(constraint.name.forms if constraint.name else ()))}
        if names_the_thing(criterion) and criterion.slot == CATEGORY:
            is_meant = bool(value and value.ids & set(criterion.ids) and span.has(Cue.KEEP))
        elif value and (value.ids & set(criterion.ids) or aisle.kind(criterion.slot) == Kind.BOOLEAN):
            is_meant = not whole or set(criterion.ids) <= value.ids
        else:
            is_meant = (
                held.get(criterion.slot, -1) >= best
                or (span.day is not None and criterion.slot == ARRIVAL)
                or _is_among(keys, spelled)
                or (span.amount is not None and span.amount.value in (criterion.low, criterion.high))
                or (criterion.slot == TEXT and not span.concepts.isdisjoint(concepts_of(criterion.words)))
            )
        if is_meant and (criterion.slot != SCENARIO or value):
            found.append(constraint)
    return found


def _is_among(keys: set[str], spelled: set[str]) -> bool:
    return any(key == other or (len(key) > 1 + 2 * key.isascii() and key in other) for key in keys for other in spelled)
