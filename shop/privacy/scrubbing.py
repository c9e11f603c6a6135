"""
Getting deleted rows out of SQLite's files.

With `secure_delete` a deletion overwrites its pages, but in the write-ahead log: the database file keeps the old page
until a checkpoint, and the log keeps earlier versions until it is truncated.
"""

from django.db import connection

# Truncating keeps writers out while it waits for readers. If that takes longer, the next job tries again.
MOST_WAIT_MS = 200


def checkpoint() -> None:
    """Otherwise the live turn whose commit fills the log would do this work."""
    if _possible():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def scrub() -> None:
    if not _possible():
        return
    checkpoint()
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={MOST_WAIT_MS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")


def _possible() -> bool:
    return connection.vendor == "sqlite" and not connection.in_atomic_block
