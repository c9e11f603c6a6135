from typing import Any

from django.templatetags.static import static


def _shades(*colours: str) -> dict[str, str]:
    return dict(zip(["50", *map(str, range(100, 1000, 100)), "950"], colours, strict=True))


UNFOLD: dict[str, Any] = {
    "SITE_TITLE": "shop.admin.desk.shop_name",
    "SITE_HEADER": "shop.admin.desk.shop_name",
    "SITE_URL": "shop.admin.desk.shop_url",
    "SITE_SYMBOL": "storefront",
    "GLOBAL_CALLBACK": "shop.admin.desk.page_context",
    "DASHBOARD_CALLBACK": "shop.admin.desk.home_context",
    "LOGIN": {"form": "shop.accounts.staff_login.LimitedLoginForm"},
    "SIDEBAR": {"navigation": "shop.admin.desk.sidebar"},
    "STYLES": [lambda request: static("admin-desk/desk.css")],
    "SCRIPTS": [lambda request: static("admin-desk/paging.js")],
    "COLORS": {
        "base": _shades(
            *("#faf9f7", "#f4f2ee", "#e7e3dc", "#d5cfc5", "#a39b8f", "#736b60"),
            *("#57504a", "#443f39", "#2b2824", "#1c1a17", "#0e0d0b"),
        ),
        "primary": _shades(
            *("#f0f7f3", "#e0eee6", "#c0dccd", "#94c3ab", "#68a88a", "#4a9474"),
            *("#2d6a53", "#255543", "#23443a", "#1a352c", "#0e1f19"),
        ),
    },
}
