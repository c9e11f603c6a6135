"""The packs' examples.txt -> labelled features, by way of the reader's own tagging."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import agent.reading
from agent.reading.clauses import split_clauses
from agent.reading.lexicon import Lexicon
from agent.reading.overruling import as_place
from agent.reading.roles.features import described
from agent.reading.roles.labels import Role, Target
from agent.reading.spans import Span
from agent.reading.tagging import tag
from agent.reading.tokens import prepare
from catalog.criteria import PRICE
from catalog.models import Kind
from catalog.search.index import Index
from catalog.search.segment import build_segment
from catalog.text import Text
from catalog.vocabulary import AttributeInfo, CategoryInfo, Vocabulary

_MARK = re.compile(r"\[(\w+) ([^\[\]]+)\]")
_ACT = re.compile(r"([a-z]+): ")

# Marked names are replaced by those of a shop that has one of each, and which no pack knows.
_VALUE, _THING, _ATTRIBUTE = Text("Vqzx", "鑫淼"), Text("Tqzx", "犇羴"), Text("Aqzx", "焱垚")
_LEXICON = Lexicon(
    Vocabulary(
        categories={1: CategoryInfo(1, _THING, (), (1,), frozenset({1}))},
        brands={1: _VALUE},
        attributes={"attr1": AttributeInfo("attr1", _ATTRIBUTE, Kind.NUMBER, "", {})},
        phrases={},
        deliveries_by_place={},
    )
)
_INDEX = Index(build_segment([]))

_MARKS = {
    name: (target, stand_in)
    for target, stand_in, names in (
        (Target.PRODUCT, None, "add hide ask compare mention remove"),
        (Target.VALUE, _VALUE, "want soft or not drop told"),
        (Target.VALUE, _THING, "seek aside"),
        (Target.ATTRIBUTE, _ATTRIBUTE, "name free back high low most least"),
        (Target.NUMBER, None, "max min is about from to up down count total fewer extra life"),
    )
    for name in names.split()
}
_OF_THE_CART = ("add", "remove", "count", "total", "fewer", "extra")
_UNPLACED = (None, Role.TOLD)
_OTHER_NAMES = {"seek": Role.WANT, "aside": Role.TOLD, "life": Role.TOLD}


class Example(NamedTuple):
    line: int
    target: Target
    role: Role
    features: set[str]


def lines() -> list[str]:
    files = sorted(Path(agent.reading.__file__).parent.glob("languages/*/examples.txt"))
    return [line for path in files for line in path.read_text(encoding="utf-8").splitlines() if line[:2] != "# "]


def digest() -> str:
    return hashlib.sha256("\n".join(lines()).encode()).hexdigest()


def examples(marked: Iterable[str]) -> Iterator[Example]:
    for number, line in enumerate(marked):
        yield from (Example(number, *labelled) for labelled in _labelled(line))


def _labelled(line: str) -> Iterator[tuple[Target, Role, set[str]]]:
    act = _ACT.match(line)
    text, marks = _unmarked(line[act.end() :] if act else line)
    clauses = split_clauses(tag(prepare(text), _LEXICON, _INDEX))
    for span, target, features in list(described(clauses)):
        if span and span.amount and target == Target.NUMBER and _role_of(span, Target.PRODUCT, marks) not in _UNPLACED:
            yield target, Role.PLACE, features
            as_place(span)
    own = Role(act[1]) if act else Role.TOLD
    changes = own in (Role.CHANGE, Role.UNCART) or any(name in _OF_THE_CART for _, name in marks)
    for span, target, features in described(clauses):
        if target == Target.CART:
            yield target, Role.CHANGE if changes else Role.KEEP, features
        elif own in (Role.CHANGE, Role.KEEP):
            continue  # these lines have no marks
        elif span is None:
            yield target, own, features
        elif role := _role_of(span, target, marks):
            yield target, role, features


def _unmarked(line: str) -> tuple[str, list[tuple[range, str]]]:
    """The text as the reader is to see it, and where each mark is once that is prepared."""
    text, marks, end = "", [], 0
    for mark in _MARK.finditer(line):
        text += line[end : mark.start()]
        start, end = len(prepare(text)), mark.end()
        # "A 3 seater" is marked as a value, but the reader meets it as a number.
        name = "is" if mark[1] == "want" and _opens_with_amount(mark[2]) else mark[1]
        text += _stand_in(name, mark[2])
        marks.append((range(start, len(prepare(text))), name))
    return text + line[end:], marks


def _opens_with_amount(words: str) -> bool:
    first = tag(prepare(words), _LEXICON, _INDEX)[:1]
    return any(span.amount and not span.cues and (span.amount.units or not span.amount.spelled) for span in first)


def _stand_in(name: str, words: str) -> str:
    target, stand_in = _MARKS[name]
    # The packs know "budget" and "lighter" in any shop.
    spans = tag(prepare(words), _LEXICON, _INDEX) if target == Target.ATTRIBUTE else []
    if any(PRICE in span.slots for span in spans) or (len(spans) == 1 and spans[0].degrees):
        return words
    return words if not stand_in else stand_in.en if words.isascii() else stand_in.zh


def _role_of(span: Span, target: Target, marks: list[tuple[range, str]]) -> Role | None:
    name = next((name for places, name in marks if span.start < places.stop and span.end > places.start), None)
    if name is None:
        return Role.NAME if target == Target.ATTRIBUTE else Role.TOLD
    role = _OTHER_NAMES.get(name) or Role(name)
    return role if _MARKS[name][0] == target or role == Role.TOLD else None
