"""An attribute's cell -> its value."""

import re
from functools import cache, lru_cache
from typing import TypeAlias

from django.utils.translation import gettext as _

from catalog.importing.errors import BadCell
from catalog.importing.headers import read_header
from catalog.importing.numbers import read_quantity
from catalog.importing.plan import Column
from catalog.importing.words import NOTHING, WORDS, is_unknown, truth_of
from catalog.models import Kind
from catalog.models.named import NAME_LENGTH
from catalog.models.taxonomy import CHOICE_KINDS
from catalog.text import BILINGUAL_SEPARATOR, HAN, Text

Fact: TypeAlias = float | bool | tuple[Text, ...] | str

_OUT_OF = re.compile(r"\s*/\s*(?:5|10|100)$")
_PAIR = re.compile(r"\s*([^\W\d][^:：\n]{0,29})[:：](?!//)\s*(.+)")


def read_fact(cell: str, column: Column) -> Fact | None:
    """None if the cell says that the value is unknown."""
    if is_unknown(cell):
        return None
    if column.kind == Kind.TEXT:
        return cell
    if column.kind in CHOICE_KINDS:
        return read_choices(cell, column.separators if column.kind == Kind.CHOICES else "") or None
    first = first_language(cell)
    if column.kind == Kind.BOOLEAN:
        value: Fact | None = truth_of(first, column.header)
    elif first.casefold() in NOTHING:
        return None
    else:
        header = read_header(column.header)
        if "/" in first and header.mentions(WORDS["ratings"]):
            first = _OUT_OF.sub("", first)
        value = read_quantity(first, column.unit, column.decimal_mark, int(header.scale or 1) if header.unit else 1)
    if value is None:
        message = _("“%(cell)s” does not fit the column “%(column)s”, and was left out.")
        raise BadCell(message % {"cell": cell[:60], "column": column.header})
    return value


def first_language(cell: str) -> str:
    return cell.partition(BILINGUAL_SEPARATOR)[0].strip()


def read_text(cell: str) -> Text:
    """Like `Text.parse`, but "Shirt || Pure cotton" is one English title."""
    if HAN.search(cell) or BILINGUAL_SEPARATOR not in cell:
        return Text.parse(cell)
    text = Text.parse(cell)
    return text if text.en == text.zh else Text(cell)


@lru_cache(maxsize=20_000)
def read_name(cell: str) -> Text:
    """Of a brand, category or choice."""
    text = Text.parse(" ".join(cell.split()))
    return Text(text.en[:NAME_LENGTH], text.zh[:NAME_LENGTH])


def read_choices(cell: str, separators: str) -> tuple[Text, ...]:
    """ "Milk, Soy || 牛奶, 大豆" is two choices. So are two lines, if there are separators at all."""
    if not separators:
        return tuple(filter(None, [read_name(cell)]))
    found = []
    for line in cell.splitlines():
        sides = [_parts(side, separators) for side in line.split(BILINGUAL_SEPARATOR, 1)]
        if len(sides[0]) == len(sides[-1]):
            found += [BILINGUAL_SEPARATOR.join(forms) for forms in zip(*sides, strict=True)]
        else:
            found += sides[0] or sides[-1]
    return tuple(dict.fromkeys(read_name(part) for part in found if not is_unknown(part)))


def read_pairs(cell: str) -> list[tuple[str, str]]:
    """ "Colour: red; Size: M" as names and values. Empty unless all of the cell is such pairs."""
    matches = [_PAIR.fullmatch(part) for part in re.split(r"[\n;；]|(?<!\|)\|(?!\|)", cell) if part.strip()]
    return [(match[1].strip(), match[2].strip()) for match in matches if match] if all(matches) else []


def _parts(written: str, separators: str) -> list[str]:
    parts = ("".join(part).replace("\\,", ",").strip() for part in _part_pattern(separators).findall(written))
    return [part for part in parts if part]


@cache
def _part_pattern(separators: str) -> re.Pattern[str]:
    """Nothing separates inside brackets, after a backslash, in a number such as 1,000 or 1/2, or in a date."""
    slashed = r"(?<![\d/.])(?:\d/(?:[2348]|16|32|64)|\d{4}/\d\d?/\d\d?|\d\d?/\d\d?/\d{4})(?![\d/.])"
    return re.compile(
        rf"(?:[(（][^()（）]*[)）]|\\,|(?<=\d),(?=\d{{3}}\b|\d ?[a-z])|{slashed}|[^{re.escape(separators)}])+"
    )
