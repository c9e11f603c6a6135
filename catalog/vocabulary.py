"""The names of this catalog and the merchant's phrases, in memory. Value ranges are in search/profiles.py."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from catalog.criteria import CATEGORY, PRICE, TEXT, YES, Criterion, Op, attribute_slot
from catalog.models import Attribute, Brand, Category, Choice, DeliveryOption, DeliveryZone, Kind, Meaning, Phrase
from catalog.models.named import slug_of
from catalog.offers import Delivery
from catalog.places import ELSEWHERE, narrowest
from catalog.text import Text, in_chinese
from catalog.units import format_quantity

Value: TypeAlias = float | bool | list[int] | str
Specs: TypeAlias = Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class CategoryInfo:
    id: int
    name: Text
    children: tuple[int, ...]
    path: tuple[int, ...]  # from the root down to itself
    family: frozenset[int]  # itself and all below it

    @property
    def url(self) -> str:
        return reverse("category", args=[self.id, slug_of(self.name)])


@dataclass(frozen=True, slots=True)
class AttributeInfo:
    slot: str
    name: Text
    kind: Kind
    unit: str
    choices: Mapping[int, Text]

    def accepts(self, value: object) -> bool:
        """False for what was stored before the merchant changed the attribute's kind or deleted a choice."""
        if self.kind in (Kind.CHOICE, Kind.CHOICES):
            return isinstance(value, list) and any(choice in self.choices for choice in value)
        if self.kind == Kind.NUMBER:
            return type(value) in (int, float)
        return isinstance(value, bool if self.kind == Kind.BOOLEAN else str)

    def format(self, value: Value) -> str:
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        if isinstance(value, list):
            names = (str(self.choices[choice]) for choice in value if choice in self.choices)
            return ("、" if in_chinese() else ", ").join(names)
        return str(Text.parse(value)) if isinstance(value, str) else format_quantity(value, self.unit)


@dataclass(frozen=True, slots=True)
class MeaningInfo:
    criterion: Criterion
    firm: bool
    name: Text  # of the phrase that it belongs to: "quiet", even when reached through "office"
    only_in: int | None  # a category


@dataclass(frozen=True, slots=True)
class PhraseInfo:
    id: int
    name: Text
    wordings: tuple[str, ...]
    is_scenario: bool
    meanings: tuple[MeaningInfo, ...]  # with those of the phrases that it implies


@dataclass(frozen=True, eq=False)
class Vocabulary:
    categories: Mapping[int, CategoryInfo]
    brands: Mapping[int, Text]
    attributes: Mapping[str, AttributeInfo]  # by slot, in the merchant's order
    phrases: Mapping[int, PhraseInfo]
    deliveries_by_place: Mapping[str, tuple[Delivery, ...]]

    @property
    def deliveries(self) -> tuple[Delivery, ...]:
        """What is quoted while no address is known: those of the shop's own country, or else of a part of it."""
        home = settings.SHOP_COUNTRY
        parts = (found for place, found in self.deliveries_by_place.items() if place.startswith(f"{home}/"))
        return self.deliveries_to(home) or next(filter(None, parts), ())

    def deliveries_to(self, place: str) -> tuple[Delivery, ...] | None:
        """None if the shop has set up no delivery at all."""
        return (narrowest(self.deliveries_by_place, place) or ()) if self.deliveries_by_place else None

    @property
    def roots(self) -> list[CategoryInfo]:
        return [category for category in self.categories.values() if len(category.path) == 1]

    def family(self, category_ids: tuple[int, ...]) -> frozenset[int]:
        known = (self.categories[category] for category in category_ids if category in self.categories)
        return frozenset().union(*(category.family for category in known))

    def valid_specs(self, specs: Specs) -> dict[str, Value]:
        attributes = self.attributes
        return {slot: value for slot, value in specs.items() if slot in attributes and attributes[slot].accepts(value)}

    def describe(self, specs: Specs) -> list[tuple[str, str]]:
        """Names and values for people, in the merchant's order."""
        return [(str(info.name), info.format(specs[slot])) for slot, info in self.attributes.items() if slot in specs]


def load_vocabulary() -> Vocabulary:
    choices: dict[int, dict[int, Text]] = defaultdict(dict)
    for attribute_id, choice_id, en, zh in Choice.objects.values_list("attribute_id", "id", "name_en", "name_zh"):
        choices[attribute_id][choice_id] = Text(en, zh)
    return Vocabulary(
        categories=_load_categories(),
        brands={pk: Text(en, zh) for pk, en, zh in Brand.objects.values_list("id", "name_en", "name_zh")},
        attributes={
            row.slot: AttributeInfo(row.slot, row.name, Kind(row.kind), row.unit, choices[row.pk])
            for row in Attribute.objects.all()
        },
        phrases=_load_phrases(),
        deliveries_by_place=_load_deliveries(),
    )


def _load_deliveries() -> dict[str, tuple[Delivery, ...]]:
    zones = dict(DeliveryZone.objects.values_list("id", "places"))
    found: dict[str, tuple[Delivery, ...]] = {place: () for places in zones.values() for place in places}
    for row in DeliveryOption.objects.all():
        delivery = Delivery(row.pk, row.name, row.transit_days, row.cutoff, row.weekends, row.fee, row.free_from)
        for place in zones.get(row.zone_id, ()) if row.zone_id else [ELSEWHERE]:
            found[place] = (*found.get(place, ()), delivery)
    return found


def _load_categories() -> dict[int, CategoryInfo]:
    below: dict[int | None, list[Category]] = defaultdict(list)
    for row in Category.objects.all():
        below[row.parent_id].append(row)

    def branch(category: Category, above: tuple[int, ...]) -> list[CategoryInfo]:
        path = (*above, category.pk)
        descendants = [info for child in below[category.pk] for info in branch(child, path)]
        children = tuple(child.pk for child in below[category.pk])
        family = frozenset([category.pk, *(info.id for info in descendants)])
        return [CategoryInfo(category.pk, category.name, children, path, family), *descendants]

    return {info.id: info for root in below[None] for info in branch(root, ())}


def _load_phrases() -> dict[int, PhraseInfo]:
    rows = {row.pk: row for row in Phrase.objects.prefetch_related("implies", "meanings__choices")}

    def meanings(pk: int, visited: set[int]) -> list[MeaningInfo]:
        visited.add(pk)
        found = [_meaning(meaning, rows[pk].name) for meaning in rows[pk].meanings.all()]
        for implied in rows[pk].implies.all():
            if implied.pk not in visited:
                found += meanings(implied.pk, visited)
        return found

    return {
        pk: PhraseInfo(
            pk, row.name, (*row.name.forms, *_split(row.wordings)), row.is_scenario, tuple(meanings(pk, set()))
        )
        for pk, row in rows.items()
    }


def _meaning(row: Meaning, name: Text) -> MeaningInfo:
    op, words = Op(row.op), _split(row.words)
    if row.about == Meaning.About.CATEGORY:
        return MeaningInfo(Criterion(CATEGORY, op, ids=(row.category_id or 0,)), row.firm, name, None)
    ids: tuple[int, ...] = ()
    slot = PRICE if row.about == Meaning.About.PRICE else TEXT
    if row.about == Meaning.About.ATTRIBUTE:
        slot = attribute_slot(row.attribute_id or 0)
        if op in (Op.ANY_OF, Op.NONE_OF):
            ids = tuple(choice.pk for choice in row.choices.all()) or (() if words else (YES,))
    return MeaningInfo(Criterion(slot, op, row.low, row.high, ids, words), row.firm, name, row.category_id)


def _split(written: str) -> tuple[str, ...]:
    return tuple(filter(None, (part.strip() for part in re.split(r"[\n,，、]", written))))
