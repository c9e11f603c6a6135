"""What a cart costs. The cart page, the chat, the checkout, the order and the payment all read this one bill."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from catalog.money import format_money
from catalog.places import ELSEWHERE, narrowest
from catalog.search.live import Catalog
from shop import cart
from shop.checkout.delivery import Quote, quotes
from shop.models import Cart, DiscountCode, ShopProfile, TaxRate


@dataclass(frozen=True, slots=True)
class Choices:
    """What the shopper chose besides the goods."""

    place: str
    delivery: int | None = None  # the cheapest, unless this one serves the place
    code: DiscountCode | None = None


@dataclass(frozen=True, slots=True)
class Bill:
    """Its amounts have the names of an order's."""

    contents: cart.Contents
    place: str
    code: DiscountCode | None  # only if it applies
    code_problem: str
    discount: int
    ways: list[Quote]  # empty if the shop does not deliver there
    way: Quote | None
    tax_name: str
    tax_included: bool
    tax: int

    @property
    def currency(self) -> str:
        return settings.SHOP_CURRENCY

    @property
    def subtotal(self) -> int:
        return self.contents.subtotal

    @property
    def goods(self) -> int:
        return self.subtotal - self.discount

    @property
    def code_name(self) -> str:
        return self.code.code if self.code else ""

    @property
    def delivery_name(self) -> str:
        return str(self.way.delivery.name) if self.way else ""

    @property
    def delivery_fee(self) -> int:
        return self.way.fee if self.way else 0

    @property
    def total(self) -> int:
        return self.goods + self.delivery_fee + (0 if self.tax_included else self.tax)

    @property
    def fingerprint(self) -> str:
        """Differs whenever the shopper would get other goods, or pay another amount."""
        lines = [(line.item.id, line.quantity, line.total) for line in self.contents.buyable if line.item]
        return hashlib.sha256(repr((lines, self.total, self.currency)).encode()).hexdigest()[:32]


def bill_of(contents: cart.Contents, choices: Choices, catalog: Catalog, now: datetime) -> Bill:
    problem = code_problem(choices.code, contents.subtotal, now) if choices.code else ""
    code = None if problem else choices.code
    discount = min(code.amount or _share(contents.subtotal, code.percent or 0, 100), contents.subtotal) if code else 0
    goods = contents.subtotal - discount

    deliveries = catalog.vocabulary.deliveries_to(choices.place)
    ways = quotes(deliveries, goods, contents.handling_days, now, waived=bool(code and code.free_delivery))
    chosen = [way for way in ways if way.delivery.id == choices.delivery] or ways
    way = chosen[0] if chosen and contents.quantity else None

    rate = _tax_rate(choices.place)
    included = bool(rate) and ShopProfile.load().prices_include_tax
    tax, tax_name = 0, ""
    if rate:
        taxed = goods + (way.fee if way and rate.on_delivery else 0)
        tax = _share(taxed, rate.percent, 100 + rate.percent if included else 100)
        tax_name = f"{rate} {rate.percent.normalize():f}%"
    return Bill(contents, choices.place, code, problem, discount, ways, way, tax_name, included, tax)


def bill_of_cart(key: str, catalog: Catalog) -> Bill:
    return bill_of(cart.contents(key, catalog), choices_of(key), catalog, timezone.now())


def choices_of(key: str) -> Choices:
    """As last set at the checkout. Until then, the cheapest delivery in the shop's own country."""
    row = Cart.objects.select_related("code").filter(key=key).first() or Cart()
    return Choices(row.place or settings.SHOP_COUNTRY, row.delivery, row.code)


def keep_choices(key: str, choices: Choices) -> None:
    Cart.objects.filter(key=key).update(place=choices.place, delivery=choices.delivery, code=choices.code)


def code_problem(code: DiscountCode, subtotal: int, now: datetime) -> str:
    if code.starts and now < code.starts:
        return _("This code is not valid yet.")
    if code.ends and now >= code.ends:
        return _("This code has expired.")
    if code.most_uses is not None and code.uses >= code.most_uses:
        return _("This code has been used up.")
    if code.minimum and subtotal < code.minimum:
        return _("This code is for orders of %(amount)s or more.") % {"amount": format_money(code.minimum)}
    return ""


def _tax_rate(place: str) -> TaxRate | None:
    rates = TaxRate.objects.filter(place__in={place, place.partition("/")[0], ELSEWHERE})
    return narrowest({rate.place: rate for rate in rates}, place)


def _share(amount: int, part: Decimal | int, whole: Decimal | int) -> int:
    return int((Decimal(amount) * part / whole).to_integral_value(ROUND_HALF_UP))
