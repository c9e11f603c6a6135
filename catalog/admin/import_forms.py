"""The upload, and the merchant's corrections to how the file is read."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminFileFieldWidget

from catalog.importing import FORMATS, MAX_BYTES, Column, Plan, Role
from catalog.models import Attribute, Kind
from catalog.models.named import NAME_LENGTH
from catalog.units import units_spelled

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "gb18030": "GBK", "big5": "Big5", "cp1252": "Windows-1252"}


def too_large() -> str:
    return _("The limit is %(limit)s. Split the file into several.") % {"limit": filesizeformat(MAX_BYTES)}


class UploadForm(forms.Form):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        label = _("Choose a file of up to %(size)s") % {"size": filesizeformat(MAX_BYTES)}
        widget = UnfoldAdminFileFieldWidget({"data-limit": str(MAX_BYTES), "data-too-large": too_large()})
        self.fields["file"] = forms.FileField(label=label, max_length=255, widget=widget)


class ReadingForm(forms.Form):
    format = forms.ChoiceField(label=_("Format"))
    header_row = forms.IntegerField(label=_("Header row (0 if none)"), min_value=0, max_value=1000)
    encoding = forms.ChoiceField(label=_("Encoding"))
    decimal_mark = forms.ChoiceField(
        label=_("Decimal mark"),
        required=False,
        choices=[("", _("As the file shows")), (".", _("Point: 1,299.50")), (",", _("Comma: 1.299,50"))],
    )

    def __init__(self, data: QueryDict | None, plan: Plan, corrections: dict[str, Any]) -> None:
        encoding = plan.source.encoding
        shown = {"format": plan.format, "header_row": plan.header_row, "encoding": encoding}
        super().__init__(data, initial=shown | corrections, label_suffix="")
        fields: dict[str, Any] = self.fields
        fields["format"].choices = [(name, layout.label) for name, layout in FORMATS.items()]
        fields["encoding"].choices = list(({encoding: encoding} | ENCODINGS).items())
        if plan.source.container != "text":
            del fields["encoding"]
        for field in fields.values():
            field.widget.attrs["class"] = "desk-input"

    def overrules(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class ColumnForm(forms.Form):
    """import.js posts only the rows that were changed: a wide sheet has more fields than Django takes."""

    role = forms.ChoiceField(choices=Role.choices)
    name = forms.CharField(max_length=NAME_LENGTH, required=False)
    kind = forms.ChoiceField(choices=Kind.choices)
    unit = forms.CharField(max_length=Attribute._meta.get_field("unit").max_length, required=False)

    def __init__(self, data: QueryDict | None, column: Column, prefix: str) -> None:
        initial = {"role": column.role, "name": column.name, "kind": column.kind, "unit": column.unit}
        super().__init__(data if data and f"{prefix}-role" in data else None, initial=initial, prefix=prefix)
        self.column = column
        self.samples = " · ".join(column.samples)

    def corrected(self) -> Column:
        data = self.cleaned_data
        unit = next((unit.symbol for unit in units_spelled(data["unit"])), data["unit"])
        return replace(self.column, role=Role(data["role"]), name=data["name"], kind=Kind(data["kind"]), unit=unit)


class PlanForms:
    def __init__(self, data: QueryDict | None, plan: Plan, corrections: dict[str, Any]) -> None:
        self.reading = ReadingForm(data, plan, corrections)
        self.columns = [ColumnForm(data, column, f"column{n}") for n, column in enumerate(plan.columns)]
        self.options = [ColumnForm(data, column, f"option{n}") for n, column in enumerate(plan.options)]
        self.has_empty_columns = not all(column.samples for column in plan.columns)
        self.posted = [form for form in (self.reading, *self.columns, *self.options) if form.is_bound]

    def is_valid(self) -> bool:
        return all(form.is_valid() for form in self.posted)

    def has_changed(self) -> bool:
        return any(form.has_changed() for form in self.posted)

    def corrections(self) -> tuple[dict[str, Any], list[Column], list[Column]]:
        def changed(rows: list[ColumnForm]) -> list[Column]:
            return [form.corrected() for form in rows if form.is_bound and form.has_changed()]

        return self.reading.overrules(), changed(self.columns), changed(self.options)
