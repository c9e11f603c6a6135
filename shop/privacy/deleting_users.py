"""Deleting a user in the admin is an erasure, for a shopper who asks the staff instead of using the page."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest

from shop.privacy import rights


class ErasingUserAdmin(UserAdmin):
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Without the rows that go with them: nobody has a permission to delete those, or needs to see them."""
        refused = {str(user) for user in objs if not self.has_delete_permission(request, user)}
        return [user.email or str(user) for user in objs], {self.opts.verbose_name_plural: len(objs)}, refused, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, [obj])

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: Iterable[User]) -> None:
        for user in queryset:
            user.is_staff = user.is_superuser = False  # or the erasure would keep the account
            for note in rights.erase_everything(rights.account_holder(user)):
                messages.warning(request, note)
