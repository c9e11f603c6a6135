"""A browser's one cart, which the pages and the chat share. Prices are never stored: they come from the offers."""

from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from agent.commands import MOST_OF_ONE_ITEM
from catalog.listings import Item, Listing, load_listings
from catalog.live_offers.checking import confirm_variants
from catalog.models import Variant
from catalog.prepared import Prepared
from catalog.search.live import Catalog, current
from catalog.text import Text
from shop.models import Cart, CartLine
from shop.models.carts import new_cart_key

SESSION_KEY = "cart"

_LISTED = Prepared(
    CartLine.objects.filter(variant__product__published=True).values_list("variant__product", "variant", "quantity"),
    "cart",
)
_STORED = Prepared(
    CartLine.objects.values_list("id", "name_en", "name_zh", "quantity", "variant__product", "variant"), "cart"
)


@dataclass(frozen=True, slots=True)
class Line:
    id: int
    name: Text
    wanted: int
    listing: Listing | None  # None once the product is deleted or unpublished
    item: Item | None  # None once the variant is no longer for sale
    options: list[tuple[str, str]]

    @property
    def quantity(self) -> int:
        """How many can be bought now."""
        return min(self.wanted, most_of(self.item))

    @property
    def total(self) -> int:
        return self.item.offer.price * self.quantity if self.item else 0

    @property
    def regular_total(self) -> int:
        return self.item.offer.regular_price * self.quantity if self.item else 0


@dataclass(frozen=True, slots=True)
class Contents:
    lines: tuple[Line, ...]

    @property
    def buyable(self) -> list[Line]:
        return [line for line in self.lines if line.quantity]

    @property
    def quantity(self) -> int:
        return sum(line.quantity for line in self.lines)

    @property
    def subtotal(self) -> int:
        return sum(line.total for line in self.lines)

    @property
    def savings(self) -> int:
        return sum(line.regular_total - line.total for line in self.lines)

    @property
    def handling_days(self) -> int:
        """The order leaves when its slowest line is ready."""
        return max((line.item.offer.handling_days for line in self.lines if line.item and line.quantity), default=0)


def existing_key(request: HttpRequest) -> str:
    """Empty if this browser has no cart. Looking at pages makes neither a cart nor a session."""
    return request.session.get(SESSION_KEY, "")


def key_for(request: HttpRequest) -> str:
    """The cart's row is written with its first line."""
    return request.session.setdefault(SESSION_KEY, new_cart_key())


def most_of(item: Item | None) -> int:
    if item is None:
        return 0
    return MOST_OF_ONE_ITEM if item.offer.stock is None else min(item.offer.stock, MOST_OF_ONE_ITEM)


def listed_lines(key: str) -> list[tuple[int, int, int]]:
    """The product, the variant and the quantity of each."""
    return _LISTED([key]) if key else []


def count(key: str) -> int:
    return sum(quantity for _, _, quantity in listed_lines(key))


def check_live(key: str, *, afresh: bool = False) -> None:
    """Ask the live endpoint, if there is one. Call it before reading the catalog, and outside any transaction."""
    if settings.LIVE_OFFERS_URL:
        confirm_variants([variant for _, variant, _ in listed_lines(key)], afresh=afresh)


def contents(key: str, catalog: Catalog, *, uncached: bool = False) -> Contents:
    """`uncached` reads prices and stock as they are now, which may be later than `catalog`."""
    rows = _STORED([key])
    products = [product for *_, product, _ in rows if product]
    listings = load_listings(products, catalog.vocabulary, timezone.now()) if uncached else catalog.listings(products)
    lines = []
    for pk, name_en, name_zh, quantity, product, variant in rows:
        if listing := listings.get(product):
            item = listing.item(variant)
            options = catalog.vocabulary.describe(item.options) if item else []
            lines.append(Line(pk, listing.name, quantity, listing, item, options))
        else:
            lines.append(Line(pk, Text(name_en, name_zh), quantity, None, None, []))
    return Contents(tuple(lines))


def find(variant: int) -> tuple[Listing | None, Item | None]:
    product = Variant.objects.filter(id=variant).values_list("product", flat=True).first()
    listing = current().listing(product) if product else None
    return listing, listing.item(variant) if listing else None


def set_quantity(key: str, variant: int, quantity: int) -> int:
    """Returns what the cart then holds, which is less if stock is short. 0 removes the line."""
    return _change(key, variant, quantity, on_top=False)[1]


def add(key: str, variant: int, quantity: int) -> int:
    """Returns how many were added, which is fewer if stock is short."""
    before, after = _change(key, variant, quantity, on_top=True)
    return max(after - before, 0)


def remove_line(key: str, line: int) -> None:
    CartLine.objects.filter(cart=key, id=line).delete()


def _change(key: str, variant: int, quantity: int, *, on_top: bool) -> tuple[int, int]:
    listing, item = find(variant)
    with transaction.atomic():
        # Locks the cart, so that two tabs adding at once both count.
        Cart.objects.update_or_create(key=key)
        line = CartLine.objects.filter(cart=key, variant=variant)
        before = line.values_list("quantity", flat=True).first() or 0
        after = min(before + quantity if on_top else quantity, most_of(item))
        if not listing or after <= 0:
            line.delete()
            return before, 0
        if not line.update(quantity=after):
            name = listing.name
            CartLine.objects.create(cart_id=key, variant_id=variant, quantity=after, name_en=name.en, name_zh=name.zh)
    return before, after
