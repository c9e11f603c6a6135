"""The forms of a product, its variants and its pictures."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminImageSmallFieldWidget, UnfoldAdminSelectWidget

from catalog import pictures
from catalog.admin.fields import PictureField
from catalog.admin.specs import SpecsField, category_slots, usual_slots, with_typed_choices_created
from catalog.bulk import HIGHEST_STOCK
from catalog.models import Variant
from catalog.search.live import current


class SpecsForm(forms.ModelForm):
    def offer_rows(self, suggested: Iterable[str]) -> None:
        field = self.fields.get("specs")
        if isinstance(field, SpecsField):
            vocabulary = current().vocabulary
            field.use(vocabulary.attributes, suggested)
            self.initial["specs"] = vocabulary.valid_specs(self.instance.specs)

    def create_typed_choices(self) -> None:
        self.instance.specs = with_typed_choices_created(self.instance.specs)

    def save(self, commit: bool = True) -> Any:
        if commit:
            self.create_typed_choices()
        return super().save(commit)


class ProductForm(SpecsForm):
    specs = SpecsField(_("Specifications"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        options = usual_slots(Variant.objects.filter(product=self.instance.pk or 0))
        self.offer_rows([slot for slot in category_slots(self.instance.category_id) if slot not in options])


class OfferForm(SpecsForm):
    """
    Stock sells and prices are imported while a page is open, so the page posts what it showed as well.

    A field that was left alone keeps the value it has now. One that changed on both sides is refused once.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.guarded = [name for name in ("price", "sale_price", "stock") if name in self.fields]
        for name in self.guarded:
            self.fields[name].show_hidden_initial = True
        if "stock" in self.fields:
            self.fields["stock"].widget.attrs["class"] += " desk-number"
            self.fields["stock"].widget.attrs["placeholder"] = _("Not counted")

    def clean_stock(self) -> int | None:
        return forms.IntegerField(required=False, max_value=HIGHEST_STOCK).clean(self.cleaned_data["stock"])

    def clean(self) -> None:
        super().clean()
        for name in self.guarded:
            if name in self.cleaned_data and self.instance.pk:
                self.keep_newer(name)
        price, sale = self.cleaned_data.get("price"), self.cleaned_data.get("sale_price")
        if {"price", "sale_price"} & {*self.changed_data} and sale and price is not None and sale >= price:
            self.add_error("sale_price", _("A sale price must be lower than the price."))

    def keep_newer(self, name: str) -> None:
        field, now, shown_key = self.fields[name], getattr(self.instance, name), self.add_initial_prefix(name)
        if name not in self.changed_data:
            self.cleaned_data[name] = now
        elif field.has_changed(now, self.data.get(shown_key)) and self.cleaned_data[name] != now:
            written = "" if now is None else str(field.prepare_value(now))
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data[shown_key] = written
            message = _("This became %(value)s while the page was open. Check your number and save again.")
            self.add_error(name, message % {"value": written or "—"})


class VariantForm(OfferForm):
    specs = SpecsField(_("Options"))

    def __init__(self, *args: Any, usual_options: Iterable[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer_rows(usual_options)


class PictureForm(forms.ModelForm):
    upload = PictureField(label=_("Upload"), required=False, widget=UnfoldAdminImageSmallFieldWidget)

    def __init__(self, *args: Any, variants: Iterable[tuple[int, str]] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.variants = dict(variants)
        if "variant" in self.fields:
            self.fields["variant"].widget = UnfoldAdminSelectWidget(choices=[("", _("All")), *self.variants.items()])

    def clean_variant(self) -> Any:
        variant = self.cleaned_data["variant"]
        if variant and variant.pk not in self.variants:
            raise forms.ValidationError(_("Choose a variant of this product."))
        return variant

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if address and "address" in self.changed_data:
            URLValidator(["http", "https"])(address)
        return address

    def save(self, commit: bool = True) -> Any:
        if renditions := getattr(self.cleaned_data.get("upload"), "renditions", None):
            self.instance.upload = pictures.store(renditions)
        return super().save(commit)
