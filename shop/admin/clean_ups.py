"""When each clean-up job last ran, and a warning when one has not."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from unfold.admin import ModelAdmin

from shop.models import CleanUp
from shop.privacy.jobs import statuses


@admin.register(CleanUp)
class CleanUpAdmin(ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.changelist_view), name="shop_cleanup_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = {"title": capfirst(self.opts.verbose_name_plural), "opts": self.opts, "statuses": statuses()}
        return TemplateResponse(request, "privacy/clean_ups.html", self.admin_site.each_context(request) | context)


def warn_if_overdue(request: HttpRequest) -> None:
    if request.user.has_perm("shop.view_cleanup") and any(status.overdue for status in statuses()):
        text = _("A clean-up job is overdue, so old personal data may not have been deleted.")
        link = reverse("admin:shop_cleanup_changelist")
        messages.warning(
            request, format_html('{} <a class="desk-link" href="{}">{}</a>', text, link, _("See the jobs"))
        )
