"""The parts of Stripe's API that the shop uses, on loopback, written from Stripe's API reference."""

import hmac
import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

KEY, WEBHOOK_SECRET = "sk_test_stand_in", "whsec_stand_in"


class Refusal(Exception):
    pass


class Stripe:
    def __init__(self):
        self.sessions, self.refunds, self.requests = {}, [], []
        self.down = False
        self.loses_answers = False  # does what was asked, then fails

    @property
    def session(self):
        return list(self.sessions.values())[-1]

    def pay(self, **changes):
        """What the shopper does on Stripe's page."""
        paid = {"status": "complete", "payment_status": "paid", "url": None}
        self.session.update(paid, payment_intent=self.session["payment_intent"] or f"pi_{uuid4().hex}", **changes)
        return dict(self.session)

    def refund(self, fields):
        session = next(one for one in self.sessions.values() if one["payment_intent"] == fields["payment_intent"])
        earlier = [one for one in self._refunds_of(fields) if one["status"] != "failed"]
        if int(fields["amount"]) + sum(one["amount"] for one in earlier) > session["amount_total"]:
            raise Refusal("Refund amount is greater than unrefunded amount on charge.")
        made = {"id": f"re_{uuid4().hex}", "object": "refund", "status": "succeeded", "metadata": _metadata(fields)}
        made |= {"amount": int(fields["amount"]), "currency": session["currency"]}
        self.refunds.append(made | {"payment_intent": fields["payment_intent"]})
        return self.refunds[-1]

    def answer(self, method, path, fields):
        self.requests.append(fields)
        match method, path.split("/")[2:]:
            case "POST", ["checkout", "sessions"]:
                return self._open(fields)
            case "GET", ["checkout", "sessions"]:
                return _list(one for one in self.sessions.values() if one["payment_intent"] == fields["payment_intent"])
            case "GET", ["checkout", "sessions", key]:
                return self.sessions[key]
            case "POST", ["checkout", "sessions", key, "expire"] if self.sessions[key]["status"] == "open":
                self.sessions[key].update(status="expired", url=None)
                return self.sessions[key]
            case "GET", ["refunds"]:
                return _list(self._refunds_of(fields))
            case "POST", ["refunds"]:
                return self.refund(fields)
        raise Refusal(f"Cannot {method} {path}.")

    def _refunds_of(self, fields):
        return [one for one in self.refunds if one["payment_intent"] == fields["payment_intent"]]

    def _open(self, fields):
        if not 30 * 60 <= int(fields["expires_at"]) - time.time() <= 24 * 3600:
            raise Refusal("expires_at must be from 30 minutes to 24 hours away.")
        key = f"cs_test_{uuid4().hex}"
        self.sessions[key] = {
            "id": key,
            "object": "checkout.session",
            "status": "open",
            "payment_status": "unpaid",
            "payment_intent": None,
            "amount_total": int(fields["line_items[0][price_data][unit_amount]"])
            * int(fields["line_items[0][quantity]"]),
            "currency": fields["line_items[0][price_data][currency]"],
            "metadata": _metadata(fields),
            "success_url": fields["success_url"],
            "url": f"{self.url}/pay/{key}",
        }
        return self.sessions[key]


def signed_event(kind, subject, secret=WEBHOOK_SECRET, age=0):
    """A webhook's body and headers."""
    body = json.dumps({"id": f"evt_{uuid4().hex}", "object": "event", "type": kind, "data": {"object": subject}})
    at = int(time.time()) - age
    signature = hmac.new(secret.encode(), f"{at}.{body}".encode(), "sha256").hexdigest()
    return body, {"Stripe-Signature": f"t={at},v1={signature}"}


def _metadata(fields):
    return {name[9:-1]: value for name, value in fields.items() if name.startswith("metadata[")}


def _list(items):
    return {"object": "list", "data": list(items), "has_more": False}


@contextmanager
def running_stripe():
    stripe = Stripe()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            status, answer = self.outcome(address.path, dict(parse_qsl(body or address.query)))
            self.send_response(status)
            self.send_header("Stripe-Should-Retry", "false")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        do_POST = do_GET

        def outcome(self, path, fields):
            failure = 500, {"error": {"type": "api_error", "message": "Something went wrong."}}
            if self.headers["Authorization"] != f"Bearer {KEY}":
                return 401, {"error": {"type": "invalid_request_error", "message": "Invalid API Key provided."}}
            if stripe.down:
                return failure
            try:
                answer = stripe.answer(self.command, path, fields)
            except Refusal as refusal:
                return 400, {"error": {"type": "invalid_request_error", "message": str(refusal)}}
            return failure if stripe.loses_answers and self.command == "POST" else (200, answer)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        stripe.url = f"http://127.0.0.1:{server.server_port}"
        stripe.settings = {
            "STRIPE_SECRET_KEY": KEY,
            "STRIPE_WEBHOOK_SECRET": WEBHOOK_SECRET,
            "STRIPE_API_BASE": stripe.url,
        }
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield stripe
        finally:
            server.shutdown()
