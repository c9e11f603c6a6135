"""Several measurements in one column, each of which becomes an attribute: sides, or weights and volumes."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from catalog.importing.headers import read_header
from catalog.importing.numbers import split_amount, units_written
from catalog.importing.values import first_language
from catalog.importing.words import WORDS

_SIDE = "|".join(sorted(WORDS["sides"], key=len, reverse=True))
_TIMES = re.compile(r"\s*[x×*]\s*")
_LABELLED = re.compile(rf"(?:({_SIDE})[\s:.]*)?(\d.*?)(?:\s*\(?({_SIDE})\)?(\s\D+)?)?")
_ORDER = re.compile(rf"(?<![a-z])(?:{_SIDE})(?:\s*[x×*/]?\s*(?:{_SIDE})){{1,2}}(?![a-z])")
_CONTENTS = {"mass": "g", "volume": "ml"}
# Fewer of one kind than this are mistakes, and are reported as such.
_RAREST = 0.03


def holds_measures(header: str, cells: Counter[str]) -> bool:
    """Whether nearly all cells give sides, or some give a weight and the others a volume."""
    found: Counter[str] = Counter()
    for cell, count in cells.items():
        if _sides(cell, header):
            found["sides"] += count
        elif meant := _contents(cell):
            found[meant[0] if len(meant) == 1 else "either"] += count
    mixed = min(found["g"], found["ml"]) > _RAREST * cells.total()
    return found.total() > 0.9 * cells.total() and (mixed or found["sides"] == found.total())


@lru_cache(maxsize=10_000)
def read_measures(cell: str, header: str) -> list[tuple[str, str]]:
    """Names, written as headers, and values."""
    if sides := _sides(cell, header):
        return sides
    units, name = _contents(cell), read_header(header).name
    return [(f"{name} ({units[0]})" if units else name, cell)] if cell else []


def _contents(cell: str) -> list[str]:
    parts = split_amount(first_language(cell))
    units = units_written(parts[2]) if parts else ()
    return [_CONTENTS[unit.dimension] for unit in units if unit.dimension in _CONTENTS]


def _sides(cell: str, header: str) -> list[tuple[str, str]]:
    """Of "W32 x D32 x H76 cm", or of "32 x 32 x 76" under "Size (WxDxH, cm)"."""
    labels, unit = _said_in(header)
    matches = [_LABELLED.fullmatch(part) for part in _TIMES.split(_lowered(first_language(cell)))]
    if labels is None or len(matches) < 2 or not all(matches):
        return []
    written = [(match[1] or match[3], split_amount(match[2] + (match[4] or ""))) for match in matches if match]
    names = [label for label, _amount in written if label] or labels
    amounts = [amount for _label, amount in written if amount]
    if not len(matches) == len(amounts) == len({WORDS["sides"][name] for name in names}) == len(names):
        return []
    units = [own or amounts[-1][2] or unit for _before, _digits, own in amounts]
    if not all(map(_is_length, units)):
        return []
    sides = zip(names, amounts, units, strict=True)
    return [(WORDS["sides"][name], f"{amount[1]} {own}") for name, amount, own in sides]


@lru_cache(maxsize=1024)
def _said_in(header: str) -> tuple[list[str] | None, str]:
    """The order of the sides and their unit. No order at all if they are not the product's own, but its parcel's."""
    text = _lowered(header)
    order = _ORDER.search(text)
    words = re.findall(r"[^\W\d_]+|\"", _ORDER.sub(" ", text))
    unit = next(filter(_is_length, reversed(words)), "")
    is_own = all(word in WORDS["own_size"] or _is_length(word) for word in words)
    return (re.findall(_SIDE, order[0]) if order else []) if is_own else None, unit


def _is_length(written: str) -> bool:
    return any(unit.dimension == "length" for unit in units_written(written))


def _lowered(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
