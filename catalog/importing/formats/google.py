"""A Google Merchant feed, as XML or as a sheet. Items with one group id are variants."""

import re
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from catalog.importing.entries import Entry
from catalog.importing.formats import sheet
from catalog.importing.formats.base import Format
from catalog.importing.headers import key_of
from catalog.importing.kinds import Cells, share
from catalog.importing.plan import Column, Plan, Role

ROLES = {
    "id": Role.SKU,
    "item group id": Role.HANDLE,
    "title": Role.NAME,
    "summary": Role.DESCRIPTION,
    "product highlight": Role.DESCRIPTION,
    "product type": Role.CATEGORY,
    "sale price effective date": Role.SALE_PERIOD,
    "image link": Role.IMAGE,
    "additional image link": Role.IMAGE,
    "availability": Role.AVAILABILITY,
    "max handling time": Role.HANDLING_DAYS,
}
FOR_GOOGLE_ONLY = re.compile(
    r"(gtin|mpn|guid|identifier exists|adult|is bundle|installment|loyalty.*|updated|pub ?date|pause|size (system|type)"
    r"|(.* )?(link|date|destination|country)|(shipping|tax|custom label|ads|adwords|unit pricing|min|promotion|pickup"
    r"|google|structured|sell on|transit|free shipping|auto pricing|display ads|store)\b.*)"
)


def recognises(keys: set[str]) -> bool:
    keys = set(map(_without_namespace, keys))
    return {"id", "title"} <= keys and ("image link" in keys or {"link", "availability"} <= keys)


def place(columns: list[Column], cells: list[Cells]) -> list[Column]:
    keys = [_without_namespace(key_of(column.header)) for column in columns]
    plain = [replace(column, header=re.sub("^g:", "", column.header)) for column in columns]
    guesses = [column.role for column in sheet.place(plain, cells)]
    has_types = any(key == "product type" and sample for key, sample in zip(keys, cells, strict=True))

    def role(key: str, guess: Role, sample: Cells) -> Role:
        if key == "google product category" and not has_types and share(sample, str.isdigit) < 0.5:
            return Role.CATEGORY
        if key == "product detail" and share(sample, lambda cell: ": " in cell) == 1:
            return Role.PAIRS
        return ROLES.get(key) or (Role.IGNORE if guess == Role.SKU or FOR_GOOGLE_ONLY.fullmatch(key) else guess)

    return [
        replace(column, role=role(key, guess, sample), name=column.name.removeprefix("G:"))
        for column, key, guess, sample in zip(columns, keys, guesses, cells, strict=True)
    ]


def tidy(group: list[Entry], plan: Plan) -> None:
    """An item may have several types, of which the first counts."""
    for entry in group:
        if entry[Role.CATEGORY]:
            entry.fields[Role.CATEGORY] = entry[Role.CATEGORY].splitlines()[0]


def _without_namespace(key: str) -> str:
    return key.removeprefix("g ")


FORMAT = Format(_("Google Merchant feed"), recognises, place, tidy)
