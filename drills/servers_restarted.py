"""Redis, then PostgreSQL, killed and started again while conversations move between two web hosts."""

import time
from pathlib import Path
from typing import Any

from drills import ask, expect
from drills.crowd import shopping
from drills.machines import Serve, machines
from tests.servers import wait_until

SECONDS_AWAY = 10
SHOPPERS = 16


def run(folder: Path) -> None:
    with machines(folder) as start:
        postgres, redis = start.postgres(), start.redis()
        shared: dict[str, Any] = {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "SECRET_KEY": "drill",
            "CLEANUP_SECONDS": "5",
        }
        # All at once, on an empty database.
        parts = (("web", "a"), ("web", "b"), ("worker", "c"), ("beat", "c"))
        processes = [start.serve(role, host=host, wait=False, **shared) for role, host in parts]
        for process in processes:
            process.wait()
        first, second = processes[:2]

        with shopping(first, second, shoppers=SHOPPERS) as crowd:
            redis.kill()
            time.sleep(SECONDS_AWAY)
            crowd.wait_for_turns()
            redis.start()
        expect("requests that failed while Redis was away", len(crowd.failures), 0)
        lost = crowd.count_lost()
        _wait_for_the_worker(first)

        with shopping(first, second, shoppers=SHOPPERS) as crowd:
            postgres.kill()
            time.sleep(SECONDS_AWAY)
            postgres.start()
            print(f"  turns went on {crowd.wait_for_turns(1):.1f} s after PostgreSQL was back")
        _wait_for_the_worker(first)
        expect("lost", lost + crowd.count_lost(), 0)


def _wait_for_the_worker(shop: Serve) -> None:
    """A clean-up that ends from now on shows that beat, the queue and the worker all work."""
    shop.python("CleanUp.objects.update(finished_at=None)")
    wait_until(lambda: ask(shop, "CleanUp.objects.filter(finished_at__isnull=False).exists()"), 120)
    print("  the worker and beat came back")
