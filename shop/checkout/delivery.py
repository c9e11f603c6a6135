"""When a product or a cart would arrive, and what sending it costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time

from catalog.offers import Delivery, arrival
from catalog.text import Text

# For a shop that has set up no delivery. It promises no date, since the merchant has given none.
STANDARD = Delivery(0, Text("Standard delivery", "普通配送"), 0, time(), False, 0, None)


@dataclass(frozen=True, slots=True)
class Quote:
    delivery: Delivery
    arrives: date | None
    fee: int
    short_of_free: int  # how much more would make it free; 0 if it is, or never will be


def quotes(
    deliveries: Sequence[Delivery] | None, amount: int, handling_days: int, now: datetime, *, waived: bool = False
) -> list[Quote]:
    """Cheapest first, then fastest. `waived` makes the cheapest free, as a code may."""
    if deliveries is None:
        return [Quote(STANDARD, None, 0, 0)]
    found = []
    lowest = min((delivery.fee for delivery in deliveries), default=0)
    for delivery in deliveries:
        free_from = delivery.free_from
        free = (free_from is not None and amount >= free_from) or (waived and delivery.fee == lowest)
        fee = 0 if free else delivery.fee
        short = free_from - amount if fee and free_from else 0
        found.append(Quote(delivery, arrival(delivery, handling_days, now), fee, short))
    return sorted(found, key=lambda quote: (quote.fee, quote.arrives))
