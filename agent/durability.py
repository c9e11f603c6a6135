"""SQLite waits for the disk at each commit, as an order needs. A chat turn is not worth the wait."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def quick_transaction() -> Iterator[None]:
    """A power cut may undo it, whole. A killed process does not. Inside another transaction, that one decides."""
    quick = connection.vendor == "sqlite" and not connection.in_atomic_block
    if quick:
        _set_synchronous("NORMAL")
    try:
        with transaction.atomic():
            yield
    finally:
        if quick:
            _set_synchronous("FULL")


def _set_synchronous(level: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA synchronous={level}")
