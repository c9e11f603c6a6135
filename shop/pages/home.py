"""The front page, drawn from whatever the catalog holds."""

from dataclasses import dataclass

import numpy as np

from agent.widget.starters import starters
from catalog.search.live import Catalog, per_catalog
from catalog.search.ordering import Hit
from catalog.search.segment import Rows, Values
from shop.pages.cards import Card, cards_of
from shop.pages.departments import Tile, departments, tiles
from shop.pages.shelves import category_rows, in_order, sale_rows

HERO_PICTURES = 3
FEATURED = 8
ON_SALE = 4
MOST_TILES = 12
EXAMPLES = 2


@dataclass(frozen=True, slots=True)
class Home:
    hero: list[Card]
    examples: list[str]
    tiles: list[Tile]
    on_sale: list[Card]
    featured: list[Card]


def home_of(catalog: Catalog) -> Home:
    featured_hits, sale_hits = _picks(catalog)
    cards, on_sale = cards_of(catalog, featured_hits), cards_of(catalog, sale_hits)
    pictured = [card for card in cards if card.picture and card.offer.available]
    # Spread over the picks, which are in the order of their categories.
    hero = pictured[:: len(pictured) // HERO_PICTURES][:HERO_PICTURES] if len(pictured) >= HERO_PICTURES else []
    others = [card for card in cards if card not in hero]
    return Home(
        hero=hero,
        examples=[starter.text for starter in starters(catalog)[:EXAMPLES]],
        tiles=tiles(catalog, departments(catalog)[:MOST_TILES], {card.picture for card in cards + on_sale}),
        on_sale=on_sale,
        featured=(others if len(others) >= FEATURED else cards)[:FEATURED],
    )


@per_catalog
def _picks(catalog: Catalog) -> tuple[list[Hit], list[Hit]]:
    on_sale = _from_end_to_end(catalog, *sale_rows(catalog.index), ON_SALE)
    rows, scores = category_rows(catalog, None)
    # What the sale's row shows is featured only if there is too little else.
    scores = scores.copy()
    scores[catalog.index.places_of([hit.product for hit in on_sale], rows)] -= len(rows)
    return _from_end_to_end(catalog, rows, scores, FEATURED + HERO_PICTURES), on_sale


def _from_end_to_end(catalog: Catalog, rows: Rows, scores: Values, count: int) -> list[Hit]:
    """A shelf begins with one product of each category. These are spread evenly over that round."""
    categories = int(np.count_nonzero(np.bincount(catalog.index.category.take(rows))))
    hits = in_order(catalog, rows, scores, max(count, categories))
    return [hits[place * len(hits) // count] for place in range(count)] if len(hits) > count else hits
