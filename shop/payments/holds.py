"""Giving back the stock of orders that were not paid in time."""

from django.db.models import QuerySet
from django.utils import timezone

from shop.models import Order
from shop.models.orders import Status, Step
from shop.orders import steps
from shop.orders.statuses import changing
from shop.payments import online

MOST_IN_A_RUN = 50


def release_expired() -> None:
    for order in _expired().order_by("held_until")[:MOST_IN_A_RUN]:
        # It may have been paid while the webhook was not getting through.
        online.close_page(order)
        with changing(order.pk) as fresh:
            if _expired().filter(pk=order.pk).exists():
                steps.end(fresh, Step.EXPIRE)


def _expired() -> QuerySet[Order]:
    return Order.objects.filter(status=Status.AWAITING_PAYMENT, held_until__lte=timezone.now())
