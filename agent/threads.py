"""Running a turn from async code. Channels' own `database_sync_to_async` always has one thread for all sockets."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")

# Turns that overlap hand the interpreter to and fro at every query and array, and all end late. So they go one by one,
# unless they wait on the network: for a database server or for live offers.
_ONE_BY_ONE = ThreadPoolExecutor(1, thread_name_prefix="turn")
_SIDE_BY_SIDE = ThreadPoolExecutor(8, thread_name_prefix="turn")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    pool = _ONE_BY_ONE if connection.vendor == "sqlite" and not settings.LIVE_OFFERS_URL else _SIDE_BY_SIDE
    return await DatabaseSyncToAsync(function, thread_sensitive=False, executor=pool)(*args, **kwargs)
