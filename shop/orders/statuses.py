"""What can happen to an order in each status, and the one way in which it is recorded."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from catalog.search.feed import lock_catalog
from shop.models import Order
from shop.models.orders import Alert, Status, Step
from shop.orders import notices

_REFUNDABLE = (Status.PAID, Status.SHIPPED, Status.CANCELLED, Status.EXPIRED)

# For each step: the statuses that allow it, and the status that each leads to.
TABLE: dict[Step, dict[str, Status]] = {
    Step.PAY: {
        Status.AWAITING_PAYMENT: Status.PAID,
        Status.CONFIRMED: Status.PAID,
        Status.SHIPPED: Status.SHIPPED,
        Status.EXPIRED: Status.PAID,
    },
    Step.SHIP: dict.fromkeys((Status.CONFIRMED, Status.PAID, Status.SHIPPED), Status.SHIPPED),
    Step.CANCEL: dict.fromkeys(
        (Status.AWAITING_PAYMENT, Status.CONFIRMED, Status.PAID, Status.SHIPPED), Status.CANCELLED
    ),
    Step.EXPIRE: {Status.AWAITING_PAYMENT: Status.EXPIRED},
    Step.REFUND_PART: {status: status for status in _REFUNDABLE},
    Step.REFUND_ALL: dict.fromkeys(_REFUNDABLE, Status.REFUNDED),
}
FINISHED = (Status.SHIPPED, Status.CANCELLED, Status.EXPIRED, Status.REFUNDED)
TO_SHIP = (Status.CONFIRMED, Status.PAID)


class NotAllowed(Exception):
    """With a message for whoever asked."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("That is no longer possible for this order."))


def allows(order: Order, step: Step) -> bool:
    if step == Step.PAY and (order.paid or not order.total):
        return False
    if step == Step.CANCEL and order.status == Status.SHIPPED and order.paid:
        return False  # only a parcel that was refused; once paid for, it is a refund
    if step in (Step.REFUND_PART, Step.REFUND_ALL) and not order.refundable:
        return False
    return order.status in TABLE[step]


@contextmanager
def changing(order_id: int, step: Step | None = None) -> Iterator[Order]:
    """
    The order as it is now, saved on the way out. Raises NotAllowed if the step no longer applies.

    Orders move stock, so they share the catalog's one lock, and no two changes can wait for each other.
    """
    with transaction.atomic():
        lock_catalog()
        order = Order.objects.select_for_update().get(pk=order_id)
        if step and not allows(order, step):
            raise NotAllowed
        yield order
        finished = order.status in FINISHED and not order.alert
        order.finished_at = (order.finished_at or timezone.now()) if finished else None
        order.save()


def advance(order: Order, step: Step, by: str = "", *, amount: int | None = None, detail: str = "") -> None:
    order.status, order.held_until, order.finished_at = TABLE[step][order.status], None, None
    order.history.create(step=step, by=by, amount=amount, detail=detail)
    notices.announce(order, step)


def raise_alert(order: Order, alert: Alert, detail: str = "") -> None:
    """It stays on the admin's first page until someone deals with it."""
    order.alert = alert
    order.history.create(step=Step.ALERT, detail=f"{alert.label} {detail}".strip())
    notices.alert_merchant(order)
