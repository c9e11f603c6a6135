"""Orders as a sheet, one row for each, for the books and the courier."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils import timezone

from catalog.exporting import as_text
from catalog.money import to_major
from shop.checkout.addresses import PARTS
from shop.models import Order

ORDERS_PER_QUERY = 500
_AMOUNTS = ("subtotal", "discount", "delivery_fee", "tax", "total", "paid", "refunded")
_TEXTS = (
    *("status", "method", "currency", "code_name", "delivery_name", "tax_name", "place"),
    *("name", "email", "phone", "note", "carrier", "tracking_number"),
)


def order_rows(orders: QuerySet[Order]) -> Iterator[list[str]]:
    yield ["number", "placed_at", *_AMOUNTS, "tax_included", *_TEXTS, *PARTS, "items"]
    for order in orders.prefetch_related("lines").iterator(ORDERS_PER_QUERY):
        items = "\n".join(
            f"{line.quantity} × {line.sku} {line} @ {to_major(line.price, order.currency)}"
            for line in order.lines.all()
        )
        yield [
            str(order.number),
            timezone.localtime(order.placed_at).isoformat(" ", "seconds"),
            *(str(to_major(getattr(order, name), order.currency)) for name in _AMOUNTS),
            "yes" if order.tax_included else "no",
            *(as_text(getattr(order, name)) for name in _TEXTS),
            *(as_text(order.address.get(part, "")) for part in PARTS),
            items,
        ]
