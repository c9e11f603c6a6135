"""The shop's settings, delivery zones, tax rates and discount codes."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from unfold import widgets
from unfold.admin import ModelAdmin

from catalog.admin.base import NAMES, CatalogAdmin
from catalog.admin.fields import PictureField
from catalog.models import DeliveryZone
from catalog.money import format_money
from catalog.places import ELSEWHERE, every_place, place_name
from shop.models import DiscountCode, ShopProfile, TaxRate
from shop.pages.theme import is_readable, store_logo

USUAL_COLOUR = "#23443a"
MOST_PLACES_LISTED = 6


class ProfileForm(forms.ModelForm):
    upload = PictureField(
        label=_("Logo"),
        required=False,
        widget=widgets.UnfoldAdminFileFieldWidget,
        help_text=_("It takes the place of the name at the top of each page."),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False, widget=widgets.UnfoldBooleanWidget)

    class Meta:
        widgets = {"colour": widgets.UnfoldAdminColorInputWidget}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["colour"] = self.instance.colour or USUAL_COLOUR

    def clean_colour(self) -> str:
        colour = self.cleaned_data["colour"]
        ShopProfile._meta.get_field("colour").run_validators(colour)
        if colour and not is_readable(colour):
            raise forms.ValidationError(_("Text in this colour would be hard to read. Choose a darker one."))
        return "" if colour == USUAL_COLOUR else colour


@admin.register(ShopProfile)
class ShopProfileAdmin(ModelAdmin):
    form = ProfileForm
    compressed_fields = False
    warn_unsaved_form = True

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        logo = ["upload", *["remove_logo"] * bool(obj and obj.logo)] if self.has_change_permission(request) else []
        return [
            (None, {"fields": [NAMES, "email", "colour", *logo]}),
            (_("Payment"), {"fields": ["pay_on_delivery", "bank_transfer", "bank_details", "prices_include_tax"]}),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return self.change_view(request, str(ShopProfile().pk))

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> ShopProfile:
        return ShopProfile.load()

    def save_model(self, request: HttpRequest, obj: ShopProfile, form: Any, change: bool) -> None:
        if upload := form.cleaned_data.get("upload"):
            obj.logo = store_logo(upload.renditions)
        elif form.cleaned_data.get("remove_logo"):
            obj.logo = ""
        obj.save()


@admin.register(DeliveryZone)
class DeliveryZoneAdmin(CatalogAdmin):
    fields = [NAMES, "places"]
    list_display = ["title", "its_places", "its_options"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("options")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "places":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        widget = widgets.UnfoldAdminSelect2MultipleWidget
        return forms.MultipleChoiceField(choices=every_place, widget=widget, **_worded_as(db_field))

    @admin.display(description=_("places"))
    def its_places(self, zone: DeliveryZone) -> str:
        more = ["…"] * (len(zone.places) > MOST_PLACES_LISTED)
        return ", ".join([*map(place_name, zone.places[:MOST_PLACES_LISTED]), *more])

    @admin.display(description=_("delivery options"))
    def its_options(self, zone: DeliveryZone) -> str:
        return ", ".join(map(str, zone.options.all())) or str(_("None: nothing is delivered here"))


@admin.register(TaxRate)
class TaxRateAdmin(CatalogAdmin):
    fields = [NAMES, ("place", "percent"), "on_delivery"]
    list_display = ["title", "its_place", "its_percent", "on_delivery"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "place":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        return forms.ChoiceField(
            choices=[(ELSEWHERE, _("Everywhere else")), *every_place()],
            required=False,
            initial=settings.SHOP_COUNTRY,
            widget=widgets.UnfoldAdminSelect2Widget,
            **_worded_as(db_field),
        )

    @admin.display(description=_("place"), ordering="place")
    def its_place(self, rate: TaxRate) -> str:
        return place_name(rate.place) or str(_("Everywhere else"))

    @admin.display(description=_("percent"), ordering="percent")
    def its_percent(self, rate: TaxRate) -> str:
        return f"{rate.percent.normalize():f}%"


@admin.register(DiscountCode)
class DiscountCodeAdmin(CatalogAdmin):
    fields = ["code", ("percent", "amount"), "free_delivery", "minimum", ("starts", "ends"), "most_uses", "once_each"]
    list_display = ["code", "its_worth", "its_uses", "starts", "ends"]
    search_fields = ["code"]

    @admin.display(description=_("Discount"))
    def its_worth(self, code: DiscountCode) -> str:
        parts = [
            f"{code.percent.normalize():f}%" if code.percent else "",
            format_money(code.amount) if code.amount else "",
            str(_("free delivery")) if code.free_delivery else "",
        ]
        return " + ".join(filter(None, parts))

    @admin.display(description=_("uses"), ordering="uses")
    def its_uses(self, code: DiscountCode) -> str:
        return str(code.uses) if code.most_uses is None else f"{code.uses} / {code.most_uses}"


def _worded_as(db_field: Any) -> dict[str, Any]:
    return {"label": db_field.verbose_name.capitalize(), "help_text": db_field.help_text}
