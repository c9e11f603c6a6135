"""The phrases and scenarios that the merchant teaches the agent."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from unfold.admin import StackedInline
from unfold.widgets import UnfoldAdminTextareaWidget

from catalog.admin.base import NAMES, CatalogAdmin, CatalogFields
from catalog.criteria import Op
from catalog.models import Kind, Meaning, Phrase
from catalog.units import format_quantity


class MeaningForm(forms.ModelForm):
    """meanings.js hides the fields that a test does not use, so what is left in them is dropped here."""

    class Media:
        js = ["admin/js/vendor/jquery/jquery.min.js", "admin/js/jquery.init.js", "admin-desk/meanings.js"]

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        listed = data.get("op") in (Op.ANY_OF, Op.NONE_OF)
        if data.get("about") != Meaning.About.ATTRIBUTE:
            data["attribute"] = None
        if data.get("op") != Op.BETWEEN:
            data["low"] = data["high"] = None
        if not listed or data.get("about") == Meaning.About.CATEGORY:
            data["words"] = ""
        attribute = data.get("attribute")
        if not (listed and attribute):
            data["choices"] = []
        elif any(choice.attribute_id != attribute.pk for choice in data.get("choices", ())):
            self.add_error("choices", _("Choose among this attribute's own choices."))
        elif attribute.kind == Kind.TEXT and not data.get("words"):
            self.add_error("words", forms.Field.default_error_messages["required"])
        elif attribute.kind in (Kind.CHOICE, Kind.CHOICES) and not (data.get("choices") or data.get("words")):
            self.add_error("choices", forms.Field.default_error_messages["required"])


class MeaningInline(CatalogFields, StackedInline):
    model = Meaning
    form = MeaningForm
    autocomplete_fields = ["attribute", "choices", "category"]
    fields = [("about", "attribute", "op"), ("low", "high"), ("choices", "words"), ("category", "firm")]
    extra = 0
    classes = ["desk-meanings"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Meaning]:
        return super().get_queryset(request).select_related("attribute")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name == "choices":
            field.help_text = db_field.help_text
        return field


def _in_words(meaning: Meaning) -> str:
    subject = meaning.attribute or (meaning.about == Meaning.About.CATEGORY and meaning.category)
    unit = meaning.attribute.unit if meaning.attribute else ""
    if meaning.op == Op.BETWEEN:
        limits = (("≥", meaning.low), ("≤", meaning.high))
        test = " ".join(f"{sign} {format_quantity(limit, unit)}" for sign, limit in limits if limit is not None)
    elif meaning.op in (Op.HIGH, Op.LOW):
        test = "↑" if meaning.op == Op.HIGH else "↓"
    elif values := " / ".join(filter(None, [*map(str, meaning.choices.all()), meaning.words])):
        test = f"{'=' if meaning.op == Op.ANY_OF else '≠'} {values}"
    else:
        test = "✓" if meaning.op == Op.ANY_OF else "✗"
    return f"{subject or meaning.get_about_display()} {test}"


@admin.register(Phrase)
class PhraseAdmin(CatalogAdmin):
    inlines = [MeaningInline]
    autocomplete_fields = ["implies"]
    fields = [NAMES, "wordings", "implies", "is_scenario"]
    search_fields = [*NAMES, "wordings"]
    ordering = ["-id"]
    list_display = ["title", "other_name", "means", "is_scenario"]
    list_filter = ["is_scenario"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Phrase]:
        related = ("implies", "meanings__attribute", "meanings__category", "meanings__choices")
        return super().get_queryset(request).prefetch_related(*related)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "wordings":
            kwargs["widget"] = UnfoldAdminTextareaWidget({"rows": 5})
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @admin.display(description=_("means"))
    def means(self, row: Phrase) -> str:
        return Truncator(" · ".join([*map(_in_words, row.meanings.all()), *map(str, row.implies.all())])).chars(90)
