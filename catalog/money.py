"""Amounts in the shop's currency. They are stored as whole minor units (cents, fen)."""

from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from babel.numbers import format_currency, get_currency_precision
from django.conf import settings

from catalog.text import in_chinese


def decimal_places(currency: str = "") -> int:
    """Only an order names a currency, since the shop's may have changed since."""
    return _precision(currency or settings.SHOP_CURRENCY)


def to_minor(amount: Decimal | float, currency: str = "") -> int:
    return int(Decimal(str(amount)).scaleb(decimal_places(currency)).to_integral_value(ROUND_HALF_UP))


def to_major(minor: int, currency: str = "") -> Decimal:
    return Decimal(minor).scaleb(-decimal_places(currency))


def format_money(minor: int, currency: str = "") -> str:
    """For people: "$249", "$249.50", "¥1,299"."""
    return _format(minor, currency or settings.SHOP_CURRENCY, "zh_Hans_CN" if in_chinese() else "en_US")


_precision = lru_cache(get_currency_precision)


@lru_cache(maxsize=8192)
def _format(minor: int, currency: str, locale: str) -> str:
    amount = Decimal(minor).scaleb(-_precision(currency))
    if amount == amount.to_integral_value():
        return format_currency(amount, currency, "¤#,##0", locale, currency_digits=False)
    return format_currency(amount, currency, locale=locale)
