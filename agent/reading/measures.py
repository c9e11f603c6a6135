"""Quantities inside the names of choices, such as "128GB SSD + 1TB HDD" or a shoe size of "42"."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from agent.reading.keys import key_of
from agent.reading.numbers import Amount, amounts_at
from agent.reading.tokens import Token, prepare, tokenize
from catalog.text import Text

_SEGMENT_END = re.compile(r"[+;|]|,\s|\s/\s|(?<=[0-9]{2})/(?=[0-9])")


@dataclass(frozen=True, eq=False)
class Measures:
    """The quantities of one dimension in one attribute's choices."""

    choices: np.ndarray
    values: np.ndarray  # in the dimension's base unit
    labels: tuple[str, ...]  # the key of the words that each stands with


def measured(tokens: list[Token]) -> Iterator[Amount]:
    for start, token in enumerate(tokens):
        if token.is_number and not (
            start and token.glued and tokens[start - 1].text.isascii() and not tokens[start - 1].is_sign
        ):
            # "7200U" and "960M" are names, and so is most that ends in one Latin letter.
            whole = (
                found for found in amounts_at(tokens, start) if found[1].units and _is_unit(tokens, start, found[0])
            )
            yield from (amount for _, amount in list(whole)[-1:])


def _is_unit(tokens: list[Token], start: int, end: int) -> bool:
    return not (tokens[end - 1].text in ("m", "h", "s", "t") and len(tokens[start].text) > 2)


def measures_of(choices: Mapping[int, Text]) -> dict[str, Measures]:
    """By dimension, and "" for plain numbers."""
    rows: dict[str, list[tuple[int, float, str]]] = {}
    for pk, name in choices.items():
        written = name.en or name.zh
        for segment in _SEGMENT_END.split(prepare(written)) if any(map(str.isdigit, written)) else ():
            tokens = tokenize(segment)
            label = key_of(token.text for token in tokens)
            for amount in measured(tokens):
                for unit in amount.units:
                    rows.setdefault(unit.dimension, []).append((pk, amount.value * unit.factor, label))
            if len(tokens) == 1 and tokens[0].is_number:
                rows.setdefault("", []).extend((pk, amount.value, "") for _, amount in amounts_at(tokens, 0))
    return {
        dimension: Measures(
            np.array([row[0] for row in found]), np.array([row[1] for row in found]), tuple(row[2] for row in found)
        )
        for dimension, found in rows.items()
    }
