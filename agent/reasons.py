"""Why a product is shown, what a near miss misses, and what it gains. Every figure is the product's own."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import numpy as np
from django.utils.translation import gettext as _

from agent import labels
from agent.conditions import Condition, Conditions
from agent.constraints import LIKE, names_the_thing
from agent.ranking import Ranked
from agent.situation import Shown
from catalog.criteria import HANDLING, PRICE, TEXT, Criterion, Op
from catalog.models import Kind
from catalog.money import format_money, to_minor
from catalog.offers import earliest_arrival
from catalog.search.live import Catalog
from catalog.search.matching import MEETS, UNKNOWN, judge

MOST_REASONS = 3
FEWEST_REASONS = 2
LONGEST_HIGHLIGHT = 40


def explain(
    page: Sequence[Ranked], near: Sequence[Ranked], conditions: Conditions, catalog: Catalog, now: datetime
) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The reasons and the misses of each product: those of the page, then those of the near misses."""
    ranked = [*page, *near]
    rows = np.array([candidate.row for candidate in ranked], np.int64)
    telling = [c for c in conditions.all if not names_the_thing(c.criterion) and c.constraint.criterion.slot != LIKE]
    # What was asked for says more than the price does, which the card shows anyway.
    telling.sort(key=lambda condition: condition.criterion.slot == PRICE)
    verdicts = [
        [MEETS] * len(rows) if c.criterion.orders else judge(catalog, c.criterion, rows).tolist() for c in telling
    ]

    explained = []
    for place, candidate in enumerate(ranked):
        reasons: dict[str, str] = {}
        shown, misses = candidate.shown, []
        if place >= len(page):
            reasons.update(_gains(shown, [other.shown for other in page], conditions, catalog))
        for condition, verdict in zip(telling, verdicts, strict=True):
            slot = condition.criterion.slot
            if verdict[place] != MEETS and condition in conditions.required:
                misses.append(_miss(condition, verdict[place] == UNKNOWN, shown, catalog, now))
            elif verdict[place] == MEETS and (reason := _reason(condition, shown, catalog, now)):
                reasons.setdefault(reason if slot == TEXT else slot, reason)
        for slot, highlight in _highlights(shown, catalog):
            if len(reasons) >= FEWEST_REASONS:
                break
            if all(condition.criterion.slot != slot for condition in telling):
                reasons.setdefault(slot, highlight)
        explained.append((tuple(reasons.values())[:MOST_REASONS] or (_("In stock"),), tuple(misses)))
    return explained


def direction(criterion: Criterion) -> int:
    """1 if the shopper wants more of it, -1 if less, 0 if they have not said."""
    if criterion.op == Op.BETWEEN:
        return (criterion.high is None) - (criterion.low is None)
    return {Op.HIGH: 1, Op.LOW: -1}.get(criterion.op, 0)


def number_of(slot: str, shown: Shown) -> float | None:
    if slot in (PRICE, HANDLING):
        return shown.item.offer.price if slot == PRICE else shown.item.offer.handling_days
    value = shown.listing.specs_of(shown.item).get(slot)
    return float(value) if isinstance(value, int | float) else None


def arrives(shown: Shown, catalog: Catalog, now: datetime) -> str:
    """Empty if the shop lists no delivery times."""
    way = earliest_arrival(catalog.vocabulary.deliveries, shown.item.offer.handling_days, now)
    return _("%(name)s (%(value)s)") % {"name": labels.format_day(way[0]), "value": way[1].name} if way else ""


def _reason(condition: Condition, shown: Shown, catalog: Catalog, now: datetime) -> str:
    criterion, name, vocabulary = condition.criterion, condition.constraint.name, catalog.vocabulary
    if criterion.slot == PRICE:
        return _price_reason(criterion, shown.item.offer.price)
    if criterion.slot == HANDLING:
        day = arrives(shown, catalog, now)
        return day and _("Can arrive %(day)s") % {"day": day}
    attribute = vocabulary.attributes.get(criterion.slot)
    value = attribute and labels.value_of(criterion.slot, shown.listing, shown.item, vocabulary)
    if criterion.excludes:
        return labels.label(condition.constraint, catalog) if criterion.strict and value else ""
    if not attribute or not value:
        return labels.label(condition.constraint, catalog) if criterion.words else ""
    if attribute.kind == Kind.BOOLEAN:
        return labels.describe(criterion, catalog)
    if name and criterion.op == Op.BETWEEN:
        return labels.fact(value, labels.in_sentence(str(name)))
    return labels.fact(attribute.name, value)


def _price_reason(criterion: Criterion, price: int) -> str:
    if criterion.op != Op.BETWEEN or criterion.high is None:
        return ""
    spare = to_minor(criterion.high) - price
    if criterion.low is not None or not spare:
        return _("Within your budget")
    return _("%(amount)s under budget") % {"amount": format_money(spare)}


def _miss(condition: Condition, unknown: bool, shown: Shown, catalog: Catalog, now: datetime) -> str:
    criterion, vocabulary, price = condition.criterion, catalog.vocabulary, shown.item.offer.price
    if criterion.slot == PRICE:
        if criterion.high is not None and price > to_minor(criterion.high):
            return _("%(amount)s over budget") % {"amount": format_money(price - to_minor(criterion.high))}
        return _("%(amount)s below your range") % {"amount": format_money(to_minor(criterion.low or 0) - price)}
    if criterion.slot == HANDLING:
        return _("Arrives later: %(day)s") % {"day": arrives(shown, catalog, now)}
    value = labels.value_of(criterion.slot, shown.listing, shown.item, vocabulary)
    if criterion.slot == TEXT:
        return _("Does not mention %(value)s") % {"value": labels.label(condition.constraint, catalog)}
    name = labels.slot_name(criterion.slot, vocabulary)
    if unknown or not value:
        return _("%(name)s is not listed") % {"name": name}
    wanted = labels.answer_label(criterion, vocabulary)
    if criterion.op != Op.BETWEEN:
        return labels.fact(name, value)
    return _("%(name)s is %(value)s, not %(wanted)s") % {"name": name, "value": value, "wanted": wanted}


def _gains(shown: Shown, page: Sequence[Shown], conditions: Conditions, catalog: Catalog) -> Iterator[tuple[str, str]]:
    """What it has over the products that fit."""
    if not page:
        return
    vocabulary = catalog.vocabulary
    saving = min(other.item.offer.price for other in page) - shown.item.offer.price
    if saving > 0:
        yield PRICE, _("%(amount)s less than any above") % {"amount": format_money(saving)}
    for condition in conditions.all:
        slot, sign = condition.criterion.slot, direction(condition.criterion)
        own = number_of(slot, shown) if slot in vocabulary.attributes and sign else None
        others = [number for other in page if (number := number_of(slot, other)) is not None]
        if own is not None and others and all(sign * own > sign * number for number in others):
            value = labels.value_of(slot, shown.listing, shown.item, vocabulary)
            yield (
                slot,
                _("Beats those above on %(name)s: %(value)s")
                % {
                    "name": labels.in_sentence(labels.slot_name(slot, vocabulary)),
                    "value": value,
                },
            )
    first = page[0].listing.specs_of(page[0].item)
    for slot, has in shown.listing.specs_of(shown.item).items():
        if has is True and first.get(slot) is False:
            yield slot, _("Adds %(name)s") % {"name": labels.in_sentence(labels.slot_name(slot, vocabulary))}


def _highlights(shown: Shown, catalog: Catalog) -> Iterator[tuple[str, str]]:
    offer, specs = shown.item.offer, shown.listing.specs
    if offer.on_sale:
        yield "sale", _("%(amount)s off") % {"amount": format_money(offer.regular_price - offer.price)}
    attributes = [attribute for slot, attribute in catalog.vocabulary.attributes.items() if slot in specs]
    # A measure or a feature sets a product apart better than its type or colour does.
    for attribute in sorted(attributes, key=lambda attribute: attribute.kind not in (Kind.NUMBER, Kind.BOOLEAN)):
        value = specs[attribute.slot]
        if value is True:
            yield attribute.slot, str(attribute.name)
        elif value and attribute.kind != Kind.TEXT and len(text := attribute.format(value)) <= LONGEST_HIGHLIGHT:
            yield attribute.slot, labels.fact(attribute.name, text)
