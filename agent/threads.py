"""Running a turn from async code. Channels' own `database_sync_to_async` has one thread for all sockets."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
T = TypeVar("T")

_POOL = ThreadPoolExecutor(8, thread_name_prefix="turn")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await DatabaseSyncToAsync(function, thread_sensitive=False, executor=_POOL)(*args, **kwargs)
