"""Products -> rows of the index."""

import html
import math
from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from functools import lru_cache

import nh3

from catalog.listings import Listing, load_listings
from catalog.money import to_major
from catalog.search.segment import Row, Segment, build_segment
from catalog.search.titles import names_in
from catalog.search.words import NAME, PAIR, WORD, clauses, pairs_of, terms_of
from catalog.text import Text
from catalog.vocabulary import Specs, Vocabulary

# SQLite and PostgreSQL both limit the parameters of one query.
PRODUCTS_PER_QUERY = 900

# A term's weight says where it stands. In a title it rises from IN_TITLE to 1 as the title gets shorter.
IN_DESCRIPTION, IN_DETAILS, IN_TITLE = 0.35, 0.6, 0.75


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
    shared = _description_terms("\n".join(listing.description.forms))
    for detail in details:
        shared |= _detail_terms(detail)
    shared |= _title_terms(listing.name)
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
        own = _terms(clauses(item.sku), IN_DETAILS)
        for detail in _spec_words(item.options, vocabulary):
            own |= _detail_terms(detail)
        yield row, [*(own | shared).items(), *_spec_values(listing.specs_of(item))]


def _title_terms(name: Text) -> dict[str, float]:
    found: dict[str, float] = {}
    for form in name.forms:
        title = clauses(form)
        # A Chinese character says about as much as three letters.
        length = len(form.encode()) / 60
        found |= _terms(title, IN_TITLE + (1 - IN_TITLE) / (1 + length))
        found |= {NAME + key: role for key, role in names_in(title).items()}
    return found


@lru_cache(maxsize=4096)
def _detail_terms(detail: str) -> Mapping[str, float]:
    return _terms(clauses(detail), IN_DETAILS)


def _description_terms(description: str) -> dict[str, float]:
    if "<" in description:
        description = html.unescape(nh3.clean(description.replace("<", " <"), tags=set()))
    return _terms(clauses(description), IN_DESCRIPTION)


def _terms(text: list[list[str]], weight: float) -> dict[str, float]:
    found = {}
    for clause in text:
        for term in terms_of(clause, single_characters=weight > IN_DESCRIPTION):
            found[WORD + term] = weight
        for pair in pairs_of(clause, bound_only=weight < IN_TITLE):
            found[PAIR + pair] = weight
    return found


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
