"""Shoppers who keep talking through a fault, and who know exactly what the shop must hold afterwards."""

import json
import threading
import time
import urllib.request
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import cycle
from typing import Any
from urllib.error import HTTPError
from uuid import uuid4

from tests.servers import DIRECT, Shop, wait_until

SENTENCES = ("a kettle", "under $200", "a coffee machine", "安静一点的")
SECONDS_TO_GIVE_UP = 240


def stop_counting_stock(shop: Shop) -> None:
    shop.python(
        "from catalog.search.feed import record_change\n"
        "Variant.objects.update(stock=None)\n"
        "record_change(Product.objects.values_list('id', flat=True))"
    )


def call(url: str, body: object = None, token: str = "") -> dict[str, Any]:
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
    with DIRECT.open(request, timeout=60) as response:
        return json.load(response)


@dataclass
class Visit:
    id: str
    token: str
    turns: int = 0
    units: int = 0


@dataclass
class Crowd:
    """Each request goes to the next web process. One that fails is sent again with the same key."""

    urls: Sequence[str]
    visits: list[Visit] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    leaving: threading.Event = field(default_factory=threading.Event)

    @property
    def turns(self) -> int:
        return sum(visit.turns for visit in self.visits)

    def wait_for_turns(self, more: int = 40) -> float:
        """Returns the seconds that it took."""
        goal, began = self.turns + more, time.monotonic()
        wait_until(lambda: self.turns >= goal, SECONDS_TO_GIVE_UP)
        return time.monotonic() - began

    def insist(self, urls: Iterator[str], path: str, body: object, token: str = "") -> dict[str, Any]:
        deadline = time.monotonic() + SECONDS_TO_GIVE_UP
        while True:
            try:
                return call(f"{next(urls)}/api/conversations/{path}", body, token)
            except (OSError, HTTPException) as error:
                if time.monotonic() > deadline or (isinstance(error, HTTPError) and error.code < 500):
                    raise
                kind = type(getattr(error, "reason", error)).__name__
                self.failures.append(str(error.code) if isinstance(error, HTTPError) else kind)
                time.sleep(0.2)

    def shop(self) -> None:
        urls = cycle(self.urls)
        while not self.leaving.is_set():
            self.visits.append(visit := Visit(**self.insist(urls, "", {})))
            for sentence in SENTENCES:
                card = self.take_turn(urls, visit, text=sentence)["products"][0]
                self.take_turn(urls, visit, command=adding(card["id"], card["variant"]))
                visit.units += 1

    def take_turn(self, urls: Iterator[str], visit: Visit, **turn: object) -> dict[str, Any]:
        panel = self.insist(urls, f"{visit.id}/turns/", {"key": uuid4().hex} | turn, visit.token)
        visit.turns += 1
        return panel

    def count_lost(self) -> int:
        """Turns and units in carts that are missing, or were taken twice."""
        lost, urls = 0, cycle(self.urls)
        for visit in self.visits:
            panel = call(f"{next(urls)}/api/conversations/{visit.id}/", token=visit.token)
            lost += abs(panel["version"] - visit.turns) + abs(
                sum(line["quantity"] for line in panel["cart"]) - visit.units
            )
        print(
            f"  {self.turns} turns in {len(self.visits)} conversations, sent again after {dict(Counter(self.failures))}"
        )
        return lost


def adding(product: int, variant: int) -> dict[str, Any]:
    return {"type": "add_to_cart", "product": product, "variant": variant}


@contextmanager
def shopping(*shops: Shop, shoppers: int = 8) -> Iterator[Crowd]:
    stop_counting_stock(shops[0])
    crowd = Crowd([shop.url for shop in shops])
    with ThreadPoolExecutor(shoppers) as pool:
        running = [pool.submit(crowd.shop) for _ in range(shoppers)]
        try:
            crowd.wait_for_turns()
            yield crowd
            crowd.wait_for_turns()
        finally:
            crowd.leaving.set()
            for shopper in running:
                shopper.result()


def search(shop: Shop) -> set[int]:
    pages = (call(f"{shop.url}/api/products/?page_size=100&q={word}") for word in ("kettle", "laptop", "shoes"))
    return {product["id"] for page in pages for product in page["results"]}
