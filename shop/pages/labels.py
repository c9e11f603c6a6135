"""What facets and chips call a slot, a value and a range."""

from django.utils.translation import gettext as _

from catalog.criteria import BRAND, CATEGORY, PRICE
from catalog.models import Kind
from catalog.money import format_money, to_minor
from catalog.units import UNITS
from catalog.vocabulary import Vocabulary
from shop.pages.filters import SWITCHES, Filter


def slot_label(vocabulary: Vocabulary, slot: str) -> str:
    if slot in vocabulary.attributes:
        return str(vocabulary.attributes[slot].name)
    return {CATEGORY: _("Category"), BRAND: _("Brand"), PRICE: _("Price")}[slot]


def label_with_unit(vocabulary: Vocabulary, slot: str) -> str:
    """For fields in which the shopper types a bare number."""
    name, attribute = slot_label(vocabulary, slot), vocabulary.attributes.get(slot)
    if not (attribute and attribute.unit):
        return name
    unit = UNITS[attribute.unit].label if attribute.unit in UNITS else attribute.unit
    return _("%(name)s (%(unit)s)") % {"name": name, "unit": unit}


def value_label(vocabulary: Vocabulary, slot: str, value: float) -> str:
    if slot in SWITCHES:
        return str(SWITCHES[slot])
    if slot == PRICE:
        return format_money(to_minor(value))
    if slot == CATEGORY:
        return str(vocabulary.categories[int(value)].name)
    if slot == BRAND:
        return str(vocabulary.brands.get(int(value), ""))
    attribute = vocabulary.attributes[slot]
    if attribute.kind == Kind.NUMBER:
        return attribute.format(float(value))
    return attribute.format(bool(value) if attribute.kind == Kind.BOOLEAN else [int(value)])


def range_label(vocabulary: Vocabulary, slot: str, chosen: Filter) -> str:
    low, high = ("" if end is None else value_label(vocabulary, slot, end) for end in (chosen.low, chosen.high))
    if low and high:
        return low if low == high else f"{low} – {high}"
    return _("%(low)s and up") % {"low": low} if low else _("Up to %(high)s") % {"high": high}
