"""Shops whose categories, if any, say whom products are for. There a column of types says what they are."""

from collections.abc import Collection
from dataclasses import replace

from agent.commands import NewTopic
from agent.constraints import UNSOLD, Constraint
from agent.reading.cues import Cue
from agent.reading.draft import Draft
from agent.reading.keys import name_key
from agent.reading.packs import SAME
from agent.reading.thesaurus import is_thing
from catalog.criteria import TEXT, THING, Criterion, Op
from catalog.vocabulary import Vocabulary

_AUDIENCES = frozenset(
    name_key(name) for key in ("women", "men", "unisex", "children", "baby", "boys", "girls") for name in SAME[key]
)


def are_departments(vocabulary: Vocabulary, ids: Collection[int]) -> bool:
    """ "Women" and "Kids" say whom products are for, and leave open what they are."""
    names = (form for pk in ids if pk in vocabulary.categories for form in vocabulary.categories[pk].name.forms)
    return bool(ids) and all(name_key(name) in _AUDIENCES for name in names)


def turn_to_another_type(draft: Draft) -> None:
    """Where categories are departments, it is the type that names the thing: rings after skirts start afresh."""
    aisle = draft.aisle
    if aisle.category_ids and not are_departments(aisle.catalog.vocabulary, aisle.category_ids):
        return
    if draft.has(Cue.SWAP, Cue.FINE, Cue.SAME, Cue.BACK) or not aisle.constraints:
        return
    clauses = (clause for clause in draft.open_clauses() if not clause.has(Cue.OR, Cue.NOT, Cue.OOPS, Cue.SET))
    wished = (span for clause in clauses for span in clause.spans if span.thing and not (span.stance or span.negated))
    for value in (value for span in wished for value in span.values):
        present = aisle.latest(value.slot, Op.ANY_OF)
        other = value.ids.isdisjoint(present.criterion.ids) if present else any(map(_names_a_thing, aisle.constraints))
        if other and "type" in aisle.lexicon.concepts.get(value.slot, ()):
            draft.commands.insert(0, NewTopic())
            draft.aisle = replace(aisle, category_ids=(), constraints=())
            return


def _names_a_thing(constraint: Constraint) -> bool:
    criterion = constraint.criterion
    return criterion.slot in (THING, UNSOLD) or (criterion.slot == TEXT and any(map(is_thing, criterion.words[:1])))


def narrow_to_type(draft: Draft) -> None:
    """Numbers and choices are then read against the products of that type."""
    aisle = draft.aisle
    vocabulary = aisle.catalog.vocabulary
    if vocabulary.categories and not are_departments(
        vocabulary, aisle.category_ids or [root.id for root in vocabulary.roots]
    ):
        return
    spans = (
        span
        for clause in draft.open_clauses()
        for span in clause.spans
        if span.thing and not (span.stance or span.negated)
    )
    said = [Criterion(value.slot, Op.ANY_OF, ids=tuple(sorted(value.ids))) for span in spans for value in span.values]
    held = [
        constraint.criterion
        for constraint in aisle.constraints
        if constraint.firm and constraint.criterion.op == Op.ANY_OF
    ]
    types = [[c for c in group if "type" in aisle.lexicon.concepts.get(c.slot, ())] for group in (said, held)]
    found = types[0] or types[1]
    if len(found) == 1 and not (types[0] and types[1]):
        draft.aisle = replace(aisle, type_of_thing=found[0])
