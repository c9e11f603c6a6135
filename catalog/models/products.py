"""
What is for sale.

`specs` maps an attribute's slot to its value: a number, true or false, a list of choice ids, or free text.
A missing slot means unknown. A variant's specs are its options, and win over its product's.
"""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from catalog.models.named import Named, slug_of
from catalog.models.taxonomy import Brand, Category
from catalog.offers import MAX_HANDLING_DAYS


class Product(Named):
    handle = models.CharField(
        _("handle"),
        max_length=255,
        unique=True,
        null=True,
        blank=True,
        help_text=_("How an imported file names this product."),
    )
    description_en = models.TextField(_("description in English"), blank=True)
    description_zh = models.TextField(_("description in Chinese"), blank=True)
    category = models.ForeignKey(
        Category, models.PROTECT, null=True, blank=True, related_name="products", verbose_name=_("category")
    )
    brand = models.ForeignKey(
        Brand, models.PROTECT, null=True, blank=True, related_name="products", verbose_name=_("brand")
    )
    tags = models.TextField(_("tags"), blank=True, help_text=_("More words to be found by, between commas."))
    specs = models.JSONField(_("specifications"), default=dict, blank=True)
    published = models.BooleanField(_("published"), default=True)

    class Meta:
        verbose_name = _("product")
        verbose_name_plural = _("products")

    def get_absolute_url(self) -> str:
        return reverse("product", args=[self.pk, slug_of(self.name)])


class Variant(models.Model):
    product = models.ForeignKey(Product, models.CASCADE, related_name="variants", verbose_name=_("product"))
    sku = models.CharField(_("SKU"), max_length=255, unique=True)
    specs = models.JSONField(_("options"), default=dict, blank=True)
    price = models.PositiveBigIntegerField(_("price"), null=True, blank=True)
    given_away = models.BooleanField(
        _("given away"), default=False, help_text=_("A variant priced 0 is for sale only when this is ticked.")
    )
    sale_price = models.PositiveBigIntegerField(_("sale price"), null=True, blank=True)
    sale_starts = models.DateTimeField(_("sale starts"), null=True, blank=True)
    sale_ends = models.DateTimeField(_("sale ends"), null=True, blank=True)
    stock = models.PositiveIntegerField(
        _("stock"), null=True, blank=True, help_text=_("Leave empty if you do not count it.")
    )
    handling_days = models.PositiveSmallIntegerField(
        _("handling days"),
        default=0,
        validators=[MaxValueValidator(MAX_HANDLING_DAYS)],
        help_text=_("Days until it leaves the shop."),
    )

    class Meta:
        ordering = ["id"]
        verbose_name = _("variant")
        verbose_name_plural = _("variants")

    def __str__(self) -> str:
        return self.sku

    def clean(self) -> None:
        if self.sale_starts and self.sale_ends and self.sale_ends <= self.sale_starts:
            raise ValidationError({"sale_ends": _("A sale must end after it starts.")})


class Picture(models.Model):
    product = models.ForeignKey(Product, models.CASCADE, related_name="pictures", verbose_name=_("product"))
    variant = models.ForeignKey(
        Variant, models.CASCADE, null=True, blank=True, related_name="pictures", verbose_name=_("variant")
    )
    upload = models.ImageField(_("upload"), upload_to="pictures/", blank=True)
    address = models.CharField(_("address"), max_length=2000, blank=True, help_text=_("Or a link to the picture."))
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        ordering = ["position", "id"]
        verbose_name = _("picture")
        verbose_name_plural = _("pictures")

    def __str__(self) -> str:
        return self.upload.name or self.address

    def clean(self) -> None:
        if not self.upload and not self.address:
            raise ValidationError({"upload": _("Upload a picture or give its address.")})
