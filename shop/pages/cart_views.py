import re
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from agent.commands import MOST_OF_ONE_ITEM
from catalog.live_offers.checking import confirm_variants
from catalog.search.live import current
from shop import cart
from shop.checkout.pricing import bill_of_cart
from shop.pages.cards import item_url

LARGEST_ID = 2**53
REFUSED_KEY = "refused quantity"


class Refused(NamedTuple):
    variant: int
    typed: str
    message: str


class QuantityForm(forms.Form):
    variant = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    quantity = forms.IntegerField(min_value=0, max_value=MOST_OF_ONE_ITEM)


class LineForm(forms.Form):
    line = forms.IntegerField(min_value=1, max_value=LARGEST_ID)


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    cart.check_live(cart.existing_key(request))
    catalog = current()
    bill = bill_of_cart(cart.existing_key(request), catalog)
    context = {"bill": bill, "cart": bill.contents, "quote": bill.way}
    return render(request, "shop/cart.html", context | {"refused": refused_quantity(request)})


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    form = QuantityForm(request.POST)
    form.is_valid()
    confirm_variants([form.cleaned_data.get("variant", 0)])
    listing, item = cart.find(form.cleaned_data.get("variant", 0))
    if not (listing and item):
        messages.error(request, _("That product is no longer for sale."))
        return redirect("cart")
    if not (quantity := form.cleaned_data.get("quantity")):
        _refuse_quantity(request, item.id)
    elif not item.offer.available:
        messages.error(request, _("Sorry, this has just sold out."))
    elif (added := cart.add(cart.key_for(request), item.id, quantity)) == quantity:
        messages.success(request, _("Added to your cart."), "cart")
    elif added:
        messages.warning(request, _("We added %(count)d, which is all we can offer.") % {"count": added}, "cart")
    else:
        messages.warning(request, _("Your cart already holds all we can offer."), "cart")
    return redirect(item_url(listing, item))


@require_POST
def change(request: HttpRequest) -> HttpResponse:
    form = QuantityForm(request.POST)
    if not form.is_valid():
        _refuse_quantity(request, form.cleaned_data.get("variant", 0))
        return redirect("cart")
    wanted = form.cleaned_data["quantity"]
    held = cart.set_quantity(cart.key_for(request), form.cleaned_data["variant"], wanted)
    if held < wanted:
        short = _("We can offer only %(count)d of that.") % {"count": held}
        messages.warning(request, short if held else _("That product is no longer for sale."))
    return redirect("cart")


@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    form = LineForm(request.POST)
    if form.is_valid():
        cart.remove_line(cart.existing_key(request), form.cleaned_data["line"])
    return redirect("cart")


def refused_quantity(request: HttpRequest) -> Refused | None:
    """For the page after a bad quantity, to show in its field with the message beside it."""
    if REFUSED_KEY not in request.session:
        return None
    message = _("Enter a quantity from 1 to %(most)d.") % {"most": MOST_OF_ONE_ITEM}
    variant, typed = request.session.pop(REFUSED_KEY)
    return Refused(variant, typed, message)


def _refuse_quantity(request: HttpRequest, variant: int) -> None:
    typed = request.POST.get("quantity", "")
    request.session[REFUSED_KEY] = [variant, typed if re.fullmatch(r"[-+0-9.e]{1,30}", typed) else ""]
