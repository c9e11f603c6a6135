"""Many open sockets that each speak now and then, first on an idle shop and then during an import."""

import asyncio
import json
import random
import resource
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.shops import SECONDS_FOR_THE_WORKER_TO_START, SETTINGS, WORK, Times, Visitor
from benchmarks.synthetic import conversation, write_catalog
from tests.servers import Shop, running_shop

SOCKETS = 1000
SECONDS_BETWEEN_TURNS = 20
SECONDS_IDLE = 30
# The web process takes up the new index once the import has ended, and that counts as part of it.
SECONDS_AFTER = 1
IMPORTED = 100_000


class Turn(NamedTuple):
    began: float
    seconds: float
    answered: bool


def _allow_many_sockets() -> None:
    """Before the server starts, which inherits the limit."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192) if most > 0 else 8192, most))


def crowd(size: int) -> tuple[Times, Times, int]:
    """Without the import, with it, and the turns that failed. It runs on a copy, which the import changes."""
    _allow_many_sockets()
    with tempfile.TemporaryDirectory(dir=WORK) as scratch:
        folder = shutil.copytree(WORK / f"shop-{size}", Path(scratch) / "shop")
        sheet = write_catalog(Path(scratch) / "more.csv", IMPORTED, seed=2)
        with running_shop(folder, demo=False, **SETTINGS) as shop:
            time.sleep(SECONDS_FOR_THE_WORKER_TO_START)
            return asyncio.run(_crowd(shop, sheet, [Visitor(shop.url).open_chat() for _ in range(SOCKETS)]))


async def _crowd(shop: Shop, sheet: Path, chats: list[dict]) -> tuple[Times, Times, int]:
    sockets = [await connect(**chat, ping_interval=None) for chat in chats]
    for socket in sockets:
        await socket.recv()
    over = asyncio.Event()
    speakers = asyncio.gather(*(_speak(socket, seed, over) for seed, socket in enumerate(sockets)))
    await asyncio.sleep(SECONDS_IDLE)
    import_began = time.perf_counter()
    await asyncio.to_thread(shop.manage, "import_catalog", str(sheet))
    await asyncio.sleep(SECONDS_AFTER)
    over.set()
    turns = [turn for own in await speakers for turn in own]
    await asyncio.gather(*(socket.close() for socket in sockets))
    idle = Times.of([turn.seconds for turn in turns if turn.began < import_began])
    busy = Times.of([turn.seconds for turn in turns if turn.began >= import_began])
    return idle, busy, sum(not turn.answered for turn in turns)


async def _speak(socket: ClientConnection, seed: int, over: asyncio.Event) -> list[Turn]:
    turns, due = [], time.perf_counter() + random.Random(seed).uniform(0, SECONDS_BETWEEN_TURNS)
    for text in conversation(seed):
        with suppress(TimeoutError):
            await asyncio.wait_for(over.wait(), due - time.perf_counter())
        if over.is_set():
            break
        began, due = time.perf_counter(), due + SECONDS_BETWEEN_TURNS
        await socket.send(json.dumps({"key": uuid4().hex, "text": text}))
        answered = json.loads(await socket.recv())["type"] == "panel"
        turns.append(Turn(began, time.perf_counter() - began, answered))
    return turns
