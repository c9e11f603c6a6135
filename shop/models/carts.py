import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

from catalog.models import Variant
from catalog.models.named import Named
from shop.models.selling import DiscountCode


def new_cart_key() -> str:
    return secrets.token_urlsafe(24)


class Cart(models.Model):
    key = models.CharField(primary_key=True, max_length=64, default=new_cart_key, editable=False)
    updated_at = models.DateTimeField(auto_now=True, db_index=True)
    # What was last chosen at the checkout, so that the cart page and the chat show the same total.
    place = models.CharField(max_length=100, blank=True)
    delivery = models.PositiveBigIntegerField(null=True)
    code = models.ForeignKey(DiscountCode, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = _("cart")
        verbose_name_plural = _("carts")

    def __str__(self) -> str:
        return self.key[:6]


class CartLine(Named):
    """It keeps the product's name, so that the cart can say what is gone once the merchant deletes it."""

    cart = models.ForeignKey(Cart, models.CASCADE, related_name="lines")
    variant = models.ForeignKey(Variant, models.SET_NULL, null=True, related_name="+")
    quantity = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["cart", "variant"], name="one_line_for_a_variant")]
