"""Products -> rows of the index."""

import math
from collections.abc import Collection, Iterator
from datetime import datetime

from catalog.listings import Listing, load_listings
from catalog.money import to_major
from catalog.search.segment import Row, Segment, build_segment
from catalog.search.words import weighted_terms
from catalog.text import Text
from catalog.vocabulary import Specs, Vocabulary

# SQLite and PostgreSQL both limit the parameters of one query.
PRODUCTS_PER_QUERY = 900


def index_products(product_ids: Collection[int], vocabulary: Vocabulary, now: datetime) -> Segment:
    ids = sorted(product_ids)
    batches = (ids[start : start + PRODUCTS_PER_QUERY] for start in range(0, len(ids), PRODUCTS_PER_QUERY))
    return build_segment(
        document
        for batch in batches
        for _, listing in sorted(load_listings(batch, vocabulary, now, with_pictures=False).items())
        for document in _documents(listing, vocabulary)
    )


def _documents(listing: Listing, vocabulary: Vocabulary) -> Iterator[tuple[Row, list[tuple[str, float]]]]:
    category = vocabulary.categories.get(listing.category_id or 0)
    details = [
        *vocabulary.brands.get(listing.brand_id or 0, Text()).forms,
        *(form for above in (category.path if category else ()) for form in vocabulary.categories[above].name.forms),
        *_spec_words(listing.specs, vocabulary),
        listing.tags,
    ]
    shared = weighted_terms("\n".join(listing.name.forms), "\n".join(details), "\n".join(listing.description.forms))
    for item in listing.items:
        offer = item.offer
        row = Row(
            variant=item.id,
            product=listing.id,
            category=listing.category_id or 0,
            brand=listing.brand_id or 0,
            price=float(to_major(offer.price)),
            handling=offer.handling_days,
            available=offer.available,
            expires=offer.changes_at.timestamp() if offer.changes_at else math.inf,
        )
        own = weighted_terms("", "\n".join([item.sku, *_spec_words(item.options, vocabulary)]), "")
        yield row, [*(shared | own).items(), *_spec_values(listing.specs_of(item))]


def _spec_words(specs: Specs, vocabulary: Vocabulary) -> Iterator[str]:
    for slot, value in specs.items():
        attribute = vocabulary.attributes[slot]
        if value is True:
            yield from attribute.name.forms
        elif isinstance(value, str):
            yield value
        elif isinstance(value, list):
            yield from (form for choice in value for form in attribute.choices.get(choice, Text()).forms)


def _spec_values(specs: Specs) -> Iterator[tuple[str, float]]:
    for slot, value in specs.items():
        if isinstance(value, list):
            yield from ((slot, choice) for choice in value)
        else:
            # Free text is searched as words; its column only says that it is there.
            yield slot, -1 if isinstance(value, str) else value
