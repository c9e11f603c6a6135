"""Orders in the register of personal data. What goes is who and where; amounts and goods stay."""

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agent.memory.store import days_ago
from shop.models import Mail, Order, OrderEvent, OrderLine, Refund
from shop.models.orders import Status, Step
from shop.orders.notices import about
from shop.privacy.register import Expiry, Kind, Shopper

_PERSONAL = ("name", "email", "phone", "note", "carrier", "tracking_number", "tracking_url")
_EXPORTED = (
    *("number", "placed_at", "status", "address", "method", "currency", "subtotal", "code_name", "discount"),
    *("delivery_name", "delivery_fee", "tax", "total", "paid", "refunded", "kept_until", *_PERSONAL),
)


def due() -> QuerySet[Order]:
    return Order.objects.filter(anonymized=False, finished_at__lte=days_ago(settings.ORDER_DAYS))


@transaction.atomic
def anonymize(orders: QuerySet[Order]) -> int:
    ids = list(orders.select_for_update().values_list("pk", flat=True))
    Mail.objects.filter(about__in=[about(pk) for pk in ids]).delete()
    OrderEvent.objects.filter(order__in=ids, step=Step.SHIP).update(detail="")
    return Order.objects.filter(pk__in=ids).update(
        anonymized=True, user=None, owner="", token=None, submission=None, address={}, **dict.fromkeys(_PERSONAL, "")
    )


def _orders(shopper: Shopper) -> QuerySet[Order]:
    theirs = Q(owner__in=shopper.carts)
    return Order.objects.filter(theirs | Q(user=shopper.user) if shopper.user else theirs)


def _export(shopper: Shopper) -> object:
    return [
        {field: getattr(order, field) for field in _EXPORTED}
        | {"lines": list(order.lines.values("sku", "name_en", "name_zh", "quantity", "price"))}
        for order in _orders(shopper)
    ]


def _erase(shopper: Shopper) -> str | None:
    """An order on which no money moved and nothing was sent goes now. The rest lose their link to the shopper."""
    orders = _orders(shopper)
    void = orders.filter(status__in=(Status.CANCELLED, Status.EXPIRED), paid=0, alert="")
    anonymize(void.exclude(history__step=Step.SHIP))
    kept = [_why_kept(order) for order in orders.order_by("pk")]
    orders.update(user=None, owner="", submission=None)
    return " ".join(kept) or None


def _why_kept(order: Order) -> str:
    if order.kept_until:
        day = date_format(timezone.localdate(order.kept_until))
        return _("Order %(order)s must be kept until %(day)s.") % {"order": order, "day": day}
    message = _("Order %(order)s is still open, and must be kept until %(days)g days after it is finished.")
    return message % {"order": order, "days": settings.ORDER_DAYS}


ORDERS = Kind(
    "orders",
    gettext_lazy("Your name, address and contact details on an order"),
    (Order, OrderLine, OrderEvent, Refund),
    _export,
    _erase,
    lambda: _("%(days)g days after the order is finished") % {"days": settings.ORDER_DAYS},
    (Expiry("orders", gettext_lazy("Anonymize finished orders"), due, anonymize),),
)
