"""The wordings in wordings/, and finding them in a message."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from agent.memory.facts import Fact, Sort
from agent.reading.packs import wordings
from agent.reading.tokens import tokenize, words_of
from catalog.criteria import TEXT, Criterion, Op
from catalog.text import Text

TRAIT_CONFIDENCE = 0.9


class Cue(StrEnum):
    SELF = auto()
    FOR_SELF = auto()
    OTHER = auto()
    PET = auto()
    NEUTRAL = auto()
    PASSING = auto()
    DENIAL = auto()
    ENDED = auto()
    OWNING = auto()
    JOINT = auto()
    WISH = auto()
    HEALTH = auto()
    SIZE = auto()
    NEVER = auto()
    ALWAYS = auto()
    SHOW_MEMORY = auto()
    REMEMBER = auto()
    YES = auto()
    FORGET = auto()
    FORGET_ALL = auto()
    THAT = auto()
    SMALL = auto()
    A_SIZE = auto()
    A_HEALTH = auto()
    STOP = auto()  # punctuation
    ASKS = auto()


@dataclass(frozen=True, slots=True)
class Trait:
    says: Text
    names: tuple[str, ...]
    where: tuple[str, ...]
    fact: Fact


class Piece(NamedTuple):
    """A wording, or else one token."""

    words: tuple[str, ...]
    start: int
    end: int
    senses: frozenset[Cue | Trait]


_EN, _ZH = _PACKS = [
    tomllib.loads((Path(__file__).parent / "wordings" / f"{code}.toml").read_text(encoding="utf-8"))
    for code in ("en", "zh")
]


def _listed(trait: str, field: str) -> tuple[str, ...]:
    return tuple(wording for pack in _PACKS for wording in wordings(pack["traits"][trait][field]))


def _trait(key: str) -> Trait:
    en, zh = _EN["traits"][key], _ZH["traits"][key]
    fact = Fact(
        Sort.HEALTH if en.get("health") else Sort.TRAIT,
        Criterion(TEXT, Op.ANY_OF, words=_listed(key, "words")),
        firm=False,
        name=Text(en["chip"], zh["chip"]),
        trait=key,
        confidence=TRAIT_CONFIDENCE,
    )
    return Trait(Text(en["says"], zh["says"]), _listed(key, "names"), _listed(key, "where"), fact)


def _senses() -> Iterator[tuple[str, Cue | Trait]]:
    for pack in _PACKS:
        for name, written in pack["cues"].items():
            yield from ((wording, Cue(name)) for wording in wordings(written))
    for key, trait in TRAITS.items():
        yield from ((wording, trait) for wording in _listed(key, "wordings"))
    yield from ((sign, Cue.STOP) for sign in ",.;:!?。、()")
    yield from ((sign, Cue.ASKS) for sign in "?吗")


def _by_words() -> dict[tuple[str, ...], frozenset[Cue | Trait]]:
    found: dict[tuple[str, ...], frozenset[Cue | Trait]] = defaultdict(frozenset)
    for wording, sense in _senses():
        found[words_of(wording)] |= {sense}
    return dict(found)


TRAITS = {key: _trait(key) for key in _EN["traits"]}
SIZE_NAMES = frozenset(words_of(name) for pack in _PACKS for name in wordings(pack["attributes"]["size"]))
_SENSES = _by_words()
_PREFIXES = frozenset(words[:length] for words in _SENSES for length in range(1, len(words) + 1))


def pieces_of(prepared: str) -> list[Piece]:
    tokens = tokenize(prepared)
    words = tuple(token.text for token in tokens)
    pieces, start = [], 0
    while start < len(words):
        end = reach = start + 1
        while reach <= len(words) and words[start:reach] in _PREFIXES:
            end = reach if words[start:reach] in _SENSES else end
            reach += 1
        found = words[start:end]
        pieces.append(Piece(found, tokens[start].start, tokens[end - 1].end, _SENSES.get(found, frozenset())))
        start = end
    return pieces


def has(pieces: list[Piece], *cues: Cue) -> bool:
    return any(not piece.senses.isdisjoint(cues) for piece in pieces)


def traits_in(pieces: list[Piece]) -> list[Trait]:
    return [sense for piece in pieces for sense in piece.senses if isinstance(sense, Trait)]


def says_any(words: tuple[str, ...], phrases: tuple[str, ...]) -> bool:
    spaced = f" {' '.join(words)} "
    return any(f" {' '.join(words_of(phrase))} " in spaced for phrase in phrases if phrase)
