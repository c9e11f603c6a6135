"""First things to say, made from the catalog at hand, so that each of them finds products."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from django.utils.text import capfirst
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from catalog.criteria import CATEGORY, PRICE, Criterion, Op
from catalog.listings import Listing
from catalog.money import format_money, to_minor
from catalog.search.live import Catalog, per_catalog
from catalog.search.matching import fitting
from catalog.vocabulary import CategoryInfo, PhraseInfo

STARTERS = 4
FEWEST_PRODUCTS = 2


@dataclass(frozen=True, slots=True)
class Starter:
    text: str
    picture: str


def starters(catalog: Catalog) -> tuple[Starter, ...]:
    composed = _composed(catalog, get_language())
    listings = catalog.listings([product for _, product in composed])
    return tuple(Starter(text, _picture(listings.get(product))) for text, product in composed)


@per_catalog
def _composed(catalog: Catalog, language: str | None) -> list[tuple[str, int]]:
    """Each sentence, with the first product that it finds."""
    return list(_compose(catalog))


def _compose(catalog: Catalog) -> Iterator[tuple[str, int]]:
    unused = list(catalog.vocabulary.phrases.values())
    categories: list[CategoryInfo | None] = [*islice(_varied_categories(catalog), STARTERS)]
    for position, category in enumerate(categories or [None]):
        ids = (category.id,) if category else ()
        prices = catalog.profile(ids).spreads.get(PRICE)
        if prices is None:
            continue
        budget = _round_up(prices.quantile(0.6))
        criteria = [Criterion(CATEGORY, Op.ANY_OF, ids=ids)] if ids else []
        criteria.append(Criterion(PRICE, Op.BETWEEN, high=budget))
        # Alternate, to show that the chat understands both qualities and occasions.
        unused.sort(key=lambda phrase: phrase.is_scenario != bool(position % 2))
        phrase = next((one for one in unused if category and _suits(catalog, one, category, criteria)), None)
        if phrase and category:
            unused.remove(phrase)
            criteria += _criteria_of(catalog, phrase, category)
        rows = fitting(catalog, criteria)
        yield _sentence(category, phrase, budget), int(catalog.index.product[rows[0]]) if len(rows) else 0


def _varied_categories(catalog: Catalog) -> Iterator[CategoryInfo]:
    """The largest of each department, then the second largest of each, and so on."""
    spread, known = catalog.profile().spreads.get(CATEGORY), catalog.vocabulary.categories
    departments: dict[int, list[CategoryInfo]] = {}
    for category in (known[pk] for pk in (spread.by_id() if spread else ()) if pk in known):
        departments.setdefault(category.path[0], []).append(category)
    return filter(None, chain.from_iterable(zip_longest(*departments.values())))


def _criteria_of(catalog: Catalog, phrase: PhraseInfo, category: CategoryInfo) -> list[Criterion]:
    """What the phrase means in this category."""
    listed = catalog.profile((category.id,)).spreads
    meant = (meaning.criterion for meaning in phrase.meanings if meaning.only_in in (None, *category.path))
    return [criterion for criterion in meant if criterion.slot in listed]


def _suits(catalog: Catalog, phrase: PhraseInfo, category: CategoryInfo, criteria: list[Criterion]) -> bool:
    """The phrase adds something to the category and the budget, and still leaves a choice."""
    meant = _criteria_of(catalog, phrase, category)
    if not meant or any(criterion.slot in (PRICE, CATEGORY) for criterion in meant):
        return False
    return catalog.index.count_products(fitting(catalog, criteria + meant)) >= FEWEST_PRODUCTS


def _sentence(category: CategoryInfo | None, phrase: PhraseInfo | None, budget: float) -> str:
    """The merchant's names may be any part of speech, so they stand apart from the grammar."""
    if category is None:
        wording = _("What do you have under %(price)s?")
    elif phrase is None:
        wording = _("%(category)s under %(price)s")
    elif phrase.is_scenario:
        wording = _("%(phrase)s: %(category)s under %(price)s")
    else:
        wording = _("%(category)s under %(price)s, ideally %(phrase)s")
    names = {"category": _in_running_text(category), "phrase": _in_running_text(phrase)}
    return capfirst(wording % {**names, "price": format_money(to_minor(budget))})


def _in_running_text(named: CategoryInfo | PhraseInfo | None) -> str:
    name = str(named.name) if named else ""
    return name.lower() if name[1:].islower() else name


def _picture(listing: Listing | None) -> str:
    return listing.items[0].thumbnail if listing and listing.items else ""


def _round_up(price: float) -> float:
    """The next figure above it that a person would name as a budget: 237 gives 250."""
    step = max(10 ** math.floor(math.log10(max(price, 1))) // 2, 1)
    return (price // step + 1) * step
