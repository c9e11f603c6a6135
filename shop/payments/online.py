"""An order that is paid on Stripe's page. Whatever Stripe reports goes through `apply`, however it was heard."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from shop import cart
from shop.models import Cart, Order
from shop.models.orders import Alert, Method, Status, Step
from shop.orders import steps
from shop.orders.statuses import NotAllowed, allows, changing, raise_alert
from shop.payments import gateway
from shop.payments.gateway import GatewayError, Session

logger = logging.getLogger(__name__)

STRIPE = "Stripe"
# A bank debit can take this long to succeed or fail.
PROCESSING_HOLD = timedelta(days=21)


def is_due(order: Order) -> bool:
    waiting = order.status == Status.AWAITING_PAYMENT and not order.stripe_payment
    return waiting and order.method == Method.CARD


def payment_page(order: Order) -> str:
    """Empty if there is nothing to pay online. An order has one session, so it cannot be paid twice."""
    if not is_due(order):
        return ""
    if not order.stripe_session:
        session = gateway.open_session(order)
        # Of two tabs, one wins. Nobody is given the other's page.
        if Order.objects.filter(pk=order.pk, stripe_session="").update(stripe_session=session.id):
            return session.url
        order.refresh_from_db()
    session = gateway.fetch_session(order.stripe_session)
    apply(session)
    return session.url


def catch_up(order: Order) -> None:
    if order.stripe_session and order.status == Status.AWAITING_PAYMENT:
        apply(gateway.fetch_session(order.stripe_session))


def close_page(order: Order) -> None:
    """Stop the order from being paid, and record a payment that came first. A later one would raise an alert."""
    if order.stripe_session and not order.paid:
        with suppress(GatewayError):
            session = gateway.close_session(order.stripe_session)
            if not session.failed:
                apply(session)


def give_up(order: Order, cart_key: str) -> None:
    """The shopper will not pay online after all, and gets the cart back."""
    close_page(order)
    with changing(order.pk, Step.CANCEL) as fresh:
        if not is_due(fresh):
            raise NotAllowed
        steps.end(fresh, Step.CANCEL)
    for variant, quantity in order.lines.exclude(variant=None).values_list("variant", "quantity"):
        cart.add(cart_key, variant, quantity)
    Cart.objects.filter(key=cart_key).update(code=order.code)


def apply(session: Session) -> None:
    """Safe to repeat in any order: a payment is recorded once, and nothing undoes it."""
    order_id = Order.objects.filter(stripe_session=session.id).values_list("pk", flat=True).first()
    if order_id is None:
        if session.paid and session.order_number:
            logger.error("Stripe session %s paid for order %s, which is not here.", session.id, session.order_number)
        return
    with changing(order_id) as order:
        if order.paid:
            return
        if session.paid:
            _settle(order, session)
        elif session.failed and allows(order, Step.EXPIRE):
            steps.end(order, Step.EXPIRE, STRIPE)
        elif session.processing and is_due(order):
            order.stripe_payment, order.held_until = session.payment, timezone.now() + PROCESSING_HOLD


def _settle(order: Order, session: Session) -> None:
    if (session.amount, session.currency) == (gateway.stripe_amount(order.total, order.currency), order.currency):
        order.stripe_payment = session.payment
        steps.receive_payment(order, STRIPE)
        return
    detail = f"{session.payment}: {session.amount} {session.currency}"
    if not order.history.filter(step=Step.ALERT, detail__endswith=detail).exists():
        raise_alert(order, Alert.WRONG_AMOUNT, detail)
