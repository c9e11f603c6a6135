"""A column's cells -> the kind and unit of its attribute."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise

from catalog.importing.errors import BadCell
from catalog.importing.headers import Header
from catalog.importing.numbers import is_year, split_amount, split_multiple, units_written
from catalog.importing.plan import Column
from catalog.importing.values import first_language, read_choices, read_fact
from catalog.importing.words import NOTHING, TRUTH, WORDS, fold, truth_of
from catalog.models import Attribute, Kind
from catalog.units import UNITS, Unit

SEPARATORS = ",，、;；|"
MOSTLY = 0.9
MAX_CHOICES = 1500
PROSE_LENGTH = 60
LINK = re.compile(r"https?://|www\.", re.IGNORECASE)
_RANGE = re.compile(r"[\d.,]+ ?[-–~] ?[\d.,]+\D*")
_CODE = re.compile(r"0\d+|\d{10,}")

Cells = Counter[str]


def share(cells: Cells, test: Callable[[str], object]) -> float:
    return sum(count for cell, count in cells.items() if test(cell)) / (cells.total() or 1)


def typed(column: Column, header: Header, cells: Cells, *, is_option: bool = False) -> Column:
    """An option tells variants apart, so none of its values may be lost to a kind that fits only most."""
    if header.kind:
        return replace(column, kind=Kind(header.kind), unit=header.unit, separators=",")
    words = {fold(first_language(cell)) for cell in cells}
    # A column of only 有钢圈 and 无钢圈 reads better as choices.
    answers = not words.isdisjoint(TRUTH) and all(truth_of(word, column.header) is not None for word in words)
    if answers and not header.unit and not (words <= {"0", "1"} and _counts(header, words)):
        return replace(column, kind=Kind.BOOLEAN)
    if not is_option and _is_reference(header, cells):
        return replace(column, kind=Kind.TEXT)
    number = replace(column, kind=Kind.NUMBER, unit=_unit(header, cells))
    enough = 1 if is_option else 0.5 if header.unit and share(cells, _RANGE.fullmatch) < 1 - MOSTLY else MOSTLY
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
        if (parts := split_amount(first_language(cell))) and not is_year(*parts[1:]):
            written[(split_multiple(parts[2])[1] or parts[2]).removesuffix("+")] += count
    del written[""]
    doubtful = WORDS["doubtful_units"]
    units: Counter[Unit] = Counter()
    for spelling, count in written.items():
        if spelling not in doubtful:
            units.update(dict.fromkeys(units_written(spelling), count))
    if stated := units_written(header.unit):
        return max(stated, key=lambda unit: _alike(unit, units)).symbol
    if units:
        return _usual(units).symbol
    spelling = max(written, key=written.__getitem__, default="")
    if spelling in doubtful:
        meant = (symbol for symbol, hints in doubtful[spelling].items() if header.mentions(hints))
        # 度 can stand as a unit of its own. A letter cannot, and nor can 万.
        if (symbol := next(meant, "")) or spelling != "度":
            return symbol
    # A unit that the table lacks, such as "BTU" or "pages", if the cells that name one agree on it.
    agreed = len(written) == 1 and len(cells) > 1 and written.total() >= cells.total() / 4
    spelling = spelling.lstrip("-").removesuffix(".")
    is_word = spelling.replace("/", "", 1).isalpha() and (2 < len(spelling) < 12 or not spelling.isascii())
    return spelling if agreed and (is_word or spelling.casefold() in WORDS["short_units"]) else ""


def _alike(unit: Unit, units: Counter[Unit]) -> int:
    return sum(count for other, count in units.items() if other.dimension == unit.dimension)


def _usual(units: Counter[Unit]) -> Unit:
    commonest = max(units, key=lambda unit: (_alike(unit, units), units[unit]))
    if commonest.dimension != "time":
        return commonest
    # 14 days are 336 hours, but 10 hours are no round number of days.
    frequent = (unit for unit in units if unit.dimension == "time" and units[unit] >= units[commonest] / 4)
    return min(frequent, key=lambda unit: unit.factor)


def _slash_separates(cells: Cells) -> bool:
    """
    In "Black / Red" it does, if black and red also stand alone, in other places or in lists of other lengths.

    It does in "36/37/38". It does not in "AC/DC", "205/55R16" or "8GB/128GB", whose parts keep their places.
    """
    lists = {tuple(map(str, read_choices(first_language(cell), SEPARATORS + "/"))): "/" in cell for cell in cells}
    slashed = [parts for parts, has_slash in lists.items() if has_slash and len(parts) > 1]
    places = defaultdict(set)
    for parts in lists:
        for place, part in enumerate(parts):
            places[part].add((place, len(parts)))
    moves = share(Counter(part for parts in slashed for part in parts), lambda part: len(places[part]) > 1)
    return moves > 0.6 or sum(map(_is_series, slashed)) > len(slashed) / 2


def _is_series(parts: tuple[str, ...]) -> bool:
    numbers = [float(part) for part in parts if re.fullmatch(r"[0-9]+(\.5)?", part)]
    return len(numbers) == len(parts) > 2 and all(low < high <= 2 * low + 1 for low, high in pairwise(numbers))


def level_mark(cells: Cells) -> str:
    """What stands for ">" in a column of paths. It is no mark in a few names such as "Tea / Coffee" or "T-Shirts"."""
    if any(re.search("[>›»＞]", cell) for cell in cells):
        return ""
    for mark in (" / ", "/", "／", "\\", " - ", " – ", "→", "-"):
        tops = Counter(cell.partition(mark)[0].strip() for cell in cells)
        paths = [cell.partition(mark)[0].strip() for cell in cells if mark in cell]
        shared = [top for top in paths if tops[top] > 1 and len(top) > 1 and (mark != "-" or not top.isascii())]
        if len(paths) > 0.6 * len(cells) and len(shared) >= len(paths) / 2:
            return mark
    return ""


def _is_prose(cells: Cells, distinct_parts: int) -> bool:
    def wordy(cell: str) -> bool:
        text = first_language(cell)
        sentence = text.endswith((".", "!", "。", "！")) and len(text.encode()) > PROSE_LENGTH / 2
        return sentence or any(len(str(part).encode()) > PROSE_LENGTH for part in read_choices(text, SEPARATORS))

    return distinct_parts > cells.total() / 5 and share(cells, wordy) > 0.4
