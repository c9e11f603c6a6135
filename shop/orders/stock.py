"""Taking stock and giving it back. Call these in a transaction that has locked the catalog."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import F

from catalog.models import Variant
from catalog.search.feed import record_change
from shop.models import Order, OrderLine


class OutOfStock(Exception):
    pass


@transaction.atomic
def take(order: Order) -> None:
    """All of the order's goods, or none."""
    changed = []
    for line in order.lines.select_related("variant").order_by("variant"):
        if line.variant is None:
            raise OutOfStock
        if line.variant.stock is None:
            continue
        enough = Variant.objects.filter(pk=line.variant.pk, stock__gte=line.quantity)
        if not enough.update(stock=F("stock") - line.quantity):
            raise OutOfStock
        OrderLine.objects.filter(pk=line.pk).update(taken=line.quantity)
        changed.append(line.variant.product_id)
    if changed:
        record_change(changed)


def give_back(order: Order, quantities: Mapping[int, int] | None = None) -> list[str]:
    """These quantities by line, or everything. Never more than was taken. Returns what went back, for the history."""
    changed, returned = [], []
    for line in order.lines.select_related("variant").order_by("variant"):
        count = line.taken if quantities is None else min(quantities.get(line.pk, 0), line.taken)
        if count and line.variant:
            # If the merchant has stopped counting it, NULL stays NULL.
            Variant.objects.filter(pk=line.variant.pk).update(stock=F("stock") + count)
            OrderLine.objects.filter(pk=line.pk).update(taken=F("taken") - count)
            changed.append(line.variant.product_id)
            returned.append(f"{count} × {line.sku}")
    if changed:
        record_change(changed)
    return returned
