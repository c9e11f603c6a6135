"""The one module that talks to Stripe. It makes no call inside a transaction, and changes no order."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

import stripe
from django.conf import settings
from django.utils import timezone

from catalog.money import to_major, to_minor
from shop.models import Order, Refund, ShopProfile

logger = logging.getLogger(__name__)

SECONDS_TO_ANSWER = 10
# Stripe takes 30 minutes to 24 hours. A shorter hold closes the page itself.
SHORTEST_SESSION, LONGEST_SESSION = timedelta(minutes=31), timedelta(hours=23)
# From docs.stripe.com/currencies. Others have two decimals there, even ISK and UGX, which have none in the shop.
DECIMALS = {
    **dict.fromkeys(("BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV"), 0),
    **dict.fromkeys(("XAF", "XOF", "XPF"), 0),
    **dict.fromkeys(("BHD", "JOD", "KWD", "OMR", "TND"), 3),
}
ORDER_TAG, REFUND_TAG = "counterpart_order", "counterpart_refund"
SESSION_FAILED = "checkout.session.async_payment_failed"


class GatewayError(Exception):
    """Stripe could not be asked, or did not say what it did."""


class Declined(GatewayError):
    """Stripe answered, and did not do it."""


class BadWebhook(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Session:
    id: str
    url: str  # empty unless it is open
    paid: bool
    processing: bool  # the shopper is done, but their bank takes days
    failed: bool
    amount: int  # in Stripe's units
    currency: str
    payment: str
    order_number: str


@dataclass(frozen=True, slots=True)
class RefundReport:
    key: str
    payment: str
    amount: int  # in the shop's minor units
    failed: bool


def stripe_amount(minor: int, currency: str) -> int:
    return int(to_major(minor, currency).scaleb(DECIMALS.get(currency, 2)))


def open_session(order: Order) -> Session:
    """One line for the whole order, so that Stripe has nothing to round."""
    assert order.held_until
    now, back = timezone.now(), order.origin + order.owners_url
    expires = min(max(order.held_until, now + SHORTEST_SESSION), now + LONGEST_SESSION)
    title = f"{ShopProfile.load()} {order}"
    price: Any = {
        "currency": order.currency.lower(),
        "unit_amount": stripe_amount(order.total, order.currency),
        "product_data": {"name": title},
    }
    with _asking() as api:
        made = api.checkout.sessions.create(
            {
                "mode": "payment",
                "line_items": [{"price_data": price, "quantity": 1}],
                "adaptive_pricing": {"enabled": False},
                "customer_email": order.email,
                "locale": order.language.partition("-")[0],
                "metadata": {ORDER_TAG: str(order.number)},
                "payment_intent_data": {"description": title},
                "expires_at": int(expires.timestamp()),
                "success_url": back,
                "cancel_url": back,
            }
        )
    return _session(made.to_dict())


def fetch_session(session_id: str) -> Session:
    with _asking() as api:
        return _session(api.checkout.sessions.retrieve(session_id).to_dict())


def sessions_of(payment: str) -> list[Session]:
    with _asking() as api:
        return [_session(found.to_dict()) for found in api.checkout.sessions.list({"payment_intent": payment}).data]


def close_session(session_id: str) -> Session:
    """Stops it from being paid. One that is no longer open is returned as it is."""
    try:
        with _asking() as api:
            return _session(api.checkout.sessions.expire(session_id).to_dict())
    except Declined:
        return fetch_session(session_id)


def make_refund(refund: Refund) -> RefundReport:
    """Safe to repeat. Stripe forgets an idempotency key after a day, so its list of refunds is read first."""
    order = refund.order
    with _asking() as api:
        earlier = api.refunds.list({"payment_intent": order.stripe_payment, "limit": 100}).auto_paging_iter()
        if found := [report for one in earlier if (report := _refund(one.to_dict())).key == refund.key]:
            return found[0]
        amount = stripe_amount(refund.amount, order.currency)
        made = api.refunds.create(
            {"payment_intent": order.stripe_payment, "amount": amount, "metadata": {REFUND_TAG: refund.key}},
            {"idempotency_key": refund.key},
        )
    return _refund(made.to_dict())


def read_webhook(body: bytes, signature: str) -> Session | RefundReport | None:
    """None for an event that is of no concern."""
    try:
        event = stripe.Webhook.construct_event(body, signature, settings.STRIPE_WEBHOOK_SECRET)
    except (ValueError, stripe.SignatureVerificationError) as error:
        raise BadWebhook from error
    subject = event.to_dict()["data"]["object"]
    if subject.get("object") == "checkout.session":
        return _session(subject, failed=event.type == SESSION_FAILED)
    return _refund(subject) if subject.get("object") == "refund" and subject.get("payment_intent") else None


@contextmanager
def _asking() -> Iterator[Any]:
    client = stripe.StripeClient(
        settings.STRIPE_SECRET_KEY,
        base_addresses={"api": settings.STRIPE_API_BASE},
        max_network_retries=1,
        http_client=stripe.RequestsClient(timeout=SECONDS_TO_ANSWER),
    )
    try:
        yield client.v1
    except stripe.StripeError as error:
        # Without its message, which may repeat the shopper's address.
        logger.warning("Stripe: %s (%s), request %s", type(error).__name__, error.code, error.request_id)
        refused = isinstance(error, stripe.InvalidRequestError | stripe.CardError)
        raise (Declined if refused else GatewayError)(error.user_message) from error


def _session(data: dict[str, Any], *, failed: bool = False) -> Session:
    paid = data["payment_status"] == "paid"
    return Session(
        id=data["id"],
        url=data.get("url") or "",
        paid=paid,
        processing=data["status"] == "complete" and not paid and not failed,
        failed=failed or data["status"] == "expired",
        amount=data.get("amount_total") or 0,
        currency=(data.get("currency") or "").upper(),
        payment=data.get("payment_intent") or "",
        order_number=(data.get("metadata") or {}).get(ORDER_TAG, ""),
    )


def _refund(data: dict[str, Any]) -> RefundReport:
    currency = data["currency"].upper()
    return RefundReport(
        key=(data.get("metadata") or {}).get(REFUND_TAG, data["id"]),
        payment=data["payment_intent"],
        amount=to_minor(Decimal(data["amount"]).scaleb(-DECIMALS.get(currency, 2)), currency),
        failed=data["status"] in ("failed", "canceled"),
    )
