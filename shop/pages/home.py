"""The front page, drawn from whatever the catalog holds."""

from dataclasses import dataclass

import numpy as np

from agent.widget.starters import starters
from catalog.search.live import Catalog
from catalog.search.ordering import Hit
from shop.pages.cards import Card, cards_of
from shop.pages.departments import Tile, departments, tiles
from shop.pages.memo import per_catalog
from shop.pages.shelves import Shelf, category_shelf, sale_shelf

HERO_PICTURES = 3
FEATURED = 8
ON_SALE = 4
MOST_TILES = 12
EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Home:
    hero: list[Card]
    examples: list[str]
    tiles: list[Tile]
    on_sale: list[Card]
    featured: list[Card]


def home_of(catalog: Catalog) -> Home:
    featured_hits, sale_hits = _picks(catalog)
    cards = cards_of(catalog, featured_hits)
    pictured = [card for card in cards if card.picture and card.offer.available]
    # Spread over the picks, which are in the order of their categories.
    hero = pictured[:: len(pictured) // HERO_PICTURES][:HERO_PICTURES] if len(pictured) >= HERO_PICTURES else []
    others = [card for card in cards if card not in hero]
    return Home(
        hero=hero,
        examples=[starter.text for starter in starters(catalog)[:EXAMPLES]],
        tiles=tiles(catalog, departments(catalog)[:MOST_TILES]),
        on_sale=cards_of(catalog, sale_hits),
        featured=(others if len(others) >= FEATURED else cards)[:FEATURED],
    )


@per_catalog
def _picks(catalog: Catalog) -> tuple[list[Hit], list[Hit]]:
    featured = _from_end_to_end(category_shelf(catalog, None), FEATURED + HERO_PICTURES)
    return featured, _from_end_to_end(sale_shelf(catalog), ON_SALE)


def _from_end_to_end(shelf: Shelf, count: int) -> list[Hit]:
    """A shelf begins with one product of each category. These are spread evenly over that round."""
    categories = np.unique(shelf.catalog.index.category[shelf.rows])
    hits = shelf.first(max(count, len(categories)))
    return [hits[place * len(hits) // count] for place in range(count)] if len(hits) > count else hits
