"""A workbook -> the rows of its largest visible sheet. The others are usually notes and lists."""

import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

from catalog.importing.errors import UnusableFile
from catalog.importing.plan import Source
from catalog.importing.xlsx import Merges, Sheet, is_xlsx, largest_sheet, number_as_text

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A zip file raises RuntimeError when it has a password, or an unknown compression.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ExpatError, ParseError, LookupError, ValueError)


def workbook_rows(path: Path, source: Source) -> Iterator[tuple[int, list[str]]]:
    try:
        with path.open("rb") as file:
            # `zipfile.is_zipfile` would also find the theme that is zipped inside an xls file.
            is_zipped = file.read(len(ZIP)) == ZIP
        if is_zipped:
            with zipfile.ZipFile(path) as archive:
                if is_xlsx(archive):
                    yield from _unmerged(largest_sheet(archive))
                    return
        yield from _unmerged(_loaded_sheet(path))
    except (CalamineError, *_DAMAGE) as error:
        raise UnusableFile(_("The file cannot be opened: %(error)s") % {"error": error}) from error


def _loaded_sheet(path: Path) -> Sheet:
    """Of the rarer kinds: xls, xlsb and ods."""
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=True) for name in names)
        sheet = max(sheets, key=lambda one: one.height * one.width, default=None)
    if not (sheet and sheet.start):
        return Sheet(iter(()), {})
    merges: Merges = defaultdict(dict)
    with suppress(MergedCellsNotSupported):
        for (top, column), (bottom, _right) in sheet.merged_cell_ranges:
            merges[top + 1][column - sheet.start[1]] = bottom + 1
    rows = ([number_as_text(one) if isinstance(one, float) else str(one) for one in row] for row in sheet.iter_rows())
    return Sheet(enumerate(rows, 1), merges)


def _unmerged(sheet: Sheet) -> Iterator[tuple[int, list[str]]]:
    """A cell that is merged downwards counts in each of its rows."""
    above: dict[int, tuple[int, str]] = {}
    for number, cells in sheet.rows:
        for column, bottom in sheet.merges.get(number, {}).items():
            above[column] = bottom, cells[column] if column < len(cells) else ""
        for column, (bottom, cell) in above.items():
            if number <= bottom:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = cell
        yield number, cells
