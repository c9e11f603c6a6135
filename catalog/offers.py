"""Price, stock and arrival of a variant: the only source, for the chat, the pages and the cart."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.utils import timezone

from catalog.text import Text

MAX_HANDLING_DAYS = 365


class Terms(NamedTuple):
    """The fields of a variant that its offer is made from."""

    price: int | None
    given_away: bool
    sale_price: int | None
    sale_starts: datetime | None
    sale_ends: datetime | None
    stock: int | None
    handling_days: int


@dataclass(frozen=True, slots=True)
class Offer:
    price: int
    regular_price: int
    stock: int | None
    handling_days: int
    changes_at: datetime | None

    @property
    def available(self) -> bool:
        return self.stock != 0

    @property
    def on_sale(self) -> bool:
        return self.price < self.regular_price


@dataclass(frozen=True, slots=True)
class Delivery:
    id: int
    name: Text
    transit_days: int
    cutoff: time
    weekends: bool
    fee: int
    free_from: int | None


def make_offer(terms: Terms, now: datetime) -> Offer | None:
    """None if the variant is not for sale: it has no price, or is priced 0 without the merchant saying so."""
    if terms.price is None or not (terms.price or terms.given_away):
        return None
    price, changes_at = terms.price, None
    sale = terms.sale_price
    if sale is not None and sale < price and (sale or terms.given_away):
        if terms.sale_starts and now < terms.sale_starts:
            changes_at = terms.sale_starts
        elif not terms.sale_ends or now < terms.sale_ends:
            price, changes_at = sale, terms.sale_ends
    return Offer(price, terms.price, terms.stock, terms.handling_days, changes_at)


def arrival(delivery: Delivery, handling_days: int, now: datetime) -> date:
    local = timezone.localtime(now, timezone.get_default_timezone())
    day = _working_day(local.date() + timedelta(local.time() >= delivery.cutoff), delivery)
    for _ in range(handling_days + delivery.transit_days):
        day = _working_day(day + timedelta(1), delivery)
    return day


def earliest_arrival(deliveries: Iterable[Delivery], handling_days: int, now: datetime) -> tuple[date, Delivery] | None:
    """The first day it can arrive and the cheapest way that makes that day. None if the shop lists no delivery."""
    ways = [(arrival(delivery, handling_days, now), delivery) for delivery in deliveries]
    return min(ways, key=lambda way: (way[0], way[1].fee), default=None)


def handling_days_allowed(deliveries: Iterable[Delivery], deadline: date, now: datetime) -> int:
    """The longest handling time that still arrives by the deadline, or -1 if nothing can."""
    longest = -1
    for delivery in deliveries:
        days, day = -1, arrival(delivery, 0, now)
        while day <= deadline and days < MAX_HANDLING_DAYS:
            days, day = days + 1, _working_day(day + timedelta(1), delivery)
        longest = max(longest, days)
    return longest


def _working_day(day: date, delivery: Delivery) -> date:
    weekend = day.weekday() >= 5 and not delivery.weekends
    return day + timedelta(7 - day.weekday()) if weekend else day
