"""Mail about an order: to the shopper in their language, and to the merchant without the shopper's details."""

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop import mail
from shop.models import Order, ShopProfile
from shop.models.orders import Method, Step

SUBJECTS = {
    Step.PLACE: gettext_lazy("We have your order %(order)s"),
    Step.PAY: gettext_lazy("Payment received for order %(order)s"),
    Step.SHIP: gettext_lazy("Your order %(order)s is on its way"),
    Step.CANCEL: gettext_lazy("Your order %(order)s is cancelled"),
    Step.EXPIRE: gettext_lazy("Your order %(order)s was not paid in time"),
    Step.REFUND_PART: gettext_lazy("A refund for your order %(order)s"),
    Step.REFUND_ALL: gettext_lazy("A refund for your order %(order)s"),
}


def about(order_id: int) -> str:
    return f"order:{order_id}"


def announce(order: Order, step: Step) -> None:
    # An order to be paid online is news only once it is paid.
    online = order.method == Method.CARD and order.total > 0
    if not mail.is_set_up() or (online and not order.paid):
        return
    profile = ShopProfile.load()
    if order.email:
        with translation.override(order.language):
            subject = SUBJECTS[step] % {"order": order}
            context = {"order": order, "profile": profile, "headline": subject}
            text = render_to_string("orders/mail.txt", context)
            mail.send(order.email, f"{profile}: {subject}", text, about=about(order.pk))
    if step == (Step.PAY if online else Step.PLACE):
        with translation.override(settings.LANGUAGE_CODE):
            subject = _("New order %(order)s") % {"order": order}
            _tell_merchant(order, subject, f"{order.money(order.total)} · {order.get_method_display()}")


def alert_merchant(order: Order) -> None:
    with translation.override(settings.LANGUAGE_CODE):
        _tell_merchant(order, _("Order %(order)s needs attention") % {"order": order}, order.get_alert_display())


def _tell_merchant(order: Order, subject: str, text: str) -> None:
    if to := ShopProfile.load().email:
        mail.send(to, subject, f"{text}\n\n{order.origin}{reverse('admin:shop_order_change', args=[order.pk])}\n")
