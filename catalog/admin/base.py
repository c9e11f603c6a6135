"""What all of the catalog's admin pages share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import BaseModelAdmin
from django.contrib.admin.utils import flatten_fieldsets
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db import models, transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Coalesce, NullIf
from django.http import HttpRequest, JsonResponse
from django.urls import URLPattern, path
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.mixins import BaseModelAdminMixin

from catalog.admin.fields import MoneyField, MultiplePicker, Picker
from catalog.models import Category, Choice
from catalog.money import format_money
from catalog.search.feed import lock_catalog
from catalog.search.live import current
from catalog.text import in_chinese

MONEY_FIELDS = {"price", "sale_price", "fee", "free_from", "amount", "minimum"}
NAMES = ("name_en", "name_zh")
BY_NAME = Coalesce(NullIf("name_en", Value("")), "name_zh")
OPTIONS_PER_PAGE = 20
# The confirmation posts one field for each, and Django takes 1,000 fields.
MOST_DELETED_AT_ONCE = 900


def labeller(model: type[models.Model]) -> Callable[[Any], str]:
    """A function that names this model's objects where namesakes may meet."""
    if model is Choice:
        return lambda choice: f"{choice.attribute}: {choice}"
    if model is not Category:
        return str
    categories = current().vocabulary.categories

    def trail(category: Category) -> str:
        above = categories[category.pk].path[:-1] if category.pk in categories else ()
        return " › ".join([*(str(categories[pk].name) for pk in above), str(category)])

    return trail


@cache
def in_words(field: Any) -> Callable[[models.Model], str]:
    """Shows money or specs to staff who may only look, where Django would show cents or JSON."""

    @admin.display(description=field.verbose_name)
    def shown(row: models.Model) -> str:
        value = getattr(row, field.name)
        if field.name in MONEY_FIELDS:
            return "" if value is None else format_money(value)
        vocabulary = current().vocabulary
        return "\n".join(map(": ".join, vocabulary.describe(vocabulary.valid_specs(value))))

    shown.__name__ = f"{field.name}_in_words"
    return shown


@contextmanager
def writing(request: HttpRequest) -> Iterator[None]:
    """A form is checked and saved with no sale or import in between."""
    if request.method != "POST":
        yield
        return
    with transaction.atomic():
        lock_catalog()
        yield


class IdsFirst(Paginator):
    """Sorts and skips ids alone. With whole rows and their joins, a late page took ten times as long."""

    object_list: Any

    def page(self, number: int | str) -> Page:
        page: Any = super().page(number)
        page.object_list = self.object_list.filter(pk__in=list(page.object_list.values_list("pk", flat=True)))
        return page


class CatalogFields(BaseModelAdminMixin, BaseModelAdmin):
    """For pages and their inlines."""

    def for_looking(self, names: Any) -> Any:
        if not isinstance(names, str):
            return [self.for_looking(name) for name in names]
        return in_words(self.opts.get_field(names)) if names in {*MONEY_FIELDS, "specs"} else names

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if obj is None or self.has_change_permission(request, obj):
            return fieldsets
        return [(title, {"fields": self.for_looking(options["fields"])}) for title, options in fieldsets]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj is None or self.has_change_permission(request, obj):
            return super().get_readonly_fields(request, obj)
        return flatten_fieldsets(self.get_fieldsets(request, obj))

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name in MONEY_FIELDS:
            return db_field.formfield(form_class=MoneyField)
        if db_field.name not in self.autocomplete_fields:
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        widget = (MultiplePicker if db_field.many_to_many else Picker)(db_field, self.admin_site)
        field: Any = super().formfield_for_dbfield(db_field, request, widget=widget, **kwargs)
        field.label_from_instance = labeller(db_field.related_model)
        return field


class CatalogAdmin(CatalogFields, ModelAdmin):
    list_per_page = 50
    paginator = IdsFirst
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    compressed_fields = False
    warn_unsaved_form = True
    search_fields: Sequence[str] = NAMES

    @admin.display(description=_("name"), ordering=BY_NAME)
    def title(self, row: models.Model) -> str:
        return str(row)

    @admin.display(description=_("in the other language"))
    def other_name(self, row: Any) -> str:
        return row.name_en if in_chinese() and row.name_zh else row.name_zh if row.name_en else ""

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        with writing(request):
            return super().changeform_view(request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        with writing(request):
            return super().changelist_view(request, extra_context)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        if not (changelist.query or changelist.get_filters_params()):
            # Or Unfold offers to "show all" of a list that already does.
            changelist.full_result_count = changelist.result_count
        return changelist

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        with writing(request):
            return super().delete_view(request, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.options_view)
        return [
            path("options/", view, name=f"{self.opts.app_label}_{self.opts.model_name}_options"),
            *super().get_urls(),
        ]

    def options_view(self, request: HttpRequest) -> JsonResponse:
        """One page of a picker, as Select2 reads it."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        found = self.get_search_results(request, self.get_queryset(request), request.GET.get("term", ""))[0]
        page = self.get_paginator(request, found, OPTIONS_PER_PAGE).get_page(request.GET.get("page"))
        label = self.option_labeller(request)
        results = [{"id": str(row.pk), "text": label(row)} for row in page]
        return JsonResponse({"results": results, "pagination": {"more": page.has_next()}})

    def option_labeller(self, request: HttpRequest) -> Callable[[Any], str]:
        return labeller(self.model)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        return super().get_search_results(request, queryset, " ".join(search_words(search_term)))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        """Counts, where Django would load and list every related row: a brand may have 100,000 products."""
        rows = list(objs[: MOST_DELETED_AT_ONCE + 1])
        if len(rows) > MOST_DELETED_AT_ONCE:
            return [], {}, set(), [_("Delete at most %(count)d at a time.") % {"count": MOST_DELETED_AT_ONCE}]
        deleted, protected = {self.opts.verbose_name_plural: len(rows)}, []
        for relation in self.opts.related_objects:
            related = relation.related_model
            holds = relation.on_delete is models.PROTECT or (relation.many_to_many and related is not self.model)
            if related._meta.app_label != "catalog" or not (holds or relation.on_delete is models.CASCADE):
                continue
            if count := related._default_manager.filter(**{f"{relation.field.name}__in": rows}).count():
                if holds:
                    protected.append(f"{capfirst(related._meta.verbose_name_plural)}: {count}")
                else:
                    deleted[related._meta.verbose_name_plural] = count
        return [str(row) for row in rows], deleted | self.also_lost(rows), set(), protected

    def also_lost(self, rows: list) -> dict[Any, int]:
        """What else goes with these rows, though no foreign key says so."""
        return {}


def search_words(written: str) -> list[str]:
    """PostgreSQL refuses NUL, and SQLite a query of a thousand conditions."""
    return written.replace("\0", "")[:300].split()[:12]
