"""What the merchant sets: the shop's profile, tax rates and discount codes."""

import unicodedata
from decimal import Decimal

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from catalog.models.named import Named
from catalog.text import Text

PERCENT = [MinValueValidator(Decimal(0)), MaxValueValidator(Decimal(100))]


class ShopProfile(models.Model):
    """At most one row. Without it the shop runs on the defaults."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name_en = models.CharField(_("name in English"), max_length=60, blank=True)
    name_zh = models.CharField(_("name in Chinese"), max_length=60, blank=True)
    logo = models.CharField(max_length=100, blank=True, editable=False)
    colour = models.CharField(
        _("colour"),
        max_length=7,
        blank=True,
        validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z")],
        help_text=_("For buttons, links and the chat."),
    )
    email = models.EmailField(
        _("email address"), blank=True, help_text=_("Shown to shoppers with their order, and told of new orders.")
    )
    prices_include_tax = models.BooleanField(
        _("prices include tax"), default=False, help_text=_("Otherwise tax is added at checkout.")
    )
    pay_on_delivery = models.BooleanField(_("offer payment on delivery"), default=True)
    bank_transfer = models.BooleanField(_("offer bank transfer"), default=True)
    bank_details = models.TextField(
        _("bank details"), blank=True, help_text=_("Without them, you have to send them to each shopper yourself.")
    )

    class Meta:
        verbose_name = _("shop settings")
        verbose_name_plural = _("shop settings")
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return str(Text(self.name_en, self.name_zh)) or settings.SHOP_NAME

    @classmethod
    def load(cls) -> "ShopProfile":
        return cls.objects.filter(pk=1).first() or cls()

    @property
    def logo_url(self) -> str:
        return default_storage.url(self.logo) if self.logo else ""


class TaxRate(Named):
    place = models.CharField(
        _("place"),
        max_length=100,
        unique=True,
        blank=True,
        help_text=_("A region’s rate replaces its country’s, so enter the combined rate."),
    )
    percent = models.DecimalField(_("percent"), max_digits=7, decimal_places=4, validators=PERCENT)
    on_delivery = models.BooleanField(_("applies to delivery fees"), default=True)

    class Meta:
        ordering = ["place"]
        verbose_name = _("tax rate")
        verbose_name_plural = _("tax rates")


def normal_code(typed: str) -> str:
    """Case, spaces and full-width letters do not matter."""
    return "".join(unicodedata.normalize("NFKC", typed).upper().split())


class DiscountCode(models.Model):
    code = models.CharField(_("discount code"), max_length=40, unique=True)
    percent = models.DecimalField(
        _("percent off"), max_digits=5, decimal_places=2, null=True, blank=True, validators=PERCENT
    )
    amount = models.PositiveBigIntegerField(_("amount off"), null=True, blank=True)
    free_delivery = models.BooleanField(_("free delivery"), default=False)
    minimum = models.PositiveBigIntegerField(_("smallest order"), null=True, blank=True)
    starts = models.DateTimeField(_("valid from"), null=True, blank=True)
    ends = models.DateTimeField(_("valid until"), null=True, blank=True)
    most_uses = models.PositiveIntegerField(
        _("most uses"), null=True, blank=True, help_text=_("A cancelled or expired order gives its use back.")
    )
    once_each = models.BooleanField(_("once for each shopper"), default=False, help_text=_("By email or account."))
    uses = models.PositiveIntegerField(_("uses"), default=0, editable=False)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("discount code")
        verbose_name_plural = _("discount codes")

    def __str__(self) -> str:
        return self.code

    def clean(self) -> None:
        self.code = normal_code(self.code)
        if (self.percent and self.amount) or not (self.percent or self.amount or self.free_delivery):
            raise ValidationError({"percent": _("Give either a percentage or an amount, or tick free delivery.")})
        if self.starts and self.ends and self.ends <= self.starts:
            raise ValidationError({"ends": _("A code must end after it starts.")})
