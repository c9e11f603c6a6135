"""Log records, without what shoppers typed or the keys that their links hold."""

import logging
import traceback
from contextlib import suppress
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from pythonjsonlogger.json import JsonFormatter


class WithoutPersonalData(logging.Filter):
    """An error may quote a sentence, a search or an address, so it is logged as its type and place."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and (error := record.exc_info[1]):
            record.exc_text = "".join([*traceback.format_tb(error.__traceback__), _described(error)])
            record.exc_info = None
            # Celery puts the error in its message too.
            if isinstance(record.args, dict) and "exc" in record.args:
                record.args = record.args | {"exc": _described(error)}
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            status = getattr(record, "status_code", "")
            record.msg, record.args = "%s %s gave %s", (request.method, _route(request), status)
        return True


class JsonLines(JsonFormatter):
    def __init__(self) -> None:
        names = {"levelname": "level", "name": "logger", "exc_info": "error", "timestamp": "time"}
        super().__init__("%(levelname)s %(name)s %(process)s %(message)s", rename_fields=names, timestamp=True)

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        """Libraries attach whole requests and tasks' arguments as extras."""
        kept = ("time", "level", "logger", "process", "message", "error")
        return {name: log_data[name] for name in kept if name in log_data}


def _described(error: BaseException) -> str:
    """The system's and the database's words for an outage quote no data."""
    if isinstance(error, OperationalError):
        return f"OperationalError: {str(error).partition(chr(10))[0]}"
    if isinstance(error, OSError) and error.errno:
        return f"{type(error).__name__}: {error.strerror}"
    return type(error).__name__


def _route(request: HttpRequest) -> str:
    with suppress(Resolver404):
        return f"/{(request.resolver_match or resolve(request.path_info)).route}"
    return "an unknown path"
