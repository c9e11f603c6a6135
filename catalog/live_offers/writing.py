"""The endpoint's answer becomes an ordinary catalog change, so the chat, the pages, the cart and orders agree."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from catalog.live_offers.endpoint import Report
from catalog.models import ReportedStock, Variant
from catalog.search.feed import lock_catalog, record_change

_FIELDS = ["price", "sale_price", "sale_starts", "sale_ends", "stock"]


@dataclass(frozen=True, slots=True)
class _Changes:
    variants: list[Variant] = field(default_factory=list)
    stocks: list[ReportedStock] = field(default_factory=list)


def write(reports: Mapping[str, Report]) -> None:
    """An answer that changes nothing, as most do, takes no lock and leaves every cache alone."""
    if _changes(reports) == _Changes():
        return
    with transaction.atomic():
        lock_catalog()
        changes = _changes(reports)
        Variant.objects.bulk_update(changes.variants, _FIELDS)
        ReportedStock.objects.bulk_create(
            changes.stocks, update_conflicts=True, unique_fields=["variant"], update_fields=["stock", "lagging_since"]
        )
        if changes.variants:
            record_change(variant.product_id for variant in changes.variants)


def _changes(reports: Mapping[str, Report]) -> _Changes:
    variants = list(Variant.objects.filter(sku__in=reports).only("sku", "product", *_FIELDS))
    earlier, now = ReportedStock.objects.in_bulk([variant.pk for variant in variants]), timezone.now()
    changes = _Changes()
    for variant in variants:
        values = reports[variant.sku].values
        if (stock := values.get("stock")) is not None:
            last = earlier.get(variant.pk)
            since = _lagging_since(variant, stock, last, now)
            if since:
                del values["stock"]
            if last is None or (last.stock, last.lagging_since) != (stock, since):
                changes.stocks.append(ReportedStock(variant=variant, stock=stock, lagging_since=since))
        if any(getattr(variant, name) != value for name, value in values.items()):
            for name, value in values.items():
                setattr(variant, name, value)
            changes.variants.append(variant)
    return changes


def _lagging_since(variant: Variant, stock: int, last: ReportedStock | None, now: datetime) -> datetime | None:
    """An endpoint that repeats its figure after the shop sold some must not put them back on sale."""
    if last is None or last.stock != stock or variant.stock is None or variant.stock >= stock:
        return None
    since = last.lagging_since or now
    return since if now - since < timedelta(minutes=settings.LIVE_OFFERS_LAG_MINUTES) else None
