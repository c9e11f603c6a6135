"""A shopper's own orders."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from shop.models import Order, OrderLine
from shop.models.orders import Status

MOST_PURCHASES = 100


def orders_of(cart: str) -> QuerySet[Order]:
    """Latest first."""
    return Order.objects.filter(owner=cart) if cart else Order.objects.none()


def purchases_of(cart: str) -> QuerySet[OrderLine]:
    kept = orders_of(cart).filter(status__in=(Status.CONFIRMED, Status.PAID, Status.SHIPPED))
    return OrderLine.objects.filter(order__in=kept, variant__isnull=False).order_by("-order", "id")[:MOST_PURCHASES]


def hand_over(guest_cart: str, user: User, own_cart: str) -> None:
    """What this browser ordered as a guest joins the account."""
    orders_of(guest_cart).filter(user=None).update(user=user, owner=own_cart)
