"""The log of catalog changes, which every index follows."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import connection, transaction

from catalog.models import Change

_CATALOG_LOCK = 0x636174


class Position(NamedTuple):
    id: int
    stamp: str


START = Position(0, "")


def lock_catalog() -> None:
    """
    Make this transaction the only one that writes to the catalog. Call it before locking any product or variant.

    Changes then commit in the order of their ids, so a reader cannot skip one. SQLite has one writer anyway.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_CATALOG_LOCK])


def record_change(product_ids: Iterable[int] = (), *, vocabulary: bool = False) -> None:
    """Call it in the transaction of any write that bypasses `save` and `delete`."""
    ids = sorted(set(product_ids))
    with transaction.atomic(savepoint=False):
        lock_catalog()
        Change.objects.create(product_ids=ids, size=len(ids), vocabulary=vocabulary)


def head() -> Position:
    # Every request asks this, and the ORM would take ten times as long as the query.
    with connection.cursor() as cursor:
        cursor.execute("SELECT id, stamp FROM catalog_change ORDER BY id DESC LIMIT 1")
        row = cursor.fetchone()
    return Position(row[0], str(row[1]).replace("-", "")) if row else START


def is_in_history(position: Position) -> bool:
    """False after a restored backup or a pruned log: what was built at that position must be built again."""
    return position != START and Change.objects.filter(id=position.id, stamp=position.stamp).exists()


def changed_products(**filters: object) -> set[int]:
    lists = Change.objects.filter(**filters).values_list("product_ids", flat=True)
    return {product_id for ids in lists for product_id in ids}
