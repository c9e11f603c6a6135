from typing import Any

from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from agent.memory.visitors import user_of
from catalog.places import place_of, regions
from catalog.search.live import current
from shop import cart
from shop.checkout.forms import CheckoutForm
from shop.checkout.pricing import Bill, Choices, bill_of, choices_of, keep_choices
from shop.models import Order, ShopProfile
from shop.models.orders import Method
from shop.orders import placing
from shop.orders.views import go_to_payment
from shop.payments.methods import methods_on_offer


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def checkout(request: HttpRequest) -> HttpResponse:
    key, methods = cart.existing_key(request), methods_on_offer(ShopProfile.load())
    cart.check_live(key, afresh=request.method == "POST" and "update" not in request.POST)
    if request.method != "POST":
        kept = choices_of(key)
        initial: dict[str, Any] = _initial(request, kept) | {"method": next(iter(methods), "")}
        place = place_of(initial["country"], initial["country_area"])
        choices = Choices(place, initial["delivery"], kept.code)
        return _page(request, CheckoutForm(None, methods, initial=initial), choices, methods)

    if order := placing.already_placed(key, request.POST.get("attempt", "")):
        return go_to_payment(request, order)
    form = CheckoutForm(request.POST, methods, placing="update" not in request.POST)
    _limit_guessing(request, form)
    keep_choices(key, form.chosen)
    if form.placing and form.is_valid():
        try:
            return go_to_payment(request, placing.place_order(_submission(request, key, form)))
        except placing.NotPlaced as refusal:
            choices = form.chosen
            form.add_error(refusal.field, str(refusal))
            return _page(request, form, choices, methods)
    return _page(request, form, form.chosen, methods)


def _submission(request: HttpRequest, key: str, form: CheckoutForm) -> placing.Submission:
    return placing.Submission(
        cart=key,
        attempt=form.cleaned_data["attempt"],
        seen=form.cleaned_data["seen"],
        choices=form.chosen,
        buyer=form.buyer,
        method=Method(form.cleaned_data["method"]),
        user=user_of(request),
        origin=request.build_absolute_uri("/").removesuffix("/"),
    )


def _limit_guessing(request: HttpRequest, form: CheckoutForm) -> None:
    """Only wrong codes count. After too many, a right one gets the same answer as a wrong one."""
    wrong = form.has_error("code", "unknown")
    if form["code"].value() and not ratelimit.consume(request, action="wrong_code", dry_run=not wrong):
        form.errors.pop("code", None)
        form.add_error("code", _("Too many codes were tried. Please wait a few minutes."))


def _initial(request: HttpRequest, choices: Choices) -> dict[str, Any]:
    """An account's last address is filled in. A guest's is not, since the browser may be shared."""
    country, _slash, region = choices.place.partition("/")
    initial = {"country": country, "country_area": region, "delivery": choices.delivery, "code": choices.code}
    if user := user_of(request):
        initial["email"] = user.email
        last = Order.objects.filter(user=user).first()
        if last and (not region or last.place == choices.place):
            initial |= last.address | {"country": last.address["country_code"], "name": last.name, "phone": last.phone}
    return initial


def _page(request: HttpRequest, form: CheckoutForm, choices: Choices, methods: list[Method]) -> HttpResponse:
    catalog = current()
    bill = bill_of(cart.contents(cart.existing_key(request), catalog), choices, catalog, timezone.now())
    if not bill.contents.lines:
        return redirect("cart")
    context = {"form": form, "bill": bill, "methods": methods, "problems": _problems(form, bill)}
    return render(request, "checkout/page.html", context)


def _problems(form: CheckoutForm, bill: Bill) -> dict[str, str]:
    """What the bill has against a field, by the field's name."""
    problems = {"code": bill.code_problem}
    if not bill.ways:
        country, slash, _region = bill.place.partition("/")
        deliveries_to = current().vocabulary.deliveries_to
        partly = any(deliveries_to(place_of(country, region)) for region in regions(country))
        if slash or not partly:
            problems["country_area" if partly else "country"] = placing.no_delivery(bill.place)
    return {name: problem for name, problem in problems.items() if problem and not form.has_error(name)}
