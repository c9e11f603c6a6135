from datetime import time

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from catalog.models.named import Named


class DeliveryOption(Named):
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
