"""Which rows mention a phrase, and how well. The work grows with the rows that match, not with the catalog."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from catalog.search.documents import IN_TITLE
from catalog.search.index import Index, remembered
from catalog.search.names import THING_KEYS, key_of
from catalog.search.segment import Mask, Postings, Rows, Values
from catalog.search.titles import IN_PASSING, MODIFIER, RUNS_ON
from catalog.search.words import NAME, PAIR, WORD, clauses, is_han, pairs_of, terms_of

# What a match keeps of its strength when its words are apart, and when it is by a name other than the first.
_APART, _OTHER_NAME = 0.8, 0.8
# A binary search for one row takes as long as zeroing this many cells of a column.
_CELLS_A_SEARCH = 200


class _Phrase(NamedTuple):
    key: str
    head: str  # the key of its last word
    required: tuple[str, ...]
    pairs: tuple[str, ...]


def mentions(index: Index, phrases: tuple[str, ...], *, in_title: bool = False) -> Mask:
    """
    The rows that have every term of at least one phrase.

    `in_title` asks for products that are called so. Those that only mention it, as a laptop bag does a laptop, count
    when there is nothing else.
    """
    matches = [find(index, phrase, in_title=in_title) for phrase in phrases]
    proper = in_title and any(is_proper(match) for match in matches)
    found = np.zeros(index.size, bool)
    for rows, strengths in matches:
        found[(rows.compress(strengths > IN_PASSING) if proper else rows).astype(np.intp)] = True
    return found


def relevance(index: Index, phrases: tuple[str, ...], rows: Rows, *, in_title: bool = False) -> Values:
    """How well each row matches its best phrase: up to about 1, more in a title and more for rare words."""
    matches = find(index, phrases[0], in_title=in_title) if len(phrases) == 1 else _find_any(index, phrases, in_title)
    scores = _values_at(index, matches, rows)
    if in_title:
        return scores
    # All names of a thing share one rarity, or its most obscure name would rank first.
    rarity = math.log(1 + index.size / max(1, len(matches.rows))) / math.log(2 + index.size)
    return scores * np.float32(0.25 + rarity)


@remembered
def _find_any(index: Index, phrases: tuple[str, ...], in_title: bool) -> Postings:
    scores = np.zeros(index.size, np.float32)
    for place, phrase in enumerate(phrases):
        having, strengths = find(index, phrase, in_title=in_title)
        scores[having] = np.maximum(scores.take(having), strengths * (_OTHER_NAME if place else 1))
    rows = np.flatnonzero(scores > 0)
    return Postings(rows.astype(np.int32), scores.take(rows))


def is_proper(match: Postings) -> bool:
    """Whether any of the titles that `find` returned is the thing itself."""
    return bool(match.values.max(initial=0) > IN_PASSING)


def find(index: Index, phrase: str, *, in_title: bool = False) -> Postings:
    """The live rows that have the phrase, ascending, each with a strength of up to 1."""
    return _find(index, phrase, in_title)


@remembered
def _find(index: Index, phrase: str, in_title: bool) -> Postings:
    key, head, required, pairs = _parse(phrase)
    rows, weights = _having_all(index, required)
    named = index.postings(NAME + key)
    if not len(rows) and not len(named.rows):
        return named
    if in_title:
        rows, weights = _only(weights >= IN_TITLE, rows, weights)
    together = np.ones(len(rows), bool)
    for pair in pairs:
        together &= _values_at(index, index.postings(pair), rows) > 0
    if not in_title:
        roles, named = np.where(together, 1, _APART), Postings(named.rows, np.ones_like(named.values))
    elif key in THING_KEYS:
        # The titles that use this name are in `named`. These have its words apart, or inside other words.
        roles = np.full(len(rows), IN_PASSING if is_han(key) and len(key) <= 2 else MODIFIER)
    else:
        roles = np.where(together, RUNS_ON, MODIFIER)
    if in_title and head != key and head in THING_KEYS:
        # An "Office Desk with Chair" is no office chair.
        roles = np.where(_values_at(index, index.postings(NAME + head), rows) == IN_PASSING, IN_PASSING, roles)
    rows, weights, roles = _with_named(index, rows, weights, roles, named)
    return _only(index.alive.take(rows), rows, (weights * roles).astype(np.float32))


@lru_cache(maxsize=20_000)
def _parse(phrase: str) -> _Phrase:
    parts = clauses(phrase)
    words = [WORD + term for clause in parts for term in terms_of(clause)]
    bound = [PAIR + pair for clause in parts for pair in pairs_of(clause, bound_only=True)]
    pairs = [PAIR + pair for clause in parts for pair in pairs_of(clause) if PAIR + pair not in bound]
    return _Phrase(key_of(phrase), key_of(phrase.rpartition(" ")[2]), tuple({*words, *bound}), tuple(pairs))


def _having_all(index: Index, terms: tuple[str, ...]) -> Postings:
    """Each row with the lowest of its weights."""
    if not terms:
        return index.postings(WORD)
    (rows, weights), *others = sorted(map(index.postings, terms), key=lambda postings: len(postings.rows))
    for postings in others:
        weights = np.minimum(weights, _values_at(index, postings, rows))
        rows, weights = _only(weights > 0, rows, weights)
    return Postings(rows, weights)


def _only(kept: Mask, rows: Rows, values: Values) -> Postings:
    return Postings(rows, values) if kept.all() else Postings(rows.compress(kept), values.compress(kept))


def _values_at(index: Index, postings: Postings, rows: Rows) -> Values:
    """0 in the rows that the postings lack."""
    if not len(postings.rows):
        return np.zeros(len(rows), np.float32)
    if len(rows) * _CELLS_A_SEARCH > index.size + 10 * len(postings.rows):
        column = np.zeros(index.size, np.float32)
        column[postings.rows.astype(np.intp)] = postings.values
        return column.take(rows)
    # Given rows of a wider type, `searchsorted` would first widen all the postings.
    places = postings.rows.searchsorted(rows.astype(postings.rows.dtype))
    return postings.values.take(places, mode="clip") * (postings.rows.take(places, mode="clip") == rows)


def _with_named(
    index: Index, rows: Rows, weights: Values, roles: Values, named: Postings
) -> tuple[Rows, Values, Values]:
    """Titles that use the name take its role. Some spell it otherwise ("smart watch", "smartwatch") and are added."""
    if not len(named.rows):
        return rows, weights, roles
    own = _values_at(index, named, rows)
    roles = np.where(own > 0, own, roles)
    if np.count_nonzero(own > 0) == len(named.rows):
        return rows, weights, roles
    new = _values_at(index, Postings(rows, weights), named.rows) == 0
    places = rows.searchsorted(named.rows[new])
    return (
        np.insert(rows, places, named.rows[new]),
        np.insert(weights, places, (1 + IN_TITLE) / 2),
        np.insert(roles.astype(np.float32), places, named.values[new]),
    )
