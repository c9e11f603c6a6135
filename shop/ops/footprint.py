"""Keeping the memory of a web process, which has some 70 threads, near that of one."""

import ctypes
import platform
from typing import Any

from django.db.backends.signals import connection_created

# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
SQLITE_CACHE_KIB = 400


def keep_small() -> None:
    """Call it once the process is loaded, before it starts threads."""
    connection_created.connect(_shrink_cache)
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        # Threads would get heaps of their own, and each would keep the room of the largest search that it ever ran.
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, 3 * 2**20)
        libc.mallopt(M_TRIM_THRESHOLD, 16 * 2**20)
        libc.malloc_trim(0)


def _shrink_cache(connection: Any, **_: Any) -> None:
    """Each thread has one, and any other's write empties it."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA cache_size=-{SQLITE_CACHE_KIB}")
