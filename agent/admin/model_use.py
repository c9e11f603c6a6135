"""The model's off switch, budget and house rules, the buying guides, and what was used."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from agent.llm.guards import tokens_today
from agent.models import BuyingGuide, ModelSettings, ModelUse
from catalog.admin.base import CatalogFields


@admin.register(ModelSettings)
class ModelSettingsAdmin(ModelAdmin):
    fields = ["state", "enabled", "daily_tokens", "house_rules"]
    readonly_fields = ["state"]
    warn_unsaved_form = True

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one row, so its form stands in for the list."""
        return self.change_view(request, str(ModelSettings().pk), extra_context=extra_context)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> ModelSettings:
        return ModelSettings.load()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("Model"))
    def state(self, chosen: ModelSettings) -> str:
        if not settings.AGENT_MODEL:
            return gettext("No model is set, so the built-in reader answers alone. Set AGENT_MODEL to use one.")
        facts = {"model": settings.AGENT_MODEL, "tokens": f"{tokens_today():,}"}
        return gettext("%(model)s. Tokens spent today: %(tokens)s.") % facts


@admin.register(BuyingGuide)
class BuyingGuideAdmin(CatalogFields, ModelAdmin):
    autocomplete_fields = ["category"]
    list_display = ["category", "opening"]
    list_select_related = ["category"]
    warn_unsaved_form = True

    @admin.display(description=_("advice"))
    def opening(self, guide: BuyingGuide) -> str:
        return Truncator(guide.text).chars(100)


@admin.register(ModelUse)
class ModelUseAdmin(ModelAdmin):
    list_display = [
        *("day", "outcome", "turns", "degraded_turns", "calls"),
        *("prompt_tokens", "cached_tokens", "completion_tokens", "withheld"),
    ]
    list_display_links = None
    list_filter = ["outcome"]

    @admin.display(description=_("degraded"))
    def degraded_turns(self, use: ModelUse) -> int:
        return use.turns if use.degraded else 0

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
