"""Names in a file -> the shop's brands, categories, attributes and choices, which are made when missing."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from typing import Any, TypeVar

from catalog.importing.kinds import convertible
from catalog.importing.plan import Column, Plan
from catalog.importing.values import Fact, read_name
from catalog.importing.words import fold
from catalog.models import Attribute, Brand, Category, Choice, Kind
from catalog.models.named import Named
from catalog.models.taxonomy import CHOICE_KINDS
from catalog.text import Text
from catalog.units import UNITS, convert
from catalog.vocabulary import Value

Row = TypeVar("Row", bound=Named)


def is_named(row: Named, name: Text) -> bool:
    """Where both have an English name it decides, as two things may share their Chinese one."""
    if row.name_en and name.en:
        return fold(row.name_en) == fold(name.en)
    return bool({fold(form) for form in row.name.forms} & {fold(form) for form in name.forms})


class Taxonomy:
    def __init__(self, plan: Plan) -> None:
        # Called before each write. While there is none, new names only pretend to be stored.
        self.lock: Callable[[], object] | None = None
        self.changed = False
        self._columns = plan.attributes()
        self._attributes: dict[int, Attribute | None] = {}
        self._known: dict[tuple[type[Named], int | None, str], list[Any]] = defaultdict(list)
        self._ids: dict[tuple[type[Named], int | None, Text], int] = {}
        self.value = lru_cache(maxsize=50_000)(self._value)
        self.category = lru_cache(maxsize=50_000)(self._category)
        self._pretend_ids = count(-1, -1)
        for row in (*Brand.objects.all(), *Attribute.objects.all()):
            self._remember(row, None)
        for category in Category.objects.all():
            self._remember(category, category.parent_id)
        for choice in Choice.objects.all():
            self._remember(choice, choice.attribute_id)

    def brand(self, name: Text) -> int | None:
        return self._id(Brand, None, name) if name else None

    def _category(self, path: tuple[Text, ...]) -> int | None:
        parent = None
        for name in path:
            parent = self._id(Category, parent, name, parent_id=parent)
        return parent

    def slots(self) -> dict[int, str]:
        """Each column's slot. A column with nothing in it makes no attribute."""
        for index, column in self._columns.items():
            if index not in self._attributes:
                self._attributes[index] = self._attribute(column)
        return {index: attribute.slot for index, attribute in self._attributes.items() if attribute}

    def _value(self, index: int, fact: Fact) -> Value:
        attribute, column = self._attributes[index], self._columns[index]
        assert attribute
        if isinstance(fact, tuple):
            ids = (self._id(Choice, attribute.pk, name, attribute_id=attribute.pk) for name in fact)
            return list(dict.fromkeys(ids))
        if isinstance(fact, float) and column.unit and column.unit != attribute.unit:
            return convert(fact, UNITS[column.unit], UNITS[attribute.unit])
        return fact

    def _attribute(self, column: Column) -> Attribute | None:
        name = read_name(column.name or column.header)
        unit = column.unit if column.kind == Kind.NUMBER else ""
        for stored in sorted(self._namesakes(Attribute, None, name), key=lambda stored: stored.unit != unit):
            same_kind = stored.kind == column.kind or {stored.kind, column.kind} == set(CHOICE_KINDS)
            if same_kind and (not unit or convertible(unit, stored.unit)):
                if column.kind == Kind.CHOICES and stored.kind == Kind.CHOICE:
                    self._update(stored, kind=Kind.CHOICES)
                return self._translated(stored, None, name)
        return self._make(Attribute, None, name, kind=column.kind, unit=unit) if column.samples else None

    def _id(self, model: type[Named], scope: int | None, name: Text, **fields: Any) -> int:
        key = (model, scope, name)
        if key not in self._ids:
            stored = self._namesakes(model, scope, name)
            row = self._translated(stored[0], scope, name) if stored else self._make(model, scope, name, **fields)
            self._ids[key] = row.pk
        return self._ids[key]

    def _namesakes(self, model: type[Row], scope: int | None, name: Text) -> list[Row]:
        return [row for form in name.forms for row in self._known[model, scope, fold(form)] if is_named(row, name)]

    def _translated(self, row: Row, scope: int | None, name: Text) -> Row:
        if (name.en and not row.name_en) or (name.zh and not row.name_zh):
            self._update(row, name_en=row.name_en or name.en, name_zh=row.name_zh or name.zh)
            self._remember(row, scope)
        return row

    def _update(self, row: Named, **fields: str) -> None:
        for name, value in fields.items():
            setattr(row, name, value)
        if self.lock:
            self.lock()
            # Saved one by one, so that the products that have this name are indexed again.
            row.save(update_fields=fields)

    def _make(self, model: type[Row], scope: int | None, name: Text, **fields: Any) -> Row:
        row = model(name_en=name.en, name_zh=name.zh, **fields)
        if self.lock:
            self.lock()
            model._default_manager.bulk_create([row])
            self.changed = True
        else:
            row.pk = next(self._pretend_ids)
        self._remember(row, scope)
        return row

    def _remember(self, row: Named, scope: int | None) -> None:
        for form in row.name.forms:
            self._known[type(row), scope, fold(form)].append(row)
