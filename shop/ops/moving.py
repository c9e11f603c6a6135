"""
Copying a shop from SQLite into PostgreSQL, row for row.

`dumpdata` and `loaddata` would cut times to milliseconds, hold the whole shop in memory and fire the catalog's signals.
"""

from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.db.utils import ConnectionHandler

from catalog.models import Product


class CannotMove(Exception):
    pass


def move_from_sqlite(path: Path) -> int:
    """All or nothing, and the file is only read. Returns the number of rows."""
    if connection.vendor != "postgresql":
        raise CannotMove("Set DATABASE_URL to the PostgreSQL database that the shop is moving to.")
    if not path.is_file():
        raise CannotMove(f"There is no file {path}.")
    source = ConnectionHandler({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}})["default"]
    try:
        if _migrations(source) != _migrations(connection):
            raise CannotMove("The two databases are at different versions. Run migrate on both.")
        if Product.objects.exists() or User.objects.exists():
            raise CannotMove("The PostgreSQL database already holds a shop. Move into an empty one.")
        models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
        # One snapshot of every table.
        source.cursor().execute("BEGIN")
        with transaction.atomic(), connection.cursor() as cursor:
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [m._meta.db_table for m in models]))
            rows = sum(_copy(model, source, cursor) for model in models)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
            cursor.execute("ANALYZE")
        return rows
    finally:
        source.close()


def _migrations(database: Any) -> set[tuple[str, str]]:
    if not MigrationRecorder(database).has_table():
        return set()
    with database.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def _copy(model: type[Model], source: Any, cursor: Any) -> int:
    fields, quote = model._meta.local_concrete_fields, connection.ops.quote_name
    query = model._base_manager.order_by().values_list(*(field.attname for field in fields)).query
    columns = ", ".join(quote(str(field.column)) for field in fields)
    with (
        connection.wrap_database_errors,
        cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy,
    ):
        for row in query.get_compiler(connection=source).results_iter(chunked_fetch=True):
            copy.write_row(
                [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
            )
    return cursor.rowcount
