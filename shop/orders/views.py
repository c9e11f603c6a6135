"""An order's page opens by its unguessable link. Its owner is the account, or the guest's session."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from shop import cart
from shop.models import Order
from shop.models.orders import FIRST_NUMBER, Step
from shop.orders.history import orders_of
from shop.orders.statuses import NotAllowed
from shop.payments import online
from shop.payments.gateway import GatewayError

ORDERS_PER_PAGE = 20
STAFF_ONLY = (Step.RESTOCK, Step.ALERT, Step.RESOLVE)


@never_cache
@require_safe
def orders(request: HttpRequest) -> HttpResponse:
    owned = orders_of(cart.existing_key(request)).prefetch_related("lines")
    page = Paginator(owned, ORDERS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "orders/list.html", {"page": page})


@never_cache
@require_safe
def own_order(request: HttpRequest, number: int) -> HttpResponse:
    """Stripe sends the shopper back here, often before its webhook has come."""
    order = orders_of(cart.existing_key(request)).filter(pk=number - FIRST_NUMBER).first()
    if order is None:
        messages.info(request, _("To see that order, sign in or open the link in its mail."))
        return redirect("orders")
    with suppress(GatewayError):
        online.catch_up(order)
    return redirect(order.url)


@never_cache
@require_safe
def order(request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(Order, token=token)
    history = found.history.exclude(step__in=STAFF_ONLY)
    return render(request, "orders/page.html", {"order": found, "history": history, "payable": online.is_due(found)})


@require_POST
def pay(request: HttpRequest, token: str) -> HttpResponse:
    return go_to_payment(request, get_object_or_404(Order, token=token))


@require_POST
def give_up(request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(Order, token=token)
    try:
        online.give_up(found, cart.key_for(request))
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
        return redirect(found.url)
    messages.success(request, _("The order is cancelled, and its items are back in your cart."))
    return redirect("cart")


def go_to_payment(request: HttpRequest, order: Order) -> HttpResponse:
    """Or to the order's page, if nothing is to be paid online."""
    try:
        return redirect(online.payment_page(order) or order.url)
    except GatewayError:
        messages.error(request, _("The payment page could not be opened, and nothing was charged. Please try again."))
        return redirect(order.url)
