"""WooCommerce's product CSV. A variation's row names its parent's, which describes the product."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from catalog.importing.entries import OF_THE_PRODUCT, Entry
from catalog.importing.formats.base import Format, share_facts
from catalog.importing.headers import key_of, read_header
from catalog.importing.kinds import Cells
from catalog.importing.plan import Column, Plan, Role

ROLES = {
    "id": Role.ID,
    "type": Role.ROW_TYPE,
    "sku": Role.SKU,
    "name": Role.NAME,
    "published": Role.PUBLISHED,
    "short description": Role.DESCRIPTION,
    "description": Role.DESCRIPTION,
    "date sale price starts": Role.SALE_STARTS,
    "date sale price ends": Role.SALE_ENDS,
    "in stock": Role.AVAILABILITY,
    "stock": Role.STOCK,
    "backorders allowed": Role.BACKORDERS,
    "sale price": Role.SALE_PRICE,
    "regular price": Role.PRICE,
    "categories": Role.CATEGORY,
    "tags": Role.TAGS,
    "brands": Role.BRAND,
    "images": Role.IMAGE,
    "parent": Role.PARENT,
    "attribute name": Role.OPTION_NAME,
    "attribute value s": Role.OPTION_VALUE,
}
MEASURES = ("Weight", "Length", "Width", "Height")
OWN_HEADERS = {"is featured", "visibility in catalog", "tax status", "attribute 1 value s", "backorders allowed"}
UNESCAPED_COMMA = re.compile(r"(?<!\\),")


def recognises(keys: set[str]) -> bool:
    return bool(keys & OWN_HEADERS) and bool(keys & {"regular price", "type"})


def place(columns: list[Column], cells: list[Cells]) -> list[Column]:
    def role(header: str) -> Role:
        if read_header(header).name in MEASURES:
            return Role.ATTRIBUTE
        return ROLES.get(re.sub(r" \d+ ", " ", key_of(header)), Role.IGNORE)

    return [replace(column, role=role(column.header)) for column in columns]


def tidy(group: list[Entry], plan: Plan) -> None:
    variations = [entry for entry in group if entry[Role.PARENT]]
    for entry in group:
        if entry[Role.STOCK] == "parent":
            entry.fields[Role.STOCK] = ""
        if entry[Role.PARENT]:
            _tidy_variation(entry, group[0])
        else:
            _tidy_product(entry, variations)
    share_facts(variations)


def _tidy_product(entry: Entry, variations: list[Entry]) -> None:
    # Its attributes are lists. One that a variation leaves empty means any of them.
    chosen = [{name for name, value in variation.options if value} for variation in variations]
    always_chosen = set.intersection(*chosen) if chosen else set()
    entry.pairs += [(name, values) for name, values in entry.options if name not in always_chosen]
    entry.options = []
    if entry[Role.DESCRIPTION]:
        entry.fields[Role.DESCRIPTION] = entry[Role.DESCRIPTION].replace("\\n", "\n")
    if entry[Role.CATEGORY]:
        paths = [path.strip().replace("\\,", ",") for path in UNESCAPED_COMMA.split(entry[Role.CATEGORY])]
        entry.fields[Role.CATEGORY] = deepest = max(paths, key=lambda path: path.count(">"))
        if Role.TAGS in entry.fields:
            others = [path.rpartition(">")[2].strip() for path in paths if not deepest.startswith(path)]
            entry.fields[Role.TAGS] = ", ".join(filter(None, [entry[Role.TAGS], *others]))
    kinds = {kind.strip() for kind in entry[Role.ROW_TYPE].casefold().split(",")}
    if "grouped" in kinds:
        entry.fault = _("A grouped product has no price of its own. The products in it have their own rows.")
    if "variable" in kinds:
        handle = entry[Role.HANDLE] or entry[Role.SKU] or f"id:{entry[Role.ID]}"
        entry.fields |= {Role.HANDLE: handle, Role.SKU: "", Role.STOCK: "", Role.AVAILABILITY: ""}


def _tidy_variation(entry: Entry, lead: Entry) -> None:
    if entry[Role.PUBLISHED] == "0" and lead[Role.PUBLISHED] == "1":
        entry.fields |= {Role.STOCK: "0", Role.BACKORDERS: ""}
    entry.only_adds = not lead.is_parent
    entry.options = [(name, value.replace("\\,", ",")) for name, value in entry.options]
    for role in OF_THE_PRODUCT:
        entry.fields.pop(role, None)
    if Role.IMAGE in entry.fields:
        entry.fields[Role.VARIANT_IMAGE] = entry.fields.pop(Role.IMAGE)


FORMAT = Format(gettext_lazy("WooCommerce export"), recognises, place, tidy)
