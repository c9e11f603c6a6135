"""Numbers that only the products' text states: "41 mm or less" becomes the words "40 mm" or "41 mm"."""

import math
from collections.abc import Iterator

from agent.commands import DropConstraint, Want
from agent.reading.draft import Draft
from agent.reading.keyword_wording import MOST_WORDS
from agent.reading.packs import CONCEPTS
from agent.reading.quantity import Bound, Quantity
from agent.reading.roles.labels import SURE, Role
from agent.reading.spans import Clause, Span
from agent.reading.tokens import words_of
from catalog.criteria import TEXT, Criterion, Op
from catalog.search.index import Index, remembered
from catalog.search.text import mentions
from catalog.search.words import PAIR, singular
from catalog.text import Text
from catalog.units import format_number, units_spelled

_MOST_NUMBERS = 60


def read_title_number(quantity: Quantity, clause: Clause, draft: Draft, family: frozenset[int]) -> None:
    amount, index = quantity.amount, draft.situation.catalog.index
    if amount.money or quantity.refused or quantity.span.stance or quantity.span.odds.of(Role.TOLD) > SURE:
        return
    last = [span for span in quantity.spans if span.amount][-1]
    after = clause.at(clause.spans.index(last) + 1)
    shelf = index.rows_in(family or None)
    stated = {
        words: number
        for noun in dict.fromkeys(_nouns(quantity, last, after))
        for number, words in _numbers_by_next_word(index).get(noun, ())
        if mentions(index, (words,))[shelf].any()
    }
    sign, low, high = _limits(quantity)
    fitting = tuple(words for words, number in stated.items() if low <= number <= high)
    if len(stated) < 2 or not 0 < len(fitting) <= MOST_WORDS:
        return
    for span in (*quantity.spans, *quantity.naming, *[after] * amount.is_bare):
        span.used = True
    held = (constraint for constraint in draft.aisle.constraints if constraint.criterion.slot == TEXT)
    draft.emit(
        *(
            DropConstraint(c.id)
            for c in held
            if c.criterion.words != fitting and stated.keys() >= set(c.criterion.words)
        )
    )
    numbers = "–".join(format_number(number) for number in (amount.value, amount.upper) if number)
    name = Text.parse(f"{sign}{numbers} {fitting[0].split()[-1]}")
    draft.emit(Want(Criterion(TEXT, Op.ANY_OF, words=fitting), name=name))


def _nouns(quantity: Quantity, last: Span, after: Span) -> Iterator[str]:
    """What may follow such a number in a title."""
    if units := quantity.amount.units:
        spellings = (spelling for spelling in units[0].spellings if units_spelled(spelling)[:1] == units[:1])
        yield from (singular(spelling.casefold()) for spelling in spellings)
    elif quantity.amount.counted:
        yield singular(words_of(last.text)[-1])
    elif after.text and not after.cues:
        names = (name for concept in after.concepts for name in CONCEPTS[concept].names)
        yield from (singular(words_of(name)[0]) for name in (after.text, *names))


def _limits(quantity: Quantity) -> tuple[str, float, float]:
    value, bound = quantity.amount.value, quantity.bound
    # The rules take "older" for an earlier year, which in "15 years or older" it is not.
    if quantity.span.odds.likeliest == Role.MIN and bound == Bound.MAX and quantity.span.is_wished:
        bound = Bound.MIN
    if quantity.amount.upper or bound not in (Bound.MIN, Bound.MAX, Bound.BETTER):
        return "", value, quantity.amount.upper or value
    return ("≤ ", 0, value) if bound == Bound.MAX else ("≥ ", value, math.inf)


@remembered
def _numbers_by_next_word(index: Index) -> dict[str, list[tuple[float, str]]]:
    found: dict[str, list[tuple[float, str]]] = {}
    for term in (term for digit in "0123456789" for term in index.terms_from(PAIR + digit)):
        number, _, word = term.removeprefix(PAIR).partition(" ")
        if number.replace(".", "", 1).isdecimal() and len(found.setdefault(word, [])) < _MOST_NUMBERS:
            found[word].append((float(number), f"{number} {word}"))
    return found
