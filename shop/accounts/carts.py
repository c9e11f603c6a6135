"""An account's one cart, which all of its browsers share."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from agent.memory.store import days_ago
from shop.models import Cart, CartLine


def account_cart(user: User) -> str:
    """The key is derived, so that it outlasts the cart's row. The date tells apart two users who had one id."""
    return salted_hmac("account cart", f"{user.pk}:{user.date_joined.timestamp()}", algorithm="sha256").hexdigest()


def idle_carts() -> QuerySet[Cart]:
    return Cart.objects.filter(updated_at__lte=days_ago(settings.CART_IDLE_DAYS))


@transaction.atomic
def merge_carts(guest: str, own: str) -> None:
    """What is in both keeps the larger quantity: it is most likely the same purchase, begun twice."""
    idle_carts().filter(key=own).delete()
    lines = list(CartLine.objects.filter(cart=guest)) if guest != own else []
    if not lines:
        return
    Cart.objects.update_or_create(key=own)
    held = {line.variant_id: line for line in CartLine.objects.filter(cart=own) if line.variant_id}
    for line in lines:
        kept = held.get(line.variant_id or 0, line)
        kept.cart_id, kept.quantity = own, max(kept.quantity, line.quantity)
        kept.save()
    Cart.objects.filter(key=guest).delete()
