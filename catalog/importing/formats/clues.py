"""A sheet's SKU, category and brand, when no header is one that the importer knows. Each gives its best guess first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from catalog.importing.headers import Header
from catalog.importing.kinds import MOSTLY, Cells, level_mark, share
from catalog.importing.numbers import split_amount, units_written
from catalog.importing.plan import NAMES, Role
from catalog.importing.words import WORDS, fold
from catalog.search.names import GROUPS_BY_KEY, THING_KEYS, key_of
from catalog.search.titles import names_in
from catalog.search.words import clauses

CLUES = WORDS["clues"]
# In fewer rows than this, cells are unique or alike by chance.
ENOUGH_ROWS = 8
LONGEST_BRAND = 40

_CODE = re.compile(r"[A-Za-z0-9][A-Za-z0-9._/#-]{2,39}")
_PATH = re.compile(r"[^<>\d]{2,40}(?:>[^<>]{1,40})+")


@dataclass(frozen=True, slots=True)
class Table:
    headers: list[Header]
    cells: list[Cells]
    roles: dict[int, Role]

    @property
    def free(self) -> list[int]:
        return [index for index, header in enumerate(self.headers) if index not in self.roles and not header.kind]

    @property
    def titles(self) -> Cells:
        return next((self.cells[index] for index, role in self.roles.items() if role in NAMES), Cells())

    def filled(self) -> list[int]:
        """The free columns that shoppers may see, and that most rows fill."""
        shown = (index for index in self.free if not self.headers[index].mentions(WORDS["private"] + WORDS["internal"]))
        return [index for index in shown if self.cells[index] and self.cells[index].total() > 0.8 * len(self.titles)]

    def titles_opening_with(self, cells: Cells) -> float:
        values = set(map(fold, cells))

        def opens(title: str) -> bool:
            return any(title[:end] in values for end in range(2, LONGEST_BRAND))

        return share(self.titles, lambda title: opens(fold(title)))


def sku_guesses(table: Table) -> Iterator[int]:
    if {Role.HANDLE, Role.PARENT} & {*table.roles.values()}:
        return
    headers, cells = table.headers, table.cells
    codes = [
        index
        for index in table.filled()
        if len(cells[index]) > MOSTLY * cells[index].total()
        and share(cells[index], is_code) > MOSTLY
        and not (headers[index].unit or set(headers[index].keys[:1]) & set(WORDS["row_numbers"]))
    ]
    yield from (index for index in codes if headers[index].mentions(CLUES["sku"]))
    if len(table.titles) >= ENOUGH_ROWS:
        yield from (index for index in codes if headers[index].mentions(WORDS["identifiers"]))
        # Digits alone may be a count, unless they open the row.
        unnamed = (index for index in codes if index == 0 or not share(cells[index], str.isdigit))
        yield from (index for index in unnamed if len(cells[index]) == cells[index].total())


def is_code(cell: str) -> bool:
    before, digits, after = split_amount(cell) or ("", "", "")
    measures = digits and not before and (units_written(after) or not digits.isdigit())
    return bool(_CODE.fullmatch(cell) and re.search(r"\d", cell) and not measures)


def category_guesses(table: Table) -> Iterator[int]:
    headers, cells = table.headers, table.cells
    wordy = [
        index
        for index in table.filled()
        if share(cells[index], _has_no_digit) > 0.5 and not headers[index].mentions(CLUES["not_category"])
    ]
    yield from (index for index in wordy if headers[index].mentions(CLUES["category"]))
    yield from (index for index in wordy if share(cells[index], _PATH.fullmatch) > MOSTLY)
    sorting = (
        index for index in wordy if headers[index].mentions(CLUES["kind_of_thing"]) or _holds_paths(cells[index])
    )
    yield from (index for index in sorting if share(cells[index], _names_a_thing) > 0.6)


def _holds_paths(cells: Cells) -> bool:
    """Unlike the parts of a list, the top of a path never stands further down."""
    mark = level_mark(cells)
    paths = [[part.strip() for part in cell.split(mark)] for cell in cells] if mark else []
    return len(paths) > 2 and {path[0] for path in paths}.isdisjoint(part for path in paths for part in path[1:])


def _names_a_thing(cell: str) -> bool:
    return not THING_KEYS.isdisjoint(names_in(clauses(cell)))


def brand_guesses(table: Table) -> Iterator[int]:
    headers, cells = table.headers, table.cells
    names = [
        index
        for index in table.free
        if share(cells[index], _has_no_digit) > 0.7 and not headers[index].mentions(CLUES["not_brand"])
    ]
    yield from (index for index in names if headers[index].mentions(CLUES["brand"]))
    if len(table.titles) >= ENOUGH_ROWS:
        few = (index for index in names if 1 < len(cells[index]) <= cells[index].total() / 2)
        # Titles also open with a colour, a material or whom they are for.
        uncommon = (index for index in few if share(cells[index], _is_ordinary_word) < 0.5)
        yield from (index for index in uncommon if table.titles_opening_with(cells[index]) > MOSTLY)


def _is_ordinary_word(cell: str) -> bool:
    return any(group.sort != "brands" for group in GROUPS_BY_KEY.get(key_of(cell), ()))


def is_a_grip(table: Table, index: int) -> bool:
    """A "Handle" of "Wood" or "Steel" is what a pan is held by, and must not make one product of all that share it."""
    cells = table.cells[index]
    is_crowded = cells.total() > 30 * len(cells)

    def is_word(cell: str) -> bool:
        return _has_no_digit(cell) and not cell.isupper() and (not cell.islower() or (is_crowded and "-" not in cell))

    shared = cells.total() > len(cells) and len(table.titles) > len(cells)
    return shared and share(cells, is_word) > MOSTLY and table.titles_opening_with(cells) < 0.5


def _has_no_digit(cell: str) -> bool:
    return not re.search(r"\d", cell)
