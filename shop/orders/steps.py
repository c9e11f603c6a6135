"""Paying, shipping, cancelling and expiring. Refunds are in shop/payments/refunds.py."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import F

from shop.models import DiscountCode, Order
from shop.models.orders import Alert, Status, Step
from shop.orders import stock
from shop.orders.statuses import advance, allows, changing, raise_alert


class Tracking(NamedTuple):
    carrier: str = ""
    tracking_number: str = ""
    tracking_url: str = ""


def mark_paid(order_id: int, by: str) -> None:
    with changing(order_id, Step.PAY) as order:
        receive_payment(order, by)


def receive_payment(order: Order, by: str) -> None:
    """Inside `changing`. The money is recorded whatever has become of the order, which reopens if it can."""
    usable = allows(order, Step.PAY) and (order.status != Status.EXPIRED or _reopen(order))
    order.paid = order.total
    if usable:
        advance(order, Step.PAY, by, amount=order.total)
    else:
        order.history.create(step=Step.PAY, by=by, amount=order.total)
        raise_alert(order, Alert.PAID_LATE)


def ship(order_id: int, tracking: Tracking, by: str) -> None:
    """Shipping again corrects the tracking."""
    with changing(order_id, Step.SHIP) as order:
        if order.status == Status.SHIPPED and tracking == (order.carrier, order.tracking_number, order.tracking_url):
            return
        order.carrier, order.tracking_number, order.tracking_url = tracking
        advance(order, Step.SHIP, by, detail=f"{tracking.carrier} {tracking.tracking_number}".strip())


def cancel(order_id: int, by: str, restock: Mapping[int, int] | None = None) -> None:
    with changing(order_id, Step.CANCEL) as order:
        end(order, Step.CANCEL, by, restock)


def end(order: Order, step: Step, by: str = "", restock: Mapping[int, int] | None = None) -> None:
    """Inside `changing`. Gives back the code's use, and all of the stock unless `restock` says how much."""
    advance(order, step, by)
    put_back(order, restock, by)
    DiscountCode.objects.filter(pk=order.code_id or 0, uses__gt=0).update(uses=F("uses") - 1)
    if order.refundable:
        raise_alert(order, Alert.REFUND_DUE)


def put_back(order: Order, quantities: Mapping[int, int] | None, by: str) -> None:
    if returned := stock.give_back(order, quantities):
        order.history.create(step=Step.RESTOCK, by=by, detail=", ".join(returned))


def resolve_alert(order_id: int, by: str) -> None:
    with changing(order_id) as order:
        if order.alert:
            order.alert = ""
            order.history.create(step=Step.RESOLVE, by=by)


def _reopen(order: Order) -> bool:
    code = order.code
    if order.anonymized or (code and code.most_uses is not None and code.uses >= code.most_uses):
        return False
    try:
        stock.take(order)
    except stock.OutOfStock:
        return False
    DiscountCode.objects.filter(pk=order.code_id or 0).update(uses=F("uses") + 1)
    return True
