from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from agent import commands as do
from agent.requests import TurnRequest
from agent.turn import show, take_turn
from catalog.criteria import Op
from catalog.search.live import current
from tests.agent.talking import Shopper, brands, price
from tests.factories import product


def all_at_once(shopper, requests):
    def take(request):
        try:
            return take_turn(shopper.id, request, "test", "en")
        finally:
            connection.close()

    current()
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(take, requests))


@pytest.mark.django_db(transaction=True)
def test_twenty_simultaneous_turns_lose_no_constraint():
    names = [f"Brand {n}" for n in range(20)]
    for name in names:
        product("Fan", brand=name)
    shopper = Shopper()
    requests = [TurnRequest(key=name, command=do.AddConstraint(brands(name, op=Op.NONE_OF))) for name in names]
    assert sorted(panel.version for panel in all_at_once(shopper, requests)) == list(range(1, 21))
    assert {chip.label for chip in show(shopper.id, "en").constraints} == {f"Not {name}" for name in names}


@pytest.mark.django_db(transaction=True)
def test_one_key_sent_ten_times_at_once_adds_one():
    lamp, shopper = product("Lamp"), Shopper()
    all_at_once(shopper, [TurnRequest(key="same", command=do.AddToCart(lamp.pk))] * 10)
    panel = show(shopper.id, "en")
    assert (panel.version, [line.quantity for line in panel.cart]) == (1, [1])


@pytest.mark.django_db
def test_a_slow_older_turn_does_not_overwrite_a_newer_one(monkeypatch):
    product("Lamp")
    shopper = Shopper()
    shopper.wants(price(high=300))
    arrived_earlier = timezone.now() - timedelta(seconds=5)
    monkeypatch.setattr(timezone, "now", lambda: arrived_earlier)
    panel = shopper.wants(price(high=500))
    assert shopper.chips == ["Up to $300"]
    assert [old.label for old in panel.trail] == ["Up to $500"]


@pytest.mark.django_db(transaction=True)
def test_commits_after_a_turn_still_wait_for_the_disk():
    product("Lamp")
    Shopper().wants(price(high=300))
    asked, durable = ("PRAGMA synchronous", 2) if connection.vendor == "sqlite" else ("SHOW synchronous_commit", "on")
    with connection.cursor() as cursor:
        cursor.execute(asked)
        assert cursor.fetchone() == (durable,)
