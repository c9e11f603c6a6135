"""How many of a product a clause asks for, and in which size or colour."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from agent.commands import MOST_OF_ONE_ITEM
from agent.reading.cues import Cue
from agent.reading.draft import Draft, Wish
from agent.reading.roles.labels import LIKELY, SURE, Role
from agent.reading.spans import Clause, Span, Stance
from agent.reading.wishes import peek
from agent.situation import Question
from catalog.listings import Listing, open_options

# A larger number with no "pieces" after it is a price or a model.
_MOST_BARE = 99
_COUNTING = (Role.COUNT, Role.TOTAL, Role.FEWER, Role.EXTRA)


def options_in(clause: Clause, listing: Listing, draft: Draft, asked: Question | None = None) -> list[Wish]:
    slots = open_options(listing.items)
    if not slots:
        return []
    # Said of one product, a lone "M" or "42" is its size.
    sized = next((slot for slot in slots if "size" in draft.aisle.lexicon.concepts.get(slot, ())), None)
    aisle = replace(
        draft.aisle,
        category_ids=(listing.category_id,) if listing.category_id else (),
        constraints=(),
        question=asked or (Question(sized, ()) if sized else None),
    )
    wishes = (wish for wish in peek(clause, aisle) if wish.criterion.slot in slots)
    return [wish for wish in wishes if not (wish.criterion.excludes or wish.criterion.orders)]


def is_count(span: Span) -> bool:
    amount = span.amount
    return (
        amount is not None and amount.is_count and amount.value <= (MOST_OF_ONE_ITEM if amount.counted else _MOST_BARE)
    )


def counts_in(clauses: Sequence[Clause], skipped: Collection[Span]) -> list[int]:
    counts = [
        (int(span.amount.value), span.odds.of(*_COUNTING))
        for clause in clauses
        for place, span in enumerate(clause.spans)
        if span.amount and is_count(span) and span not in skipped and _counts_the_product(clause, place)
    ]
    return [count for count, odds in counts if odds > LIKELY] or [count for count, _ in counts]


def _counts_the_product(clause: Clause, place: int) -> bool:
    """Not the "one" of "the red one", nor the 2 of "for my 2 kids"."""
    span, before, after = clause.at(place), clause.at(place - 1), clause.at(place + 1)
    if span.odds.of(*_COUNTING) > SURE or span.odds.of(Role.TOLD) > SURE:
        return span.odds.of(Role.TOLD) < SURE
    if span.has(Cue.ONE) and (before.is_content or before.has(Cue.THE)):
        return False
    if span.stance != Stance.WISH and before.has(Cue.FOR, Cue.MINE) and not after.has(Cue.OF):
        return False
    return not (after.has(Cue.RELATIVE) or (after.is_word and not after.thing and span.stance))
