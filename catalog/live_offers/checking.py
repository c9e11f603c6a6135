"""Asking about the products that are about to be shown. With no endpoint set, none of this runs."""

import logging
import time
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from django.conf import settings
from django.db import connection

from catalog.breaker import Breaker
from catalog.live_offers import confirmations, endpoint, writing
from catalog.models import Variant
from catalog.search.live import Catalog, current

MOST_SKUS = 900
# An answer may push products off a page, and those that take their places have to be asked about in turn.
MOST_ROUNDS = 3

T = TypeVar("T")

breaker = Breaker()
logger = logging.getLogger(__name__)


def confirmed(build: Callable[[Catalog], T], products_in: Callable[[T], Iterable[int]], catalog: Catalog) -> T:
    """What `build` makes, made again if the endpoint changes what it shows. All rounds share one deadline."""
    built = build(catalog)
    if not settings.LIVE_OFFERS_URL:
        return built
    seconds, asked = settings.LIVE_OFFERS_SECONDS, set[int]()
    for done in range(MOST_ROUNDS):
        products, started = set(products_in(built)) - asked, time.monotonic()
        asked |= products
        stale = [sku for sku in _skus(products) if not confirmations.is_fresh(sku)]
        answered = _refresh(stale, seconds, later=done > 0)
        seconds -= time.monotonic() - started
        # Another request may have written the answer that made these fresh.
        if (latest := current()) is catalog:
            break
        catalog, built = latest, build(latest)
        if not answered or seconds <= 0:
            break
    return built


def confirm_variants(variant_ids: Iterable[int], *, afresh: bool = False) -> None:
    """`afresh` asks even about what was just confirmed. `variant_ids` may be a query: it runs only if needed."""
    if settings.LIVE_OFFERS_URL:
        skus = Variant.objects.filter(id__in=variant_ids).values_list("sku", flat=True)[:MOST_SKUS]
        _refresh([sku for sku in skus if afresh or not confirmations.is_fresh(sku)], settings.LIVE_OFFERS_SECONDS)


def confirm_sold_out() -> None:
    """The chat shows nothing that is sold out, so it would never ask whether that is back."""
    sold_out = Variant.objects.filter(stock=0, product__published=True).order_by("id").values_list("id", "sku")
    last = 0
    while settings.LIVE_OFFERS_URL and (batch := list(sold_out.filter(id__gt=last)[:MOST_SKUS])):
        if not _refresh([sku for _, sku in batch], 10 * settings.LIVE_OFFERS_SECONDS):
            return
        last = batch[-1][0]


def _skus(products: Collection[int]) -> Iterable[str]:
    return Variant.objects.filter(product__in=products).values_list("sku", flat=True)[:MOST_SKUS]


def _refresh(skus: list[str], seconds: float, *, later: bool = False) -> bool:
    """False if the endpoint gave no answer. A `later` round had only what time was left, so it trips no breaker."""
    if not skus:
        return True
    answer = _answer(skus, seconds, later)
    reports = answer.reports if answer else {}
    writing.write(reports)
    confirmations.confirm(reports)
    confirmations.withdraw(sku for sku in skus if sku not in reports)
    return answer is not None


def _answer(skus: list[str], seconds: float, later: bool) -> endpoint.Answer | None:
    # Waiting inside a transaction would hold its locks against every other writer.
    if connection.in_atomic_block or not breaker.admits():
        return None
    try:
        answer = endpoint.ask(skus, seconds)
    except endpoint.Unanswered as fault:
        paused = not later and breaker.note(failed=True)
        logger.warning("Live offers: %s.%s", fault, " Paused until the endpoint answers again." if paused else "")
        return None
    breaker.note(failed=False)
    if answer.problems:
        logger.warning("Live offers: %d not usable, the first being %s.", len(answer.problems), answer.problems[0])
    return answer
