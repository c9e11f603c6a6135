"""SQLite waits for the disk at each commit, as an order needs. A chat turn is not worth the wait."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# SQLite has a waiting writer sleep, each time for longer. This process's threads queue here, and wake at once.
_writing = threading.Lock()


@contextmanager
def quick_transaction() -> Iterator[None]:
    """A power cut may undo it, whole. A killed process does not. Inside another transaction, that one decides."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    _set_synchronous("NORMAL")
    try:
        with _writing, transaction.atomic():
            yield
    finally:
        _set_synchronous("FULL")


def _set_synchronous(level: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA synchronous={level}")
