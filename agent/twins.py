"""Listings that are one product in several colours, as flat sheets have them."""

import re
from collections.abc import Iterator

from catalog.listings import Listing
from catalog.search.live import Catalog, per_catalog
from catalog.search.text import mentions
from catalog.search.words import normalize
from catalog.text import Text

MOST_EXAMINED = 60
_COLOUR = re.compile(r"colou?r|颜色|色系|配色|色号")
_WORD = re.compile(r"\w+")


def family_name(listing: Listing, catalog: Catalog) -> tuple[int | None, str]:
    """Its brand, and its title without its colour."""
    title = normalize(listing.name.forms[0]) if listing.name else ""
    for colour in sorted(_colours(listing, catalog), key=len, reverse=True):
        title = title.replace(normalize(colour), " ")
    return listing.brand_id, " ".join(_WORD.findall(title))


def with_other_colours(product_ids: tuple[int, ...], catalog: Catalog) -> tuple[int, ...]:
    found = list(product_ids)
    for listing in catalog.listings(product_ids).values():
        family = family_name(listing, catalog)
        similar = catalog.index.product[mentions(catalog.index, (family[1],), in_title=True)][:MOST_EXAMINED]
        found += [
            other.id
            for other in catalog.listings(set(similar.tolist())).values()
            if family_name(other, catalog) == family
            and _but_for_colour(other, catalog) == _but_for_colour(listing, catalog)
            if set(_colours(other, catalog)) != set(_colours(listing, catalog))
        ]
    return tuple(dict.fromkeys(found))


@per_catalog
def _is_colour(catalog: Catalog, slot: str) -> bool:
    return bool(_COLOUR.search(" ".join(catalog.vocabulary.attributes[slot].name.forms).casefold()))


def _colours(listing: Listing, catalog: Catalog) -> Iterator[str]:
    for slot, value in listing.specs.items():
        if isinstance(value, list) and _is_colour(catalog, slot):
            choices = catalog.vocabulary.attributes[slot].choices
            yield from (form for choice in value for form in choices.get(choice, Text()).forms)


def _but_for_colour(listing: Listing, catalog: Catalog) -> object:
    return listing.category_id, {slot: value for slot, value in listing.specs.items() if not _is_colour(catalog, slot)}
