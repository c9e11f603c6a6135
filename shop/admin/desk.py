"""The admin's sidebar, language switch and first page."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse, translate_url
from django.utils.text import capfirst
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from catalog.admin.products import STATES
from catalog.models import Product, Variant
from shop.admin.clean_ups import warn_if_overdue
from shop.admin.orders import order_figures
from shop.models import ShopProfile

TRY_IT = "try_it"  # a page without a model, for those who may see the phrases
# A registered model that is not named here is listed under "More".
SECTIONS = [
    (_("Selling"), {"shop.order": "receipt_long", "shop.discountcode": "confirmation_number"}),
    (
        _("Catalog"),
        {
            "catalog.product": "inventory_2",
            "catalog.variant": "sell",
            "catalog.category": "account_tree",
            "catalog.brand": "verified",
            "catalog.attribute": "tune",
            "catalog.choice": "checklist",
            "catalog.importjob": "upload_file",
        },
    ),
    (
        _("Assistant"),
        {
            "agent.tally": "insights",
            TRY_IT: "science",
            "catalog.phrase": "school",
            "agent.buyingguide": "menu_book",
            "agent.conversation": "forum",
            "agent.modelsettings": "smart_toy",
            "agent.modeluse": "monitoring",
        },
    ),
    (
        _("Running the shop"),
        {
            "shop.shopprofile": "storefront",
            "catalog.deliveryzone": "public",
            "catalog.deliveryoption": "local_shipping",
            "shop.taxrate": "percent",
            "shop.policypage": "description",
            "shop.cleanup": "auto_delete",
        },
    ),
    (_("Staff"), {"auth.user": "person", "auth.group": "badge"}),
]
TITLES = {"catalog.variant": _("Prices and stock"), "auth.group": _("Roles")}


def shop_name(request: HttpRequest) -> str:
    return str(ShopProfile.load())


def shop_url(request: HttpRequest) -> str:
    return reverse("home")


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {"other_languages": _other_languages(request)}


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    pages = {
        page.opts.label_lower: page
        for page in admin.site._registry.values()
        if page.has_view_or_change_permission(request)
    }
    if "catalog.phrase" in pages:
        pages[TRY_IT] = pages["catalog.phrase"]

    def item(label: str, icon: str) -> dict[str, Any]:
        if label == TRY_IT:
            del pages[label]
            return {"title": _("Try it"), "icon": icon, "link": reverse("admin:try_it")}
        opts = pages.pop(label).opts
        link = reverse(f"admin:{opts.app_label}_{opts.model_name}_changelist")
        return {"title": capfirst(TITLES.get(label, opts.verbose_name_plural)), "icon": icon, "link": link}

    sections: list[dict[str, Any]] = [
        {"title": title, "items": [item(label, icon) for label, icon in icons.items() if label in pages]}
        for title, icons in SECTIONS
    ]
    sections.append({"title": _("More"), "items": [item(label, "folder") for label in list(pages)]})
    _mark_nearest([entry for section in sections for entry in section["items"]], request.path)
    return [
        {
            "items": [
                {"title": _("Overview"), "icon": "home", "link": reverse("admin:index")},
                *_other_languages(request),
            ]
        },
        *sections,
    ]


def _mark_nearest(items: list[dict[str, Any]], path: str) -> None:
    """Unfold would mark every link that the address starts with."""
    nearest = max((item["link"] for item in items if path.startswith(item["link"])), key=len, default=None)
    for item in items:
        item["active"] = item["link"] == nearest


def home_context(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    warn_if_overdue(request)
    figures = order_figures(request)
    if admin.site.get_model_admin(Product).has_view_permission(request):
        products = reverse("admin:catalog_product_changelist")
        figures += [
            (_("Published products"), Product.objects.filter(published=True).count(), f"{products}?published__exact=1"),
            (_("Drafts"), Product.objects.filter(published=False).count(), f"{products}?published__exact=0"),
        ]
    if admin.site.get_model_admin(Variant).has_view_permission(request):
        variants = reverse("admin:catalog_variant_changelist")
        figures += [
            (label, Variant.objects.filter(test).count(), f"{variants}?state={state}")
            for state, (label, test) in STATES.items()
        ]
    return context | {"title": _("Overview"), "figures": figures}


def _other_languages(request: HttpRequest) -> list[dict[str, Any]]:
    return [
        {"title": name, "icon": "translate", "link": translate_url(request.get_full_path(), code), "active": False}
        for code, name in settings.LANGUAGES
        if code != get_language()
    ]
