"""What staff can do with an order. Each form is one panel of the order's page."""

import secrets
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.widgets import UnfoldAdminDecimalFieldWidget, UnfoldAdminIntegerFieldWidget, UnfoldAdminTextInputWidget

from catalog.money import decimal_places, to_major, to_minor
from shop.models import Order
from shop.models.orders import Method, Status, Step
from shop.orders import steps
from shop.orders.statuses import allows
from shop.payments import online, refunds


class OrderForm(forms.Form):
    name: str
    title: StrOrPromise
    button: StrOrPromise
    step: Step
    folded = False

    def __init__(self, order: Order, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{self.name}-%s")
        self.order = order

    @property
    def applies(self) -> bool:
        return allows(self.order, self.step)

    def carry_out(self, by: str) -> None:
        raise NotImplementedError


class Resolve(OrderForm):
    name, title, button = "resolve", _("Needs attention"), _("I have dealt with it")

    @property
    def applies(self) -> bool:
        return bool(self.order.alert)

    def carry_out(self, by: str) -> None:
        steps.resolve_alert(self.order.pk, by)


class MarkPaid(OrderForm):
    name, title, button, step = "pay", _("Payment"), _("Mark as paid"), Step.PAY

    @property
    def applies(self) -> bool:
        return super().applies and self.order.method != Method.CARD

    def carry_out(self, by: str) -> None:
        steps.mark_paid(self.order.pk, by)


class Ship(OrderForm):
    name, title, button, step = "ship", _("Shipping"), _("Mark as shipped"), Step.SHIP

    carrier = forms.CharField(label=_("Carrier"), max_length=100, required=False, widget=UnfoldAdminTextInputWidget)
    tracking_number = forms.CharField(
        label=_("Tracking number"), max_length=100, required=False, widget=UnfoldAdminTextInputWidget
    )
    tracking_url = forms.URLField(
        label=_("Tracking link"),
        max_length=500,
        required=False,
        assume_scheme="https",
        validators=[URLValidator(["http", "https"])],
        widget=UnfoldAdminTextInputWidget,
    )

    def __init__(self, order: Order, data: Any = None) -> None:
        super().__init__(order, data)
        self.initial = {name: getattr(order, name) for name in self.fields}
        if order.status == Status.SHIPPED:
            self.folded, self.button = True, _("Correct the tracking")

    @property
    def applies(self) -> bool:
        return super().applies and not self.order.anonymized

    def carry_out(self, by: str) -> None:
        steps.ship(self.order.pk, steps.Tracking(**self.cleaned_data), by)


class Restocking(OrderForm):
    folded = True

    def __init__(self, order: Order, data: Any = None) -> None:
        super().__init__(order, data)
        self.lines = [line for line in order.lines.all() if line.taken and line.variant_id]
        for line in self.lines:
            self.fields[f"restock_{line.pk}"] = forms.IntegerField(
                label=_("Put back in stock: %(product)s") % {"product": f"{line} {line.options}".strip()},
                min_value=0,
                max_value=line.taken,
                initial=line.taken if self.step == Step.CANCEL else 0,
                help_text=_("Up to %(count)d") % {"count": line.taken},
                widget=UnfoldAdminIntegerFieldWidget,
            )

    @property
    def restock(self) -> dict[int, int]:
        return {line.pk: self.cleaned_data[f"restock_{line.pk}"] for line in self.lines}


class GiveRefund(Restocking):
    name, title, button, step = "refund", _("Refund"), _("Make the refund"), Step.REFUND_PART

    key = forms.CharField(max_length=64, initial=secrets.token_urlsafe, widget=forms.HiddenInput)

    def __init__(self, order: Order, data: Any = None) -> None:
        super().__init__(order, data)
        by_stripe = _("Stripe sends it back to the shopper.")
        self.fields["amount"] = forms.DecimalField(
            label=_("Amount (%(currency)s)") % {"currency": order.currency},
            min_value=to_major(1, order.currency),
            max_value=to_major(order.paid, order.currency),
            decimal_places=decimal_places(order.currency),
            initial=to_major(refunds.left_to_refund(order), order.currency),
            help_text=by_stripe if order.stripe_payment else _("This only records it. Send the money yourself."),
            widget=UnfoldAdminDecimalFieldWidget,
        )
        self.order_fields(["amount"])

    def carry_out(self, by: str) -> None:
        amount = to_minor(self.cleaned_data["amount"], self.order.currency)
        refunds.refund(self.order.pk, amount, self.restock, self.cleaned_data["key"], by)


class Cancel(Restocking):
    name, title, button, step = "cancel", _("Cancellation"), _("Cancel the order"), Step.CANCEL

    def carry_out(self, by: str) -> None:
        online.close_page(self.order)
        steps.cancel(self.order.pk, by, self.restock)


FORMS: tuple[type[OrderForm], ...] = (Resolve, Ship, MarkPaid, GiveRefund, Cancel)
