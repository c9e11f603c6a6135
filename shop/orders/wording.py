"""Where an order stands, in the same words on its page, in mail and in the chat."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from agent.labels import format_day
from shop.models import Order, ShopProfile
from shop.models.orders import Method, Status


def moment(at: datetime) -> str:
    local = timezone.localtime(at)
    return f"{format_day(local.date())} {local:%H:%M %Z}"


def standing(order: Order) -> str:
    match order.status:
        case Status.AWAITING_PAYMENT if order.stripe_payment:
            return _("Your bank is processing the payment.")
        case Status.AWAITING_PAYMENT:
            return _("We are waiting for your payment of %(total)s.") % {"total": order.money(order.total)}
        case Status.CONFIRMED | Status.PAID:
            return _("We are getting it ready.")
        case Status.SHIPPED:
            return _("It has left the shop.")
        case Status.REFUNDED:
            return _("It was refunded in full.")
        case Status.EXPIRED:
            return _("The payment did not arrive in time, so the items were released.")
    return _("It was cancelled.")


def what_next(order: Order, profile: ShopProfile) -> list[str]:
    sentences = []
    going = order.status in (Status.CONFIRMED, Status.PAID, Status.SHIPPED)
    if order.status == Status.SHIPPED and (tracking := f"{order.carrier} {order.tracking_number}".strip()):
        sentences.append(_("Tracking: %(tracking)s.") % {"tracking": tracking})
    # The date was worked out for an order that is paid at once or at the door.
    if going and order.method != Method.TRANSFER and order.arrives and order.arrives >= timezone.localdate():
        sentences.append(_("It should arrive %(day)s.") % {"day": format_day(order.arrives)})
    if going and order.total and not order.paid:
        sentences.append(_("Please pay %(total)s on delivery.") % {"total": order.money(order.total)})
    if order.held_until:
        sentences.append(_("Your items are held until %(time)s.") % {"time": moment(order.held_until)})
        if order.method == Method.TRANSFER:
            sentences.append(_("Give %(number)s as the transfer’s reference.") % {"number": order.number})
            if not profile.bank_details:
                sentences.append(_("We will send you our bank details."))
    if order.refunded and order.status != Status.REFUNDED:
        sentences.append(_("%(amount)s has been refunded.") % {"amount": order.money(order.refunded)})
    if order.status in (Status.CANCELLED, Status.EXPIRED) and order.refundable:
        sentences.append(
            _("We have your payment of %(amount)s, and owe it back.") % {"amount": order.money(order.refundable)}
        )
    return sentences
