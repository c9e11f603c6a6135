"""The checkout's one form. Its address fields are those of the chosen country."""

import secrets
import unicodedata
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalog.places import countries, place_of, regions
from shop.checkout import addresses
from shop.checkout.pricing import Choices
from shop.models import DiscountCode
from shop.models.orders import Method
from shop.models.selling import normal_code
from shop.orders.placing import Buyer


class Line(forms.CharField):
    def __init__(self, label: Any, autocomplete: str, kind: type = forms.TextInput, **options: Any) -> None:
        options.setdefault("max_length", 100)
        super().__init__(label=label, widget=kind({"autocomplete": autocomplete}), **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class CheckoutForm(forms.Form):
    attempt = forms.CharField(max_length=64, initial=secrets.token_urlsafe, widget=forms.HiddenInput)
    seen = forms.CharField(required=False)
    email = forms.EmailField(
        label=_("Email address"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )
    phone = Line(_("Phone number"), "tel", forms.TelInput, max_length=40)
    name = Line(_("Full name"), "name")
    country = forms.ChoiceField(
        label=_("Country or region"),
        choices=lambda: countries().items(),
        widget=forms.Select({"autocomplete": "country", "data-updates": True}),
    )
    street_address = Line(_("Street address"), "street-address", max_length=300)
    city_area = Line(_("District"), "address-level3")
    city = Line(_("City"), "address-level2")
    country_area = Line(_("Region"), "address-level1")
    postal_code = Line(_("Postal code"), "postal-code", max_length=20)
    delivery = forms.IntegerField(min_value=0, max_value=2**53, required=False)
    method = forms.ChoiceField(error_messages=dict.fromkeys(("required", "invalid_choice"), _("Choose how to pay.")))
    code = Line(_("Discount code"), "off", max_length=60, required=False)
    note = forms.CharField(
        label=_("Note for the shop"), max_length=1000, required=False, widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, data: Any, methods: list[Method], *, placing: bool = False, initial: Any = None) -> None:
        """Unless `placing`, the shopper only asked for new totals, and is not told off for empty fields."""
        super().__init__(data, initial=initial, label_suffix="")
        self.placing = placing
        self.fields["method"].choices = [(method.value, method.label) for method in methods]  # type: ignore[attr-defined]
        chosen = self["country"].value()
        self.country_code: str = chosen if chosen in countries() else settings.SHOP_COUNTRY
        self._fit_address(self.country_code)

    def _fit_address(self, country: str) -> None:
        rules = addresses.rules_of(country)
        if known := regions(country):
            self.fields["country_area"] = forms.ChoiceField(
                choices=[("", ""), *((key, str(name)) for key, name in known.items())],
                widget=forms.Select({"autocomplete": "address-level1", "data-updates": True}),
                error_messages={"invalid_choice": _("Choose one from the list.")},
            )
        self.fields["country_area"].label = addresses.REGION_LABELS.get(rules.country_area_type, _("Region"))
        if rules.postal_code_type == "zip":
            self.fields["postal_code"].label = _("ZIP code")
        for part in addresses.PARTS:
            self.fields[part].required = addresses.is_required(country, part)
            if part not in rules.allowed_fields:
                del self.fields[part]

    @property
    def address_fields(self) -> list[forms.BoundField]:
        """From the region down where addresses are written that way."""
        written = addresses.rules_of(self.country_code).address_format
        parts = addresses.PARTS
        if 0 <= written.find("%S") < written.find("%A"):
            parts = ("country_area", "city", "city_area", "street_address", "postal_code")
        return [self[part] for part in parts if part in self.fields]

    def clean_phone(self) -> str:
        if phone := addresses.international_phone(self.cleaned_data["phone"], self.country_code):
            return phone
        raise forms.ValidationError(gettext("Enter a full phone number. For another country, start with +."))

    def clean_postal_code(self) -> str:
        return unicodedata.normalize("NFKC", self.cleaned_data["postal_code"]).upper()

    def clean_code(self) -> DiscountCode | None:
        typed = normal_code(self.cleaned_data["code"])
        code = DiscountCode.objects.filter(code=typed).first() if typed else None
        if typed and not code:
            raise forms.ValidationError(gettext("We don’t know this code."), "unknown")
        return code

    def clean(self) -> None:
        if not self.placing:
            for name in set(self.errors) - {"code"}:
                del self.errors[name]
        elif "postal_code" in addresses.invalid_parts(self._address):
            self.add_error("postal_code", gettext("This postal code does not fit the address."))

    @property
    def _address(self) -> dict[str, str]:
        parts = {part: self.cleaned_data.get(part, "") for part in addresses.PARTS}
        return parts | {"country_code": self.country_code}

    @property
    def chosen(self) -> Choices:
        self.is_valid()
        values = self.cleaned_data
        place = place_of(self.country_code, values.get("country_area", ""))
        return Choices(place, values.get("delivery"), values.get("code"))

    @property
    def buyer(self) -> Buyer:
        values = self.cleaned_data
        return Buyer(values["name"], values["email"], values["phone"], self._address, values["note"])
