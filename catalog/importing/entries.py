"""Rows -> entries, whose cells are found by role -> the entries of each product."""

import pickle
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from django.utils.translation import gettext as _

from catalog.importing.headers import read_header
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
_NOT_FIELDS = (Role.IGNORE, Role.ATTRIBUTE, Role.OPTION_NAME, Role.OPTION_VALUE, Role.PAIRS, Role.TRANSLATION)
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


def read_entries(path: Path, plan: Plan) -> Iterator[Entry]:
    width = len(plan.columns)
    fields = {column.role: plan.having(column.role) for column in plan.columns if column.role not in _NOT_FIELDS}
    readers = [(role, _field_reader(role, indexes)) for role, indexes in fields.items()]
    attributes, pairs = plan.having(Role.ATTRIBUTE), plan.having(Role.PAIRS)
    options = list(zip(plan.having(Role.OPTION_NAME), plan.having(Role.OPTION_VALUE), strict=False))
    translations = _translations(plan)
    for number, cells in body_rows(path, plan):
        cells += [""] * (width - len(cells))
        for original, chinese in translations:
            if cells[chinese]:
                cells[original] += f" {BILINGUAL_SEPARATOR} {cells[chinese]}"
        entry = Entry(
            number,
            {role: read(cells) for role, read in readers},
            {index: cells[index] for index in attributes if cells[index]},
            [(cells[name], cells[value]) for name, value in options] if options else [],
            [pair for index in pairs for pair in read_pairs(cells[index])] if pairs else [],
        )
        if any(cells[width:]):
            entry.fault = _("The row has more cells than the header. Put quotation marks around text with commas.")
        elif width > 2 and cells.count("") == len(cells) - 1 and entry.title:
            entry.fault = _("The row holds only one cell, so it was taken for a note or a heading.")
        yield entry


def read_groups(path: Path, plan: Plan) -> Iterator[list[Entry]]:
    """Each product's entries, in the order of its first row, wherever in the file the others stand."""
    entries = read_entries(path, plan)
    if plan.having(Role.PARENT):
        entries = _with_handles(entries, {entry[Role.PARENT] for entry in read_entries(path, plan)} - {""})
    elif not plan.having(Role.HANDLE):
        yield from ([entry] for entry in entries)
        return
    first_rows: dict[str, int] = {}

    def first_row(entry: Entry) -> int:
        return first_rows.setdefault(entry[Role.HANDLE], entry.row) if entry[Role.HANDLE] else entry.row

    # A database with no name is a private temporary file: it sorts on disk, and is gone when closed.
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE entries (first, row, entry, PRIMARY KEY (first, row))")
        spool.executemany(
            "INSERT INTO entries VALUES (?, ?, ?)",
            ((first_row(entry), entry.row, pickle.dumps(entry)) for entry in entries),
        )
        ordered = spool.execute("SELECT first, entry FROM entries ORDER BY first, row")
        for _first, stored in groupby(ordered, key=lambda row: row[0]):
            yield sorted((pickle.loads(row[1]) for row in stored), key=lambda entry: not entry.is_parent)


def _with_handles(entries: Iterable[Entry], parents: set[str]) -> Iterator[Entry]:
    for entry in entries:
        own = (entry[Role.SKU], f"id:{entry[Role.ID]}", entry[Role.ID])
        named = next((key for key in own if key in parents), "")
        entry.is_parent = bool(named) and entry[Role.PARENT] in ("", named)
        entry.fields[Role.HANDLE] = entry[Role.PARENT] or named or entry[Role.HANDLE]
        yield entry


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
