"""Quantities inside the names of choices, such as "128GB SSD + 1TB HDD" or a shoe size of "42"."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from agent.reading.keys import key_of
from agent.reading.numbers import Amount, amounts_at
from agent.reading.tokens import Token, prepare, tokenize
from catalog.text import Text
from catalog.units import Unit

_SEGMENT_END = re.compile(r"[+;|]|,\s|\s/\s|(?<=[0-9]{2})/(?=[0-9])")
# "5W-30" is a name, with no watts in it.
_GRADE = re.compile(r"[0-9]+[a-z]-?[0-9]+")


@dataclass(frozen=True, eq=False)
class Measures:
    """The quantities of one dimension in one attribute's choices."""

    choices: np.ndarray
    values: np.ndarray  # in the dimension's base unit
    labels: tuple[str, ...]  # the key of the words that each stands with


def measured(tokens: list[Token]) -> Iterator[Amount]:
    if _GRADE.fullmatch("".join(token.text for token in tokens)):
        return
    for start, token in enumerate(tokens):
        found = [(end, amount) for end, amount in amounts_at(tokens, start) if amount.units] if token.is_number else []
        if found and _is_unit(tokens, start, found[-1][0]):
            yield found[-1][1]


def _is_unit(tokens: list[Token], start: int, end: int) -> bool:
    """ "960M" and "X5T" are names, as is most that ends in one Latin letter. "PU3000mm" is not."""
    unit, in_a_word = tokens[end - 1], start > 0 and tokens[start].glued and tokens[start - 1].is_word
    if len(unit.text) > 1 or not unit.is_word:
        return True
    return not in_a_word and not (unit.text in "mhst" and len(tokens[start].text) > 2)


def is_plain_number(tokens: list[Token]) -> bool:
    """ "42", "8+", "140°", or 46度, whose last character is no unit that is known."""
    if not 0 < len(tokens) < 3 or not tokens[0].is_number:
        return False
    return tokens[-1].is_number or tokens[-1].text in ("+", "°") or (tokens[-1].is_han and not any(measured(tokens)))


def measures_of(choices: Mapping[int, Text]) -> dict[str, Measures]:
    """By dimension, and "" for plain numbers."""
    rows: dict[str, list[tuple[int, float, str]]] = {}
    units: set[Unit] = set()
    for pk, name in choices.items():
        written = name.en or name.zh
        for segment in _SEGMENT_END.split(prepare(written)) if any(map(str.isdigit, written)) else ():
            tokens = tokenize(segment)
            label = key_of(token.text for token in tokens)
            for amount in measured(tokens):
                units.update(amount.units)
                for unit in amount.units:
                    rows.setdefault(unit.dimension, []).append((pk, amount.value * unit.factor, label))
            if is_plain_number(tokens):
                rows.setdefault("", []).extend((pk, amount.value, label) for _, amount in amounts_at(tokens, 0))
    # "3000" beside "3000mm" left its unit out.
    if "" in rows and len(units) == 1:
        unit = units.pop()
        rows[unit.dimension] += [(pk, value * unit.factor, label) for pk, value, label in rows.pop("")]
    return {
        dimension: Measures(
            np.array([row[0] for row in found]), np.array([row[1] for row in found]), tuple(row[2] for row in found)
        )
        for dimension, found in rows.items()
    }
