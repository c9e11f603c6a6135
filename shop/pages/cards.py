"""A product as it is shown in a grid."""

from collections.abc import Sequence
from dataclasses import dataclass

from catalog.listings import Item, Listing, open_options
from catalog.models import Kind
from catalog.offers import Offer
from catalog.search.live import Catalog
from catalog.search.ordering import Hit
from catalog.vocabulary import Vocabulary

MOST_FACTS = 3


@dataclass(frozen=True, slots=True)
class Card:
    product: int
    name: str
    brand: str
    url: str
    picture: str
    item: Item
    starts_at: bool  # other variants cost more
    facts: str

    @property
    def offer(self) -> Offer:
        return self.item.offer


def cards_of(catalog: Catalog, hits: Sequence[Hit]) -> list[Card]:
    listings = catalog.listings([hit.product for hit in hits])
    return [
        _card(catalog.vocabulary, listing, item)
        for hit in hits
        if (listing := listings.get(hit.product)) and (item := listing.item(hit.variant))
    ]


def products_of(cards: Sequence[Card]) -> list[int]:
    return [card.product for card in cards]


def usual_item(items: Sequence[Item]) -> Item:
    """The variant that a product's page opens with: the cheapest in stock."""
    return min(items, key=lambda item: (not item.offer.available, item.offer.price))


def item_url(listing: Listing, item: Item) -> str:
    return listing.url if item is usual_item(listing.items) else f"{listing.url}?variant={item.id}"


def _card(vocabulary: Vocabulary, listing: Listing, item: Item) -> Card:
    prices = [other.offer.price for other in listing.items if other.offer.available]
    return Card(
        product=listing.id,
        name=str(listing.name),
        brand=str(vocabulary.brands.get(listing.brand_id or 0, "")),
        url=item_url(listing, item),
        picture=item.thumbnail,
        item=item,
        starts_at=bool(prices) and item.offer.price == min(prices) < max(prices),
        facts=" · ".join(_facts(vocabulary, listing, item)),
    )


def _facts(vocabulary: Vocabulary, listing: Listing, item: Item) -> list[str]:
    """The first specifications that make sense without their names: "Espresso", "44 dB", but not "Yes"."""
    specs, still_open = listing.specs_of(item), open_options(listing.items)
    facts: list[str] = []
    for slot, attribute in vocabulary.attributes.items():
        if slot in specs and slot not in still_open and (attribute.unit or attribute.kind == Kind.CHOICE):
            facts.append(attribute.format(specs[slot]))
            if len(facts) == MOST_FACTS:
                break
    return facts
