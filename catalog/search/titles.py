"""What a title says that its product is. "Leather Laptop Bag for Tablets" is a bag, and no laptop or tablet."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from catalog.search.names import (
    ACCESSORY_KEYS,
    DOUBTFUL_KEYS,
    GRAMMAR,
    GROUPS_BY_KEY,
    THING_KEYS,
    Piece,
    Span,
    find_names,
    lineage,
    pieces_of,
)
from catalog.search.words import is_han

# How surely a name in a title is the product's own.
OWN = 1.0
RUNS_ON = 0.95  # before more Chinese, which may be a noun that the lexicon lacks: "篮球裁判哨"
LATER = 0.7  # after another thing was named: "Desk Lamp, Night Light"
MODIFIER = 0.55  # right before another thing: "Coffee Mug", but also "Hoodie Jacket"
IN_PASSING = 0.25  # "for Laptop", "with Lid", "Laptop Stand"

# The key of titles that name no thing in the lexicon, such as "Herman Miller Aeron".
UNNAMED = "?"

# How many pieces may stand between a thing and its accessory: "iPhone 14 Pro Max Case".
_REACH = 3
_NOUNS = THING_KEYS | ACCESSORY_KEYS


def names_in(title: Sequence[list[str]]) -> dict[str, float]:
    """The keys of the lexicon's names in a title's clauses, each with how surely it is the product's own."""
    found: dict[str, float] = {}
    first, characters = "", []
    for number, clause in enumerate(title):
        pieces = pieces_of(clause)
        for span, role in _roles(pieces, find_names(pieces), named=bool(first)):
            key = span.key
            if role > MODIFIER and key in _NOUNS:
                part = key in GRAMMAR["part"]
                if len(key) == 1:
                    characters.append(key)
                elif not first or (first in GRAMMAR["part"] and not part and not number):
                    first = "" if key in DOUBTFUL_KEYS else key
                elif not _related(first, key):
                    role = IN_PASSING if part and key not in ACCESSORY_KEYS else LATER
            found[key] = max(role, found.get(key, 0))
            if span.end - span.start > 1:
                for inner, share in _inner_things(tuple(piece.text for piece in pieces[span.start : span.end])):
                    found[inner] = max(min(role, share), found.get(inner, 0))
    if not first:
        return found if characters else found | {UNNAMED: OWN}
    # A lone character is a thing's name only by accident where another thing is named: the 茶 of a 茶轴键盘.
    return found | {key: MODIFIER for key in characters if key[-1] != first[-1] and not _related(first, key)}


def _roles(pieces: list[Piece], spans: list[Span], named: bool) -> Iterator[tuple[Span, float]]:
    nouns = [span for span in spans if span.key in _NOUNS]
    following = dict(pairwise(nouns))
    aside_until = 0
    for span in spans:
        if span.key in GRAMMAR["aside"]:
            if pieces[span.start].starts_word and pieces[span.end - 1].ends_word:
                # Chinese puts the product's name last, after all that describes it, unless it was given already.
                aside_until = nouns[-1].start if nouns and is_han(span.key) and not named else len(pieces)
        elif span.key not in _NOUNS:
            yield span, OWN
        elif span.start < aside_until or not pieces[span.end - 1].ends_word:
            yield span, IN_PASSING
        else:
            role = _role_before(span, following.get(span), pieces)
            if pieces[span.end - 1].runs_on:
                after = "".join(piece.text for piece in pieces[span.end : span.end + 2])
                role = min(role, RUNS_ON) if GRAMMAR["purpose"].isdisjoint((after, after[0])) else IN_PASSING
            named = named or role > MODIFIER
            yield span, role


def _role_before(span: Span, after: Span | None, pieces: list[Piece]) -> float:
    if after is None or _related(span.key, after.key) or (is_han(span.key) and not is_han(after.key[-1])):
        return OWN
    between = [piece.text for piece in pieces[span.end : after.start]]
    if not between:
        return IN_PASSING if after.key in ACCESSORY_KEYS else MODIFIER
    near = len(between) <= _REACH and GRAMMAR["separator"].isdisjoint([*between, "".join(between)])
    if near and after.key in GRAMMAR["accessory"]:
        return IN_PASSING
    # A title that opens with one thing and goes on to another opens with a brand: "Mr Coffee", "Fender".
    opens = span.start <= 1 and not is_han(span.key) and after.key in THING_KEYS and after.key not in GRAMMAR["part"]
    return MODIFIER if near and (opens or after.key in GRAMMAR["companion"]) else OWN


@lru_cache(maxsize=50_000)
def _related(first: str, second: str) -> bool:
    return not lineage(first).isdisjoint(lineage(second))


@lru_cache(maxsize=10_000)
def _inner_things(name: tuple[str, ...]) -> tuple[tuple[str, float], ...]:
    """A coffee table is likely a table, and hardly coffee."""
    whole, found = "".join(name), []
    for start in range(len(name)):
        for end in range(start + 1, len(name) + 1):
            key = "".join(name[start:end])
            if key != whole and key in _NOUNS and whole in GROUPS_BY_KEY:
                share = MODIFIER if end == len(name) and whole in THING_KEYS else IN_PASSING
                found.append((key, OWN if _related(whole, key) else share))
    return tuple(found)
