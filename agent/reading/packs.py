"""The language packs in languages/, merged: shoppers mix languages, so all are always active."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any, TypeAlias

from agent.commands import Subject
from agent.reading.cues import Cue
from agent.reading.tokens import prepare, words_of

Words: TypeAlias = tuple[str, ...]

_FOLDER = Path(__file__).parent / "languages"
_ALTERNATIVES = re.compile(r"\(([^()]*)\)")


class Form(IntEnum):
    PLAIN = 0
    COMPARATIVE = 1
    SUPERLATIVE = 2


@dataclass(frozen=True, slots=True)
class Degree:
    """An adjective. Without a concept it takes that of the noun beside it, and without a direction the better one."""

    concept: str
    up: bool | None
    form: Form


@dataclass(frozen=True, slots=True)
class Day:
    number: int
    of_week: bool  # otherwise it counts from today


@dataclass(frozen=True, slots=True)
class Hint:
    concept: str


@dataclass(frozen=True, slots=True)
class Position:
    """A place on the page: from 1, from -1 at its end, and 0 for its middle."""

    places: tuple[int, ...]
    sure: bool  # "number 3" is, and "second" may mean much else


@dataclass(frozen=True, slots=True)
class Concept:
    names: Words
    without: Words
    endings: Words
    measures: Words = ()
    kin: Words = ()
    better: str = ""
    bare: str = ""
    feature: bool = False
    personal: bool = False
    single: bool = False


@dataclass(frozen=True, slots=True)
class Allergen:
    names: Words
    groups: Words = ()
    sources: Words = ()
    conditions: Words = ()


Sense: TypeAlias = Cue | Subject | Degree | Day | Hint | Position


def files(name: str) -> list[dict[str, Any]]:
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(_FOLDER.glob(f"*/{name}.toml"))]


def wordings(written: str) -> Words:
    """ "a (b|c), d" -> "a b", "a c" and "d"."""
    listed = (part for line in written.splitlines() for part in line.split(","))
    return tuple(wording for part in listed for spelled in _expand(part) if (wording := " ".join(spelled.split())))


def _expand(template: str) -> Iterator[str]:
    if match := _ALTERNATIVES.search(template):
        for alternative in match[1].split("|"):
            yield from _expand(template[: match.start()] + alternative + template[match.end() :])
    else:
        yield template


def _merged(tables: Iterator[Mapping[str, str]]) -> dict[str, Words]:
    found: dict[str, Words] = defaultdict(tuple)
    for table in tables:
        for key, written in table.items():
            found[key] += wordings(written)
    return dict(found)


_CUES, _CONCEPTS, _VALUES = files("cues"), files("concepts"), files("values")
NUMBERS = files("numbers")


def _concepts() -> dict[str, Concept]:
    found = {}
    for key, traits in tomllib.loads((_FOLDER / "concepts.toml").read_text(encoding="utf-8")).items():
        words = _merged(pack.get(key, {}) for pack in _CONCEPTS)
        lists: dict[str, Any] = {name: tuple(traits.get(name, ())) for name in ("measures", "kin")}
        found[key] = Concept(words["names"], words.get("without", ()), words.get("endings", ()), **(traits | lists))
    return found


def _senses() -> Iterator[tuple[str, Sense]]:
    for name, listed in _merged(pack["cues"] for pack in _CUES).items():
        yield from ((wording, Cue(name)) for wording in listed)
    for name, listed in _merged(pack["subjects"] for pack in _CUES).items():
        yield from ((wording, Subject(name)) for wording in listed)
    for pack in _CUES:
        for kind, days in pack["days"].items():
            for number, written in enumerate(days):
                yield from ((wording, Day(number, kind == "weekdays")) for wording in wordings(written))
    for pack in NUMBERS:
        for written, place in pack["positions"].items():
            position = Position(tuple(place) if isinstance(place, list) else (place,), sure=pack["elliptic"])
            yield from ((wording, position) for wording in wordings(written))
    for pack in _CONCEPTS:
        for key, words in pack.items():
            yield from ((wording, Hint(key)) for wording in wordings(words.get("hints", "")))
            for side, up in (("high", True), ("low", False), ("good", None)):
                for forms in wordings(words.get(side, "")):
                    for form, wording in zip(Form, forms.split("/"), strict=False):
                        yield wording, Degree("" if key == "any" else key, up, form)


def _by_words() -> dict[Words, tuple[Sense, ...]]:
    found: dict[Words, dict[Sense, None]] = defaultdict(dict)
    for wording, sense in _senses():
        if wording:
            found[words_of(wording)][sense] = None
    return {words: tuple(senses) for words, senses in found.items()}


def _allergens() -> tuple[Allergen, ...]:
    keys = dict.fromkeys(key for pack in _VALUES for key in pack["allergens"])
    merged = (_merged(pack["allergens"].get(key, {}) for pack in _VALUES) for key in keys)
    return tuple(Allergen(**words) for words in merged)


CONCEPTS = _concepts()
SENSES = _by_words()
SENSE_PREFIXES = frozenset(words[:length] for words in SENSES for length in range(1, len(words)))
WORDS = {name: tuple(map(prepare, listed)) for name, listed in _merged(pack["words"] for pack in _CUES).items()}
PLURALS: dict[str, str] = {plural: one for pack in _CUES for plural, one in pack.get("plurals", {}).items()}
HEADCOUNTS: dict[str, int] = {word: n for pack in NUMBERS for word, n in pack.get("headcounts", {}).items()}
SAME = _merged(pack["same"] for pack in _VALUES)
COVERS = [(SAME.get(key) or wordings(key), wordings(text)) for pack in _VALUES for key, text in pack["covers"].items()]
ALLERGENS = _allergens()
