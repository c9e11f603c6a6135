"""What search engines read: the sitemap, robots.txt and a product's structured data."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django.conf import settings
from django.core.paginator import InvalidPage, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from catalog.listings import Item
from catalog.models import Product
from catalog.money import to_major
from catalog.search.live import current
from shop.models import PolicyPage
from shop.pages.cards import item_url
from shop.pages.departments import stocked
from shop.pages.product import ProductPage

PRODUCTS_IN_A_SITEMAP = 2000
# So that no text of the merchant's can end the script element.
_IN_SCRIPT = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&"}


@require_safe
@cache_control(public=True, max_age=3600)
def sitemap(request: HttpRequest) -> HttpResponse:
    """A large catalog's is an index of its parts."""
    products = Product.objects.filter(published=True).only("name_en", "name_zh").order_by("id")
    parts = Paginator(products, PRODUCTS_IN_A_SITEMAP)
    context: dict[str, Any] = {"origin": request.build_absolute_uri("/").removesuffix("/")}
    if parts.num_pages > 1 and "part" not in request.GET:
        return render(request, "shop/sitemaps.xml", context | {"parts": parts.page_range}, "application/xml")
    try:
        part = parts.page(request.GET.get("part", 1))
    except InvalidPage:
        raise Http404 from None
    addresses = [*(_other_pages() if part.number == 1 else ()), *(product.get_absolute_url for product in part)]
    editions = []
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            editions.append([(code, address()) for address in addresses])
    return render(request, "shop/sitemap.xml", context | {"pages": zip(*editions, strict=True)}, "application/xml")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", "Disallow: /api/", "Disallow: /chat/", "Disallow: /*search/?"]
    sitemap_url = request.build_absolute_uri(reverse("sitemap"))
    return HttpResponse("\n".join([*lines, f"Sitemap: {sitemap_url}\n"]), "text/plain")


def structured_data(request: HttpRequest, page: ProductPage) -> SafeString:
    listing = page.listing
    data = {
        "@context": "https://schema.org",
        "@type": "Product",
        "name": str(listing.name),
        "description": page.summary,
        "image": [request.build_absolute_uri(picture) for picture in page.pictures],
        "sku": page.item.sku if page.item else "",
        "brand": {"@type": "Brand", "name": page.brand} if page.brand else None,
        "offers": _offer(request, page, page.item) if page.item else None,
    }
    known = {key: value for key, value in data.items() if value}
    return mark_safe(json.dumps(known, ensure_ascii=False).translate(_IN_SCRIPT))


def _offer(request: HttpRequest, page: ProductPage, item: Item) -> dict[str, str]:
    offer = {
        "@type": "Offer",
        "url": request.build_absolute_uri(item_url(page.listing, item)),
        "price": str(to_major(item.offer.price)),
        "priceCurrency": settings.SHOP_CURRENCY,
        "availability": f"https://schema.org/{'InStock' if item.offer.available else 'OutOfStock'}",
    }
    if item.offer.on_sale and item.offer.changes_at:
        offer["priceValidUntil"] = timezone.localdate(item.offer.changes_at).isoformat()
    return offer


def _other_pages() -> Iterator[Callable[[], str]]:
    catalog = current()
    yield from (partial(reverse, name) for name in ("home", "products", "categories"))
    yield from (partial(getattr, category, "url") for category in stocked(catalog, catalog.vocabulary.categories))
    yield from (page.get_absolute_url for page in PolicyPage.objects.all())
