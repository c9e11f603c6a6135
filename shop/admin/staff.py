"""Staff accounts and their roles."""

from typing import Any

from allauth.account.admin import EmailAddress
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db.models import Q
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from shop.privacy.deleting_users import ErasingUserAdmin

CATALOG_EDITOR = gettext_noop("Catalog editor")
_VERBS = {"view": _("View"), "add": _("Add"), "change": _("Change"), "delete": _("Delete")}


@receiver(post_migrate, sender=apps.get_app_config("catalog"))
def create_roles(using: str, **signal: Any) -> None:
    """The role is made once. After that it is the merchant's to change."""
    create_permissions(signal["app_config"], verbosity=0, using=using, apps=signal.get("apps", apps))
    role, created = Group.objects.using(using).get_or_create(name=CATALOG_EDITOR)
    if created:
        role.permissions.set(_editable_permissions().using(using).filter(content_type__app_label="catalog"))


def _editable_permissions() -> Any:
    """Those of the models that the admin shows, on a page or inline."""
    pages = admin.site._registry.values()
    models = {shown.model._meta for page in pages for shown in (page, *page.inlines)}
    tests = (Q(content_type__app_label=opts.app_label, content_type__model=opts.model_name) for opts in models)
    return Permission.objects.filter(Q(*tests, _connector=Q.OR)).select_related("content_type")


def _permission_name(permission: Permission) -> str:
    """Django stores the names of permissions in English."""
    verb = _VERBS.get(permission.codename.partition("_")[0], permission.name)
    return f"{permission.content_type.name.capitalize()}: {verb}"


# Shoppers confirm and change their own addresses, and a user's page shows the current one.
admin.site.unregister([User, Group, EmailAddress])


@admin.register(User)
class StaffAdmin(ErasingUserAdmin, ModelAdmin):
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    filter_horizontal = []
    compressed_fields = False
    list_display = ["username", "email", "is_active", "is_superuser", "last_login"]
    readonly_fields = ["last_login"]
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "is_staff", "groups"]})]
    fieldsets = [
        (None, {"fields": ["username", "password", ("first_name", "last_name"), "email", "last_login"]}),
        (_("Permissions"), {"fields": ["is_active", "is_staff", "groups", "is_superuser"]}),
    ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"is_staff": True}

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        widget = UnfoldAdminCheckboxSelectMultipleWidget()
        field: Any = db_field.formfield(widget=widget, label=_("Roles"), help_text="")
        field.label_from_instance = lambda role: gettext(role.name) if role.name == CATALOG_EDITOR else role.name
        return field


@admin.register(Group)
class RoleAdmin(GroupAdmin, ModelAdmin):
    filter_horizontal = []

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        widget = UnfoldAdminCheckboxSelectMultipleWidget()
        field: Any = db_field.formfield(widget=widget, queryset=_editable_permissions())
        field.label_from_instance = _permission_name
        return field
