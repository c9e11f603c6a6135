"""Products with their variants and pictures, and the list of prices and stock."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline
from unfold.contrib.filters.admin import AutocompleteSelectFilter, RadioFilter
from unfold.widgets import UnfoldAdminTextareaWidget

from catalog.admin import actions
from catalog.admin.base import BY_NAME, NAMES, CatalogAdmin, CatalogFields, search_words
from catalog.admin.forms import OfferForm, PictureForm, ProductForm, SpecsForm, VariantForm
from catalog.admin.specs import category_slots, render_rows, usual_slots
from catalog.listings import picture_url
from catalog.models import Picture, Product, Variant
from catalog.models.taxonomy import attribute_id
from catalog.money import format_money
from catalog.pictures import thumbnail_url
from catalog.search.live import current

FEW_RESULTS = 500
NOT_FOR_SALE = Q(price=None) | Q(price=0, given_away=False)
STATES = {
    "sold_out": (_("Sold out"), Q(stock=0)),
    "low": (_("5 or fewer left"), Q(stock__range=(1, 5))),
    "unpriced": (_("No price, so not for sale"), NOT_FOR_SALE),
    "sale": (_("Has a sale price"), Q(sale_price__isnull=False)),
}


class StateFilter(RadioFilter):
    title = _("price and stock")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(key, label) for key, (label, _test) in STATES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if self.value() not in STATES:
            return queryset
        test = STATES[self.value()][1]
        if queryset.model is Variant:
            return queryset.filter(test)
        return queryset.filter(pk__in=Variant.objects.filter(test).values("product"))


def _preview(picture: Picture | None) -> str:
    if not (picture and picture.pk):
        return format_html('<span class="{}"></span>', "desk-thumb")
    url = thumbnail_url(picture_url(picture.upload.name or "", picture.address))
    return format_html('<img class="desk-thumb" src="{}" alt="" loading="lazy">', url)


class VariantInline(CatalogFields, TabularInline):
    model = Variant
    form = VariantForm
    fields = ["sku", "specs", "price", "sale_price", "stock"]
    extra = 0
    min_num = 1
    per_page = 20
    show_change_link = True
    classes = ["desk-variants"]


class PictureInline(TabularInline):
    model = Picture
    form = PictureForm
    fields = ["preview", "upload", "address", "variant", "position"]
    readonly_fields = ["preview"]
    extra = 0
    per_page = 30
    hide_title = True
    classes = ["desk-pictures"]

    @admin.display(description=_("picture"))
    def preview(self, picture: Picture) -> str:
        return _preview(picture)


class SoldThingsAdmin(CatalogAdmin):
    list_filter_submit = True
    search_help_text = _("Name or SKU")

    def has_change_offers_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("catalog.change_variant")

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if isinstance(form, SpecsForm):
            form.create_typed_choices()
        super().save_model(request, obj, form, change)


def _named(word: str) -> Q:
    return Q(name_en__icontains=word) | Q(name_zh__icontains=word)


def _searched(rows: QuerySet, tests: list[Q]) -> QuerySet:
    """A search that finds little reads the whole table, so it is not repeated for the count and for the page."""
    if not tests:
        return rows
    first = list(rows.filter(*tests).order_by().values_list("pk", flat=True)[: FEW_RESULTS + 1])
    return rows.filter(*tests) if len(first) > FEW_RESULTS else rows.filter(pk__in=first)


@admin.register(Product)
class ProductAdmin(SoldThingsAdmin):
    form = ProductForm
    inlines = [VariantInline, PictureInline]
    autocomplete_fields = ["category", "brand"]
    ordering = ["-id"]
    list_display = ["product", "category", "brand", "prices", "stock", "published"]
    sortable_by = ["product", "published"]
    list_filter = [
        "published",
        StateFilter,
        ("category", AutocompleteSelectFilter),
        ("brand", AutocompleteSelectFilter),
    ]
    list_select_related = ["category", "brand"]
    actions = [actions.publish, actions.unpublish, actions.move, *actions.OFFER_ACTIONS, actions.export]
    fieldsets = [
        (None, {"fields": [NAMES, ("category", "brand"), ("description_en", "description_zh"), "published"]}),
        (_("Specifications"), {"fields": ["specs"], "classes": ["desk-specs-fieldset"]}),
        (_("Search words and import"), {"fields": ["tags", "handle"], "classes": ["collapse"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Product]:
        variants = Prefetch("variants", Variant.objects.only("product", "price", "stock"), "listed_variants")
        first_picture = Prefetch("pictures", Picture.objects.all()[:1], "first_picture")
        return super().get_queryset(request).prefetch_related(variants, first_picture)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        def having(word: str) -> Q:
            return _named(word) | Q(pk__in=Variant.objects.filter(sku__icontains=word).order_by().values("product"))

        return _searched(queryset, [*map(having, search_words(search_term))]), False

    def get_formset_kwargs(self, request: HttpRequest, obj: Product, inline: Any, prefix: str) -> dict[str, Any]:
        variants = Variant.objects.filter(product=obj.pk or 0)
        shared: dict[str, Any] = (
            {"usual_options": usual_slots(variants)}
            if isinstance(inline, VariantInline)
            else {"variants": list(variants.values_list("id", "sku"))}
        )
        return super().get_formset_kwargs(request, obj, inline, prefix) | {"form_kwargs": shared}

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "tags" or db_field.name.startswith("description"):
            kwargs["widget"] = UnfoldAdminTextareaWidget({"rows": 2 if db_field.name == "tags" else 5})
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        return [
            path("spec-rows/", self.admin_site.admin_view(self.spec_rows_view), name="catalog_product_spec_rows"),
            path("export/", self.admin_site.admin_view(self.export_view), name="catalog_product_export"),
            *super().get_urls(),
        ]

    def export_view(self, request: HttpRequest) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return actions.export(self, request, Product.objects.all())

    def spec_rows_view(self, request: HttpRequest) -> HttpResponse:
        """Empty rows for one attribute, or for those of a category."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        vocabulary = current().vocabulary
        category = next((pk for pk in vocabulary.categories if str(pk) == request.GET.get("category")), None)
        slots = category_slots(category)
        attributes = [
            info
            for slot, info in vocabulary.attributes.items()
            if slot in slots or str(attribute_id(slot)) == request.GET.get("attribute")
        ]
        return HttpResponse(render_rows(request.GET.get("name", ""), attributes, {}))

    @admin.display(description=_("product"), ordering=BY_NAME)
    def product(self, row: Any) -> str:
        picture = _preview(next(iter(row.first_picture), None))
        return format_html('<span class="desk-named">{}<span>{}</span></span>', picture, row)

    @admin.display(description=_("price"))
    def prices(self, row: Any) -> str | None:
        prices = sorted(variant.price for variant in row.listed_variants if variant.price is not None)
        written = " – ".join(dict.fromkeys(map(format_money, prices[:1] + prices[-1:])))
        url = reverse("admin:catalog_variant_changelist", query={"product": row.pk})
        return format_html('<a class="desk-link" href="{}">{}</a>', url, written or _("No price"))

    @admin.display(description=_("stock"))
    def stock(self, row: Any) -> Any:
        counts = [variant.stock for variant in row.listed_variants]
        return _("Not counted") if None in counts else sum(counts)


@admin.register(Variant)
class VariantAdmin(SoldThingsAdmin):
    form = VariantForm
    autocomplete_fields = ["product"]
    ordering = ["-id"]
    search_fields = ["sku"]
    list_display = ["variant", "price", "sale_price", "stock"]
    list_editable = ["price", "sale_price", "stock"]
    list_filter = [
        StateFilter,
        ("product__category", AutocompleteSelectFilter),
        ("product__brand", AutocompleteSelectFilter),
    ]
    actions = actions.OFFER_ACTIONS
    fieldsets = [
        (None, {"fields": ["product", "sku", "specs"]}),
        (_("Price"), {"fields": ["price", "given_away", "sale_price", "sale_starts", "sale_ends"]}),
        (_("Stock"), {"fields": ["stock", "handling_days"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Variant]:
        # A join would be made before sorting, for every variant.
        return super().get_queryset(request).prefetch_related("product")

    def get_readonly_fields(self, request: HttpRequest, obj: Variant | None = None) -> list[str]:
        return ["product"] if obj else []

    def get_list_display(self, request: HttpRequest) -> Any:
        return self.list_display if self.has_change_permission(request) else self.for_looking(self.list_display)

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=OfferForm, **kwargs)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        vocabulary = current().vocabulary
        for variant in changelist.result_list:
            variant.options = [value for _name, value in vocabulary.describe(vocabulary.valid_specs(variant.specs))]
        return changelist

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        def having(word: str) -> Q:
            return Q(sku__icontains=word) | Q(product__in=Product.objects.filter(_named(word)))

        return _searched(queryset, [*map(having, search_words(search_term))]), False

    @admin.display(description=_("variant"), ordering="sku")
    def variant(self, row: Any) -> str:
        details = " · ".join([*getattr(row, "options", ()), row.sku])
        return format_html('<span class="desk-variant">{}<small>{}</small></span>', row.product, details)
