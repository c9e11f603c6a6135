"""Writing many rows at once. `bulk_create` spends longer building its SQL than the whole rest of a batch takes."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, FileField, JSONField, Model

# SQLite and PostgreSQL both limit the parameters of one query.
ROWS_PER_INSERT = 80


def insert_rows(model: type[Model], rows: Sequence[Model]) -> None:
    """Gives each row its id."""
    columns, values = _prepared(model, rows)
    marks = f"({', '.join(['%s'] * len(columns))})"
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for start in range(0, len(rows), ROWS_PER_INSERT):
            some = values[start : start + ROWS_PER_INSERT]
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) "
                f"VALUES {', '.join([marks] * len(some))} RETURNING id",
                [value for row in some for value in row],
            )
            # Ids are given out in rising order, but need not be returned in it.
            for row, (pk,) in zip(rows[start : start + ROWS_PER_INSERT], sorted(cursor.fetchall()), strict=True):
                row.pk = pk


def update_rows(model: type[Model], rows: Sequence[Model]) -> None:
    columns, values = _prepared(model, rows)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(
            f"UPDATE {model._meta.db_table} SET {', '.join(f'{column} = %s' for column in columns)} WHERE id = %s",
            [[*stored, row.pk] for stored, row in zip(values, rows, strict=True)],
        )


def _prepared(model: type[Model], rows: Sequence[Model]) -> tuple[list[str], list[list[Any]]]:
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.fields if not field.primary_key]
    read = attrgetter(*(field.attname for field in fields))
    values = [list(read(row)) for row in rows]
    for index, field in enumerate(fields):
        if isinstance(field, JSONField | DateTimeField | FileField):
            for row in values:
                if row[index] is not None:
                    row[index] = field.get_db_prep_save(row[index], connection)
    return [connection.ops.quote_name(str(field.column)) for field in fields], values
