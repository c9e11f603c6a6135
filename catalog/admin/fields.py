"""Form fields for what the catalog stores differently from how people type it."""

from decimal import Decimal
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.admin.widgets import AutocompleteSelect, AutocompleteSelectMultiple
from django.urls import reverse
from django.utils.translation import gettext as _
from unfold.widgets import UnfoldAdminDecimalFieldWidget

from catalog import pictures
from catalog.money import decimal_places, to_major, to_minor

HIGHEST_PRICE = 10**10


class MoneyField(forms.DecimalField):
    """Typed in major units, cleaned to minor ones."""

    def __init__(self, **kwargs: Any) -> None:
        widget = UnfoldAdminDecimalFieldWidget({"class": "desk-number", "placeholder": settings.SHOP_CURRENCY})
        limits: dict[str, Any] = {"min_value": 0, "max_value": HIGHEST_PRICE, "decimal_places": decimal_places()}
        super().__init__(**kwargs | limits | {"widget": widget})

    def prepare_value(self, value: int | str | Decimal | None) -> str | Decimal | None:
        return to_major(value) if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        amount = super().clean(value)
        return None if amount is None else to_minor(amount)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


class PictureField(forms.FileField):
    def to_python(self, data: Any) -> Any:
        file: Any = super().to_python(data)
        if file is None:
            return None
        try:
            file.renditions = pictures.render(file)
        except pictures.UnusablePicture:
            message = _("Choose a JPEG, PNG, WebP, AVIF or GIF picture of at most %(count)d megapixels.")
            raise forms.ValidationError(message % {"count": pictures.MOST_PIXELS // 10**6}) from None
        return file


class Picker(AutocompleteSelect):
    """Asks `CatalogAdmin.options_view`, whose labels tell namesakes apart."""

    def get_url(self) -> str:
        return reverse(f"admin:catalog_{self.field.remote_field.model._meta.model_name}_options")


class MultiplePicker(Picker, AutocompleteSelectMultiple):
    pass
