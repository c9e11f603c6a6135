"""An entry's cells -> the fields of a product and a variant. A field that the file lacks is left out."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from typing import Any

import nh3
from dateutil.parser import parse
from django.utils import timezone
from django.utils.translation import gettext as _

from catalog.importing.entries import Entry
from catalog.importing.errors import BadCell
from catalog.importing.headers import read_header
from catalog.importing.numbers import check_currency, read_price, split_amount, to_decimal
from catalog.importing.plan import Column, Role
from catalog.importing.values import read_name, read_text
from catalog.importing.words import BACKORDERS, IN_STOCK, PUBLISHED, TRUTH, fold
from catalog.money import format_money, to_major, to_minor
from catalog.offers import MAX_HANDLING_DAYS
from catalog.text import BILINGUAL_SEPARATOR, Text

MAX_PRICE = Decimal(10) ** 12
MAX_STOCK = 2**31 - 1
MAX_ADDRESS_LENGTH = 2000
MAX_CATEGORY_DEPTH = 10
# The file says that there is some, but not how many: a stored count above 0 stands.
SOME_STOCK = -1

_TAG = re.compile(r"<[a-zA-Z!/]")
_SANITISER = nh3.Cleaner(attributes={"a": {"href"}, "img": {"src", "alt"}, "td": {"colspan"}, "th": {"colspan"}})
_BETWEEN_ADDRESSES = re.compile(
    r"\s*[\n|;，]\s*|,\s+|[, ](?=https?://)|(?<=\.(?:jpg|png|gif|svg)),|(?<=\.(?:jpeg|webp)),"
)
_ADDRESS = re.compile(r"https?://\S.*|[^:]*[./][^:]*", re.IGNORECASE)


def texts(entry: Entry, either: Role, english: Role, chinese: Role) -> dict[str, str]:
    """By language. It has an empty language only if the file has a column for it, or emptied a column for both."""
    found = {}
    if either in entry.fields:
        text = read_text(entry[either])
        if chinese in entry.fields and english not in entry.fields and not text.en:
            text = Text(text.zh) if entry[chinese] else text
        found = {language: form for language, form in (("en", text.en), ("zh", text.zh)) if form or not text}
    for language, role in (("en", english), ("zh", chinese)):
        if role in entry.fields and (entry[role] or language not in found):
            found[language] = entry[role]
    return found


def sanitised(description: str) -> str:
    return _SANITISER.clean(description).strip() if _TAG.search(description) else description


@lru_cache(maxsize=4096)
def category_path(cell: str) -> tuple[Text, ...]:
    sides = [re.split(r"[>›»＞]", side) for side in cell.split(BILINGUAL_SEPARATOR, 1)]
    levels = zip(*sides, strict=True) if len(sides[0]) == len(sides[-1]) else zip(sides[0])
    return tuple(filter(None, (read_name(BILINGUAL_SEPARATOR.join(level)) for level in levels)))[:MAX_CATEGORY_DEPTH]


def addresses(cell: str, warnings: list[str]) -> list[str]:
    found = []
    for address in filter(None, _BETWEEN_ADDRESSES.split(cell)):
        if (
            len(address) <= MAX_ADDRESS_LENGTH
            and _ADDRESS.fullmatch(address)
            and not re.search(r"//[^/]*[\[\]]", address)
        ):
            found.append(address)
        else:
            warnings.append(_("“%(cell)s” is not the address of a picture, and was left out.") % {"cell": address[:60]})
    return found


def is_published(cell: str) -> bool:
    return all(_word(line, PUBLISHED, _("“%(cell)s” means neither published nor draft.")) for line in cell.splitlines())


def terms(entry: Entry, columns: dict[Role, Column], warnings: list[str]) -> dict[str, Any]:
    found = _prices(entry, columns, warnings) | _sale_dates(entry, columns) | _stock(entry, columns)
    if Role.GIVEN_AWAY in entry.fields:
        found["given_away"] = TRUTH.get(entry[Role.GIVEN_AWAY].casefold(), False)
    if Role.HANDLING_DAYS in entry.fields:
        found["handling_days"] = _handling_days(entry[Role.HANDLING_DAYS], columns[Role.HANDLING_DAYS])
    return found


def _prices(entry: Entry, columns: dict[Role, Column], warnings: list[str]) -> dict[str, Any]:
    def minor(role: Role) -> int | None:
        if not entry[role]:
            return None
        column = columns[role]
        amount = read_price(entry[role], column.decimal_mark) * Decimal(read_header(column.header).scale or 1)
        if amount >= MAX_PRICE:
            raise BadCell(_("“%(cell)s” is not a price.") % {"cell": entry[role]})
        rounded = to_minor(amount)
        if to_major(rounded) != amount:
            message = _("The price “%(cell)s” was rounded to %(price)s.")
            warnings.append(message % {"cell": entry[role], "price": format_money(rounded)})
        return rounded

    check_currency(entry[Role.CURRENCY])
    found = {role.value: minor(role) for role in (Role.PRICE, Role.SALE_PRICE) if role in entry.fields}
    if Role.FORMER_PRICE in entry.fields and Role.PRICE in entry.fields:
        former, price = minor(Role.FORMER_PRICE), found["price"]
        found.setdefault("sale_price", None)
        if former and price and former > price:
            found = {"price": former, "sale_price": min(price, found["sale_price"] or price)}
    return found


def _sale_dates(entry: Entry, columns: dict[Role, Column]) -> dict[str, Any]:
    cells = {role: entry[role] for role in (Role.SALE_STARTS, Role.SALE_ENDS) if role in entry.fields}
    if Role.SALE_PERIOD in entry.fields:
        cells[Role.SALE_STARTS], _slash, cells[Role.SALE_ENDS] = entry[Role.SALE_PERIOD].partition("/")
    return {
        role.value: _moment(cell, time.max if role == Role.SALE_ENDS else time.min, columns.get(role))
        for role, cell in cells.items()
    }


def _moment(cell: str, time_of_day: time, column: Column | None) -> datetime | None:
    """A date counts if it is whole, and its column shows whether the day comes first or that makes no difference."""
    if not cell:
        return None
    written = re.sub(r"^(\d{4})[/.年](\d\d?)[/.月](\d\d?)日?", r"\1-\2-\3 ", cell.strip()).strip()
    orders = (False, False) if re.match(r"\d{4}", written) else (True, bool(re.match(r"\d+\.\d+\.", written)))
    if orders[0] and column and column.day_first is not None:
        orders = column.day_first, column.day_first
    at = time_of_day if ":" not in written else time.min
    try:
        readings = {
            parse(written, dayfirst=day_first, default=datetime.combine(missing, at))
            for day_first, missing in zip(orders, (date(2000, 1, 1), date(2004, 3, 3)), strict=True)
        }
    except (ValueError, ArithmeticError):
        readings = set()
    if len(readings) != 1 or not 1970 <= (moment := readings.pop()).year < 9999:
        raise BadCell(_("“%(cell)s” is not a clear date. Write it as 2030-12-31.") % {"cell": cell[:60]})
    return moment if moment.tzinfo else timezone.make_aware(moment, timezone.get_default_timezone())


def puts_day_first(cells: Iterable[str]) -> bool | None:
    """What dates such as 14/03/2030 prove about the others in their column."""
    dates = filter(None, map(re.compile(r"(\d\d?)[/.-](\d\d?)[/.-]\d\d").match, cells))
    proven = {int(one[1]) > 12 for one in dates if max(int(one[1]), int(one[2])) > 12}
    return proven.pop() if len(proven) == 1 else None


def _stock(entry: Entry, columns: dict[Role, Column]) -> dict[str, Any]:
    if Role.STOCK not in entry.fields and Role.AVAILABILITY not in entry.fields:
        return {}
    uncounted = Role.STOCK_TRACKER in entry.fields and not entry[Role.STOCK_TRACKER]
    cell = entry[Role.STOCK] or entry[Role.AVAILABILITY]
    if not cell or uncounted or BACKORDERS.get(entry[Role.BACKORDERS].casefold()):
        return {"stock": None}
    if entry[Role.STOCK] and (parts := split_amount(cell)):
        count = to_decimal(parts[1], columns[Role.STOCK].decimal_mark)
        if count is not None and count == count.to_integral_value():
            return {"stock": min(max(int(count), 0), MAX_STOCK)}
    return {"stock": SOME_STOCK if _word(cell, IN_STOCK, _("“%(cell)s” is not an amount of stock.")) else 0}


def _handling_days(cell: str, column: Column) -> int:
    """Of "2-3 days", the longer."""
    if not cell:
        return 0
    match = re.fullmatch(r"(?:\D*\d+\s*(?:[-–~到至]|to))?\s*(\d{1,4})(?:[.,]0+)?\s*(\D*)", cell)
    unit = (match[2] or column.unit).casefold() if match else ""
    hours = 1 if unit.startswith(("h", "小时")) else 168 if unit.startswith(("week", "周")) else 24
    days = -(-int(match[1]) * hours // 24) if match and not re.search("month|月", unit) else None
    if days is None or days > MAX_HANDLING_DAYS:
        raise BadCell(_("“%(cell)s” is not a number of handling days.") % {"cell": cell[:60]})
    return days


def _word(cell: str, meanings: dict[str, bool], complaint: str) -> bool:
    meant = meanings.get(fold(re.sub(r"_|(?<=\w)-", " ", cell)))
    if meant is None:
        raise BadCell(complaint % {"cell": cell[:60]})
    return meant
