"""What every page needs around its own content, and the formats of money, dates and prose."""

import html
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from agent.labels import format_day
from catalog.money import format_money
from catalog.offers import Offer
from catalog.pictures import thumbnail_url
from catalog.search.live import current
from catalog.text import Text
from catalog.vocabulary import CategoryInfo
from shop import cart
from shop.models import PolicyPage, ShopProfile
from shop.pages.cards import Card
from shop.pages.departments import Tile, departments
from shop.pages.facets import Option
from shop.pages.prose import as_html
from shop.pages.shelves import sale_rows

register = template.Library()
register.filter("day", format_day)
register.filter("money", format_money)
register.filter("thumbnail", thumbnail_url)

MOST_IN_THE_MENU = 8


class Edition(NamedTuple):
    code: str
    name: str
    url: str  # this page in that language
    absolute_url: str  # without the query, for search engines


@dataclass(frozen=True, slots=True)
class Frame:
    profile: ShopProfile
    menu: list[CategoryInfo]
    has_more: bool  # than the menu shows
    has_sale: bool
    cart_count: int
    policies: list[PolicyPage]
    editions: list[Edition]


@register.simple_tag(takes_context=True)
def page_frame(context: template.RequestContext) -> Frame:
    # Not from the context, which only the cycle collector frees: old indexes would pile up in it.
    catalog = current()
    return Frame(
        profile=ShopProfile.load(),
        menu=departments(catalog)[:MOST_IN_THE_MENU],
        has_more=len(departments(catalog)) > MOST_IN_THE_MENU,
        has_sale=len(sale_rows(catalog.index)[0]) > 0,
        cart_count=cart.count(cart.existing_key(context.request)),
        policies=list(PolicyPage.objects.only("title_en", "title_zh")),
        editions=[_edition(context, code, name) for code, name in settings.LANGUAGES],
    )


def _edition(context: template.RequestContext, code: str, name: str) -> Edition:
    """A page whose slug depends on the language passes `address`, a function. A missing page leads home."""
    request, address = context.request, context.get("address")
    match = None if context.get("exception") else request.resolver_match
    with translation.override(code):
        path = address() if address else reverse(match.view_name, kwargs=match.kwargs) if match else reverse("home")
    url = f"{path}?{request.GET.urlencode()}".removesuffix("?") if match else path
    return Edition(code, name, url, request.build_absolute_uri(path))


@register.simple_tag(takes_context=True)
def shop_name(context: template.Context) -> str:
    """An error page has no frame, since the database may be what failed."""
    return str(context["frame"].profile) if "frame" in context else settings.SHOP_NAME


@register.simple_tag
def include_fixed(name: str) -> SafeString:
    """For a template that has no variables, and so differs only by language."""
    return render_to_string(name) if settings.DEBUG else _rendered(name, translation.get_language())


@cache
def _rendered(name: str, language: str | None) -> SafeString:
    return render_to_string(name)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<span class="icon icon-{}" aria-hidden="true"></span>', name)


@register.simple_tag
def checkboxes(options: Iterable[Option]) -> SafeString:
    """A loop in the template would take several times as long over hundreds of brands."""
    return SafeString("".join(_checkbox(*option) for option in options))


def _checkbox(name: str, value: str, label: str, products: int, chosen: bool) -> str:
    """The name is a slot and the value a number, so only the label needs escaping."""
    return (
        f'<label class="option"><input type="checkbox" name="{name}" value="{value}" id="option-{name}-{value}"'
        f"{' checked' if chosen else ''}><span>{html.escape(label)}</span> <small>{products}</small></label>"
    )


@register.simple_tag
def amounts(price: int, regular_price: int, starts_at: bool = False) -> SafeString:
    now = _("From %(price)s") % {"price": format_money(price)} if starts_at else format_money(price)
    if price == regular_price:
        return format_html("<b>{}</b>", now)
    was = '<b class="reduced">{}</b> <s><span class="visually-hidden">{} </span>{}</s>'
    return format_html(was, now, _("Was"), format_money(regular_price))


@register.filter
def any_picture(shown: Iterable[Card | Tile]) -> bool:
    return any(one.picture for one in shown)


@register.filter
def percent_off(offer: Offer) -> int:
    return 100 * (offer.regular_price - offer.price) // offer.regular_price


@register.filter
def prose(text: Text) -> SafeString:
    return as_html(str(text))
