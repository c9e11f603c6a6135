"""Whom a product is for: "for my husband" asks for men's, where the products say."""

from collections.abc import Iterator

from agent.reading.cues import Cue
from agent.reading.draft import Aisle, Wish
from agent.reading.keys import name_key
from agent.reading.packs import SAME, WORDS
from agent.reading.spans import Clause
from catalog.criteria import Criterion, Op


def recipient_wishes(clause: Clause, aisle: Aisle) -> Iterator[Wish]:
    for place, span in clause.unused():
        group = "men" if span.text in WORDS["him"] else "women" if span.text in WORDS["her"] else ""
        if not group or not clause.beside(place, -1, (Cue.MINE, Cue.PERSON)).has(Cue.FOR):
            continue
        entry = aisle.lexicon.entries.get(name_key(SAME[group][0]))
        for value in entry.values.values() if entry else ():
            if value.slot in aisle.slots_of("gender") and aisle.coverage(value.slot) > 0.5:
                yield Wish(Criterion(value.slot, Op.ANY_OF, ids=tuple(sorted(value.ids))), span)
