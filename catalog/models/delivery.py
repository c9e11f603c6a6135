from datetime import time

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from catalog.models.named import Named


class DeliveryZone(Named):
    places = models.JSONField(
        _("places"),
        default=list,
        help_text=_("A region’s zone wins over its country’s. Nothing is delivered to a zone that has no options."),
    )

    class Meta:
        ordering = ["id"]
        verbose_name = _("delivery zone")
        verbose_name_plural = _("delivery zones")


class DeliveryOption(Named):
    zone = models.ForeignKey(
        DeliveryZone,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="options",
        verbose_name=_("delivery zone"),
        help_text=_("Leave empty for every place that is in no zone."),
    )
    transit_days = models.PositiveSmallIntegerField(
        _("days in transit"), default=3, validators=[MaxValueValidator(365)]
    )
    cutoff = models.TimeField(
        _("cut-off"), default=time(15), help_text=_("In the shop's time zone. Later orders leave a day later.")
    )
    weekends = models.BooleanField(_("runs at weekends"), default=False)
    fee = models.PositiveBigIntegerField(_("fee"), default=0)
    free_from = models.PositiveBigIntegerField(_("free from"), null=True, blank=True)

    class Meta:
        ordering = ["fee", "id"]
        verbose_name = _("delivery option")
        verbose_name_plural = _("delivery options")
