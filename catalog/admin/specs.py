"""Specifications and options as typed rows, one for each attribute."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect, get_select2_language
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from catalog.models import Choice, Kind, Product
from catalog.models.named import NAME_LENGTH
from catalog.models.taxonomy import attribute_id
from catalog.search.live import current
from catalog.text import Text
from catalog.vocabulary import AttributeInfo

# Before a choice that was typed in and is yet to be created. specs.js writes it.
TYPED = "new:"
SAMPLE, MOST_SUGGESTED = 200, 40
# The index holds 32-bit floats.
_NUMBER = forms.FloatField(min_value=-1e30, max_value=1e30)


@dataclass(frozen=True)
class Entry:
    """A row as it was posted."""

    shown_as: str
    values: list[str]


def usual_slots(rows: QuerySet) -> list[str]:
    """The attributes that the newest of these products or variants have."""
    counts = Counter(slot for specs in rows.order_by("-id").values_list("specs", flat=True)[:SAMPLE] for slot in specs)
    return [slot for slot, _count in counts.most_common(MOST_SUGGESTED)]


def category_slots(category_id: int | None) -> list[str]:
    """A category with no products yet borrows from the nearest one above it that has some."""
    categories = current().vocabulary.categories
    if category_id is None or category_id not in categories:
        return []
    scopes = [[category_id], *(categories[above].family for above in reversed(categories[category_id].path))]
    return next(filter(None, (usual_slots(Product.objects.filter(category__in=scope)) for scope in scopes)), [])


def render_rows(name: str, attributes: Iterable[AttributeInfo], values: Mapping[str, list[str]]) -> SafeString:
    rows = []
    for attribute in attributes:
        written = values.get(attribute.slot, [])
        rows.append(
            {
                "attribute": attribute,
                "id": attribute_id(attribute.slot),
                "mark": f"{attribute.slot} {_shape(attribute)}",
                "value": written[0] if written else "",
                "chosen": [(value, _choice_name(attribute, value)) for value in written],
                # An import may have given an attribute of one choice several.
                "multiple": attribute.kind == Kind.CHOICES or len(written) > 1,
            }
        )
    return render_to_string("admin/desk/spec_rows.html", {"name": name, "rows": rows})


class SpecsWidget(forms.Widget):
    attributes: Mapping[str, AttributeInfo] = {}
    suggested: Iterable[str] = ()

    @property
    def media(self) -> forms.Media:
        select2 = AutocompleteSelect(Product._meta.get_field("category"), admin.site).media
        return select2 + forms.Media(js=["admin/js/jquery.init.js", "admin-desk/specs.js"])

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        values = {slot: _as_written(entry) for slot, entry in (value or {}).items()}
        slots = {*values, *self.suggested}
        attributes = [info for slot, info in self.attributes.items() if slot in slots]
        shown = {"name": name, "rows": render_rows(name, attributes, values), "language": get_select2_language()}
        return render_to_string("admin/desk/specs.html", shown)

    def value_from_datadict(self, data: Any, files: Any, name: str) -> dict[str, Entry]:
        posted: QueryDict = data
        marks = (mark.partition(" ") for mark in posted.getlist(name))
        return {
            slot: Entry(shown_as, [value.strip() for value in posted.getlist(f"{name}-{slot}") if value.strip()])
            for slot, _space, shown_as in marks
        }

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return False

    def id_for_label(self, id_: str) -> str:
        return ""


class SpecsField(forms.Field):
    """Cleans to stored specs, except that typed choices stay text until `with_typed_choices_created`."""

    widget = SpecsWidget

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, required=False)

    def use(self, attributes: Mapping[str, AttributeInfo], suggested: Iterable[str]) -> None:
        self.attributes = self.widget.attributes = attributes
        self.widget.suggested = suggested

    def to_python(self, value: Any) -> dict[str, Any]:
        specs, errors = {}, []
        for slot, entry in value.items():
            if entry.values and (attribute := self.attributes.get(slot)):
                try:
                    specs[slot] = _read(attribute, entry)
                except forms.ValidationError as error:
                    errors.append(f"{attribute.name}: {error.messages[0]}")
        if errors:
            raise forms.ValidationError(errors)
        return specs

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return self.to_python(data) != (initial or {})
        except forms.ValidationError:
            return True


def with_typed_choices_created(specs: Mapping[str, Any]) -> dict[str, Any]:
    def identify(slot: str, choice: int | str) -> int:
        if isinstance(choice, int):
            return choice
        name, choices = Text.parse(choice), Choice.objects.filter(attribute=attribute_id(slot))
        same = Q(*(Q(name_en__iexact=form) | Q(name_zh__iexact=form) for form in name.forms), _connector=Q.OR)
        known = choices.filter(same).first()
        return (known or Choice.objects.create(attribute_id=attribute_id(slot), name_en=name.en, name_zh=name.zh)).pk

    return {
        slot: list(dict.fromkeys(identify(slot, choice) for choice in value)) if isinstance(value, list) else value
        for slot, value in specs.items()
    }


def _shape(attribute: AttributeInfo) -> str:
    return f"{attribute.kind} {attribute.unit}".strip()


def _read(attribute: AttributeInfo, entry: Entry) -> Any:
    if entry.shown_as != _shape(attribute):
        raise forms.ValidationError(_("Its kind or unit was changed while this page was open. Check the value."))
    first = entry.values[0]
    if attribute.kind == Kind.NUMBER:
        return _NUMBER.clean(first)
    if attribute.kind == Kind.BOOLEAN:
        return forms.ChoiceField(choices=[("yes", ""), ("no", "")]).clean(first) == "yes"
    if attribute.kind == Kind.TEXT:
        return forms.CharField().clean(first).replace("\r\n", "\n")
    return [_read_choice(attribute, value) for value in entry.values]


def _read_choice(attribute: AttributeInfo, value: str) -> int | str:
    name = _choice_name(attribute, value)
    if not Text.parse(name):
        raise forms.ValidationError(_("That choice no longer exists."))
    return forms.CharField(max_length=NAME_LENGTH).clean(name) if value.startswith(TYPED) else int(value)


def _choice_name(attribute: AttributeInfo, value: str) -> str:
    if value.startswith(TYPED):
        return value.removeprefix(TYPED)
    return str(attribute.choices.get(int(value), "")) if value.isdecimal() and len(value) < 20 else ""


def _as_written(value: Any) -> list[str]:
    if isinstance(value, Entry):
        return value.values
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if isinstance(value, list):
        return [str(choice) for choice in value]
    return [value if isinstance(value, str) else str(value).removesuffix(".0")]
