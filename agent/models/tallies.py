from django.db import models
from django.utils.translation import gettext_lazy as _


class Tally(models.Model):
    """How often something happened on a day. Nothing here leads to a shopper or a conversation."""

    class Kind(models.TextChoices):
        CONVERSATION = "conversation"
        CART = "cart"  # conversations that added to the cart
        CHECKOUT = "checkout"  # conversations that led on to the checkout
        ORDER = "order"  # conversations whose cart was ordered
        WANTED = "wanted"
        NOTHING_FOUND = "nothing_found"
        CORRECTED = "corrected"
        NOT_LISTED = "not_listed"  # an attribute that was asked about, and that the product or the shop lacks
        PREFERRED = "preferred"  # from profiles; the day is the first of a month

    day = models.DateField()
    kind = models.CharField(max_length=20, choices=Kind)
    # What was counted: agent.tallies.Counted, as JSON. It may be too long for an index, so its digest stands in.
    what = models.TextField(blank=True)
    digest = models.CharField(max_length=32)
    count = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "kind", "digest"], name="one_tally_for_a_day")]
        verbose_name = verbose_name_plural = _("insights")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"{self.kind} on {self.day}"
