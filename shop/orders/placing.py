"""Turning a cart into an order, in one transaction."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from agent.tallies import count_order
from catalog.money import format_money
from catalog.places import place_name
from catalog.search.feed import lock_catalog
from catalog.search.live import Catalog, current
from shop import cart
from shop.checkout.pricing import Bill, Choices, bill_of
from shop.models import Cart, CartLine, DiscountCode, Order, OrderLine
from shop.models.orders import Method, Status, Step
from shop.orders import notices, stock
from shop.payments.methods import hold_for

_COPIED = (
    *("place", "currency", "subtotal", "code", "code_name", "discount", "delivery_name", "delivery_fee"),
    *("tax_name", "tax_included", "tax", "total"),
)


@dataclass(frozen=True, slots=True)
class Buyer:
    name: str
    email: str
    phone: str
    address: dict[str, str]
    note: str = ""


@dataclass(frozen=True, slots=True)
class Submission:
    cart: str
    attempt: str  # the same each time one form is sent
    seen: str  # the fingerprint of the bill that the shopper agreed to
    choices: Choices
    buyer: Buyer
    method: Method
    origin: str
    user: User | None = None


class NotPlaced(Exception):
    """A message for the shopper, and the checkout's field that it belongs beside."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


def already_placed(key: str, attempt: str) -> Order | None:
    return Order.objects.filter(submission=_submission_key(key, attempt)).first()


def no_delivery(place: str) -> str:
    return _("Sorry, we don’t deliver to %(place)s.") % {"place": place_name(place)}


def place_order(submission: Submission) -> Order:
    catalog = current()
    with transaction.atomic():
        lock_catalog()
        if order := already_placed(submission.cart, submission.attempt):
            return order
        # Holds off a change to the cart from another tab.
        Cart.objects.filter(key=submission.cart).select_for_update().first()
        now, code = timezone.now(), submission.choices.code
        choices = replace(submission.choices, code=DiscountCode.objects.filter(pk=code.pk).first() if code else None)
        bill = bill_of(cart.contents(submission.cart, catalog, uncached=True), choices, catalog, now)
        _check(bill, submission)

        order = _write(submission, bill, catalog, now)
        stock.take(order)
        count_order(submission.cart)
        if bill.code:
            DiscountCode.objects.filter(pk=bill.code.pk).update(uses=F("uses") + 1)
        CartLine.objects.filter(pk__in=[line.id for line in bill.contents.buyable]).delete()
        Cart.objects.filter(key=submission.cart).update(code=None)
        order.history.create(step=Step.PLACE)
        notices.announce(order, Step.PLACE)
    return order


def _submission_key(key: str, attempt: str) -> str:
    return salted_hmac("checkout", f"{key}:{attempt}", algorithm="sha256").hexdigest()


def _check(bill: Bill, submission: Submission) -> None:
    if not bill.contents.quantity:
        raise NotPlaced(_("Nothing in your cart is available any more, so no order was placed."))
    if bill.way is None:
        raise NotPlaced(no_delivery(bill.place), "country_area" if "/" in bill.place else "country")
    if submission.choices.delivery not in (None, bill.way.delivery.id):
        raise NotPlaced(_("That delivery is not offered for this address. Please check the choice."), "delivery")
    if bill.code_problem:
        raise NotPlaced(bill.code_problem, "code")
    if bill.code and bill.code.once_each and _has_used(bill.code, submission):
        raise NotPlaced(_("You have already used this code."), "code")
    if bill.fingerprint != submission.seen:
        message = _("Your order has changed, and now comes to %(total)s. Please check it and confirm again.")
        raise NotPlaced(message % {"total": format_money(bill.total)})


def _has_used(code: DiscountCode, submission: Submission) -> bool:
    theirs = Q(email__iexact=submission.buyer.email) | Q(owner=submission.cart)
    return code.orders.filter(theirs).exclude(status__in=(Status.CANCELLED, Status.EXPIRED)).exists()


def _write(submission: Submission, bill: Bill, catalog: Catalog, now: datetime) -> Order:
    hold = hold_for(submission.method) if bill.total else None
    order = Order.objects.create(
        submission=_submission_key(submission.cart, submission.attempt),
        status=Status.AWAITING_PAYMENT if hold else Status.CONFIRMED if bill.total else Status.PAID,
        held_until=now + hold if hold else None,
        user=submission.user,
        owner=submission.cart,
        language=translation.get_language() or settings.LANGUAGE_CODE,
        origin=submission.origin,
        method=submission.method,
        arrives=bill.way.arrives if bill.way else None,
        **asdict(submission.buyer),
        **{name: getattr(bill, name) for name in _COPIED},
    )
    OrderLine.objects.bulk_create(_line(order, line, catalog) for line in bill.contents.buyable)
    return order


def _line(order: Order, line: cart.Line, catalog: Catalog) -> OrderLine:
    assert line.item
    options = []
    for language in ("en", "zh-hans"):
        with translation.override(language):
            options.append(" · ".join(value for _name, value in catalog.vocabulary.describe(line.item.options)))
    return OrderLine(
        order=order,
        variant_id=line.item.id,
        sku=line.item.sku,
        name_en=line.name.en,
        name_zh=line.name.zh,
        options_en=options[0],
        options_zh=options[1],
        picture=line.item.thumbnail,
        quantity=line.quantity,
        price=line.item.offer.price,
    )
