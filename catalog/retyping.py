"""Changing an attribute's kind or unit, with the values that products already have."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db import connection, transaction

from catalog.importing import Column, Role
from catalog.importing.errors import BadCell
from catalog.importing.kinds import SEPARATORS
from catalog.importing.values import read_fact
from catalog.models import Choice, Kind, Meaning, Product, Variant
from catalog.models.named import NAME_LENGTH
from catalog.models.taxonomy import CHOICE_KINDS, attribute_id
from catalog.search.feed import lock_catalog, record_change
from catalog.text import BILINGUAL_SEPARATOR, Text
from catalog.units import UNITS, convert
from catalog.vocabulary import AttributeInfo, Value


def stored_values(*attributes: AttributeInfo) -> Iterator[Value]:
    for model in (Product, Variant):
        having = model.objects.filter(specs__has_any_keys=[attribute.slot for attribute in attributes])
        for specs in having.values_list("specs", flat=True).iterator():
            yield from (specs[info.slot] for info in attributes if info.accepts(specs.get(info.slot)))


@dataclass(frozen=True)
class Retyping:
    old: AttributeInfo
    kind: Kind
    unit: str
    rescale: bool  # 1.5 kg becomes 1500 g, rather than 1.5 g

    @property
    def keeps_choices(self) -> bool:
        return self.old.kind in CHOICE_KINDS and self.kind in CHOICE_KINDS

    @property
    def changes_unit(self) -> bool:
        return self.old.kind == self.kind == Kind.NUMBER and self.old.unit not in ("", self.unit)

    @property
    def can_rescale(self) -> bool:
        old, new = UNITS.get(self.old.unit), UNITS.get(self.unit)
        return bool(old and new and old.dimension == new.dimension)

    def misfits(self) -> Counter[str]:
        """The stored values that the new kind cannot hold."""
        return Counter(self.old.format(value) for value in stored_values(self.old) if self._converted(value) is None)

    def apply(self) -> None:
        """Convert every stored value, and delete the misfits."""
        slot, owner = self.old.slot, attribute_id(self.old.slot)
        created: dict[Text, int] = {}

        def identify(choice: int | Text) -> int:
            if isinstance(choice, Text) and choice not in created:
                row = Choice(attribute_id=owner, name_en=choice.en, name_zh=choice.zh)
                created[choice] = Choice.objects.bulk_create([row])[0].pk
            return created[choice] if isinstance(choice, Text) else choice

        def rewritten(specs: dict[str, Any]) -> dict[str, Any]:
            value = specs.pop(slot)
            value = self._converted(value) if self.old.accepts(value) else None
            if value is not None:
                specs[slot] = list(dict.fromkeys(map(identify, value))) if isinstance(value, list) else value
            return specs

        # Plain SQL: `bulk_update` and `delete` would take minutes over a large catalog.
        with transaction.atomic(), connection.cursor() as cursor:
            lock_catalog()
            if not self.keeps_choices:
                cursor.execute("DELETE FROM catalog_choice WHERE attribute_id = %s", [owner])
            changed: set[int] = set()
            for model, product in ((Product, "id"), (Variant, "product")):
                encode = model._meta.get_field("specs").get_db_prep_save
                rows = model.objects.filter(specs__has_key=slot).order_by("id").values_list("specs", "id", product)
                last = 0
                while batch := list(rows.filter(id__gt=last)[:2000]):
                    updates = [(encode(rewritten(specs), connection), pk) for specs, pk, _ in batch]
                    cursor.executemany(f"UPDATE {model._meta.db_table} SET specs = %s WHERE id = %s", updates)
                    changed.update(product_id for *_, product_id in batch)
                    last = batch[-1][1]
            for meaning in Meaning.objects.filter(attribute=owner):
                meaning.low, meaning.high = (n and self._rescaled(n) for n in (meaning.low, meaning.high))
                meaning.save()
            record_change(changed, vocabulary=True)

    def _rescaled(self, number: float) -> float:
        return convert(number, UNITS[self.old.unit], UNITS[self.unit]) if self.rescale and self.changes_unit else number

    def _converted(self, value: Any) -> Any:
        """None for a misfit. A choice that is yet to be created is its name."""
        if self.old.kind == self.kind:
            return self._rescaled(value) if self.kind == Kind.NUMBER else value
        if self.keeps_choices:
            return value if self.kind == Kind.CHOICES or len(value) == 1 else None
        written = self._written(value)
        try:
            fact = read_fact(written, Column("", Role.ATTRIBUTE, kind=self.kind, unit=self.unit, separators=SEPARATORS))
        except BadCell:
            return None
        if isinstance(fact, tuple):
            return list(fact) if len(written) <= NAME_LENGTH else None
        return fact

    def _written(self, value: Value) -> str:
        """The value as a sheet would hold it, since the importer knows how to read that as any kind."""
        if isinstance(value, bool):
            return "Yes || 是" if value else "No || 否"
        if isinstance(value, list):
            names = [self.old.choices[choice] for choice in value if choice in self.old.choices]
            sides = [", ".join(n.en or n.zh for n in names), ", ".join(n.zh or n.en for n in names)]
            return f" {BILINGUAL_SEPARATOR} ".join(dict.fromkeys(sides))
        return value if isinstance(value, str) else f"{value:.15g} {self.old.unit}".strip()
