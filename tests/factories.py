"""Small catalogs for tests, written through the models."""

from itertools import count

from catalog.models import Attribute, Brand, Category, Choice, Kind, Product, Variant
from catalog.money import to_minor
from catalog.text import Text

_skus = count(1)


def named(model, written, **fields):
    text = Text.parse(written)
    return model.objects.get_or_create(name_en=text.en, name_zh=text.zh, **fields)[0]


def category(path):
    found = None
    for name in path.split(">"):
        found = named(Category, name, parent=found)
    return found


def specs(values):
    """{"Noise (dB)": 42, "Wireless": True, "Colour": "Black", "Allergens": ["Milk", "Soy"]} as stored."""
    stored = {}
    for header, value in values.items():
        name, _, unit = header.removesuffix(")").partition(" (")
        kind = {bool: Kind.BOOLEAN, str: Kind.CHOICE, list: Kind.CHOICES}.get(type(value), Kind.NUMBER)
        attribute = named(Attribute, name, kind=kind, unit=unit)
        if isinstance(value, str | list):
            names = [value] if isinstance(value, str) else value
            value = [named(Choice, choice, attribute=attribute).pk for choice in names]
        stored[attribute.slot] = value
    return stored


def product(name, price=10, *, kind=None, brand=None, facts=None, variants=None, description="", **variant_fields):
    """`variants` is a list of (options, price); without it the product has one variant."""
    text = Text.parse(name)
    made = Product.objects.create(
        name_en=text.en,
        name_zh=text.zh,
        description_en=description,
        category=category(kind) if kind else None,
        brand=named(Brand, brand) if brand else None,
        specs=specs(facts or {}),
    )
    for options, amount in variants or [({}, price)]:
        minor = None if amount is None else to_minor(amount)
        fields = {"sku": f"T-{next(_skus)}"} | variant_fields
        Variant.objects.create(product=made, specs=specs(options), price=minor, **fields)
    return made
