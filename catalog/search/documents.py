"""Products -> rows of the index."""

import html
import math
import zlib
from array import array
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache, lru_cache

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
    ids, indexer = sorted(product_ids), _Indexer(vocabulary)
    batches = (ids[start : start + PRODUCTS_PER_QUERY] for start in range(0, len(ids), PRODUCTS_PER_QUERY))
    return build_segment(
        document
        for batch in batches
        for _, listing in sorted(load_listings(batch, vocabulary, now, with_pictures=False).items())
        for document in indexer.documents(listing)
    )


class _Indexer:
    """Remembers the terms of the names that products share."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.brand = cache(lambda pk: _name_terms(vocabulary.brands.get(pk, Text())))
        self.category = cache(self._category)
        self.attribute = cache(lambda slot: _name_terms(vocabulary.attributes[slot].name))
        self.choice = cache(lambda slot, pk: _name_terms(vocabulary.attributes[slot].choices.get(pk, Text())))

    def documents(self, listing: Listing) -> Iterator[tuple[Row, list[str], Sequence[float]]]:
        shared = _description_terms("\n".join(listing.description.forms))
        shared |= self.brand(listing.brand_id)
        shared |= self.category(listing.category_id or 0)
        shared |= _detail_terms(listing.tags)
        slots, values = self._read_specs(listing.specs, shared)
        shared |= _title_terms(listing.name)
        for item in listing.items:
            own = _terms(clauses(item.sku), IN_DETAILS)
            own_slots, own_values = self._read_specs(listing.specs_of(item), own) if item.options else (slots, values)
            own |= shared
            terms, weights, offer = [*own, *own_slots], array("f", [*own.values(), *own_values]), item.offer
            row = Row(
                variant=item.id,
                product=listing.id,
                category=listing.category_id or 0,
                brand=listing.brand_id or 0,
                price=float(to_major(offer.price)),
                handling=offer.handling_days,
                available=offer.available,
                expires=offer.changes_at.timestamp() if offer.changes_at else math.inf,
                reduced=offer.on_sale,
                digest=zlib.crc32(weights, zlib.crc32("\n".join(terms).encode(errors="ignore"))),
            )
            yield row, terms, weights

    def _category(self, pk: int) -> dict[str, float]:
        categories = self.vocabulary.categories
        return _name_terms(*(categories[above].name for above in (categories[pk].path if pk in categories else ())))

    def _read_specs(self, specs: Specs, terms: dict[str, float]) -> tuple[list[str], list[float]]:
        """Adds their words to the terms, and returns the slots with their values."""
        slots: list[str] = []
        values: list[float] = []
        for slot, value in specs.items():
            if isinstance(value, list):
                for choice in value:
                    terms |= self.choice(slot, choice)
                    slots.append(slot)
                values += value
                continue
            if value is True:
                terms |= self.attribute(slot)
            elif isinstance(value, str):
                terms |= _detail_terms(value)
            slots.append(slot)
            # Free text is searched as words; its column only says that it is there.
            values.append(-1 if isinstance(value, str) else value)
        return slots, values


def _name_terms(*names: Text) -> dict[str, float]:
    return {term: weight for name in names for form in name.forms for term, weight in _detail_terms(form).items()}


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
