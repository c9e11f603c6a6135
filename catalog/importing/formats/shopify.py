"""Shopify's product CSV, with the old headers or the new. A product's first row describes it."""

import re
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from catalog.importing.entries import Entry
from catalog.importing.formats.base import Format, share_facts
from catalog.importing.headers import key_of
from catalog.importing.kinds import Cells
from catalog.importing.plan import Column, Plan, Role

ROLES = {
    "handle": Role.HANDLE,
    "url handle": Role.HANDLE,
    "title": Role.NAME,
    "body html": Role.DESCRIPTION,
    "description": Role.DESCRIPTION,
    "vendor": Role.BRAND,
    "tags": Role.TAGS,
    "published": Role.PUBLISHED,
    "published on online store": Role.PUBLISHED,
    "status": Role.PUBLISHED,
    "sku": Role.SKU,
    "price": Role.PRICE,
    "compare at price": Role.FORMER_PRICE,
    "inventory tracker": Role.STOCK_TRACKER,
    "inventory qty": Role.STOCK,
    "inventory quantity": Role.STOCK,
    "inventory policy": Role.BACKORDERS,
    "continue selling when out of stock": Role.BACKORDERS,
    "image src": Role.IMAGE,
    "product image url": Role.IMAGE,
    "image": Role.VARIANT_IMAGE,
    "image url": Role.VARIANT_IMAGE,
    **{f"option{number} name": Role.OPTION_NAME for number in "123"},
    **{f"option{number} value": Role.OPTION_VALUE for number in "123"},
}
ATTRIBUTES = {
    "grams": ("Weight", "g"),
    "weight value grams": ("Weight", "g"),
    "google shopping gender": ("Gender", ""),
    "google shopping age group": ("Age group", ""),
}
CATEGORIES = ("product category", "standardized product type", "standard product type", "type", "custom product type")
OWN_HEADERS = {"body html", "variant price", "variant sku", "variant inventory qty", "published on online store"}
# Shopify's own fields and the merchant's. Other namespaces hold the settings of apps.
METAFIELD = re.compile(r"(.+) \(product\.metafields\.(?:shopify|custom)\.[^)]+\)")
# The option that Shopify makes up for a product that has none.
NO_OPTION = "Title"


def recognises(keys: set[str]) -> bool:
    return ("handle" in keys and bool(keys & OWN_HEADERS)) or {"url handle", "option1 name"} <= keys


def place(columns: list[Column], cells: list[Cells]) -> list[Column]:
    keys = [key_of(column.header).removeprefix("variant ") for column in columns]
    sorting = [index for index, key in enumerate(keys) if key in CATEGORIES]
    # The better filled of Shopify's category and the merchant's type sorts the products; the other is searched.
    category = max(sorting, key=lambda index: cells[index].total() - cells[index]["Uncategorized"], default=None)
    placed = []
    for index, (column, key) in enumerate(zip(columns, keys, strict=True)):
        if index in sorting:
            placed.append(replace(column, role=Role.CATEGORY if index == category else Role.TAGS))
        elif key in ATTRIBUTES and not all(map(_is_zero, cells[index])):
            name, unit = ATTRIBUTES[key]
            placed.append(replace(column, role=Role.ATTRIBUTE, name=name, unit=unit))
        elif metafield := METAFIELD.fullmatch(column.header):
            placed.append(replace(column, role=Role.ATTRIBUTE, name=metafield[1]))
        else:
            placed.append(replace(column, role=ROLES.get(key, Role.IGNORE)))
    return placed


def tidy(group: list[Entry], plan: Plan) -> None:
    names = [name for name, _value in group[0].options]
    several = sum(any(value for _name, value in entry.options) for entry in group) > 1
    for entry in group:
        named = ((name or first, value) for first, (name, value) in zip(names, entry.options, strict=True))
        entry.options = [
            ("Variant || 款式" if name == NO_OPTION else name, value)
            for name, value in named
            if several or name != NO_OPTION
        ]
        entry.facts = {
            index: cell
            for index, cell in entry.facts.items()
            if not (plan.columns[index].unit == "g" and _is_zero(cell))
        }
        if Role.SKU in entry.fields:
            # Shopify puts an apostrophe before digits, so that spreadsheets keep them as text.
            entry.fields[Role.SKU] = entry[Role.SKU].removeprefix("'")
        if entry is not group[0] and Role.NAME in entry.fields:
            entry.fields[Role.NAME] = ""
    share_facts(group)


def _is_zero(cell: str) -> bool:
    """Shopify writes a weight that was never entered as 0."""
    return not cell.strip("0.,")


FORMAT = Format(_("Shopify export"), recognises, place, tidy)
