"""The dashboard. It stands in for the list of the anonymous counts."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.text import capfirst
from unfold.admin import ModelAdmin

from agent.insights.report import report
from agent.models import Tally
from agent.unknown_words import CONVERSATIONS_TO_SHOW, WORD_DAYS

PERIODS = {"7": 7, "30": 30, "90": 90}
USUAL_PERIOD = 30


@admin.register(Tally)
class InsightsAdmin(ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.changelist_view), name="agent_tally_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        days = PERIODS.get(request.GET.get("days", ""), USUAL_PERIOD)
        context = {
            "title": capfirst(self.opts.verbose_name_plural),
            "report": report(days),
            "days": days,
            "periods": PERIODS.values(),
            "word_days": WORD_DAYS,
            "word_conversations": CONVERSATIONS_TO_SHOW,
        }
        return TemplateResponse(request, "admin/teach/insights.html", self.admin_site.each_context(request) | context)
