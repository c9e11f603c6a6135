"""A column's cells -> the kind and unit of its attribute."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from catalog.importing.errors import BadCell
from catalog.importing.headers import Header
from catalog.importing.numbers import split_amount
from catalog.importing.plan import Column
from catalog.importing.values import first_language, read_choices, read_fact
from catalog.importing.words import NOTHING, TRUTH, WORDS, fold
from catalog.models import Attribute, Kind
from catalog.units import UNITS, units_spelled

SEPARATORS = ",，、;；|"
MOSTLY = 0.9
MAX_CHOICES = 1500
PROSE_LENGTH = 60
LINK = re.compile(r"https?://|www\.", re.IGNORECASE)
_CODE = re.compile(r"0\d+|\d{10,}")

Cells = Counter[str]


def share(cells: Cells, test: Callable[[str], object]) -> float:
    return sum(count for cell, count in cells.items() if test(cell)) / (cells.total() or 1)


def typed(column: Column, header: Header, cells: Cells, *, is_option: bool = False) -> Column:
    """An option tells variants apart, so none of its values may be lost to a kind that fits only most."""
    if header.kind:
        return replace(column, kind=Kind(header.kind), unit=header.unit, separators=",")
    words = {fold(first_language(cell)) for cell in cells}
    if words and words <= TRUTH.keys() and not header.unit and not (words <= {"0", "1"} and _counts(header, words)):
        return replace(column, kind=Kind.BOOLEAN)
    if not is_option and _is_reference(header, cells):
        return replace(column, kind=Kind.TEXT)
    number = replace(column, kind=Kind.NUMBER, unit=_unit(header, cells))
    enough = 1 if is_option else 0.5 if header.unit else MOSTLY
    # With no unit to say so, a few words among many numbers make sizes or versions, not measurements.
    fitting = fit(number, cells if number.unit else Counter(set(cells)))
    if (number.unit or not is_option) and not words <= NOTHING and fitting >= enough:
        return number
    if not cells and number.unit:
        return number
    if not is_option and _slash_separates(cells):
        column = replace(column, separators=column.separators + "/")
    parts = {cell: read_choices(cell, column.separators) for cell in cells}
    distinct = {part for several in parts.values() for part in several}
    if not is_option and (len(distinct) > MAX_CHOICES or _is_prose(cells, len(distinct))):
        return replace(column, kind=Kind.TEXT)
    return replace(column, kind=Kind.CHOICES if any(len(several) > 1 for several in parts.values()) else Kind.CHOICE)


def as_stored(column: Column, cells: Cells, namesakes: Iterable[Attribute], *, is_option: bool = False) -> Column:
    """A stored attribute keeps its kind. A column that cannot be read as that kind becomes a second attribute."""
    for attribute in sorted(namesakes, key=lambda stored: (stored.kind != column.kind, stored.unit != column.unit)):
        if attribute.kind == Kind.NUMBER and column.unit and not convertible(column.unit, attribute.unit):
            continue
        unit = (column.unit or attribute.unit) if attribute.kind == Kind.NUMBER else ""
        kept = replace(column, kind=Kind(attribute.kind), unit=unit)
        if not cells or fit(kept, cells) >= (1 if is_option else 0.5):
            return kept
    return column


def convertible(unit: str, other: str) -> bool:
    return unit == other or (unit in UNITS and other in UNITS and UNITS[unit].dimension == UNITS[other].dimension)


def fit(column: Column, cells: Cells) -> float:
    def readable(cell: str) -> bool:
        try:
            read_fact(cell, column)
        except BadCell:
            return False
        return True

    return share(cells, readable)


def _counts(header: Header, words: set[str]) -> bool:
    """Whether 0 and 1 are a count here, and not no and yes."""
    return not header.asks and (len(words) == 1 or header.mentions(WORDS["counts"]))


def _is_reference(header: Header, cells: Cells) -> bool:
    named = header.mentions(WORDS["identifiers"]) and len(cells) > cells.total() / 20
    return named or share(cells, lambda cell: LINK.match(cell) or _CODE.fullmatch(cell)) > 0.5


def _unit(header: Header, cells: Cells) -> str:
    """The header's unit, or else the commonest in the cells."""
    written: Cells = Counter()
    for cell, count in cells.items():
        if (parts := split_amount(first_language(cell))) and parts[2]:
            written[parts[2].removesuffix(".")] += count
    dimensions: Cells = Counter()
    for spelling, count in written.items():
        dimensions.update({unit.dimension: count for unit in units_spelled(spelling)})
    doubtful = WORDS["doubtful_units"]
    spelling = header.unit or max(written, key=lambda one: (one not in doubtful, written[one]), default="")
    if not header.unit and spelling in doubtful:
        return next((symbol for symbol, hints in doubtful[spelling].items() if header.mentions(hints)), "")
    if units := units_spelled(spelling):
        return max(units, key=lambda unit: dimensions[unit.dimension]).symbol
    # A unit that the table lacks, such as "BTU" or "pages", if all cells agree on it.
    agreed = len(written) == 1 and len(cells) > 1 and written.total() >= MOSTLY * cells.total()
    return spelling if agreed and spelling.isalpha() and (2 < len(spelling) < 12 or not spelling.isascii()) else ""


def _slash_separates(cells: Cells) -> bool:
    """In "Black / Red" it does, since black and red also stand alone; in "AC/DC" it does not."""
    parts = Counter(part.strip() for cell in cells if "/" in cell for part in first_language(cell).split("/"))
    alone = {first_language(cell) for cell in cells}
    return share(parts, alone.__contains__) > 0.6


def _is_prose(cells: Cells, distinct_parts: int) -> bool:
    def wordy(cell: str) -> bool:
        text = first_language(cell)
        sentence = text.endswith((".", "!", "。", "！")) and len(text.encode()) > PROSE_LENGTH / 2
        return sentence or any(len(str(part).encode()) > PROSE_LENGTH for part in read_choices(text, SEPARATORS))

    return distinct_parts > cells.total() / 5 and share(cells, wordy) > 0.4
