"""How products are sorted and described."""

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from catalog.criteria import attribute_slot
from catalog.models.named import Named


class Category(Named):
    parent = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="children", verbose_name=_("parent")
    )
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        ordering = ["position", "id"]
        verbose_name = _("category")
        verbose_name_plural = _("categories")

    def clean(self) -> None:
        super().clean()
        ancestor = self.parent
        while ancestor:
            if ancestor.pk == self.pk:
                raise ValidationError({"parent": _("A category cannot be inside itself.")})
            ancestor = ancestor.parent


class Brand(Named):
    class Meta:
        verbose_name = _("brand")
        verbose_name_plural = _("brands")


class Kind(models.TextChoices):
    NUMBER = "number", _("Number")
    BOOLEAN = "boolean", _("Yes or no")
    CHOICE = "choice", _("One choice")
    CHOICES = "choices", _("Several choices")
    TEXT = "text", _("Free text")


CHOICE_KINDS = (Kind.CHOICE, Kind.CHOICES)


class Attribute(Named):
    kind = models.CharField(_("kind"), max_length=10, choices=Kind.choices)
    unit = models.CharField(_("unit"), max_length=20, blank=True, help_text=_("For numbers: kg, dB, GB, in…"))
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        ordering = ["position", "id"]
        verbose_name = _("attribute")
        verbose_name_plural = _("attributes")

    @property
    def slot(self) -> str:
        return attribute_slot(self.pk)


def attribute_id(slot: str) -> int:
    return int(slot.removeprefix("attr"))


class Choice(Named):
    attribute = models.ForeignKey(Attribute, models.CASCADE, related_name="choices", verbose_name=_("attribute"))

    class Meta:
        ordering = ["id"]
        verbose_name = _("choice")
        verbose_name_plural = _("choices")

    def clean(self) -> None:
        super().clean()
        attribute = getattr(self, "attribute", None)
        if not self.pk and attribute and attribute.kind not in CHOICE_KINDS:
            raise ValidationError(_("Only an attribute of one choice or of several has choices."))
