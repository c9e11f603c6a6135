"""
Where a turn waits for the model. All calls share one event loop on a thread of its own, and so one pool of connections.
"""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from functools import lru_cache
from typing import Any, TypeGuard, TypeVar

from django.conf import settings
from django.db import connections

from agent.llm import guards
from agent.llm.loop import Listener, Refined, client, refine
from agent.llm.triage import needs_reading, needs_wording
from agent.models.model_use import Outcome
from agent.panel import Panel
from agent.turn import Taken

# Each holds one of the 64 threads that also serve the pages.
MOST_WAITING_REQUESTS = 24

T = TypeVar("T")

_waiting = threading.BoundedSemaphore(MOST_WAITING_REQUESTS)
_starting = threading.Lock()


def wants_the_model(taken: Taken | None) -> TypeGuard[Taken]:
    """Never for a click or a repeated key."""
    if not (settings.AGENT_MODEL and taken and taken.request.text):
        return False
    return needs_reading(taken) or needs_wording(taken)


def refined_panel(first: Panel, taken: Taken | None) -> Panel:
    """For a synchronous view, which waits."""
    if not wants_the_model(taken):
        return first
    if not _waiting.acquire(blocking=False):
        guards.count(Outcome.BUSY)
        return first
    try:
        connections.close_all()
        return submit(refine(taken, first)).result().panel
    finally:
        _waiting.release()


async def refined_aloud(first: Panel, taken: Taken, listener: Listener) -> Refined:
    """For a socket. `listener` runs on the caller's loop, and cancelling this ends the call to the model."""
    callers_loop = asyncio.get_running_loop()

    async def relay(news: Panel | str) -> None:
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(listener(news), callers_loop))

    return await asyncio.wrap_future(submit(refine(taken, first, relay)))


def warm_up() -> None:
    if settings.AGENT_MODEL:
        client().warm_up()


def submit(work: Coroutine[Any, Any, T]) -> Future[T]:
    with _starting:
        return asyncio.run_coroutine_threadsafe(work, _loop())


@lru_cache(maxsize=1)
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="model", daemon=True).start()
    return loop
