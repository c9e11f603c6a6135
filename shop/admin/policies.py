from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from shop.models import PolicyPage


@admin.register(PolicyPage)
class PolicyPageAdmin(ModelAdmin):
    fields = ["topic", ("title_en", "title_zh"), ("text_en", "text_zh")]
    list_display = ["heading", "topic"]
    compressed_fields = False
    warn_unsaved_form = True

    @admin.display(description=_("title"))
    def heading(self, page: PolicyPage) -> str:
        return str(page)
