from django.db import models

from catalog.models.products import Variant


class ReportedStock(models.Model):
    """The live endpoint's last figure. The shop's own is lower while the endpoint has not heard of a sale."""

    variant = models.OneToOneField(Variant, models.CASCADE, primary_key=True, related_name="+")
    stock = models.PositiveIntegerField()
    lagging_since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.stock} of variant {self.pk}"
