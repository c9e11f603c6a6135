"""The constraints in force that some words refer to, and ending them."""

from dataclasses import replace

from agent.commands import DropConstraint, Want
from agent.constraints import ARRIVAL, SCENARIO, Constraint, names_the_thing
from agent.reading.binding import measured_in
from agent.reading.cues import Cue
from agent.reading.draft import Aisle, Draft
from agent.reading.keys import name_key
from agent.reading.lexicon import Match
from agent.reading.sorts import concepts_of
from agent.reading.spans import Clause, Span
from agent.reading.thesaurus import equivalents
from agent.reading.tokens import words_of
from catalog.criteria import CATEGORY, TEXT, Op
from catalog.models import Kind
from catalog.search.words import stem


def by_shared_words(spans: list[Span], aisle: Aisle) -> list[Constraint]:
    """Two names for one thing mostly share a word or a character: "card slot" and "microSD Slot", 腰高 and 腰型."""
    said = {stem(word) for span in spans if not (span.slots or span.values) for word in words_of(span.text)}
    shared = {}
    for held in (held for held in aisle.constraints if not (held.criterion.strict or names_the_thing(held.criterion))):
        attribute = aisle.attribute(held.criterion.slot)
        choices = (
            (attribute.choices[pk] for pk in held.criterion.ids[:3] if pk in attribute.choices) if attribute else ()
        )
        names = (
            (form for name in (attribute.name, *choices) for form in name.forms) if attribute else held.criterion.words
        )
        shared[held] = len(said & {stem(word) for name in names for word in words_of(name)})
    return [held for held, count in shared.items() if count and count == max(shared.values())][-1:]


def widen_category(clause: Clause, draft: Draft) -> None:
    """ "It needn't be an ultrabook" is still about laptops."""
    present = draft.aisle.latest(CATEGORY, Op.ANY_OF)
    named = {pk for span in clause.spans if (value := span.value(CATEGORY)) for pk in value.ids}
    if present and clause.has(Cue.NEEDLESS, Cue.REMOVE) and named & set(present.criterion.ids):
        path = draft.situation.catalog.vocabulary.categories[min(named & set(present.criterion.ids))].path
        if len(path) > 1:
            draft.emit(Want(replace(present.criterion, ids=path[-2:-1])))


def readmit(span: Span, draft: Draft) -> bool:
    """Take a value out of the exclusions."""
    found = False
    for constraint in draft.aisle.constraints:
        old = constraint.criterion
        value = span.value(old.slot)
        if value and old.op == Op.NONE_OF and not old.strict and value.ids & set(old.ids):
            found = True
            drop([constraint], draft)
            if rest := tuple(pk for pk in old.ids if pk not in value.ids):
                narrower = replace(constraint, criterion=replace(old, ids=rest, words=()), name=None)
                stale = Want(old, constraint.firm)
                draft.commands = [command for command in draft.commands if command != stale]
                draft.emit(Want(narrower.criterion, constraint.firm))
                draft.aisle = replace(draft.aisle, constraints=(*draft.aisle.constraints, narrower))
    return found


def drop(constraints: list[Constraint], draft: Draft) -> None:
    draft.emit(*(DropConstraint(constraint.id) for constraint in constraints))
    if constraints:
        rest = tuple(constraint for constraint in draft.aisle.constraints if constraint not in constraints)
        draft.aisle = replace(draft.aisle, constraints=rest)


def is_wanted(span: Span, aisle: Aisle, *, any_value: bool = False) -> bool:
    slots = [value.slot for value in span.values] if any_value else span.slots
    return any(aisle.latest(slot, Op.ANY_OF) for slot in slots if slot != CATEGORY)


def constraints_named(span: Span, aisle: Aisle, *, whole: bool = False) -> list[Constraint]:
    """The constraints that some words refer to. With `whole`, only those that hold nothing else."""
    loose = [c for c in aisle.constraints if not c.criterion.strict]
    named = aisle.named_by(span)
    if not (span.slots or span.values):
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
