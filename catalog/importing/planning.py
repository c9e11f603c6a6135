"""A first reading of the whole file, which gives the plan and finds what would stop the import."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path

from django.utils.translation import gettext as _

from catalog.importing.entries import body_rows, read_groups
from catalog.importing.errors import UnusableFile
from catalog.importing.fields import puts_day_first
from catalog.importing.formats import FORMATS
from catalog.importing.header_row import find_header, headers_at
from catalog.importing.headers import key_of, read_header
from catalog.importing.kinds import SEPARATORS, Cells, as_stored, level_mark, typed
from catalog.importing.numbers import decimal_marks
from catalog.importing.plan import PRICES, Column, Plan, Role
from catalog.importing.problems import find_problems
from catalog.importing.tables import Row, decoding_once, find_source, read_rows
from catalog.importing.taxonomy import is_named
from catalog.importing.values import read_name
from catalog.importing.words import fold, is_unknown
from catalog.models import Attribute, Kind
from catalog.money import decimal_places

ROWS_ABOVE_HEADER = 30
DISTINCT_CELLS = 2000
CELL_LENGTH = 300
MAX_OPTIONS = 500
SAMPLES = 3


@decoding_once()
def make_plan(
    path: Path,
    *,
    like: Plan | None = None,
    format: str = "",
    header_row: int | None = None,
    encoding: str = "",
    roles: Mapping[str, Role] | None = None,
    decimal_mark: str = "",
) -> Plan:
    """
    Guess how to read the file. `like` is a corrected or remembered plan: columns with its headers are read its way.

    The other arguments overrule one guess each; `roles` is by header.
    """
    source = find_source(path)
    source = replace(source, encoding=encoding or source.encoding)
    top = list(islice(read_rows(path, source), ROWS_ABOVE_HEADER))
    header_row = find_header(top) if header_row is None else header_row
    if source.container == "workbook":
        # Its rows end at their last filled cell, and a column may have no header.
        width = max((len(cells) for _number, cells in top), default=0)
        top = [(number, cells + [""] * (width - len(cells))) for number, cells in top]
    headers = headers_at(top, header_row)
    if unknown := set(roles or ()) - set(headers):
        raise UnusableFile(_("The file has no column “%(column)s”.") % {"column": min(unknown)})
    keys = set(map(key_of, headers))
    format = format or next(name for name, layout in FORMATS.items() if layout.recognises(keys))
    plan = Plan(source, format, header_row, 0, ())

    rows, cells = _sample(body_rows(path, plan), len(headers))
    if not rows:
        raise UnusableFile(_("The file has no rows of products."))
    columns = [_column(header, Role.IGNORE, SEPARATORS) for header in headers]
    if header_row:
        columns = FORMATS[format].place(columns, cells)
    columns = [replace(column, role=(roles or {}).get(column.header, column.role)) for column in columns]

    usual_mark = FORMATS[format].decimal_mark or ("." if source.container != "text" else "")
    typist = _Typist(_proven_mark(cell for sample in cells for cell in islice(sample, 200)) or usual_mark, decimal_mark)
    columns = [typist.typed(column, sample) for column, sample in zip(columns, cells, strict=True)]
    plan = replace(plan, rows=rows, columns=_corrected(columns, like.columns if like else ()))
    plan = replace(plan, options=_corrected(_options(path, plan, typist), like.options if like else ()))
    return replace(plan, problems=tuple(find_problems(plan, cells)))


class _Typist:
    def __init__(self, file_mark: str, chosen_mark: str) -> None:
        self.file_mark, self.chosen_mark = file_mark, chosen_mark
        self.stored = list(Attribute.objects.all())

    def typed(self, column: Column, cells: Cells, *, is_option: bool = False) -> Column:
        samples = tuple(cell[:80] for cell in islice(cells, SAMPLES))
        column = replace(column, decimal_mark=self.chosen_mark or self._decimal_mark(column, cells), samples=samples)
        header = read_header(column.header)
        if column.role == Role.CATEGORY:
            column = replace(column, level_mark=level_mark(cells))
        if column.role in (Role.SALE_STARTS, Role.SALE_ENDS):
            column = replace(column, day_first=puts_day_first(cells))
        if column.role != Role.ATTRIBUTE:
            # Only to offer a likely kind, should the merchant make it an attribute.
            return typed(column, header, Counter(dict(islice(cells.items(), 30))))
        column = typed(column, replace(header, unit=column.unit or header.unit), cells, is_option=is_option)
        if header.kind:
            return column
        if header.unit and column.kind != Kind.NUMBER and cells and column.name == header.name:
            column = replace(column, name=" ".join(column.header.replace("_", " ").split()))
        namesakes = [attribute for attribute in self.stored if is_named(attribute, read_name(column.name))]
        return as_stored(column, cells, namesakes, is_option=is_option)

    def _decimal_mark(self, column: Column, cells: Cells) -> str:
        if marks := decimal_marks(cells):
            return marks.pop() if len(marks) == 1 else ""
        # That other columns have decimals does not make a price of 1.299 likely.
        doubtful = column.role in PRICES and decimal_places() < 3 and any(self.file_mark in cell for cell in cells)
        return "" if doubtful else self.file_mark


def _column(header: str, role: Role, separators: str) -> Column:
    read = read_header(header)
    return Column(header, role, read.name, separators=separators, currency=read.currency)


def _sample(rows: Iterable[Row], width: int) -> tuple[int, list[Cells]]:
    """Counts the rows, and each column's first distinct cells."""
    samples: list[Cells] = [Counter() for _column in range(width)]
    count = 0
    for _number, cells in rows:
        count += 1
        for cell, sample in zip(cells, samples, strict=False):
            if cell and len(sample) < DISTINCT_CELLS:
                sample[cell[:CELL_LENGTH]] += 1
    return count, [_known(sample) for sample in samples]


def _known(cells: Cells) -> Cells:
    return Counter({cell: count for cell, count in cells.items() if not is_unknown(cell)})


def _proven_mark(cells: Iterable[str]) -> str:
    marks = decimal_marks(cells)
    return marks.pop() if len(marks) == 1 else ""


def _options(path: Path, plan: Plan, typist: _Typist) -> list[Column]:
    if not plan.having(Role.OPTION_VALUE, Role.PAIRS, Role.MEASURES):
        return []
    names: dict[str, str] = {}
    samples: dict[str, Cells] = defaultdict(Counter)
    listed: set[str] = set()
    chosen: set[str] = set()
    for group in read_groups(path, plan):
        FORMATS[plan.format].tidy(group, plan)
        for entry in group:
            listed.update(fold(name) for name, _value in entry.pairs)
            chosen.update(fold(name) for name, _value in entry.options)
            for name, value in (*entry.options, *entry.pairs):
                key = fold(name)
                if key and value and (key in names or len(names) < MAX_OPTIONS) and len(samples[key]) < DISTINCT_CELLS:
                    names.setdefault(key, name)
                    samples[key][value[:CELL_LENGTH]] += 1
    return [
        typist.typed(
            _column(name, Role.ATTRIBUTE, SEPARATORS if key in listed else ""),
            _known(samples[key]),
            is_option=key in chosen,
        )
        for key, name in names.items()
    ]


def _corrected(guessed: list[Column], corrected: tuple[Column, ...]) -> tuple[Column, ...]:
    by_header = {column.header: column for column in corrected}
    columns = []
    for column in guessed:
        chosen = by_header.get(column.header, column)
        chosen = replace(chosen, samples=column.samples, level_mark=column.level_mark, day_first=column.day_first)
        columns.append(replace(chosen, decimal_mark=chosen.decimal_mark or column.decimal_mark))
    return tuple(columns)
