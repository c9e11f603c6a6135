"""Rows -> entries, whose cells are found by role -> the entries of each product."""

import marshal
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby, starmap
from operator import itemgetter
from pathlib import Path

from django.utils.translation import gettext as _

from catalog.importing.headers import read_header
from catalog.importing.measures import read_measures
from catalog.importing.plan import DESCRIPTIONS, NAMES, Plan, Role
from catalog.importing.tables import Row, read_rows
from catalog.importing.values import read_pairs
from catalog.importing.words import fold, is_unknown
from catalog.text import BILINGUAL_SEPARATOR

# Several columns with one of these roles add up. For any other role, the first that is filled counts.
JOINERS = {Role.CATEGORY: " > ", Role.TAGS: ", ", Role.IMAGE: "\n", Role.PUBLISHED: "\n"} | dict.fromkeys(
    DESCRIPTIONS, "\n\n"
)
OF_THE_PRODUCT = (*NAMES, *DESCRIPTIONS, Role.BRAND, Role.CATEGORY, Role.TAGS, Role.PUBLISHED)
_NOT_FIELDS = (
    Role.IGNORE,
    Role.ATTRIBUTE,
    Role.OPTION_NAME,
    Role.OPTION_VALUE,
    Role.PAIRS,
    Role.MEASURES,
    Role.TRANSLATION,
)
# "NA" may be a code, and "Unknown" a book.
_AS_WRITTEN = (Role.SKU, Role.HANDLE, Role.NAME, Role.NAME_EN, Role.NAME_ZH)


@dataclass(slots=True)
class Entry:
    row: int
    fields: dict[Role, str]  # has the roles that the file has, even where the cell is empty
    facts: dict[int, str]  # the filled attribute cells, by column
    options: list[tuple[str, str]] = field(default_factory=list)
    pairs: list[tuple[str, str]] = field(default_factory=list)
    is_parent: bool = False
    only_adds: bool = False  # its empty attribute cells clear nothing
    fault: str = ""

    def __getitem__(self, role: Role) -> str:
        return self.fields.get(role, "")

    @property
    def title(self) -> str:
        return self[Role.NAME] or self[Role.NAME_EN] or self[Role.NAME_ZH]


def body_rows(path: Path, plan: Plan) -> Iterator[Row]:
    """The rows below the header. Files that were pasted together repeat it."""
    header = None
    for number, cells in read_rows(path, plan.source):
        if number == plan.header_row:
            header = cells
        elif number > plan.header_row and cells != header:
            yield number, cells


class _EntryReader:
    def __init__(self, plan: Plan) -> None:
        self.width, self.is_delimited = len(plan.columns), plan.source.container == "text"
        roles = dict.fromkeys(column.role for column in plan.columns if column.role not in _NOT_FIELDS)
        self.readers = {role: _field_reader(role, plan.having(role)) for role in roles}
        self.attributes, self.pairs = plan.having(Role.ATTRIBUTE), plan.having(Role.PAIRS)
        self.options = list(zip(plan.having(Role.OPTION_NAME), plan.having(Role.OPTION_VALUE), strict=False))
        self.measures = [(index, plan.columns[index].header) for index in plan.having(Role.MEASURES)]
        self.paths = [(index, column.level_mark) for index, column in enumerate(plan.columns) if column.level_mark]
        self.translations = _translations(plan)

    def whole(self, rows: Iterable[Row]) -> Iterator[Row]:
        for number, cells in rows:
            cells += [""] * (self.width - len(cells))
            for index, mark in self.paths:
                cells[index] = "" if is_unknown(cells[index]) else cells[index].replace(mark, ">")
            for original, chinese in self.translations:
                if cells[chinese]:
                    cells[original] += f" {BILINGUAL_SEPARATOR} {cells[chinese]}"
            yield number, cells

    def field(self, role: Role, cells: list[str]) -> str:
        return self.readers[role](cells) if role in self.readers else ""

    def entry(self, number: int, cells: list[str]) -> Entry:
        entry = Entry(
            number,
            {role: read(cells) for role, read in self.readers.items()},
            {index: cells[index] for index in self.attributes if cells[index]},
            [(cells[name], cells[value]) for name, value in self.options] if self.options else [],
            [pair for index in self.pairs for pair in read_pairs(cells[index])] if self.pairs else [],
        )
        for index, header in self.measures:
            entry.pairs += () if is_unknown(cells[index]) else read_measures(cells[index], header)
        if self.is_delimited and any(cells[self.width :]):
            entry.fault = _("The row has more cells than the header. Put quotation marks around text with commas.")
        elif self.width > 2 and cells.count("") == len(cells) - 1 and entry.title:
            entry.fault = _("The row holds only one cell, so it was taken for a note or a heading.")
        return entry

    def family(self, cells: list[str], parents: set[str]) -> tuple[str, bool]:
        """The row's handle, and whether other rows name it as their parent."""
        if not parents:
            return self.field(Role.HANDLE, cells), False
        own_id, parent = self.field(Role.ID, cells), self.field(Role.PARENT, cells)
        named = next((key for key in (self.field(Role.SKU, cells), f"id:{own_id}", own_id) if key in parents), "")
        return parent or named or self.field(Role.HANDLE, cells), bool(named) and parent in ("", named)


def read_groups(path: Path, plan: Plan) -> Iterator[list[Entry]]:
    """Each product's entries, in the order of its first row, wherever in the file the others stand."""
    reader, has_parents = _EntryReader(plan), bool(plan.having(Role.PARENT))
    rows = reader.whole(body_rows(path, plan))
    if not has_parents and not plan.having(Role.HANDLE):
        yield from ([reader.entry(number, cells)] for number, cells in rows)
        return
    first_rows: dict[str, int] = {}
    parents: set[str] = set()
    if has_parents:
        parents = {reader.field(Role.PARENT, cells) for _number, cells in reader.whole(body_rows(path, plan))} - {""}

    def filed(number: int, cells: list[str]) -> tuple[int, bool, int, str, bytes]:
        handle, is_parent = reader.family(cells, parents)
        first = first_rows.setdefault(handle, number) if handle else number
        return first, is_parent, number, handle, marshal.dumps(cells)

    def entry(_first: int, is_parent: int, number: int, handle: str, cells: bytes) -> Entry:
        made = reader.entry(number, marshal.loads(cells))
        made.fields[Role.HANDLE], made.is_parent = handle, bool(is_parent)
        return made

    # A database with no name is a private temporary file: it sorts on disk, and is gone when closed.
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE rows (first, is_parent, row, handle, cells, UNIQUE (first, is_parent DESC, row))")
        spool.executemany("INSERT INTO rows VALUES (?, ?, ?, ?, ?)", starmap(filed, rows))
        first_rows.clear()
        ordered = spool.execute("SELECT * FROM rows ORDER BY first, is_parent DESC, row")
        for _first, group in groupby(ordered, key=itemgetter(0)):
            yield list(starmap(entry, group))


def _field_reader(role: Role, indexes: list[int]) -> Callable[[list[str]], str]:
    first, *others = indexes
    if others:
        return lambda cells: _field(role, [cells[index] for index in indexes])
    return itemgetter(first) if role in _AS_WRITTEN else lambda cells: "" if is_unknown(cells[first]) else cells[first]


def _field(role: Role, cells: list[str]) -> str:
    filled = [cell for cell in cells if cell and (role in _AS_WRITTEN or not is_unknown(cell))]
    if len(filled) < 2 or role not in JOINERS:
        return filled[0] if filled else ""
    if role == Role.CATEGORY and any(BILINGUAL_SEPARATOR in cell for cell in filled):
        sides = [cell.split(BILINGUAL_SEPARATOR) for cell in filled]
        return BILINGUAL_SEPARATOR.join(">".join(side[end] for side in sides) for end in (0, -1))
    return JOINERS[role].join(dict.fromkeys(filled))


def _translations(plan: Plan) -> list[tuple[int, int]]:
    names = [fold(read_header(column.header).name) for column in plan.columns]
    originals = {name: index for index, name in enumerate(names) if plan.columns[index].role != Role.TRANSLATION}
    return [(originals[names[index]], index) for index in plan.having(Role.TRANSLATION) if names[index] in originals]
