from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from agent.commands import MOST_OF_ONE_ITEM
from catalog.search.live import current
from shop import cart
from shop.pages.cards import item_url
from shop.pages.delivery import quotes

LARGEST_ID = 2**53


class QuantityForm(forms.Form):
    variant = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    quantity = forms.IntegerField(min_value=0, max_value=MOST_OF_ONE_ITEM)


class LineForm(forms.Form):
    line = forms.IntegerField(min_value=1, max_value=LARGEST_ID)


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    catalog = current()
    contents = cart.contents(cart.existing_key(request), catalog)
    ways = quotes(catalog.vocabulary, contents.subtotal, contents.handling_days, timezone.now())
    quote = ways[0] if ways and contents.quantity else None
    total = contents.subtotal + (quote.fee if quote else 0)
    return render(request, "shop/cart.html", {"catalog": catalog, "cart": contents, "quote": quote, "total": total})


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    form = QuantityForm(request.POST)
    form.is_valid()
    listing, item = cart.find(form.cleaned_data.get("variant", 0))
    if not (listing and item):
        messages.error(request, _("That product is no longer for sale."))
        return redirect("cart")
    if not (quantity := form.cleaned_data.get("quantity")):
        messages.error(request, _bad_quantity())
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
        messages.error(request, _bad_quantity())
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


def _bad_quantity() -> str:
    return _("Enter a quantity from 1 to %(most)d.") % {"most": MOST_OF_ONE_ITEM}
