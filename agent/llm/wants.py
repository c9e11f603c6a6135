"""The catalog's attributes as the model sees them, and a want in those names -> a criterion."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta

from agent import labels
from agent.constraints import ARRIVAL, SCENARIO
from agent.llm.arguments import Wanted
from agent.llm.messages import ToolError, clipped, quoted
from catalog.criteria import BRAND, CATEGORY, NO, PRICE, TEXT, THING, YES, Criterion, Op
from catalog.models import Kind
from catalog.search.live import Catalog, per_catalog
from catalog.search.words import terms
from catalog.text import Text
from catalog.units import format_number

MOST_VALUES = 8
MOST_CATEGORIES = 30
MOST_DAYS = 365
# How far outside all that the shop has a limit may lie. Beyond that, the model has mistaken the unit or the number.
PLAUSIBLE = 100

_OWN = {"category": CATEGORY, "brand": BRAND, "price": PRICE, "keywords": TEXT, "arrival": ARRIVAL, "use": SCENARIO}
_NAMES = {slot: name for name, slot in _OWN.items()}
_ANSWERS = {"yes": YES, "true": YES, "是": YES, "有": YES, "no": NO, "false": NO, "否": NO, "无": NO}


def slots_of(catalog: Catalog, categories: tuple[int, ...]) -> list[str]:
    """What can be asked of these categories, with the attributes that most of their products list first."""
    spreads, vocabulary = catalog.profile(categories).spreads, catalog.vocabulary
    listed = sorted((slot for slot in spreads if slot in vocabulary.attributes), key=lambda s: -spreads[s].products)
    return [CATEGORY, PRICE, *[BRAND] * (BRAND in spreads), *[SCENARIO] * bool(_values(SCENARIO, catalog)), *listed]


def attribute_line(slot: str, catalog: Catalog, categories: tuple[int, ...]) -> str:
    attribute, spread = catalog.vocabulary.attributes.get(slot), catalog.profile(categories).spreads.get(slot)
    name = quoted(str(attribute.name)) if attribute else _NAMES[slot]
    if slot == PRICE or (attribute and attribute.kind == Kind.NUMBER):
        ends = "–".join(map(format_number, (spread.lowest, spread.highest))) if spread else ""
        return f"{name}: {ends} {attribute.unit if attribute else ''}".rstrip()
    if attribute and attribute.kind == Kind.BOOLEAN:
        return f"{name}: yes, no"
    known = _values(slot, catalog)
    if slot == CATEGORY:
        everywhere = catalog.profile().spreads.get(CATEGORY)
        ids = list(dict.fromkeys([*categories, *(everywhere.by_id() if everywhere else ())]))
    else:
        ids = list(spread.by_id() if spread else known)
    most = MOST_CATEGORIES if slot == CATEGORY else MOST_VALUES
    values = [clipped(str(known[pk]), 12) for pk in ids[:most] if pk in known]
    return f"{name}: {quoted(values)}{f' and {len(ids) - most} more' if len(ids) > most else ''}"


def names_the_kind(wanted: Wanted) -> bool:
    return _OWN.get(wanted.attribute.casefold()) == CATEGORY and wanted.op == "any_of"


def criterion_of(wanted: Wanted, catalog: Catalog, categories: tuple[int, ...], today: date) -> Criterion:
    """Raises ToolError with what the model needs to do better. agent.checks has the last word on the result."""
    slot, op = _slot(wanted.attribute, catalog, categories), Op(wanted.op)
    attribute = catalog.vocabulary.attributes.get(slot)
    if slot == ARRIVAL:
        if wanted.max is None or not 0 <= wanted.max <= MOST_DAYS:
            raise ToolError("arrival needs max: the number of days from today.")
        return Criterion(slot, Op.BETWEEN, high=(today + timedelta(int(wanted.max))).toordinal())
    if op not in (Op.ANY_OF, Op.NONE_OF):
        _require_plausible(wanted, slot, catalog, categories)
        return Criterion(slot, op, wanted.min, wanted.max)

    written = tuple(str(value) for value in wanted.values)
    strict = wanted.allergy and op == Op.NONE_OF
    if attribute and attribute.kind == Kind.BOOLEAN:
        ids = tuple(_ANSWERS.get(value.casefold(), -1) for value in written or ["yes"])
        return Criterion(slot, op, ids=ids, strict=strict)
    if slot == TEXT or (attribute and attribute.kind == Kind.TEXT):
        return Criterion(slot, op, words=written, strict=strict)
    found = [ids_named(value, slot, catalog) for value in written]
    if slot == CATEGORY and not any(found):
        # A thing that is no category may still be what products are called.
        return Criterion(THING, op, words=written)
    if not all(found):
        raise ToolError(f"No such value. {attribute_line(slot, catalog, categories)}")
    return Criterion(slot, op, ids=tuple(pk for ids in found for pk in ids), strict=strict)


def ids_named(written: str, slot: str, catalog: Catalog) -> list[int]:
    """The values with this name, or else all whose names hold its words: "i7" is every such processor."""
    known, words = _values_by_terms(catalog, slot), frozenset(terms(written))
    return known.get(words) or [pk for name, ids in known.items() if words and words <= name for pk in ids]


@per_catalog
def _values_by_terms(catalog: Catalog, slot: str) -> dict[frozenset[str], list[int]]:
    by_terms = defaultdict(list)
    for pk, name in _values(slot, catalog).items():
        for form in name.forms:
            by_terms[frozenset(terms(form))].append(pk)
    return dict(by_terms)


def _slot(written: str, catalog: Catalog, categories: tuple[int, ...]) -> str:
    vocabulary, name = catalog.vocabulary, written.strip().casefold()
    here = [slot for slot in slots_of(catalog, categories) if slot in vocabulary.attributes]
    for slot in here:
        if name in (form.casefold() for form in vocabulary.attributes[slot].name.forms):
            return slot
    if name in _OWN:
        return _OWN[name]
    names = [*_OWN, *(labels.slot_name(slot, vocabulary) for slot in here)]
    raise ToolError(f"These products have no attribute {quoted(written[:40])}. They have {quoted(names)}.")


def _require_plausible(wanted: Wanted, slot: str, catalog: Catalog, categories: tuple[int, ...]) -> None:
    spread = catalog.profile(categories).spreads.get(slot)
    attribute = catalog.vocabulary.attributes.get(slot)
    # The values of any other slot are ids.
    measured = attribute.kind == Kind.NUMBER if attribute else slot == PRICE
    if not measured or spread is None or spread.lowest < 0:
        return
    limits = (limit for limit in (wanted.min, wanted.max) if limit)
    if not all(spread.lowest / PLAUSIBLE <= limit <= spread.highest * PLAUSIBLE for limit in limits):
        raise ToolError(f"That limit is far from any product. {attribute_line(slot, catalog, categories)}")


def _values(slot: str, catalog: Catalog) -> Mapping[int, Text]:
    vocabulary = catalog.vocabulary
    if slot == CATEGORY:
        return {pk: category.name for pk, category in vocabulary.categories.items()}
    if slot == SCENARIO:
        return {pk: phrase.name for pk, phrase in vocabulary.phrases.items() if phrase.is_scenario}
    if slot == BRAND:
        return vocabulary.brands
    return vocabulary.attributes[slot].choices if slot in vocabulary.attributes else {}
