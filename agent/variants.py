"""Which variant of a product is meant. Nothing is taken as chosen that the shopper did not choose."""

from collections.abc import Iterable, Sequence

from agent.commands import Ask
from agent.conditions import Conditions
from agent.context.session import Pick
from agent.situation import Shown
from catalog.criteria import Criterion
from catalog.listings import Item, Listing, open_options
from catalog.search.live import Catalog
from catalog.search.matching import meets


def items_meeting(listing: Listing, criteria: Iterable[Criterion], catalog: Catalog) -> list[Item]:
    tests = [criterion for criterion in criteria if not criterion.orders]
    if not tests:
        return list(listing.items)
    rows = catalog.index.rows_of([listing.id])
    for criterion in tests:
        rows = rows[meets(catalog, criterion, rows)]
    variants = set(catalog.index.variants_at(rows).tolist())
    return [item for item in listing.items if item.id in variants]


def narrowed(
    listing: Listing, options: Sequence[Criterion], hints: Iterable[Criterion], catalog: Catalog
) -> list[Item]:
    """The variants with these options. A hint, such as a size chip, narrows them further unless none has it."""
    items = items_meeting(listing, options, catalog)
    for hint in hints:
        if hint.slot in open_options(items):
            fits = items_meeting(listing, [hint], catalog)
            items = [item for item in items if item in fits] or items
    return items


def hints_from(conditions: Conditions) -> list[Criterion]:
    return [condition.criterion for condition in conditions.required]


def cheapest(items: Iterable[Item]) -> Item:
    return min(items, key=lambda item: (not item.offer.available, item.offer.price))


def shown_for(listing: Listing | None, known: Iterable[Pick | None] = ()) -> Shown | None:
    """A product, in the variant in which the shopper met it."""
    if listing is None or not listing.items:
        return None
    met = (listing.item(pick.variant) for pick in known if pick and pick.product == listing.id)
    return Shown(listing, next(filter(None, met), None) or cheapest(listing.items))


def asked_about(ask: Ask, known: Iterable[Pick | None], catalog: Catalog) -> Shown | None:
    """The variant that was met, or the one most like it that has what the question names."""
    met = shown_for(catalog.listing(ask.product), known)
    fits = items_meeting(met.listing, ask.criteria, catalog) if met else []
    if met is None or not fits or met.item in fits:
        return met

    def distance(item: Item) -> tuple[bool, int, int]:
        differences = sum(value != met.item.options.get(slot) for slot, value in item.options.items())
        return not item.offer.available, differences, item.offer.price

    return Shown(met.listing, min(fits, key=distance))


def shown_of(picks: Iterable[Pick], catalog: Catalog) -> tuple[Shown, ...]:
    """Those that are still for sale."""
    picks = list(picks)
    listings = catalog.listings([pick.product for pick in picks])
    return tuple(filter(None, (shown_for(listings.get(pick.product), [pick]) for pick in picks)))
