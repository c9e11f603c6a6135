"""
What retail calls things, their qualities and their brands, in English and Chinese, and where a text uses those names.

Each line of a file under lexicon/ is one group of names for the same thing. "< shoes" at its end makes it a kind of
shoes. "display?" marks a name that often means something else.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import rjieba

from catalog.search.words import LEXICON, clauses, is_han, normalize


class Sort(StrEnum):
    THING = "things"
    FEATURE = "features"  # a product has it or not: a colour, a material, "wireless"
    QUALITY = "qualities"  # a matter of degree or of use: "comfortable", "travel"
    BRAND = "brands"


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    sort: Sort
    names: tuple[str, ...]
    doubtful: frozenset[str]
    parent: str  # the first name of the group that it is a kind of, or ""


class Piece(NamedTuple):
    """An English word, a number or one Chinese character."""

    text: str
    starts_word: bool = True
    ends_word: bool = True
    runs_on: bool = False  # more Chinese follows with no space between


class Span(NamedTuple):
    start: int
    end: int
    key: str


def key_of(phrase: str) -> str:
    """The same for "T-Shirts" and "tshirt"."""
    return "".join(token for clause in clauses(phrase) for token in clause)


def read_lines(path: Path) -> list[str]:
    lines = normalize(path.read_text(encoding="utf-8")).splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def read_lists(path: Path) -> dict[str, frozenset[str]]:
    """Lines of "list: word, word" -> the keys in each list."""
    lists: dict[str, set[str]] = defaultdict(set)
    for line in read_lines(path):
        name, _, words = line.partition(":")
        lists[name].update(map(key_of, words.split(",")))
    return {name: frozenset(keys) for name, keys in lists.items()}


def _read_groups() -> Iterator[Group]:
    for sort in Sort:
        for path in sorted(LEXICON.glob(f"{sort}/*.txt")):
            for line in read_lines(path):
                names, _, parent = line.partition("<")
                written = [name.strip() for name in names.split(",")]
                doubtful = frozenset(name[:-1] for name in written if name.endswith("?"))
                yield Group(sort, tuple(name.rstrip("?") for name in written), doubtful, parent.strip())


def _by_key() -> dict[str, tuple[Group, ...]]:
    found: dict[str, dict[Group, None]] = defaultdict(dict)
    for group in GROUPS:
        for name in group.names:
            found[key_of(name)][group] = None
    return {key: tuple(groups) for key, groups in found.items()}


GROUPS = tuple(_read_groups())
GROUPS_BY_KEY = _by_key()
THING_KEYS = frozenset(key for key, groups in GROUPS_BY_KEY.items() if groups[0].sort == Sort.THING)
DOUBTFUL_KEYS = frozenset(key_of(name) for group in GROUPS for name in group.doubtful)
GRAMMAR = read_lists(LEXICON / "grammar.txt")
# Nouns that make an accessory of the thing before them: a laptop stand is no laptop.
ACCESSORY_KEYS = GRAMMAR["accessory"] | GRAMMAR["companion"] | GRAMMAR["container"]

_KEYS = frozenset(GROUPS_BY_KEY.keys() | ACCESSORY_KEYS | GRAMMAR["aside"])
_PREFIXES = frozenset(key[:end] for key in _KEYS for end in range(1, len(key) + 1))
_PARENTS = {group.names[0]: group for group in GROUPS if group.sort == Sort.THING}


@cache
def lineage(key: str) -> frozenset[Group]:
    """The groups that a name is in, and all that those are kinds of."""
    found = set()
    for own in GROUPS_BY_KEY.get(key, ()):
        group: Group | None = own
        while group:
            found.add(group)
            group = _PARENTS.get(group.parent)
    return frozenset(found)


def pieces_of(clause: Sequence[str]) -> list[Piece]:
    pieces = []
    for token in clause:
        if not is_han(token):
            pieces.append(Piece(token))
            continue
        for word in rjieba.cut(token, False):
            pieces += _characters(word)
        pieces[-1] = Piece(token[-1], pieces[-1].starts_word)
    return pieces


@lru_cache(maxsize=50_000)
def _characters(word: str) -> tuple[Piece, ...]:
    return tuple(Piece(character, n == 0, n == len(word) - 1, True) for n, character in enumerate(word))


def find_names(pieces: Sequence[Piece]) -> list[Span]:
    """The longest names, left to right."""
    found = []
    start = 0
    while start < len(pieces):
        span = _name_at(pieces, start) if pieces[start].text in _PREFIXES else None
        if span and span.end - start > 1 and span.key not in THING_KEYS and pieces[span.end - 1].runs_on:
            # A thing has the better claim to a character that two names share: 新手机 is no 新手.
            rival = _name_at(pieces, span.end - 1)
            if rival and rival.key in THING_KEYS and rival.end > span.end:
                after = _name_at(pieces, span.end)
                span = span if after and after.key in THING_KEYS and after.end >= rival.end else rival
        if span:
            found.append(span)
        start = span.end if span else start + 1
    return found


def _name_at(pieces: Sequence[Piece], start: int) -> Span | None:
    """One that ends with a word beats one that ends inside a word."""
    key, end = pieces[start].text, start + 1
    whole = partial = None
    while key in _PREFIXES:
        if key in _KEYS:
            if pieces[end - 1].ends_word:
                whole = Span(start, end, key)
            elif end - start > 1 and pieces[start].starts_word:
                partial = Span(start, end, key)
        if end == len(pieces):
            break
        key, end = key + pieces[end].text, end + 1
    return whole or partial
