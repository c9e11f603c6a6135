"""When a product or a cart would arrive, and what sending it costs."""

from dataclasses import dataclass
from datetime import date, datetime

from catalog.offers import Delivery, arrival
from catalog.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Quote:
    delivery: Delivery
    arrives: date
    fee: int
    short_of_free: int  # how much more would make it free; 0 if it is, or never will be


def quotes(vocabulary: Vocabulary, amount: int, handling_days: int, now: datetime) -> list[Quote]:
    """Cheapest first, then fastest."""
    found = []
    for delivery in vocabulary.deliveries:
        free_from = delivery.free_from
        fee = 0 if free_from is not None and amount >= free_from else delivery.fee
        short = free_from - amount if fee and free_from else 0
        found.append(Quote(delivery, arrival(delivery, handling_days, now), fee, short))
    return sorted(found, key=lambda quote: (quote.fee, quote.arrives))
