"""Actions on the selected products or variants. Those that need a number ask for it on a page of their own."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminDecimalFieldWidget

from catalog import bulk
from catalog.admin.fields import MoneyField, Picker
from catalog.exporting import export_csv
from catalog.models import Category, Product, Variant


def _percent(label: Any, low: int, high: int, help_text: Any = "") -> forms.DecimalField:
    widget = UnfoldAdminDecimalFieldWidget({"class": "desk-number"})
    return forms.DecimalField(
        label=label, min_value=low, max_value=high, decimal_places=2, help_text=help_text, widget=widget
    )


def _units(low: int, help_text: Any, *, required: bool = True) -> forms.IntegerField:
    widget = UnfoldAdminDecimalFieldWidget({"class": "desk-number"})
    limits: dict[str, Any] = {"min_value": low, "max_value": bulk.HIGHEST_STOCK}
    return forms.IntegerField(label=_("Units"), help_text=help_text, required=required, widget=widget, **limits)


def _variants(selected: QuerySet) -> QuerySet[Variant]:
    return selected if selected.model is Variant else Variant.objects.filter(product__in=selected.values("pk"))


def _report(page: admin.ModelAdmin, request: HttpRequest, count: int) -> None:
    page.message_user(request, _("Changed: %(count)d.") % {"count": count})


def _ask(
    page: admin.ModelAdmin, request: HttpRequest, rows: QuerySet, field: forms.Field, apply: Callable[[Any, Any], int]
) -> TemplateResponse | None:
    form = forms.Form(request.POST if "apply" in request.POST else None)
    form.fields["value"] = field
    if form.is_valid():
        _report(page, request, apply(rows, form.cleaned_data["value"]))
        return None
    action = request.POST["action"]
    context = {
        **page.admin_site.each_context(request),
        "title": page.get_actions(request)[action][2],
        "opts": page.opts,
        "form": form,
        "action": action,
        "selected": request.POST.getlist(ACTION_CHECKBOX_NAME),
        "count": rows.count(),
        "things": rows.model._meta.verbose_name_plural,
    }
    return TemplateResponse(request, "admin/desk/bulk.html", context)


@admin.action(description=_("Set the price"), permissions=["change_offers"])
def set_price(page: admin.ModelAdmin, request: HttpRequest, selected: QuerySet) -> TemplateResponse | None:
    field = MoneyField(label=_("Price"))
    return _ask(page, request, _variants(selected), field, lambda rows, price: bulk.update(rows, price=price))


@admin.action(description=_("Raise or lower prices"), permissions=["change_offers"])
def change_prices(page: admin.ModelAdmin, request: HttpRequest, selected: QuerySet) -> TemplateResponse | None:
    field = _percent(_("Percent"), -99, 1000, _("10 raises prices by a tenth, and -10 lowers them. Sale prices stay."))
    return _ask(page, request, _variants(selected), field, bulk.change_prices)


@admin.action(description=_("Put on sale"), permissions=["change_offers"])
def start_sale(page: admin.ModelAdmin, request: HttpRequest, selected: QuerySet) -> TemplateResponse | None:
    return _ask(page, request, _variants(selected), _percent(_("Percent off"), 1, 99), bulk.start_sale)


@admin.action(description=_("End the sale"), permissions=["change_offers"])
def end_sale(page: admin.ModelAdmin, request: HttpRequest, selected: QuerySet) -> None:
    _report(page, request, bulk.end_sale(_variants(selected)))


@admin.action(description=_("Add or remove stock"), permissions=["change_offers"])
def add_stock(page: admin.ModelAdmin, request: HttpRequest, selected: QuerySet) -> TemplateResponse | None:
    field = _units(-bulk.HIGHEST_STOCK, _("A negative number removes. Stock that you do not count stays uncounted."))
    return _ask(page, request, _variants(selected), field, bulk.add_stock)


@admin.action(description=_("Set the stock"), permissions=["change_offers"])
def set_stock(page: admin.ModelAdmin, request: HttpRequest, selected: QuerySet) -> TemplateResponse | None:
    field = _units(0, _("Leave empty if you do not count it."), required=False)
    return _ask(page, request, _variants(selected), field, lambda rows, stock: bulk.update(rows, stock=stock))


@admin.action(description=_("Publish"), permissions=["change"])
def publish(page: admin.ModelAdmin, request: HttpRequest, selected: QuerySet) -> None:
    _report(page, request, bulk.update(selected.filter(published=False), published=True))


@admin.action(description=_("Unpublish"), permissions=["change"])
def unpublish(page: admin.ModelAdmin, request: HttpRequest, selected: QuerySet) -> None:
    _report(page, request, bulk.update(selected.filter(published=True), published=False))


@admin.action(description=_("Move to a category"), permissions=["change"])
def move(page: admin.ModelAdmin, request: HttpRequest, selected: QuerySet) -> TemplateResponse | None:
    widget = Picker(Product._meta.get_field("category"), page.admin_site)
    field = forms.ModelChoiceField(Category.objects.all(), label=_("Category"), widget=widget)
    return _ask(page, request, selected, field, lambda rows, category: bulk.update(rows, category=category))


@admin.action(description=_("Export as CSV"), permissions=["view"])
def export(page: admin.ModelAdmin, request: HttpRequest, selected: QuerySet[Product]) -> StreamingHttpResponse:
    disposition = f'attachment; filename="catalog-{timezone.localdate()}.csv"'
    headers = {"Content-Type": "text/csv; charset=utf-8", "Content-Disposition": disposition}
    return StreamingHttpResponse(export_csv(selected), headers=headers)


OFFER_ACTIONS = [set_price, change_prices, start_sale, end_sale, add_stock, set_stock]
