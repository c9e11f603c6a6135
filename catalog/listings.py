"""Published products as plain values, with their offers: what the index, the pages and the chat all read."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urljoin

from django.conf import settings
from django.core.files.storage import default_storage
from django.urls import reverse

from catalog.live_offers.confirmations import is_last_known
from catalog.models import Picture, Product, Variant
from catalog.models.named import slug_of
from catalog.offers import Offer, Terms, make_offer
from catalog.pictures import thumbnail_url
from catalog.prepared import Prepared
from catalog.text import Text
from catalog.vocabulary import Specs, Vocabulary

_PICTURES = Prepared(Picture.objects.values_list("product", "variant", "upload", "address"), "product")
_VARIANTS = Prepared(Variant.objects.values_list("product", "id", "sku", "specs", *Terms._fields), "product")
_PRODUCTS = Prepared(
    Product.objects.filter(published=True).values_list(
        "id", "name_en", "name_zh", "description_en", "description_zh", "category", "brand", "tags", "specs"
    ),
    "id",
)


@dataclass(frozen=True, slots=True)
class Item:
    """A variant that is for sale, though perhaps sold out."""

    id: int
    sku: str
    options: Specs
    offer: Offer
    picture: str

    @property
    def thumbnail(self) -> str:
        return thumbnail_url(self.picture)

    @property
    def last_known(self) -> bool:
        """A live endpoint is set, and has not confirmed this offer."""
        return is_last_known(self.sku)


@dataclass(frozen=True, slots=True)
class Listing:
    id: int
    name: Text
    description: Text  # as the merchant wrote it, perhaps HTML: sanitise before showing
    category_id: int | None
    brand_id: int | None
    tags: str
    specs: Specs
    items: tuple[Item, ...]  # empty if nothing of it is for sale
    pictures: tuple[str, ...]

    @property
    def url(self) -> str:
        return reverse("product", args=[self.id, slug_of(self.name)])

    def item(self, variant_id: int | None) -> Item | None:
        return next((item for item in self.items if item.id == variant_id), None)

    def specs_of(self, item: Item) -> Specs:
        return {**self.specs, **item.options}


def load_listings(
    product_ids: Collection[int], vocabulary: Vocabulary, now: datetime, *, with_pictures: bool = True
) -> dict[int, Listing]:
    pictures: dict[int, list[str]] = defaultdict(list)
    variant_pictures: dict[int | None, str] = {}
    if with_pictures:
        for product_id, variant_id, upload, address in _PICTURES(product_ids):
            url = picture_url(upload, address)
            pictures[product_id].append(url)
            variant_pictures.setdefault(variant_id, url)

    items: dict[int, list[Item]] = defaultdict(list)
    for product_id, pk, sku, options, *terms in _VARIANTS(product_ids):
        if offer := make_offer(Terms(*terms), now):
            picture = variant_pictures.get(pk) or next(iter(pictures[product_id]), "")
            items[product_id].append(Item(pk, sku, vocabulary.valid_specs(options), offer, picture))

    return {
        pk: Listing(
            id=pk,
            name=Text(name_en, name_zh),
            description=Text(about_en, about_zh),
            category_id=category_id,
            brand_id=brand_id,
            tags=tags,
            specs=vocabulary.valid_specs(specs),
            items=tuple(items[pk]),
            pictures=tuple(dict.fromkeys(pictures[pk])),
        )
        for pk, name_en, name_zh, about_en, about_zh, category_id, brand_id, tags, specs in _PRODUCTS(product_ids)
    }


def picture_url(upload: str, address: str) -> str:
    """A relative address names one of the shop's static files."""
    return default_storage.url(upload) if upload else urljoin(settings.STATIC_URL, address)


def open_options(items: Collection[Item]) -> list[str]:
    """The slots in which these variants differ, and so still have to be chosen."""
    slots = dict.fromkeys(slot for item in items for slot in item.options)
    return [slot for slot in slots if len({repr(item.options.get(slot)) for item in items}) > 1]
