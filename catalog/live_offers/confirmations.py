"""Which SKUs the endpoint has lately confirmed to this process."""

import time
from collections.abc import Iterable

from django.conf import settings

# What was fresh when a page was begun must not be marked by the time that it is drawn.
GRACE_SECONDS = 60
MOST_REMEMBERED = 50_000

_confirmed_at: dict[str, float] = {}


def confirm(skus: Iterable[str]) -> None:
    if len(_confirmed_at) > MOST_REMEMBERED:
        _confirmed_at.clear()
    _confirmed_at.update(dict.fromkeys(skus, time.monotonic()))


def withdraw(skus: Iterable[str]) -> None:
    for sku in skus:
        _confirmed_at.pop(sku, None)


def is_fresh(sku: str, grace: float = 0) -> bool:
    at = _confirmed_at.get(sku)
    return at is not None and time.monotonic() - at < settings.LIVE_OFFERS_FRESH_SECONDS + grace


def is_last_known(sku: str) -> bool:
    return bool(settings.LIVE_OFFERS_URL) and not is_fresh(sku, GRACE_SECONDS)
