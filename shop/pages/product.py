"""A product's page, for one of its variants."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from catalog.listings import Item, Listing, open_options
from catalog.models import Variant
from catalog.money import to_major
from catalog.prepared import Prepared
from catalog.search.live import Catalog
from catalog.search.matching import without
from catalog.search.ordering import best
from catalog.vocabulary import CategoryInfo, Vocabulary
from shop.cart import most_of
from shop.checkout.delivery import Quote, quotes
from shop.pages.cards import Card, cards_of, item_url, usual_item
from shop.pages.departments import trail
from shop.pages.prose import summary_of

SIMILAR = 4
FEW_LEFT = 5
LONG_NAME = 70

_BY_SKU = Prepared(Variant.objects.values_list("product", "id"), "sku")


class Pick(NamedTuple):
    label: str
    item: Item  # where choosing it leads
    chosen: bool


class Picker(NamedTuple):
    name: str
    chosen: str
    picks: list[Pick]


@dataclass(frozen=True, slots=True)
class ProductPage:
    listing: Listing
    item: Item | None  # None if nothing of it is for sale
    brand: str
    trail: list[CategoryInfo]
    pictures: list[str]
    pickers: list[Picker]
    specifications: list[tuple[str, str]]
    quotes: list[Quote]
    similar: list[Card]

    @property
    def most(self) -> int:
        return most_of(self.item)

    @property
    def few_left(self) -> bool:
        return 0 < self.most <= FEW_LEFT

    @property
    def has_long_name(self) -> bool:
        # In bytes, since a Chinese character takes the room of two or three letters.
        return len(str(self.listing.name).encode()) > LONG_NAME

    @property
    def summary(self) -> str:
        return summary_of(str(self.listing.description or self.listing.name))


def product_page(catalog: Catalog, listing: Listing, variant: str, now: datetime) -> ProductPage:
    vocabulary, items = catalog.vocabulary, listing.items
    item = next((item for item in items if str(item.id) == variant), usual_item(items)) if items else None
    pictures = sorted(listing.pictures, key=lambda picture: not item or picture != item.picture)
    offer = item.offer if item and item.offer.available else None
    return ProductPage(
        listing=listing,
        item=item,
        brand=str(vocabulary.brands.get(listing.brand_id or 0, "")),
        trail=trail(vocabulary, listing.category_id),
        pictures=pictures,
        pickers=_pickers(vocabulary, items, item) if item else [],
        specifications=vocabulary.describe(listing.specs_of(item) if item else listing.specs),
        quotes=quotes(vocabulary.deliveries, offer.price, offer.handling_days, now) if offer else [],
        similar=_similar(catalog, listing, item),
    )


def url_of_sku(catalog: Catalog, typed: str) -> str:
    """Empty unless a variant for sale has this SKU. It tries three spellings, since `iexact` would scan the table."""
    for product, variant in _BY_SKU({typed, typed.upper(), typed.lower()}):
        if (listing := catalog.listing(product)) and (item := listing.item(variant)):
            return item_url(listing, item)
    return ""


def _pickers(vocabulary: Vocabulary, items: tuple[Item, ...], shown: Item) -> list[Picker]:
    slots = open_options(items)
    pickers = [_picker(vocabulary, slot, items, shown) for slot in vocabulary.attributes if slot in slots]
    twins = [item for item in items if item.options == shown.options]
    if len(twins) > 1:
        pickers.append(Picker(_("Version"), shown.sku, [Pick(item.sku, item, item is shown) for item in twins]))
    return pickers


def _picker(vocabulary: Vocabulary, slot: str, items: tuple[Item, ...], shown: Item) -> Picker:
    """Each value leads to the variant that has it and is otherwise most like the one shown."""
    attribute = vocabulary.attributes[slot]

    def label(item: Item) -> str:
        return attribute.format(item.options[slot]) if slot in item.options else _("Standard")

    def distance(item: Item) -> tuple[int, bool, bool]:
        differences = sum(item.options.get(other) != value for other, value in shown.options.items())
        return differences, item is not shown, not item.offer.available

    def size(item: Item) -> float:
        value = item.options.get(slot)
        return value if isinstance(value, int | float) else 0

    having: dict[str, list[Item]] = {}
    for item in sorted(items, key=size):
        having.setdefault(label(item), []).append(item)
    picks = [Pick(name, min(found, key=distance), name == label(shown)) for name, found in having.items()]
    return Picker(str(attribute.name), label(shown), picks)


def _similar(catalog: Catalog, listing: Listing, item: Item | None) -> list[Card]:
    """From the same category, nearest in price."""
    if not listing.category_id:
        return []
    rows = catalog.index.rows_in(catalog.vocabulary.family((listing.category_id,)), False)
    rows = without(catalog, rows, [listing.id])
    price = float(to_major(item.offer.price)) if item else 0
    return cards_of(catalog, best(catalog, rows, -abs(catalog.index.price.take(rows) - price), SIMILAR))
