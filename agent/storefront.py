"""What the agent may ask of the shop. There is no way to place an order."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

from django.conf import settings
from django.http import HttpRequest
from django.utils.module_loading import import_string


class CartLine(NamedTuple):
    product: int
    variant: int
    quantity: int


@dataclass(frozen=True, slots=True)
class Policy:
    title: str
    summary: str  # plain text: the page's first paragraph
    url: str
    text: str


class Purchase(NamedTuple):
    order: int
    product: int
    variant: int
    quantity: int


class Totals(NamedTuple):
    total: int
    delivery: int | None  # None if it cannot be worked out before the checkout
    short_of_free: int


class OrderNews(NamedTuple):
    title: str
    text: str  # names no person and no address
    url: str  # opens only for the order's owner


class Storefront(Protocol):
    def new_cart(self) -> str:
        """The key of a cart for a client that has no browser session."""

    def cart_of(self, request: HttpRequest) -> str:
        """The key of this browser's one cart."""

    def cart_lines(self, cart: str) -> list[CartLine]:
        """In the order they were added."""

    def set_quantity(self, cart: str, variant: int, quantity: int) -> int:
        """Returns what the cart then holds, which is less if stock is short. 0 removes the line."""

    def delete_cart(self, *keys: str) -> None: ...

    def totals(self, cart: str) -> Totals:
        """From the bill that the checkout shows."""

    def orders(self, cart: str) -> list[OrderNews]:
        """The latest few of those placed by this cart's owner."""

    def purchases(self, cart: str) -> list[Purchase]:
        """What this cart's owner has bought, latest first. Ask only with their consent."""

    def orders_url(self) -> str: ...

    def policy(self, topic: str) -> Policy | None:
        """The merchant's page on delivery, returns, warranty, payment or privacy, in the active language."""

    def checkout_url(self) -> str: ...

    def memory_url(self) -> str:
        """The page where shoppers see and erase what is remembered of them."""


@cache
def storefront() -> Storefront:
    return import_string(settings.AGENT_STOREFRONT)()
