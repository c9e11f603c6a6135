"""Changes to many products or variants in one statement. Each is relative to the values at that moment."""

from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import BigIntegerField, F, QuerySet, Value
from django.db.models.functions import Cast, Greatest, Least

from catalog.models import Variant
from catalog.search.feed import lock_catalog, record_change

HIGHEST_STOCK = 10**9
HIGHEST_MINOR_PRICE = 10**13
_HUNDREDTHS_OF_A_PERCENT = 10_000


def update(rows: QuerySet, **values: Any) -> int:
    """Update products or variants, and tell the search index."""
    with transaction.atomic():
        lock_catalog()
        product_ids = list(rows.order_by().values_list("product_id" if rows.model is Variant else "id", flat=True))
        count = rows.update(**values)
        record_change(product_ids)
    return count


def change_prices(variants: QuerySet[Variant], percent: Decimal) -> int:
    return update(variants.filter(price__gt=0), price=_price_changed_by(percent))


def start_sale(variants: QuerySet[Variant], percent_off: Decimal) -> int:
    sale_price = _price_changed_by(-percent_off)
    return update(variants.filter(price__gt=0), sale_price=sale_price, sale_starts=None, sale_ends=None)


def end_sale(variants: QuerySet[Variant]) -> int:
    return update(variants.exclude(sale_price=None), sale_price=None, sale_starts=None, sale_ends=None)


def add_stock(variants: QuerySet[Variant], units: int) -> int:
    """Stock that is not counted stays so."""
    stock = Least(Greatest(Cast("stock", BigIntegerField()) + units, 0), HIGHEST_STOCK)
    return update(variants.exclude(stock=None), stock=stock)


def _price_changed_by(percent: Decimal) -> Least:
    """In whole numbers, so that both databases round half up. It never reaches 0, which would end the sale of it."""
    factor = _HUNDREDTHS_OF_A_PERCENT + int(percent * 100)
    rounded = (F("price") * factor + _HUNDREDTHS_OF_A_PERCENT // 2) / _HUNDREDTHS_OF_A_PERCENT
    return Least(Greatest(rounded, Value(1)), Value(HIGHEST_MINOR_PRICE), output_field=BigIntegerField())
