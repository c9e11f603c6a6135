"""One question to the merchant's endpoint, and its checked answer."""

import time
from collections import Counter
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Annotated, Any

import httpx2
from django.conf import settings
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from catalog.bulk import HIGHEST_MINOR_PRICE, HIGHEST_STOCK
from catalog.money import to_major, to_minor

LONGEST_ANSWER = 2_000_000  # bytes

# The caller waits on these, since a socket's time-out covers neither a name look-up nor an answer that trickles.
_POOL = ThreadPoolExecutor(16, thread_name_prefix="live-offers")


class Unanswered(Exception):
    """The message is for the merchant. It holds neither the address nor any of the answer."""


def _a_price(amount: Decimal) -> Decimal:
    if not to_major(1) <= amount <= to_major(HIGHEST_MINOR_PRICE) or to_major(to_minor(amount)) != amount:
        raise ValueError("not a price in the shop's currency")
    return amount


_Price = Annotated[Decimal, AfterValidator(_a_price)]


class Report(BaseModel):
    """A field that is left out keeps the shop's value. One with a wrong name must not pass for that."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    sku: str
    price: _Price = Decimal(0)
    sale_price: _Price | None = None
    stock: Annotated[int, Field(strict=True, ge=0, le=HIGHEST_STOCK)] | None = None

    @property
    def values(self) -> dict[str, int | None]:
        """By the variant's field, as stored."""
        given = self.model_dump(exclude_unset=True, exclude={"sku"})
        stored = {name: to_minor(value) if isinstance(value, Decimal) else value for name, value in given.items()}
        return stored | ({"sale_starts": None, "sale_ends": None} if "sale_price" in given else {})


class _Body(BaseModel):
    currency: str
    offers: list[Any]


@dataclass(frozen=True, slots=True)
class Answer:
    reports: dict[str, Report]
    problems: list[str]  # one bad offer does not cost the others their answer


def ask(skus: Collection[str], seconds: float) -> Answer:
    """Returns or raises Unanswered within `seconds`."""
    call = _POOL.submit(_post, list(skus), time.monotonic() + seconds)
    try:
        return _read(call.result(seconds), set(skus))
    except (TimeoutError, httpx2.TimeoutException):
        call.cancel()
        raise Unanswered("no answer before the deadline") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
        raise Unanswered(f"the request failed with {type(error).__name__}") from None


@cache
def _client() -> httpx2.Client:
    return httpx2.Client(headers={"Accept": "application/json"})


def _post(skus: list[str], deadline: float) -> bytes:
    question, token = {"currency": settings.SHOP_CURRENCY, "skus": skus}, settings.LIVE_OFFERS_TOKEN
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    url, timeout = settings.LIVE_OFFERS_URL, max(deadline - time.monotonic(), 0.001)
    with _client().stream("POST", url, json=question, headers=headers, timeout=timeout) as response:
        if response.status_code != 200:
            raise Unanswered(f"the status was {response.status_code}")
        body = bytearray()
        for piece in response.iter_bytes():
            body += piece
            if len(body) > LONGEST_ANSWER:
                raise Unanswered("the answer was too long")
            if time.monotonic() > deadline:
                raise TimeoutError
    return bytes(body)


def _read(written: bytes, asked: set[str]) -> Answer:
    try:
        body = _Body.model_validate_json(written)
    except ValidationError as error:
        raise Unanswered(f"the answer was not in the expected form ({_first_fault(error)})") from None
    if body.currency.upper() != settings.SHOP_CURRENCY:
        raise Unanswered(f"the answer was not in {settings.SHOP_CURRENCY}")
    reports, problems = [], []
    for place, offer in enumerate(body.offers, 1):
        try:
            reports.append(Report.model_validate(offer))
        except ValidationError as error:
            problems.append(f"offer {place} ({_first_fault(error)})")
    versions = Counter(report.sku for report in set(reports) if report.sku in asked)
    problems += [f"{sku!r} has offers that differ" for sku, count in versions.items() if count > 1]
    return Answer({report.sku: report for report in reports if versions[report.sku] == 1}, problems)


def _first_fault(error: ValidationError) -> str:
    fault = error.errors(include_input=False)[0]
    return " ".join([*(repr(part)[:40] for part in fault["loc"]), fault["msg"]])
