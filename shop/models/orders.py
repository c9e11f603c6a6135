"""An order keeps its own copy of names, prices and tax. Only shop/orders/ and shop/payments/ change one."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from catalog.models import Variant
from catalog.models.named import Named
from catalog.money import format_money
from catalog.text import Text
from shop.models.selling import DiscountCode

FIRST_NUMBER = 1000


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Status(models.TextChoices):
    AWAITING_PAYMENT = "awaiting_payment", pgettext_lazy("order", "Awaiting payment")
    CONFIRMED = "confirmed", pgettext_lazy("order", "Confirmed")
    PAID = "paid", pgettext_lazy("order", "Paid")
    SHIPPED = "shipped", pgettext_lazy("order", "Shipped")
    CANCELLED = "cancelled", pgettext_lazy("order", "Cancelled")
    EXPIRED = "expired", pgettext_lazy("order", "Not paid in time")
    REFUNDED = "refunded", pgettext_lazy("order", "Refunded")


class Method(models.TextChoices):
    CARD = "card", _("Pay online")
    ON_DELIVERY = "on_delivery", _("Pay on delivery")
    TRANSFER = "transfer", _("Bank transfer")


class Step(models.TextChoices):
    PLACE = "place", _("Order placed")
    PAY = "pay", _("Payment received")
    SHIP = "ship", pgettext_lazy("order", "Shipped")
    CANCEL = "cancel", pgettext_lazy("order", "Cancelled")
    EXPIRE = "expire", pgettext_lazy("order", "Not paid in time")
    REFUND_PART = "refund_part", _("Refunded in part")
    REFUND_ALL = "refund_all", pgettext_lazy("order", "Refunded")
    RESTOCK = "restock", _("Put back in stock")
    ALERT = "alert", _("Needs attention")
    RESOLVE = "resolve", _("Dealt with")


class Alert(models.TextChoices):
    REFUND_DUE = "refund_due", _("This order was paid and will not be shipped. Refund it.")
    PAID_LATE = "paid_late", _("A payment came after this order had ended, and it could not be reopened. Refund it.")
    WRONG_AMOUNT = "wrong_amount", _("Stripe reported another amount or currency than this order’s. Check it there.")
    REFUND_FAILED = "refund_failed", _("A refund failed, so the shopper has not had that money.")


class Order(models.Model):
    token = models.CharField(max_length=64, unique=True, null=True, blank=True, default=new_token)
    submission = models.CharField(max_length=64, unique=True, null=True, blank=True)
    status = models.CharField(_("status"), max_length=20, choices=Status.choices, db_index=True)
    alert = models.CharField(max_length=20, choices=Alert.choices, blank=True, db_index=True)
    placed_at = models.DateTimeField(_("placed"), auto_now_add=True)
    held_until = models.DateTimeField(null=True, db_index=True)
    finished_at = models.DateTimeField(null=True, db_index=True)
    anonymized = models.BooleanField(default=False)

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # The key of the cart that it came from, which an account or a guest's session keeps.
    owner = models.CharField(max_length=64, blank=True, db_index=True)
    name = models.CharField(_("name"), max_length=100, blank=True)
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=40, blank=True)
    address = models.JSONField(default=dict)
    note = models.TextField(blank=True)
    place = models.CharField(max_length=100)
    language = models.CharField(max_length=10)
    origin = models.CharField(max_length=300)  # where the shopper reached the shop, for links in mail

    currency = models.CharField(max_length=3)
    subtotal = models.PositiveBigIntegerField()
    code = models.ForeignKey(DiscountCode, models.SET_NULL, null=True, related_name="orders")
    code_name = models.CharField(max_length=40, blank=True)
    discount = models.PositiveBigIntegerField()
    delivery_name = models.CharField(max_length=500)
    delivery_fee = models.PositiveBigIntegerField()
    arrives = models.DateField(null=True)
    tax_name = models.CharField(max_length=520, blank=True)
    tax_included = models.BooleanField()
    tax = models.PositiveBigIntegerField()
    total = models.PositiveBigIntegerField()

    method = models.CharField(_("payment method"), max_length=20, choices=Method.choices)
    paid = models.PositiveBigIntegerField(default=0)
    refunded = models.PositiveBigIntegerField(default=0)
    stripe_session = models.CharField(max_length=255, blank=True, db_index=True)
    stripe_payment = models.CharField(max_length=255, blank=True, db_index=True)
    carrier = models.CharField(max_length=100, blank=True)
    tracking_number = models.CharField(max_length=100, blank=True)
    tracking_url = models.URLField(max_length=500, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("order")
        verbose_name_plural = _("orders")
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return f"#{self.number}"

    @property
    def number(self) -> int:
        return FIRST_NUMBER + self.pk

    @property
    def url(self) -> str:
        """Whoever has this address can see the order."""
        return reverse("order", args=[self.token])

    @property
    def owners_url(self) -> str:
        """It opens only in the owner's browser, so it can be handed to Stripe and to the chat."""
        return reverse("order-own", args=[self.number])

    @property
    def kept_until(self) -> datetime | None:
        return self.finished_at + timedelta(days=settings.ORDER_DAYS) if self.finished_at else None

    @property
    def refundable(self) -> int:
        return self.paid - self.refunded

    def money(self, minor: int) -> str:
        return format_money(minor, self.currency)


class OrderLine(Named):
    order = models.ForeignKey(Order, models.CASCADE, related_name="lines")
    variant = models.ForeignKey(Variant, models.SET_NULL, null=True, related_name="+")
    sku = models.CharField(max_length=255)
    options_en = models.TextField(blank=True)
    options_zh = models.TextField(blank=True)
    picture = models.TextField(blank=True)
    quantity = models.PositiveSmallIntegerField()
    price = models.PositiveBigIntegerField()
    # How many it has taken from counted stock and not given back.
    taken = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    @property
    def options(self) -> Text:
        return Text(self.options_en, self.options_zh)

    @property
    def total(self) -> int:
        return self.price * self.quantity


class OrderEvent(models.Model):
    order = models.ForeignKey(Order, models.CASCADE, related_name="history")
    step = models.CharField(max_length=20, choices=Step.choices)
    at = models.DateTimeField(auto_now_add=True)
    amount = models.PositiveBigIntegerField(null=True)
    detail = models.TextField(blank=True)  # for staff only
    by = models.CharField(max_length=150, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_step_display()


class Refund(models.Model):
    class State(models.TextChoices):
        ASKED = "asked"  # Stripe has not answered yet
        MADE = "made"
        FAILED = "failed"

    order = models.ForeignKey(Order, models.CASCADE, related_name="refunds")
    key = models.CharField(max_length=255, unique=True)  # the form's, or Stripe's id for one made there
    amount = models.PositiveBigIntegerField()
    state = models.CharField(max_length=10, choices=State.choices, default=State.ASKED, db_index=True)
    restock = models.JSONField(default=list)  # pairs of a line's id and a quantity
    by = models.CharField(max_length=150, blank=True)

    def __str__(self) -> str:
        return f"Refund {self.pk}"
