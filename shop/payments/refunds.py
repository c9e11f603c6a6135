"""A refund is written down before Stripe is asked, so that a lost answer can neither lose it nor repeat it."""

from collections.abc import Mapping
from contextlib import suppress

from django.db.models import Sum
from django.utils.translation import gettext as _

from shop.models import Order, Refund
from shop.models.orders import Alert, Status, Step
from shop.orders import steps
from shop.orders.statuses import NotAllowed, advance, allows, changing, raise_alert
from shop.payments import gateway, online
from shop.payments.gateway import Declined, GatewayError, RefundReport


def left_to_refund(order: Order) -> int:
    asked = order.refunds.filter(state=Refund.State.ASKED).aggregate(sum=Sum("amount", default=0))["sum"]
    return order.refundable - asked


def refund(order_id: int, amount: int, restock: Mapping[int, int], key: str, by: str) -> None:
    """A key sent again does nothing. After a GatewayError other than Declined, the refund goes on by itself."""
    with changing(order_id) as order:
        if Refund.objects.filter(key=key).exists():
            return
        if not allows(order, Step.REFUND_PART) or not 0 < amount <= left_to_refund(order):
            raise NotAllowed(_("At most %(amount)s can be refunded.") % {"amount": order.money(left_to_refund(order))})
        row = order.refunds.create(key=key, amount=amount, restock=list(restock.items()), by=by)
        if not order.stripe_payment:
            _made(order, row)
            return
    _ask_stripe(row)


def finish_unanswered() -> None:
    for row in Refund.objects.filter(state=Refund.State.ASKED).select_related("order"):
        with suppress(GatewayError):
            _ask_stripe(row)


def apply(report: RefundReport) -> None:
    """Also for refunds made in Stripe's dashboard. Safe to repeat in any order: a failed refund stays failed."""
    paid_by_it = Order.objects.filter(stripe_payment=report.payment, paid__gt=0).values_list("pk", flat=True)
    if not paid_by_it.exists():
        # The news of the refund may have overtaken that of the payment.
        for session in gateway.sessions_of(report.payment):
            online.apply(session)
    if (order_id := paid_by_it.first()) is None:
        return
    with changing(order_id) as order:
        row = order.refunds.get_or_create(key=report.key, defaults={"amount": report.amount, "by": online.STRIPE})[0]
        if report.failed and row.state != Refund.State.FAILED:
            _failed(order, row)
        elif row.state == Refund.State.ASKED:
            _made(order, row)


def _ask_stripe(row: Refund) -> None:
    try:
        apply(gateway.make_refund(row))
    except Declined:
        apply(RefundReport(row.key, row.order.stripe_payment, row.amount, failed=True))
        raise


def _made(order: Order, row: Refund) -> None:
    row.state = Refund.State.MADE
    row.save()
    order.refunded += row.amount
    if order.status != Status.REFUNDED:
        advance(order, Step.REFUND_PART if order.refundable > 0 else Step.REFUND_ALL, row.by, amount=row.amount)
    steps.put_back(order, dict(row.restock), row.by)
    if not order.refundable:
        order.alert = ""


def _failed(order: Order, row: Refund) -> None:
    if row.state == Refund.State.MADE:
        order.refunded -= row.amount
        if order.status == Status.REFUNDED:
            order.status = Status.SHIPPED if order.history.filter(step=Step.SHIP).exists() else Status.CANCELLED
    row.state = Refund.State.FAILED
    row.save()
    raise_alert(order, Alert.REFUND_FAILED, order.money(row.amount))
