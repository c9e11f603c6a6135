"""Where a file's header stands. People put titles above it, and units below it."""

from collections import Counter
from itertools import zip_longest

from django.utils.translation import gettext as _

from catalog.importing.errors import UnusableFile
from catalog.importing.formats.sheet import count_known
from catalog.importing.numbers import currencies_named, split_amount
from catalog.importing.tables import Row
from catalog.importing.words import is_unknown
from catalog.units import units_spelled


def find_header(top: list[Row]) -> int:
    """The row that names most roles, or else the first full row, unless it holds numbers."""
    scores = {number: count_known(cells) - _count_numbers(cells) for number, cells in top}
    best = max(scores, key=scores.__getitem__, default=0)
    if scores.get(best, 0) > 1:
        return best + 1 if _holds_units(dict(top).get(best + 1, [])) else best
    widest = max((sum(map(bool, cells)) for _number, cells in top), default=0)
    number, cells = next((row for row in top if sum(map(bool, row[1])) > widest / 2), (0, []))
    return number if count_known(cells) >= _count_numbers(cells) else 0


def _count_numbers(cells: list[str]) -> int:
    amounts = filter(None, map(split_amount, cells))
    return sum(
        all(not sign or currencies_named(sign) for sign in (before, after)) for before, _digits, after in amounts
    )


def headers_at(top: list[Row], header_row: int) -> list[str]:
    if not header_row:
        return [str(number + 1) for number in range(max((len(cells) for _number, cells in top), default=0))]
    rows = dict(top)
    written = rows.get(header_row)
    if written is None:
        raise UnusableFile(_("Row %(row)s cannot be the header.") % {"row": header_row})
    if _holds_units(written) and header_row - 1 in rows:
        below = zip_longest(rows[header_row - 1], map(_bare, written), fillvalue="")
        written = [f"{name} ({unit})" if unit and not name.endswith(")") else name for name, unit in below]
    seen: Counter[str] = Counter()
    headers = []
    for number, cell in enumerate(written, 1):
        header = cell or str(number)
        seen[header] += 1
        headers.append(f"{header} {seen[header]}" if seen[header] > 1 else header)
    return headers


def _bare(cell: str) -> str:
    return "" if is_unknown(cell) else cell.strip("()[]（）")


def _holds_units(cells: list[str]) -> bool:
    filled = list(filter(None, map(_bare, cells)))
    return bool(filled) and all(units_spelled(cell) or currencies_named(cell) for cell in filled)
