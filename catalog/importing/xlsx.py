"""
An xlsx workbook -> rows, as a stream.

Calamine holds a whole sheet in memory, and openpyxl all of its text, so the parts of ECMA-376 that a table needs are
read here.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element
from xml.parsers import expat
from zipfile import ZipFile

from defusedxml import DTDForbidden
from defusedxml.ElementTree import fromstring

from catalog.importing.spool import Spool

CHUNK_BYTES = 64 * 1024
MOST_COLUMNS = 16_384
REMEMBERED_STRINGS = 10_000
BUILT_IN_FORMATS = {"9": "0%", "10": "0%"} | {str(number): "y" for number in (*range(14, 23), *range(27, 37))}
BUILT_IN_FORMATS |= {str(number): "y" for number in (45, 46, 47, *range(50, 59))}

_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|General', re.IGNORECASE)
_CURRENCY = re.compile(r"\[\$([^\]-]+)|(?<![\[_])([$€£¥￥₹₩₽元])")

# For each row, counted from 1: the columns whose cell is merged downwards from it, and to which row.
Merges = dict[int, dict[int, int]]
Shower = Callable[[float], str]


class Sheet(NamedTuple):
    rows: Iterator[tuple[int, list[str]]]
    merges: Merges


def is_xlsx(archive: ZipFile) -> bool:
    return "_rels/.rels" in archive.namelist() and _workbook_part(archive).endswith(".xml")


def largest_sheet(archive: ZipFile) -> Sheet:
    workbook = _workbook_part(archive)
    book, links = _small_part(archive, workbook), _links(archive, workbook)
    by_kind = dict(links.values())
    visible = (sheet for sheet in book.iterfind(".//{*}sheet") if sheet.get("state", "visible") == "visible")
    linked = (links[value] for sheet in visible for name, value in sheet.items() if name.endswith("}id"))
    parts = [part for kind, part in linked if kind == "worksheet"]
    if not parts:
        return Sheet(iter(()), {})
    part = max(parts, key=lambda name: archive.getinfo(name).file_size)
    from_1904 = any(one.get("date1904") in ("1", "true") for one in book.iterfind("{*}workbookPr"))
    showers = _showers(archive, by_kind.get("styles"), date(1904, 1, 1) if from_1904 else date(1899, 12, 30))
    return Sheet(_rows(archive, part, by_kind.get("sharedStrings"), showers), _merges(archive, part))


def number_as_text(number: float) -> str:
    # A spreadsheet shows 15 digits, and so hides the noise of binary fractions.
    return f"{number:.15g}"


def _workbook_part(archive: ZipFile) -> str:
    return dict(_links(archive, "").values()).get("officeDocument", "")


def _small_part(archive: ZipFile, name: str) -> Element:
    return fromstring(archive.read(name))


def _links(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """By id: the kind and the name of each part that this one refers to, and that is there."""
    folder, name = posixpath.split(part)
    members = {member.lower(): member for member in archive.namelist()}
    found = {}
    for link in _small_part(archive, posixpath.join(folder, "_rels", f"{name}.rels")):
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/").lower()
        if target in members:
            found[link.get("Id", "")] = link.get("Type", "").rpartition("/")[2], members[target]
    return found


def _showers(archive: ZipFile, part: str | None, epoch: date) -> dict[str, Shower]:
    """By style: how a number is shown, where that changes what it means."""
    if not part:
        return {}
    styles = _small_part(archive, part)
    own = {one.get("numFmtId", ""): one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILT_IN_FORMATS | own
    formats = (codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(number): _shower(code, epoch) for number, code in enumerate(formats) if code}


def _shower(code: str, epoch: date) -> Shower:
    def moment(days: float) -> str:
        if not 0 <= days < 2_900_000:
            return number_as_text(days)
        when = datetime.combine(epoch, time()) + timedelta(seconds=round(days * 86_400))
        return str(when.time() if days < 1 else when if days % 1 else when.date())

    bare = _LITERALS.sub("", code)
    if re.search("[dmyhs]", bare, re.IGNORECASE):
        return moment
    if "%" in bare:
        return lambda share: f"{number_as_text(share * 100)}%"
    if currency := _CURRENCY.search(code):
        return lambda amount: f"{number_as_text(amount)} {currency[1] or currency[2]}"
    return number_as_text


def _merges(archive: ZipFile, part: str) -> Merges:
    """They are listed below the rows, and a search finds them thirty times as fast as the parser."""
    merges: Merges = defaultdict(dict)
    with archive.open(part) as file:
        text = b""
        while chunk := file.read(CHUNK_BYTES):
            text = text[-100:] + chunk
            for letters, top, bottom in _MERGE.findall(text):
                merges[int(top)][_column(letters.decode())] = int(bottom)
    return dict(merges)


def _rows(
    archive: ZipFile, part: str, strings_part: str | None, showers: dict[str, Shower]
) -> Iterator[tuple[int, list[str]]]:
    strings = _Reader(str, {})
    chunks = strings.read(archive, strings_part) if strings_part else ()
    with closing(Spool((text for _chunk in chunks for text in strings.take_strings()), page_size=8)) as shared:
        sheet = _Reader(lru_cache(REMEMBERED_STRINGS)(lambda index: shared[int(index)]), showers)
        for _chunk in sheet.read(archive, part):
            yield from sheet.take_rows()


class _Reader:
    """Collects the shared strings or the rows of a part, a chunk at a time."""

    def __init__(self, shared_string: Callable[[str], str], showers: dict[str, Shower]) -> None:
        self.shared_string, self.showers = shared_string, showers
        self.strings: list[str] = []
        self.rows: list[tuple[int, list[str]]] = []
        self.cells: list[str] = []
        self.cell: dict[str, str] = {}
        self.number, self.text, self.is_phonetic = 0, "", False
        self.characters: list[str] = []

    def read(self, archive: ZipFile, part: str) -> Iterator[None]:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self.characters.append, _refuse_doctype
        with archive.open(part) as file:
            while chunk := file.read(CHUNK_BYTES):
                parser.Parse(chunk)
                yield
        parser.Parse(b"", True)
        yield

    def take_strings(self) -> list[str]:
        taken, self.strings = self.strings, []
        return taken

    def take_rows(self) -> list[tuple[int, list[str]]]:
        taken, self.rows = self.rows, []
        return taken

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.characters.clear()
        if ":" in tag:
            tag = tag.partition(":")[2]
        if tag == "c":
            self.cell, self.text = attributes, ""
        elif tag == "row":
            self.number, self.cells = int(attributes.get("r", self.number + 1)), []
        elif tag == "rPh":
            self.is_phonetic = True

    def _end(self, tag: str) -> None:
        if ":" in tag:
            tag = tag.partition(":")[2]
        if tag == "v":
            self.text = "".join(self.characters)
        elif tag == "c":
            self._end_cell()
        elif tag == "t" and not self.is_phonetic:
            self.text += "".join(self.characters)
        elif tag == "si":
            self.strings.append(_unescaped(self.text))
            self.text = ""
        elif tag == "row":
            self.rows.append((self.number, self.cells))
        elif tag == "rPh":
            self.is_phonetic = False

    def _end_cell(self) -> None:
        cell, cells, text = self.cell, self.cells, self.text
        if "r" in cell:
            if not text:
                return
            cells += [""] * (_column(cell["r"].rstrip("0123456789")) - len(cells))
        kind = cell.get("t", "n")
        if not text or kind == "e":
            cells.append("")
        elif kind == "s":
            cells.append(self.shared_string(text))
        elif kind == "n":
            cells.append(self.showers.get(cell.get("s", "0"), number_as_text)(float(text)))
        else:
            cells.append(str(text in ("1", "true")) if kind == "b" else _unescaped(text))


@cache
def _column(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    if not 0 < number <= MOST_COLUMNS:
        raise ValueError(f"no such column: {letters[:10]}")
    return number - 1


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text


def _refuse_doctype(name: str, system_id: str | None, public_id: str | None, _has_subset: bool) -> None:
    raise DTDForbidden(name, system_id, public_id)
