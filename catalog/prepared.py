"""Queries that every turn and page runs. Building one takes the ORM ten times as long as running it, so do it once."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

_KEYS = "<keys>"


class Prepared:
    """A `values_list` query. Calling it gives, for each of the named fields, the values that it may have."""

    def __init__(self, query: QuerySet[Any, Any], *fields: str) -> None:
        self.query = query
        self.fields = [query.model._meta.get_field(name) for name in fields]

    def __call__(self, *keys: Collection[object]) -> list[Any]:
        if not all(keys):
            return []
        compiler, sql, constants, converters = self._compiled
        parameters: list[Any] = list(constants)
        for field, values in zip(self.fields, keys, strict=True):
            sql = sql.replace(_KEYS, ", ".join(["%s"] * len(values)), 1)
            parameters += (field.get_db_prep_value(value, connection) for value in values)
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            rows = cursor.fetchall()
        return list(compiler.apply_converters(rows, converters)) if converters else rows

    @cached_property
    def _compiled(self) -> tuple[Any, str, tuple[object, ...], dict]:
        query = self.query
        for field in self.fields:
            query = query.filter(**{f"{field.name}__in": RawSQL(_KEYS, ())})
        compiler = query.query.get_compiler(query.db)
        sql, constants = compiler.as_sql()
        return compiler, sql, constants, compiler.get_converters([column for column, *_ in compiler.select])
