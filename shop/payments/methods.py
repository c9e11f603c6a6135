from datetime import timedelta

from django.conf import settings

from shop.models import ShopProfile
from shop.models.orders import Method


def stripe_is_set_up() -> bool:
    """Without the webhook's secret, a shopper who paid and closed the tab would go unnoticed for too long."""
    return bool(settings.STRIPE_SECRET_KEY and settings.STRIPE_WEBHOOK_SECRET)


def methods_on_offer(profile: ShopProfile) -> list[Method]:
    offered = {
        Method.CARD: stripe_is_set_up(),
        Method.ON_DELIVERY: profile.pay_on_delivery,
        Method.TRANSFER: profile.bank_transfer,
    }
    return [method for method in Method if offered[method]]


def hold_for(method: Method) -> timedelta | None:
    """How long an order's stock waits for its payment. None if the goods go first."""
    return {
        Method.CARD: timedelta(minutes=settings.PAYMENT_HOLD_MINUTES),
        Method.TRANSFER: timedelta(days=settings.TRANSFER_HOLD_DAYS),
    }.get(method)
