from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from agent.lookup import look_up
from catalog.live_offers.checking import confirmed
from catalog.models.named import slug_of
from catalog.search.live import Catalog, current
from catalog.search.matching import searching
from shop.models import PolicyPage
from shop.pages.cards import products_of
from shop.pages.cart_views import refused_quantity
from shop.pages.departments import departments, stocked, tiles, trail
from shop.pages.filters import read_selection
from shop.pages.home import home_of
from shop.pages.indexing import structured_data
from shop.pages.product import product_page, url_of_sku
from shop.pages.results import Results, results_of
from shop.pages.shelves import Shelf, category_shelf, sale_shelf, search_shelf

MOST_SUBCATEGORIES = 24
# It is repeated in every link of the page. The heading shows what was searched for.
LONGEST_QUERY = 300


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    catalog = current()
    page = confirmed(home_of, lambda home: products_of([*home.hero, *home.on_sale, *home.featured]), catalog)
    return render(request, "shop/home.html", {"home": page})


@require_safe
def categories(request: HttpRequest) -> HttpResponse:
    catalog = current()
    return render(request, "shop/categories.html", {"tiles": tiles(catalog, departments(catalog))})


@require_safe
def everything(request: HttpRequest) -> HttpResponse:
    return _listing(request, current(), lambda latest: category_shelf(latest, None), title=_("All products"))


@require_safe
def sale(request: HttpRequest) -> HttpResponse:
    return _listing(request, current(), sale_shelf, title=_("Sale"))


@require_safe
def category(request: HttpRequest, pk: int, slug: str) -> HttpResponse:
    catalog = current()
    if not (found := catalog.vocabulary.categories.get(pk)):
        raise Http404
    if slug != slug_of(found.name):
        return _moved(request, found.url)
    return _listing(
        request,
        catalog,
        lambda latest: category_shelf(latest, pk),
        title=found.name,
        address=lambda: found.url,
        section=found.path,
        trail=trail(catalog.vocabulary, pk)[:-1],
        subcategories=tiles(catalog, stocked(catalog, found.children)[:MOST_SUBCATEGORIES]),
    )


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    if not (query := request.GET.get("q", "").replace("\0", "").strip()[:LONGEST_QUERY]):
        return redirect("products")
    catalog = current()
    if url := url_of_sku(catalog, query):
        return redirect(url)
    lookup = look_up(query, catalog, timezone.now())
    title = _("Results for “%(query)s”") % {"query": query}
    return _listing(
        request,
        catalog,
        lambda latest: search_shelf(latest, lookup),
        "shop/search.html",
        query,
        title=title,
        lookup=lookup,
    )


@require_safe
def product(request: HttpRequest, pk: int, slug: str) -> HttpResponse:
    catalog = current()
    if not (listing := catalog.listing(pk)):
        raise Http404
    if slug != slug_of(listing.name):
        return _moved(request, listing.url)
    page = confirmed(
        lambda latest: product_page(
            latest, latest.listing(pk) or listing, request.GET.get("variant", ""), timezone.now()
        ),
        lambda page: [pk, *products_of(page.similar)],
        catalog,
    )
    section = [category.id for category in page.trail]
    context = {"page": page, "address": lambda: listing.url, "section": section}
    extras = {"refused": refused_quantity(request), "structured_data": structured_data(request, page)}
    return render(request, "shop/product.html", context | extras)


@require_safe
def policy(request: HttpRequest, pk: int, slug: str) -> HttpResponse:
    page = get_object_or_404(PolicyPage, pk=pk)
    if slug != slug_of(page.title):
        return _moved(request, page.get_absolute_url())
    return render(request, "shop/policy.html", {"page": page, "address": page.get_absolute_url})


def _listing(
    request: HttpRequest,
    catalog: Catalog,
    shelve: Callable[[Catalog], Shelf],
    template: str = "shop/listing.html",
    query: str = "",
    **context: Any,
) -> HttpResponse:
    selection = read_selection(escape_uri_path(request.path), request.GET, catalog.vocabulary, query)

    def searched(latest: Catalog) -> Results:
        with searching:
            return results_of(shelve(latest), selection, request.GET.get("page"))

    results = confirmed(searched, lambda results: products_of(results.cards), catalog)
    return render(request, template, {"results": results, **context})


def _moved(request: HttpRequest, url: str) -> HttpResponse:
    return redirect(f"{url}?{request.GET.urlencode()}".removesuffix("?"), permanent=True)
