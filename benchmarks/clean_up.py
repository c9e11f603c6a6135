"""`python -m benchmarks.clean_up [CONVERSATIONS]`: live turns, alone and while the worker clears a backlog."""

import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from uuid import uuid4

from benchmarks.shops import SETTINGS, Times, chat, seconds
from tests.servers import Shop, running_shop, wait_until

SENTENCES = ["a quiet coffee machine for the office", "under $300", "not Halvik", "the cheapest", "add the first one"]
SECONDS_ALONE = 30
SECONDS_BETWEEN_TURNS = 0.03
CLEAR = """
import time
from django.utils import timezone
from shop.tasks import forget
runs = CleanUp.objects.filter(name="conversations", finished_at__gt=timezone.now())
forget.delay("conversations")
while not runs.exists():
    time.sleep(1)
print(runs.get().count)
"""


def seed(conversations: int, sentences: list[str] = SENTENCES) -> None:
    """Run inside the shop: copies of one real conversation, which ended two days ago."""
    models, shopper = import_module("agent.models"), import_module("tests.agent.talking").Shopper()
    for sentence in sentences:
        shopper.say(sentence)
    model = models.Conversation.objects.get(id=shopper.id)
    turns = list(model.turns.values("version", "record", "audit"))
    ended = model.last_turn_at - timedelta(days=2)
    for start in range(0, conversations, 1000):
        copies = models.Conversation.objects.bulk_create(
            models.Conversation(cart=uuid4().hex, owns_cart=True, record=model.record, last_turn_at=ended)
            for _ in range(min(1000, conversations - start))
        )
        models.Turn.objects.bulk_create(
            models.Turn(conversation=copy, key_digest=uuid4().hex, **turn) for copy in copies for turn in turns
        )
    model.delete()


def live_turns(shop: Shop, go_on: Callable[[], bool]) -> list[float]:
    took = []
    while go_on():
        with chat(shop.url) as shopper:
            for sentence in SENTENCES[:-1] * 5:
                took.append(seconds(shopper.say, sentence))
                time.sleep(SECONDS_BETWEEN_TURNS)
    return took


def turns_alone(shop: Shop) -> list[float]:
    until = time.monotonic() + SECONDS_ALONE
    return live_turns(shop, lambda: time.monotonic() < until)


def main(conversations: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_shop(Path(folder), CLEANUP_SECONDS="86400", **SETTINGS) as shop,
    ):
        wait_until(lambda: "True" in shop.python("print(CleanUp.objects.filter(name='queue').exists())"))
        shop.python(f"from benchmarks.clean_up import seed; seed({conversations})")
        print(shop.manage("forget", "conversations", "--dry-run"), end="", flush=True)
        alone = turns_alone(shop)

        started = time.monotonic()
        with ThreadPoolExecutor() as pool:
            job = pool.submit(shop.python, CLEAR)
            during = live_turns(shop, lambda: not job.done())
        print(f"{job.result().strip()} cleared by the worker in {time.monotonic() - started:.0f} s")
        alone += turns_alone(shop)
    for name, took in (("alone", alone), ("during the clean-up", during)):
        times = Times.of(took)
        print(f"{len(took):,} turns {name}: p50 {times.p50:.1f}, p95 {times.p95:.1f}, longest {max(took) * 1e3:.0f} ms")
    print(f"p95 is {Times.of(during).p95 / Times.of(alone).p95:.2f} times as long")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
