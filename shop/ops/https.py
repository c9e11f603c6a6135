"""All that follows from the shop's public address."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

YEAR = 365 * 24 * 3600


def site_host(site_url: str) -> list[str]:
    if not site_url:
        return []
    parts = urlsplit(site_url)
    if parts.scheme not in ("http", "https") or not parts.hostname or site_url != f"{parts.scheme}://{parts.netloc}":
        raise ImproperlyConfigured(f"SITE_URL must be like https://shop.example, with no path, not {site_url!r}.")
    return [parts.hostname]


def https_settings(site_url: str) -> dict[str, Any]:
    if not site_url.startswith("https://"):
        return {}
    return {
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": urlsplit(site_url).netloc,
        # These are asked of each process, past the proxy.
        "SECURE_REDIRECT_EXEMPT": ["^healthz$", "^metrics$"],
        "SECURE_HSTS_SECONDS": YEAR,
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "LANGUAGE_COOKIE_SECURE": True,
        # HSTS for subdomains, and preloading, would bind the merchant's other sites. That is not the shop's to decide.
        "SILENCED_SYSTEM_CHECKS": ["security.W005", "security.W021"],
    }
