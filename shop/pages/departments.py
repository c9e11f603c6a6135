"""The category tree as shoppers see it: without the branches that hold no products."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from catalog.criteria import CATEGORY
from catalog.pictures import thumbnail_url
from catalog.search.live import Catalog, per_catalog
from catalog.search.profiles import Spread, spread_of
from catalog.vocabulary import CategoryInfo, Vocabulary
from shop.pages.shelves import category_rows, in_order

ENOUGH_FOR_A_MENU = 4
COVER_CANDIDATES = 4


@dataclass(frozen=True, slots=True)
class Tile:
    category: CategoryInfo
    products: int
    picture: str
    children: list[CategoryInfo]


def family_counts(vocabulary: Vocabulary, spread: Spread | None) -> Counter[int]:
    """Products in each category, with those below it."""
    totals: Counter[int] = Counter()
    for pk, products in spread.by_id().items() if spread else ():
        if pk in vocabulary.categories:
            totals.update(dict.fromkeys(vocabulary.categories[pk].path, products))
    return totals


@per_catalog
def sizes(catalog: Catalog) -> Counter[int]:
    rows = catalog.index.rows_in(None, True)
    return family_counts(catalog.vocabulary, spread_of(catalog.index, catalog.vocabulary, rows, CATEGORY))


def stocked(catalog: Catalog, category_ids: Iterable[int]) -> list[CategoryInfo]:
    return [catalog.vocabulary.categories[pk] for pk in category_ids if sizes(catalog)[pk]]


@per_catalog
def departments(catalog: Catalog) -> list[CategoryInfo]:
    """The top of the tree. Where that is only one or two names, it is the level below."""
    level = stocked(catalog, (root.id for root in catalog.vocabulary.roots))
    while len(level) < ENOUGH_FOR_A_MENU:
        deeper = [found for category in level for found in stocked(catalog, category.children) or [category]]
        if deeper == level:
            break
        level = deeper
    return level


def trail(vocabulary: Vocabulary, category_id: int | None) -> list[CategoryInfo]:
    category = vocabulary.categories.get(category_id or 0)
    return [vocabulary.categories[pk] for pk in category.path] if category else []


def tiles(catalog: Catalog, categories: list[CategoryInfo], shown: Collection[str] = ()) -> list[Tile]:
    """A cover avoids the pictures `shown` elsewhere on the page, if it can."""
    candidates = [_cover_candidates(catalog, category.id) for category in categories]
    listings = catalog.listings([pk for products in candidates for pk in products])
    found = []
    for category, products in zip(categories, candidates, strict=True):
        pictures = [listings[pk].pictures[0] for pk in products if pk in listings and listings[pk].pictures]
        cover = min(map(thumbnail_url, pictures), key=lambda picture: picture in shown, default="")
        found.append(Tile(category, sizes(catalog)[category.id], cover, stocked(catalog, category.children)))
    return found


@per_catalog
def _cover_candidates(catalog: Catalog, category_id: int) -> list[int]:
    return [hit.product for hit in in_order(catalog, *category_rows(catalog, category_id), COVER_CANDIDATES)]
