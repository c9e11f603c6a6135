"""Writing many rows at once. `bulk_create` spends longer building its SQL than the whole rest of a batch takes."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, JSONField

from catalog.importing.records import Record

# SQLite and PostgreSQL both limit the parameters of one query.
ROWS_PER_INSERT = 80


class Write:
    """Some fields of records of one kind, made ready for the database before it is locked."""

    def __init__(self, records: Sequence[Record], names: Sequence[str]) -> None:
        self.records, self.connection = records, connections[DEFAULT_DB_ALIAS]
        options, operations = records[0].model._meta, self.connection.ops
        # What a record belongs to may have no id yet, so those fields are read last.
        self.links = [name for name in names if name in ("product_id", "variant_id")]
        own = [name for name in names if name not in self.links]
        self.table, self.columns = options.db_table, [operations.quote_name(name) for name in (*own, *self.links)]
        self.values = [self._column(name) for name in own]
        for name, values in zip(own, self.values, strict=True):
            if isinstance(options.get_field(name), JSONField):
                empty = operations.adapt_json_value({}, None)
                values[:] = [operations.adapt_json_value(value, None) if value else empty for value in values]
            elif isinstance(options.get_field(name), DateTimeField):
                values[:] = [value and operations.adapt_datetimefield_value(value) for value in values]

    def insert(self) -> None:
        """Gives each record its id."""
        rows, marks = self._rows(*self.links), f"({', '.join(['%s'] * len(self.columns))})"
        ids: list[tuple[int]] = []
        with self.connection.cursor() as cursor:
            for start in range(0, len(rows), ROWS_PER_INSERT):
                some = rows[start : start + ROWS_PER_INSERT]
                cursor.execute(
                    f"INSERT INTO {self.table} ({', '.join(self.columns)}) "
                    f"VALUES {', '.join([marks] * len(some))} RETURNING id",
                    [value for row in some for value in row],
                )
                ids += cursor.fetchall()
        # Ids are given out in rising order, but need not be returned in it.
        for record, (pk,) in zip(self.records, sorted(ids), strict=True):
            record.id = pk

    def update(self) -> None:
        assignments = ", ".join(f"{column} = %s" for column in self.columns)
        with self.connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {self.table} SET {assignments} WHERE id = %s", self._rows(*self.links, "id"))

    def _column(self, name: str) -> list[Any]:
        return list(map(attrgetter(name), self.records))

    def _rows(self, *last: str) -> list[tuple[Any, ...]]:
        return list(zip(*self.values, *map(self._column, last), strict=True))
