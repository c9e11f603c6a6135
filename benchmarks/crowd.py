"""Many open sockets that each speak now and then, first on an idle shop and then during an import."""

import asyncio
import json
import random
import resource
import subprocess
import sys
import time
from uuid import uuid4

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.shops import WORK, Times, Visitor
from benchmarks.synthetic import conversation, write_catalog
from tests.servers import ROOT, Shop

SOCKETS = 1000
SECONDS_BETWEEN_TURNS = 20
SECONDS = 40
IMPORTED = 100_000


def allow_many_sockets() -> None:
    """Before the server starts, which inherits the limit."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192) if most > 0 else 8192, most))


def crowd(shop: Shop) -> tuple[Times, Times, int]:
    """Without the import, with it, and the turns that failed. The import changes the shop for good."""
    return asyncio.run(_crowd(shop, [Visitor(shop.url).open_chat() for _ in range(SOCKETS)]))


async def _crowd(shop: Shop, chats: list[dict]) -> tuple[Times, Times, int]:
    sockets = [await connect(**chat, ping_interval=None) for chat in chats]
    for socket in sockets:
        await socket.recv()
    command = [sys.executable, "manage.py", "import_catalog", str(write_catalog(WORK / "more.csv", IMPORTED, seed=2))]
    idle = await _everyone_speaks(sockets, 0)
    with subprocess.Popen(
        command, cwd=ROOT, env=shop.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ):
        busy = await _everyone_speaks(sockets, SOCKETS)
    await asyncio.gather(*(socket.close() for socket in sockets))
    return Times.of([t for t in idle if t]), Times.of([t for t in busy if t]), [*idle, *busy].count(None)


async def _everyone_speaks(sockets: list[ClientConnection], first_seed: int) -> list[float | None]:
    async def speak(socket: ClientConnection, seed: int) -> list[float | None]:
        took: list[float | None] = []
        texts, begins = conversation(seed), time.perf_counter() + random.Random(seed).uniform(0, SECONDS_BETWEEN_TURNS)
        for due in range(0, SECONDS, SECONDS_BETWEEN_TURNS):
            await asyncio.sleep(begins + due - time.perf_counter())
            started = time.perf_counter()
            await socket.send(json.dumps({"key": uuid4().hex, "text": next(texts)}))
            answered = json.loads(await socket.recv())["type"] == "panel"
            took.append(time.perf_counter() - started if answered else None)
        return took

    results = await asyncio.gather(*(speak(socket, first_seed + n) for n, socket in enumerate(sockets)))
    return [took for result in results for took in result]
