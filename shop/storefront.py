"""The shop's side of agent.storefront.Storefront."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from agent.storefront import CartLine, OrderNews, Policy, Purchase, Totals
from catalog.search.live import current
from shop import cart as carts
from shop.checkout.pricing import bill_of_cart
from shop.models import Cart, PolicyPage, ShopProfile
from shop.models.carts import new_cart_key
from shop.orders import history, wording

MOST_ORDERS_TOLD = 3


class ShopStorefront:
    def new_cart(self) -> str:
        return new_cart_key()

    def cart_of(self, request: HttpRequest) -> str:
        return carts.key_for(request)

    def cart_lines(self, cart: str) -> list[CartLine]:
        return [CartLine(*row) for row in carts.listed_lines(cart)]

    def set_quantity(self, cart: str, variant: int, quantity: int) -> int:
        return carts.set_quantity(cart, variant, quantity)

    def delete_cart(self, *keys: str) -> None:
        Cart.objects.filter(key__in=keys).delete()

    def totals(self, cart: str) -> Totals:
        bill = bill_of_cart(cart, current())
        return Totals(bill.total, bill.way.fee, bill.way.short_of_free) if bill.way else Totals(bill.total, None, 0)

    def orders(self, cart: str) -> list[OrderNews]:
        profile = ShopProfile.load()
        news: list[OrderNews] = []
        for order in history.orders_of(cart)[:MOST_ORDERS_TOLD]:
            if not news or order.finished_at is None:
                title = _("Order %(order)s") % {"order": order}
                text = " ".join([wording.standing(order), *wording.what_next(order, profile)])
                news.append(
                    OrderNews(title, _("%(title)s: %(news)s") % {"title": title, "news": text}, order.owners_url)
                )
        return news

    def purchases(self, cart: str) -> list[Purchase]:
        rows = history.purchases_of(cart).values_list("order", "variant__product", "variant", "quantity")
        return [Purchase(*row) for row in rows]

    def orders_url(self) -> str:
        return reverse("orders")

    def policy(self, topic: str) -> Policy | None:
        page = PolicyPage.objects.filter(topic=topic).first()
        return Policy(str(page), page.summary, page.get_absolute_url(), str(page.text)) if page else None

    def memory_url(self) -> str:
        return reverse("memory")

    def checkout_url(self) -> str:
        return reverse("checkout")
