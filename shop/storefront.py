"""The shop's side of agent.storefront.Storefront."""

from django.http import HttpRequest
from django.urls import reverse

from agent.storefront import CartLine, Policy
from shop import cart as carts
from shop.models import Cart, PolicyPage
from shop.models.carts import new_cart_key


class ShopStorefront:
    def new_cart(self) -> str:
        return new_cart_key()

    def cart_of(self, request: HttpRequest) -> str:
        return carts.key_for(request)

    def cart_lines(self, cart: str) -> list[CartLine]:
        rows = carts.listed_lines(cart).values_list("variant__product", "variant", "quantity")
        return [CartLine(*row) for row in rows]

    def set_quantity(self, cart: str, variant: int, quantity: int) -> int:
        return carts.set_quantity(cart, variant, quantity)

    def delete_cart(self, *keys: str) -> None:
        Cart.objects.filter(key__in=keys).delete()

    def policy(self, topic: str) -> Policy | None:
        page = PolicyPage.objects.filter(topic=topic).first()
        return Policy(str(page), page.summary, page.get_absolute_url(), str(page.text)) if page else None

    def memory_url(self) -> str:
        return reverse("memory")

    def checkout_url(self) -> str:
        return reverse("cart")
