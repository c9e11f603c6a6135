"""Giving way to shoppers. SQLite has one writer at a time, and keeps no queue of those who wait."""

import time

from django.db import connection

# While others write, the import stays out this many times as long as it was in.
REST_FOR_EACH_HOLD = 7
LONGEST_REST = 0.25


class Pace:
    def __init__(self) -> None:
        self._version = _others_commits()
        self._locked_at: float | None = None
        self._rested_at = 0.0

    def wait(self) -> None:
        """Alone with the database, an import does not wait at all."""
        before, self._version = self._version, _others_commits()
        if self._version != before:
            time.sleep(min(max(0, self._rested_at - time.monotonic()), LONGEST_REST))

    def note_lock(self) -> None:
        self._locked_at = time.monotonic()

    def note_commit(self) -> None:
        now = time.monotonic()
        if self._locked_at is not None:
            self._rested_at, self._locked_at = now + REST_FOR_EACH_HOLD * (now - self._locked_at), None


def _others_commits() -> int:
    """A number that changes when another connection has written. On PostgreSQL a turn never waits for an import."""
    if connection.vendor != "sqlite":
        return 0
    with connection.cursor() as cursor:
        return cursor.execute("PRAGMA data_version").fetchone()[0]
