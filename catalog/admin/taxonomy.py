"""Categories, brands, attributes with their choices, and delivery options."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F, Func, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline
from unfold.contrib.filters.admin import AutocompleteSelectFilter
from unfold.widgets import UnfoldAdminRadioSelectWidget, UnfoldBooleanWidget

from catalog.admin.base import NAMES, CatalogAdmin, labeller
from catalog.models import Attribute, Brand, Category, Choice, DeliveryOption, Kind, Phrase, Product
from catalog.models.taxonomy import CHOICE_KINDS
from catalog.money import format_money
from catalog.retyping import Retyping, stored_values
from catalog.search.live import current
from catalog.units import units_spelled


def _count(rows: QuerySet) -> Subquery:
    return Subquery(rows.order_by().values(count=Func(F("id"), function="COUNT")))


class GroupingAdmin(CatalogAdmin):
    """Of something that products belong to."""

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        products = Product.objects.filter(**{str(self.opts.model_name): OuterRef("pk")})
        return super().get_queryset(request).annotate(product_count=_count(products))

    @admin.display(description=_("products"))
    def its_products(self, row: Any) -> str:
        url = reverse("admin:catalog_product_changelist", query={f"{self.opts.model_name}__id__exact": row.pk})
        return format_html('<a class="desk-link" href="{}">{}</a>', url, row.product_count)


@admin.register(Category)
class CategoryAdmin(GroupingAdmin):
    autocomplete_fields = ["parent"]
    fields = [NAMES, "parent", "position"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        trail = admin.display(description=_("category"))(labeller(Category))
        return [trail, "other_name", "position", "its_products"]


@admin.register(Brand)
class BrandAdmin(GroupingAdmin):
    fields = [NAMES]
    list_display = ["title", "other_name", "its_products"]
    ordering = NAMES


class AttributeForm(forms.ModelForm):
    """A change of kind or unit converts the stored values, and asks first wherever that is a guess or a loss."""

    numbers = forms.ChoiceField(
        label=_("Stored numbers"),
        required=False,
        choices=[("convert", _("Convert them to the new unit")), ("keep", _("Keep them: the old unit was wrong"))],
        widget=UnfoldAdminRadioSelectWidget,
    )
    drop = forms.BooleanField(label=_("Delete the values that do not fit"), required=False, widget=UnfoldBooleanWidget)
    retyping: Retyping | None = None

    def clean_unit(self) -> str:
        written: str = self.cleaned_data["unit"]
        units = units_spelled(written)
        return units[0].symbol if units and "unit" in self.changed_data else written

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        kind = Kind(self.cleaned_data["kind"])
        unit = self.cleaned_data["unit"] = self.cleaned_data["unit"] if kind == Kind.NUMBER else ""
        if self.instance.pk and (kind, unit) != (self.instance.kind, self.instance.unit):
            old = current().vocabulary.attributes[self.instance.slot]
            self.retyping = Retyping(old, kind, unit, rescale=self.cleaned_data.get("numbers") == "convert")
            self.check(self.retyping)

    def check(self, change: Retyping) -> None:
        phrases = Phrase.objects.filter(meanings__attribute=self.instance).distinct()
        if change.kind != change.old.kind and not change.keeps_choices and phrases:
            names = ", ".join(map(str, phrases[:10]))
            self.add_error("kind", _("First take it out of these phrases: %(names)s.") % {"names": names})
        elif change.changes_unit and (phrases or next(stored_values(change.old), None) is not None):
            units = {"old": change.old.unit, "new": change.unit}
            if not self.cleaned_data["numbers"]:
                self.add_error("numbers", _("The stored numbers are in %(old)s. Say what becomes of them.") % units)
            elif change.rescale and not change.can_rescale:
                self.add_error("numbers", _("There is no way to convert %(old)s to %(new)s.") % units)
        elif not self.cleaned_data["drop"] and (misfits := change.misfits()):
            examples = "; ".join(written[:60] for written, _times in misfits.most_common(5))
            message = _("Values that do not fit the new kind: %(count)d, such as %(examples)s. Nothing was changed.")
            self.add_error("drop", message % {"count": misfits.total(), "examples": examples})


class ChoiceInline(TabularInline):
    model = Choice
    fields = NAMES
    extra = 0
    per_page = 25
    hide_title = True
    # Its own page says how many products would lose it.
    can_delete = False


@admin.register(Attribute)
class AttributeAdmin(CatalogAdmin):
    form = AttributeForm
    list_display = ["title", "other_name", "kind", "unit", "its_choices"]
    list_filter = ["kind"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attribute]:
        choices = Choice.objects.filter(attribute=OuterRef("pk"))
        return super().get_queryset(request).annotate(choice_count=_count(choices))

    def get_fieldsets(self, request: HttpRequest, obj: Attribute | None = None) -> list:
        fieldsets: list = [(None, {"fields": [NAMES, ("kind", "unit"), "position"]})]
        if obj and self.has_change_permission(request, obj):
            fieldsets.append(
                (_("If you change the kind or the unit"), {"fields": ["numbers", "drop"], "classes": ["collapse"]})
            )
        return fieldsets

    def get_inlines(self, request: HttpRequest, obj: Attribute | None) -> list:
        return [ChoiceInline] if obj is None or obj.kind in CHOICE_KINDS else []

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if form.retyping:
            form.retyping.apply()

    def also_lost(self, rows: list[Attribute]) -> dict[Any, int]:
        attributes = current().vocabulary.attributes
        return {_("stored values"): sum(1 for _value in stored_values(*(attributes[row.slot] for row in rows)))}

    @admin.display(description=_("choices"))
    def its_choices(self, row: Any) -> str:
        url = reverse("admin:catalog_choice_changelist", query={"attribute__id__exact": row.pk})
        return format_html('<a class="desk-link" href="{}">{}</a>', url, row.choice_count) if row.choice_count else ""


@admin.register(Choice)
class ChoiceAdmin(CatalogAdmin):
    autocomplete_fields = ["attribute"]
    fields = ["attribute", NAMES]
    list_display = ["title", "other_name", "attribute"]
    list_filter = [("attribute", AutocompleteSelectFilter)]
    list_filter_submit = True
    search_fields = [*NAMES, "attribute__name_en", "attribute__name_zh"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Choice]:
        return super().get_queryset(request).select_related("attribute")

    def get_readonly_fields(self, request: HttpRequest, obj: Choice | None = None) -> list[str]:
        return ["attribute"] if obj else []

    def get_search_fields(self, request: HttpRequest) -> Any:
        return NAMES if "of" in request.GET else self.search_fields

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        """A picker that knows the attribute names it in `of`."""
        if (attribute := request.GET.get("of", "")).isdecimal():
            queryset = queryset.filter(attribute__pk=int(attribute[:18]))
        return super().get_search_results(request, queryset, search_term)

    def option_labeller(self, request: HttpRequest) -> Any:
        return str if "of" in request.GET else super().option_labeller(request)

    def also_lost(self, rows: list[Choice]) -> dict[Any, int]:
        attributes, ids = current().vocabulary.attributes, {row.pk for row in rows}
        stored = stored_values(*(attributes[slot] for slot in {row.attribute.slot for row in rows}))
        return {_("stored values"): sum(isinstance(value, list) and not ids.isdisjoint(value) for value in stored)}


@admin.register(DeliveryOption)
class DeliveryOptionAdmin(CatalogAdmin):
    fields = [NAMES, "zone", ("fee", "free_from"), ("transit_days", "cutoff"), "weekends"]
    list_display = ["title", "zone", "its_fee", "its_threshold", "transit_days", "cutoff", "weekends"]
    list_select_related = ["zone"]

    @admin.display(description=_("fee"), ordering="fee")
    def its_fee(self, row: DeliveryOption) -> str:
        return format_money(row.fee)

    @admin.display(description=_("free from"), ordering="free_from")
    def its_threshold(self, row: DeliveryOption) -> str | None:
        return None if row.free_from is None else format_money(row.free_from)
