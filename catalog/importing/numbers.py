"""Numbers, prices and quantities as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, lru_cache

from babel.core import get_global
from babel.numbers import get_currency_symbol, get_territory_currencies
from django.conf import settings
from django.utils.translation import gettext as _

from catalog.importing.errors import BadCell
from catalog.importing.words import WORDS
from catalog.units import UNITS, Unit, convert, units_spelled

MAX_LENGTH = 60
_AMOUNT = re.compile(
    r"([^\d-]*?)\s*(-?(?:\d[\d.,'’ ]*\d|\d|(?<![^\W\d])[.,]\d+)(?:[eE][+-]?\d\d?)?)\s*(\D*|[a-z]+[23]|mm ?[hH]2[oO])"
)
_EITHER_WAY = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_SPELLINGS = {
    mark: re.compile(rf"-?(\d*|[1-9]\d{{0,2}}([{group}'’ ]\d{{2,3}})*[{group}'’ ]\d{{3}})([{mark}]\d+)?([eE][+-]?\d+)?")
    for mark, group in (".,", ",.")
}
_MULTIPLES: dict[str, int] = WORDS["multiples"]
_OTHER_SPELLINGS = {
    spelling: UNITS[symbol] for symbol, listed in WORDS["unit_spellings"].items() for spelling in listed
}
_YEARS = range(1800, 2200)


def split_amount(cell: str) -> tuple[str, str, str] | None:
    """What stands before the number, the number, and what stands after it."""
    match = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-")) if len(cell) < MAX_LENGTH else None
    return (match[1].strip(), match[2], match[3].strip()) if match else None


def reads_either_way(digits: str) -> bool:
    return bool(_EITHER_WAY.fullmatch(digits))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove."""
    found = set()
    for parts in filter(None, map(split_amount, cells)):
        fitting = [mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(parts[1])]
        if len(fitting) == 1:
            found.add(fitting[0])
    return found


def to_decimal(digits: str, decimal_mark: str) -> Decimal | None:
    """The mark only decides what could be read either way."""
    for mark in ",." if decimal_mark == "," else ".,":
        if _SPELLINGS[mark].fullmatch(digits):
            if not decimal_mark and "," in digits and reads_either_way(digits):
                return Decimal(digits.replace(",", ""))
            return Decimal(re.sub(rf"[^\deE+\-{mark}]", "", digits).replace(",", "."))
    return None


@lru_cache(maxsize=4096)
def units_written(written: str) -> tuple[Unit, ...]:
    """Like `units_spelled`, for what follows a number: "-lb", "sq. ft." and "% vol"."""
    bare = " ".join(written.lstrip("-").replace(".", " ").split())
    other = _OTHER_SPELLINGS.get(bare.replace(" ", "").casefold())
    return units_spelled(written) or ((other,) if other else units_spelled(bare))


def split_multiple(written: str) -> tuple[int, str]:
    """万公里 is 10,000 and 公里. 千克 is a unit as it stands, and so is 千卡, though the table lacks it."""
    multiple, rest = _MULTIPLES.get(written[:1], 1), written[1:].removeprefix("+")
    is_prefix = multiple == 1000 and rest and not units_written(rest)
    return (1, written) if multiple == 1 or is_prefix or units_written(written) else (multiple, rest)


def is_year(digits: str, written: str) -> bool:
    return written in ("", "年", "年款", "款") and digits.isdecimal() and int(digits) in _YEARS


def read_quantity(cell: str, unit: str, decimal_mark: str, scale: int = 1) -> float | None:
    """
    The cell's number in the given unit. None if it is no number, or measures something else.

    `scale` is what the header says that a bare number counts.
    """
    parts = split_amount(cell)
    if not parts or parts[0].casefold() not in WORDS["about"]:
        return None
    number, written = to_decimal(parts[1], decimal_mark), parts[2]
    if number is None:
        return None
    if not written or written.lstrip("-").casefold() == unit.casefold() or (not unit and is_year(parts[1], written)):
        return float(number if written else number * scale)
    if written.casefold() in WORDS["counted_in"] and unit in ("", *WORDS["counted_in"]):
        return float(number)
    if written == "+" and number >= 100:
        return float(number)  # a count that was rounded down, where "8+" is an age
    multiple, written = split_multiple(written)
    if multiple > 1 and unit[:1] in _MULTIPLES and written in ("", unit[1:]):
        return float(number * multiple / _MULTIPLES[unit[0]])
    number *= multiple
    if written in ("", unit) or unit in WORDS["doubtful_units"].get(written, ()):
        return float(number)
    target = UNITS.get(unit)
    for source in units_written(written):
        if target and source.dimension == target.dimension:
            return convert(float(number), source, target)
    return None


def currencies_named(written: str) -> frozenset[str]:
    """The currencies that a code, sign or word may mean; none if it is not about money."""
    return _currencies().get(unicodedata.normalize("NFKC", written).strip(" .").casefold(), frozenset())


def is_foreign(currency: str) -> bool:
    return bool(currency) and settings.SHOP_CURRENCY not in currencies_named(currency)


def currency_in(cell: str) -> str:
    """The currency that a price names, as written. Of two, as in "$5 CAD", a foreign one."""
    before, _digits, after = split_amount(cell) or ("", "", "")
    named = [part for part in (before, after) if currencies_named(part)]
    return max(named, key=is_foreign, default="")


def read_price(cell: str, decimal_mark: str) -> Decimal:
    before, digits, after = split_amount(re.sub(r"[.,]-+$", "", cell)) or ("", "", "")
    multiple = _MULTIPLES.get(after[:1], 1)
    signs = [sign for sign in (before, after[1:] if multiple > 1 else after) if sign]
    amount = to_decimal(digits, decimal_mark) if digits else None
    if amount is None or amount < 0 or not all(map(currencies_named, signs)):
        raise BadCell(_("“%(cell)s” is not a price.") % {"cell": cell[:MAX_LENGTH]})
    for sign in signs:
        check_currency(sign)
    return amount * multiple


def check_currency(currency: str) -> None:
    if is_foreign(currency):
        message = _("The price is in %(currency)s, and the shop sells in %(shop)s.")
        raise BadCell(message % {"currency": currency, "shop": settings.SHOP_CURRENCY})


@cache
def _currencies() -> dict[str, frozenset[str]]:
    codes = {code for territory in get_global("territory_currencies") for code in get_territory_currencies(territory)}
    named = {
        spelling.casefold(): frozenset([code])
        for code in codes
        for spelling in (code, get_currency_symbol(code, "en_US"))
    }
    return named | {sign: frozenset(meant.split()) for sign, meant in WORDS["currencies"].items()}
