"""The entries of one product -> what the file says about it, checked and typed. Nothing here reads the database."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import Any

from django.utils.translation import gettext as _

from catalog.importing import fields
from catalog.importing.entries import OF_THE_PRODUCT, Entry
from catalog.importing.errors import BadCell
from catalog.importing.plan import DESCRIPTIONS, NAMES, Plan, Role
from catalog.importing.report import Remark, Report
from catalog.importing.values import Fact, read_fact, read_name
from catalog.importing.words import WORDS, fold
from catalog.models.named import NAME_LENGTH
from catalog.text import Text

MAX_KEY_LENGTH = 240


@dataclass(slots=True)
class VariantDraft:
    row: int
    sku: str
    label: str  # tells it from the product's other variants, where the SKU does not
    terms: dict[str, Any]
    facts: dict[int, Fact]  # by column
    kept: list[int]  # columns whose stored value stands
    pictures: list[str] | None = None
    is_stand_in: bool = False  # the rows speak only of the product


@dataclass(slots=True)
class Draft:
    """None, or a missing key, is what the file does not speak of."""

    handle: str
    name: dict[str, str]  # by language
    description: dict[str, str]
    brand: Text | None
    category: tuple[Text, ...] | None
    tags: str | None
    published: bool | None
    pictures: list[str] | None = None
    variants: list[VariantDraft] = field(default_factory=list)


class Drafter:
    def __init__(self, plan: Plan, report: Report) -> None:
        self.report = report
        self.columns = {column.role: column for column in reversed(plan.columns)}
        self.attributes = attributes = plan.attributes()
        self.options = {
            fold(column.header): index for index, column in attributes.items() if index >= len(plan.columns)
        }
        self.fact = lru_cache(maxsize=50_000)(lambda index, cell: read_fact(cell, attributes[index]))

    def draft(self, group: list[Entry]) -> Draft | None:
        self.report.rejected += [Remark(entry.row, entry.fault) for entry in group if entry.fault]
        entries = [entry for entry in group if not entry.fault and not _is_total(entry)]
        if not entries:
            return None
        selling = [entry for entry in entries if _is_variant(entry, entries)]
        try:
            draft = self._product(entries, selling)
        except BadCell as error:
            self.report.rejected += [Remark(entry.row, str(error)) for entry in selling or entries]
            return None
        accepted, lead = [], entries[0]
        differing = _differing_columns(selling)
        for entry in selling or entries[:1]:
            cells = self._cells(entry)
            if entry is not lead and (lead is not selling[0] or not entry.title):
                cells = self._cells(lead) | cells
            choices = [value for _name, value in entry.options] or [cells.get(index, "") for index in differing]
            try:
                draft.variants.append(self._variant(entry, cells, " ".join(filter(None, choices)), not selling))
                accepted.append(entry)
            except BadCell as error:
                self.report.rejected.append(Remark(entry.row, str(error)))
        self._add_pictures(draft, entries, accepted)
        return draft if accepted else None

    def _product(self, entries: list[Entry], selling: list[Entry]) -> Draft:
        lead = entries[0]
        if len(entries) > 1:
            said = {role: next(filter(None, (entry[role] for entry in entries)), "") for role in OF_THE_PRODUCT}
            lead = Entry(lead.row, {role: said.get(role, cell) for role, cell in lead.fields.items()}, {})
        name = fields.texts(lead, *NAMES)
        if len(selling) > 1 and selling[0] is entries[0] and len({entry.title for entry in selling} - {""}) > 1:
            titles = [fields.texts(entry, *NAMES) for entry in selling]
            name = {language: _shared_start([title.get(language, "") for title in titles]) for language in name}
        if len(lead[Role.HANDLE]) > MAX_KEY_LENGTH:
            raise BadCell(_("The SKU or handle is longer than %(limit)s characters.") % {"limit": MAX_KEY_LENGTH})
        if any(len(form) > NAME_LENGTH for form in name.values()):
            self._warn(lead, [_("The name was cut to %(limit)s characters.") % {"limit": NAME_LENGTH}])
        has = lead.fields.__contains__
        return Draft(
            handle=lead[Role.HANDLE],
            name={language: " ".join(form.split())[:NAME_LENGTH].strip() for language, form in name.items()},
            description={
                language: fields.sanitised(form) for language, form in fields.texts(lead, *DESCRIPTIONS).items()
            },
            brand=read_name(lead[Role.BRAND]) if has(Role.BRAND) else None,
            category=fields.category_path(lead[Role.CATEGORY]) if has(Role.CATEGORY) else None,
            tags=lead.fields.get(Role.TAGS),
            published=fields.is_published(lead[Role.PUBLISHED]) if lead[Role.PUBLISHED] else None,
        )

    def _variant(self, entry: Entry, cells: dict[int, str], label: str, is_stand_in: bool) -> VariantDraft:
        sku = entry[Role.SKU] or (entry[Role.ID] and f"ID-{entry[Role.ID]}")
        if len(sku) > MAX_KEY_LENGTH:
            raise BadCell(_("The SKU or handle is longer than %(limit)s characters.") % {"limit": MAX_KEY_LENGTH})
        if re.fullmatch(r"\d[.,]\d+E\+\d\d", sku):
            raise BadCell(
                _("A spreadsheet has shortened the SKU to “%(cell)s”. Format the column as text.") % {"cell": sku}
            )
        warnings: list[str] = []
        terms = fields.terms(entry, self.columns, warnings)
        if is_stand_in:
            terms = {name: value for name, value in terms.items() if value}
        facts, kept = {}, list(self.attributes) if entry.only_adds else []
        for index, cell in cells.items():
            try:
                if (fact := self.fact(index, cell)) is not None:
                    facts[index] = fact
            except BadCell as error:
                kept.append(index)
                warnings.append(str(error))
        self._warn(entry, warnings)
        return VariantDraft(entry.row, sku, label, terms, facts, kept, is_stand_in=is_stand_in)

    def _cells(self, entry: Entry) -> dict[int, str]:
        named = ((self.options.get(fold(name)), value) for name, value in (*entry.pairs, *entry.options) if value)
        return entry.facts | {index: value for index, value in named if index is not None}

    def _add_pictures(self, draft: Draft, entries: list[Entry], accepted: list[Entry]) -> None:
        def addresses(entry: Entry, role: Role) -> list[str]:
            warnings: list[str] = []
            found = fields.addresses(entry[role], warnings)
            self._warn(entry, warnings)
            return found

        own_role = Role.VARIANT_IMAGE if Role.VARIANT_IMAGE in entries[-1].fields else None
        if not own_role and len({entry[Role.IMAGE] for entry in accepted} - {""}) > 1:
            own_role = Role.IMAGE
        if own_role:
            for variant, entry in zip(draft.variants, accepted, strict=True):
                variant.pictures = addresses(entry, own_role)
        if Role.IMAGE in entries[0].fields:
            taken = {entry.row for entry in accepted} if own_role == Role.IMAGE else set()
            shared = (
                address for entry in entries if entry.row not in taken for address in addresses(entry, Role.IMAGE)
            )
            draft.pictures = list(dict.fromkeys(shared))

    def _warn(self, entry: Entry, reasons: list[str]) -> None:
        self.report.warnings += [Remark(entry.row, reason) for reason in reasons]


def _is_variant(entry: Entry, group: list[Entry]) -> bool:
    """The other rows of a group describe the product, or add a picture."""
    if entry.is_parent and len(group) > 1:
        return bool(entry[Role.PRICE]) and entry[Role.PARENT] != ""
    if not entry[Role.HANDLE] or entry[Role.SKU] or entry[Role.PRICE] or entry[Role.STOCK]:
        return True
    return any(value for _name, value in entry.options)


def _differing_columns(variants: list[Entry]) -> list[int]:
    filled = sorted({index for entry in variants for index in entry.facts}) if len(variants) > 1 else []
    return [index for index in filled if len({entry.facts.get(index) for entry in variants} - {None}) > 1]


def _is_total(entry: Entry) -> bool:
    if entry.title and entry[Role.SKU]:
        return False
    return fold(entry.title or entry[Role.SKU]).rstrip(":：") in WORDS["totals"] and not entry[Role.BRAND]


def _shared_start(titles: list[str]) -> str:
    """ "Parka, black" and "Parka, blue" are a parka."""
    titles = [title for title in titles if title] or [""]
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*titles, strict=False))
    start = "".join(letters[0] for letters in alike)
    if any(title[len(start) :][:1].isalnum() for title in titles):
        start = re.sub(r"[A-Za-z0-9]+$", "", start)
    # What all share may reach into the options, as in "Parka - black, size".
    cut = re.split(r"\s[-–—|/]\s|[(（]", start)
    start = start[: -len(cut[-1])] if len(cut) > 1 and cut[-1] and start not in titles else start
    start = start.rstrip(" -–—|/,，:：(（")
    return start if len(start) * 4 >= len(titles[0]) else titles[0]
