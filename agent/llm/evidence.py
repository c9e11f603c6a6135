"""All that the wording may draw on, gathered from the database before the model speaks."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from agent import labels
from agent.conditions import exists
from agent.llm import facts
from agent.llm.figures import MONEY, Figure, figures_in
from agent.llm.lookups import description_of
from agent.reply.parts import Scene
from agent.situation import Shown
from agent.turn import Taken
from catalog.criteria import BRAND, CATEGORY, PRICE
from catalog.money import format_money
from catalog.search.live import Catalog, per_catalog
from catalog.search.names import GROUPS, Sort
from catalog.search.words import normalize
from catalog.text import in_chinese

SHORTEST_TELLING_TITLE = 4
SHORTEST_TRAIT = 3  # bytes: a size "M" or a colour 白 is part of too many other words
# In a description, any other word may be the name of a product that is not in the result.
_PLAIN_WORD = re.compile(r"\b(?:[a-z]+|[A-Z]{2,5})\b")


@dataclass(frozen=True, slots=True)
class Product:
    name: str  # as the reply gives it
    titles: tuple[str, ...]  # as a model may write it, instead of its tag
    figures: tuple[Figure, ...]
    margins: tuple[Figure, ...]  # from the ranking's reasons: "$51 under budget"
    lacks: frozenset[str]  # features and values that others in the result list, and it does not


@dataclass(frozen=True, slots=True)
class Evidence:
    products: Mapping[int, Product]
    limits: tuple[Figure, ...]  # the shopper's own, and the number of matches
    terms: tuple[Figure, ...]  # from policies and guides
    lines: tuple[str, ...]  # normalized, one for each product and each other source
    plain_words: frozenset[str]
    other_titles: tuple[str, ...]
    unmet: tuple[str, ...]  # wishes that the search knows nothing of
    brands: frozenset[str]
    chinese: bool


def evidence_of(taken: Taken, shop_says: Sequence[str]) -> Evidence:
    scene, result = taken.scene, facts.result_of(taken)
    catalog, findings = scene.catalog, scene.findings
    reasons = {
        r.shown.listing.id: " ; ".join(why[0]) for r, why in zip(findings.page, scene.explanations, strict=False)
    }
    sheets = {pk: _sheet(shown, scene) for pk, shown in result.items()}
    descriptions = {pk: description_of(shown) for pk, shown in result.items()}
    held = (c for c in scene.record.context.in_force if exists(c.criterion, catalog.vocabulary))
    needs = " ; ".join(
        [*(labels.label(c, catalog) for c in held), f"{findings.candidates.total} ; {len(findings.page)}"]
    )
    lines = [*(f"{sheet} ; {reasons.get(pk, '')}" for pk, sheet in sheets.items()), needs, *shop_says]
    lines = [normalize(line) for line in lines]
    traits = {pk: _traits(shown, catalog) for pk, shown in result.items()}
    every_trait = frozenset(trait for own in traits.values() for trait in own)
    met = (normalize(labels.title(shown.listing)).rstrip("…") for shown in facts.met_so_far(taken).values())
    return Evidence(
        products={
            pk: _product(shown, sheets[pk], descriptions[pk], reasons.get(pk, ""), every_trait - _had(traits[pk]))
            for pk, shown in result.items()
        },
        limits=tuple(figures_in(needs)),
        terms=tuple(figures_in(" ; ".join(shop_says))),
        lines=tuple(lines),
        plain_words=frozenset(word.lower() for text in descriptions.values() for word in _PLAIN_WORD.findall(text)),
        other_titles=tuple(t for t in met if len(t) >= SHORTEST_TELLING_TITLE and all(t not in own for own in lines)),
        unmet=tuple(map(normalize, taken.reading.not_understood)) if scene.record.searched else (),
        brands=_brands(catalog),
        chinese=in_chinese(),
    )


def _sheet(shown: Shown, scene: Scene) -> str:
    listing, vocabulary = shown.listing, scene.catalog.vocabulary
    own = (labels.value_of(slot, listing, shown.item, vocabulary) for slot in (PRICE, BRAND, CATEGORY))
    return " ; ".join([*listing.name.forms, *own, *facts.specs(shown, scene), *facts.terms_of_sale(shown, scene)])


def _traits(shown: Shown, catalog: Catalog) -> dict[str, bool]:
    """Whether it has each feature or value that it lists."""
    traits: dict[str, bool] = {}
    for slot, value in (spec for item in shown.listing.items for spec in shown.listing.specs_of(item).items()):
        attribute = catalog.vocabulary.attributes[slot]
        names = [attribute.choices.get(pk) for pk in value] if isinstance(value, list) else []
        for name in map(normalize, map(str, [attribute.name] if isinstance(value, bool) else filter(None, names))):
            traits[name] = traits.get(name, False) or bool(value)
    return traits


def _had(traits: Mapping[str, bool]) -> frozenset[str]:
    return frozenset(name for name, has in traits.items() if has)


def _product(shown: Shown, sheet: str, description: str, reasons: str, unlisted: frozenset[str]) -> Product:
    listing, price = shown.listing, format_money(shown.item.offer.price)
    # Only the offer says what a product costs, whatever its title or description claims.
    stated = (f for f in _figures_of(f"{sheet} ; {description}") if all(kind != MONEY for kind, _ in f.measures))
    margins = f"{reasons} ; {format_money(shown.item.offer.regular_price)}"
    titles = dict.fromkeys((str(listing.name), labels.title(listing)))
    told = normalize(f"{listing.name} ; {description}")
    lacks = frozenset(trait for trait in unlisted if len(trait.encode()) > SHORTEST_TRAIT and trait not in told)
    figures = (*_figures_of(price), *stated)
    return Product(labels.title(listing), tuple(titles), figures, _figures_of(margins), lacks)


@lru_cache(maxsize=2000)
def _figures_of(text: str) -> tuple[Figure, ...]:
    """For the catalog's own text, which comes up again turn after turn."""
    return tuple(figures_in(text))


@per_catalog
def _brands(catalog: Catalog) -> frozenset[str]:
    own = (normalize(form) for name in catalog.vocabulary.brands.values() for form in name.forms)
    common = (name for group in GROUPS if group.sort == Sort.BRAND for name in group.names)
    return frozenset((*own, *common))
