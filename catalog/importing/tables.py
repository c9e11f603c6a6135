"""A file -> numbered rows of text."""

import codecs
import csv
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from catalog.importing.errors import UnusableFile
from catalog.importing.plan import Source
from catalog.importing.spool import Spool
from catalog.importing.workbooks import OLD_EXCEL, ZIP, workbook_rows
from catalog.importing.xml_feed import feed_rows

MAX_BYTES = 500 * 1024 * 1024
MAX_COLUMNS = 1000
MAX_CELL_LENGTH = 1024 * 1024
SAMPLE_BYTES = 256 * 1024
# The more that are tried, the more often a short file is taken for the wrong one. The others can be chosen.
GUESSED_ENCODINGS = ["utf_8", "gb18030", "cp1252"]
ENCODINGS = [*GUESSED_ENCODINGS, "utf_16", "big5", "shift_jis", "cp1250", "cp1251", "mac_roman"]
DELIMITERS = "\t,;|"
# What makes a spreadsheet run a cell. Exports put an apostrophe before it.
FORMULA_START = re.compile(r"'*[=+\-@＝＋－＠]")

Row = tuple[int, list[str]]

_decoded: ContextVar[dict[Path, Spool[Row]] | None] = ContextVar("decoded", default=None)

csv.field_size_limit(MAX_CELL_LENGTH)


def find_source(path: Path) -> Source:
    try:
        _check_size(path.stat().st_size)
        with path.open("rb") as file:
            head = file.read(1024)
        if head.startswith(ZIP):
            with zipfile.ZipFile(path) as archive:
                _check_size(sum(member.file_size for member in archive.infolist()))
    except (OSError, zipfile.BadZipFile) as error:
        raise UnusableFile(_("The file cannot be opened: %(error)s") % {"error": error}) from error
    if head.startswith((ZIP, OLD_EXCEL)):
        return Source("workbook")
    encoding = _encoding(path)
    if head.decode(encoding, "ignore").lstrip("\ufeff \t\r\n").startswith("<"):
        return Source("xml")
    return Source("text", encoding, max(DELIMITERS, key=lambda mark: _regularity(path, encoding, mark)))


@contextmanager
def decoding_once() -> Iterator[None]:
    """An import reads its file several times. Inside this, XML and workbooks are parsed only the first time."""
    if _decoded.get() is not None:
        yield
        return
    spools: dict[Path, Spool[Row]] = {}
    token = _decoded.set(spools)
    try:
        yield
    finally:
        _decoded.reset(token)
        for spool in spools.values():
            spool.close()


def read_rows(path: Path, source: Source) -> Iterator[Row]:
    """Every row that is not empty, numbered as a spreadsheet would."""
    spools = _decoded.get()
    if spools is None or source.container == "text":
        return _decode(path, source)
    if path not in spools:
        spools[path] = Spool(_decode(path, source))
    return iter(spools[path])


def _decode(path: Path, source: Source) -> Iterator[Row]:
    reader = {"text": _text_rows, "workbook": workbook_rows, "xml": feed_rows}[source.container]
    for number, written in reader(path, source):
        needs_cleaning = any(map("".join(written).__contains__, "\0\r'\ufeff\u200b"))
        cells = [cell and _clean(cell) for cell in written] if needs_cleaning else [*map(str.strip, written)]
        if any(cells[MAX_COLUMNS:]):
            raise UnusableFile(_("The file has more than %(limit)s columns.") % {"limit": MAX_COLUMNS})
        if any(cells):
            yield number, cells[:MAX_COLUMNS]


def _clean(cell: str) -> str:
    cell = cell.replace("\0", "").replace("\r\n", "\n").strip().strip("\ufeff\u200b")
    return cell[1:] if cell.startswith("'") and FORMULA_START.match(cell) else cell


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnusableFile(
            _("The file holds %(size)s, and the limit is %(limit)s. Split it into several files.")
            % {"size": filesizeformat(size), "limit": filesizeformat(MAX_BYTES)}
        )


def _encoding(path: Path) -> str:
    with path.open("rb") as file:
        if file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            return "utf_16"
        file.seek(0)
        # The top of the file, and the lines that tell encodings apart, the first of which may come late.
        telling = (line for number, line in enumerate(file) if number < 10 or not line.isascii())
        sample = b"".join(islice(telling, 200))
    matches = from_bytes(sample, cp_isolation=GUESSED_ENCODINGS, threshold=1)
    # Other text is almost never valid UTF-8, but a column of "€" can look likelier as "â‚¬".
    match = next((one for one in matches if one.encoding == "utf_8"), matches.best())
    if match is None:
        raise UnusableFile(_("This is not a CSV, TSV, Excel or XML file."))
    return match.encoding


def _regularity(path: Path, encoding: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows this delimiter cuts into the same number of cells, and that number."""
    with path.open(encoding=encoding, errors="replace", newline="") as file:
        lines = file.read(SAMPLE_BYTES).splitlines(keepends=True)
    widths = Counter(len(row) for row in islice(csv.reader(lines, delimiter=delimiter), 100) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _text_rows(path: Path, source: Source) -> Iterator[Row]:
    number = 0
    try:
        with path.open(encoding="utf_8_sig" if source.encoding == "utf_8" else source.encoding, newline="") as file:
            # Unless it is strict, the reader lets a quotation mark that is never closed swallow the rows below.
            rows = csv.reader(file, delimiter=source.delimiter, strict=True, skipinitialspace=True)
            for number, cells in enumerate(rows, 1):
                yield number, cells
    except UnicodeError as error:
        message = _("The file is not all in one encoding (%(encoding)s). Save it again as CSV UTF-8.")
        raise UnusableFile(message % {"encoding": source.encoding}) from error
    except csv.Error as error:
        message = _("Row %(row)s cannot be read (%(error)s). Look for a quotation mark that is not closed or doubled.")
        raise UnusableFile(message % {"row": number + 1, "error": error}) from error
