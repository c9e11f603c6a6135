"""The merchant's colour and logo. The content security policy allows no inline style, so the colour is a stylesheet."""

import hashlib

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from catalog.pictures import Renditions

# WCAG's contrast for text, which the colour has to have against the page and under a button's label.
LEAST_CONTRAST = 4.5
PAGE_COLOUR = "#faf7f2"


@require_safe
@cache_control(public=True, max_age=365 * 24 * 3600)
def stylesheet(request: HttpRequest, colour: str) -> HttpResponse:
    rules = (
        f"--color-accent: #{colour};",
        f"--color-accent-hover: color-mix(in srgb, #{colour} 78%, black);",
        f"--color-accent-soft: color-mix(in srgb, #{colour} 11%, var(--color-surface));",
    )
    return HttpResponse(f":root {{ {' '.join(rules)} }}\n", "text/css")


def is_readable(colour: str) -> bool:
    return (_luminance(PAGE_COLOUR) + 0.05) / (_luminance(colour) + 0.05) >= LEAST_CONTRAST


def store_logo(renditions: Renditions) -> str:
    name = f"logos/{hashlib.sha256(renditions.thumbnail).hexdigest()[:32]}.webp"
    return name if default_storage.exists(name) else default_storage.save(name, ContentFile(renditions.thumbnail))


def _luminance(colour: str) -> float:
    channels = (byte / 255 for byte in bytes.fromhex(colour.removeprefix("#")))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
