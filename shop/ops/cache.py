"""The cache holds only the counts of rate limits. While Redis is away, each process keeps its own."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

SECONDS_TO_ANSWER = 0.5
SECONDS_BEFORE_RETRY = 5

logger = logging.getLogger(__name__)


class _Counts:
    def __init__(self, url: str) -> None:
        waits = {"socket_timeout": SECONDS_TO_ANSWER, "socket_connect_timeout": SECONDS_TO_ANSWER}
        self.shared = RedisCache(url, {"OPTIONS": waits})
        self.own = LocMemCache(url, {"OPTIONS": {"MAX_ENTRIES": 50_000}})
        self.next_try = 0.0

    def call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.next_try:
            try:
                return getattr(self.shared, method)(*args, **kwargs)
            except RedisError as error:
                self.next_try = time.monotonic() + SECONDS_BEFORE_RETRY
                logger.warning("Redis is away (%s), so this process counts rate limits alone.", type(error).__name__)
        if method == "incr":
            # The count may have been started in Redis a moment ago.
            self.own.add(args[0], 0)
        return getattr(self.own, method)(*args, **kwargs)


# Django makes a backend for every request and socket, and each would open a pool of its own.
_counts_at = cache(_Counts)


def _forward(method: str) -> Callable[..., Any]:
    return lambda self, *args, **kwargs: _counts_at(self.url).call(method, *args, **kwargs)


class RedisOrMemory(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.url = url

    add = _forward("add")
    get = _forward("get")
    set = _forward("set")
    touch = _forward("touch")
    incr = _forward("incr")
    delete = _forward("delete")
    clear = _forward("clear")
