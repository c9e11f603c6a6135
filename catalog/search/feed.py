"""The log of catalog changes, which every index follows."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import connection, transaction

from catalog.models import Change

_CATALOG_LOCK = 0x636174


class Position(NamedTuple):
    id: int
    stamp: str


class Entry(NamedTuple):
    id: int
    size: int
    vocabulary: bool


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
    return _position("ORDER BY id DESC LIMIT 1")


def is_in_history(position: Position) -> bool:
    """False after a restored backup or a pruned log: what was built at that position must be built again."""
    return position != START and _position("WHERE id = %s", position.id) == position


def changes_between(first: Position, last: Position) -> list[Entry]:
    """Those after the first, up to the last, oldest first."""
    rows = _select("id, size, vocabulary", "WHERE id > %s AND id <= %s ORDER BY id", first.id, last.id)
    return [Entry(*row) for row in rows]


def changed_products(**filters: object) -> set[int]:
    lists = Change.objects.filter(**filters).values_list("product_ids", flat=True)
    return {product_id for ids in lists for product_id in ids}


def _position(which: str, *parameters: int) -> Position:
    rows = _select("id, stamp", which, *parameters)
    return next((Position(pk, str(stamp).replace("-", "")) for pk, stamp in rows), START)


def _select(columns: str, which: str, *parameters: int) -> list[tuple]:
    # Every request asks one of these, and during an import all. The ORM would take ten times as long as the query.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM catalog_change {which}", parameters)
        return cursor.fetchall()
