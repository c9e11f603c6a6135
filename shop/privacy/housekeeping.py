"""Jobs for rows that are about nobody, and would otherwise pile up."""

import sqlite3
from contextlib import closing

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from agent import retention
from agent.memory.store import days_ago
from catalog.models import Change
from catalog.search import store
from shop.privacy.register import Expiry, Job

CHANGE_DAYS = 7
_SQLITE_BROKER = "sqla+sqlite:///"


def _old_changes() -> QuerySet[Change]:
    return Change.objects.filter(created_at__lte=days_ago(CHANGE_DAYS))


def _spent_changes() -> QuerySet[Change]:
    """Oldest first, and only before the saved index's own: whoever finds their change finds all the later ones."""
    saved = store.saved_position()
    last = Change.objects.order_by("-id").values_list("id", flat=True).first() or 0
    return _old_changes().filter(id__lt=min(saved.id, last) if saved else 0).order_by("id")


class _ChangesJob(Expiry):
    def clear_some(self, most: int) -> int | None:
        saved = store.saved_position()
        if _old_changes().filter(id__gt=saved.id if saved else 0).exists():
            store.update()
        return super().clear_some(most)


class _QueueJob(Job):
    """Celery's SQLite broker marks a message as taken, and never deletes it. Redis needs no such job."""

    def count(self) -> int:
        return len(self._run("SELECT id FROM kombu_message WHERE NOT visible"))

    def clear_some(self, most: int) -> int | None:
        taken = "SELECT id FROM kombu_message WHERE NOT visible LIMIT ?"
        return len(self._run(f"DELETE FROM kombu_message WHERE id IN ({taken}) RETURNING id", most * 20)) or None

    def _run(self, statement: str, *values: int) -> list[tuple[int]]:
        if not settings.CELERY_BROKER_URL.startswith(_SQLITE_BROKER):
            return []
        path = settings.CELERY_BROKER_URL.removeprefix(_SQLITE_BROKER)
        with closing(sqlite3.connect(path, timeout=30)) as queue, queue:
            # The broker makes its tables with its first message.
            if not queue.execute("SELECT 1 FROM sqlite_master WHERE name = 'kombu_message'").fetchone():
                return []
            queue.execute("PRAGMA secure_delete=ON")
            return queue.execute(statement, values).fetchall()


JOBS = (
    Expiry("counts", _("Delete old anonymous counts"), retention.old_tallies),
    _ChangesJob("changes", _("Prune the catalog’s log of changes"), _spent_changes),
    _QueueJob("queue", _("Delete spent queue rows")),
)
