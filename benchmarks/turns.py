"""Turns and pages, as a client on loopback sees them."""

import json
import re
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import quote
from uuid import uuid4

from websockets.sync.client import connect

from benchmarks.shops import Times, Visitor, chat, environment, seconds, timed
from benchmarks.synthetic import queries, sentences
from tests.servers import ROOT, Shop, free_port, wait_until

CONVERSATIONS = 15
SHOPPERS_AT_ONCE = 16


def socket_turns(url: str) -> Times:
    took = []
    for seed in range(CONVERSATIONS):
        with chat(url) as shopper:
            took += [seconds(shopper.say, text) for text in sentences(seed, 20)]
    return Times.of(took)


def turns_after_an_edit(shop: Shop, field: str) -> Times:
    """Each turn is the first since a variant's stock or price changed."""
    command, took = [sys.executable, "-m", "benchmarks.merchant"], []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env=shop.environment, **pipes) as merchant, chat(shop.url) as shopper:
        for text in sentences(400, 60):
            print(field, file=merchant.stdin, flush=True)
            assert merchant.stdout.readline()
            took.append(seconds(shopper.say, text))
    return Times.of(took)


def rush(url: str) -> None:
    """Shoppers who browse and talk all at once, so that every thread has held its share of memory."""

    def visit(seed: int) -> None:
        visitor = Visitor(url)
        for path in ["/", "/products/", *visitor.links("/categories/", r"/categories/\d+/")[seed::SHOPPERS_AT_ONCE]]:
            visitor.get(path)
        with chat(url) as shopper:
            for text in sentences(500 + seed, 10):
                shopper.say(text)
                visitor.get(f"/search/?q={quote(text)}")

    with ThreadPoolExecutor(SHOPPERS_AT_ONCE) as pool:
        list(pool.map(visit, range(SHOPPERS_AT_ONCE)))


def rest_turns(url: str) -> tuple[Times, Times]:
    """Sentences, and edits of a chip."""
    client, said, edited = Visitor(url), [], []
    for seed in range(CONVERSATIONS):
        opened = client.call("/api/conversations/", {})
        panel: dict = {}

        def turn(body: dict, opened: dict = opened, panel: dict = panel) -> None:
            body = {"key": uuid4().hex, "recall": panel.get("recall")} | body
            panel.update(client.call(f"/api/conversations/{opened['id']}/turns/", body, opened["token"]))

        said += [seconds(turn, {"text": text}) for text in sentences(100 + seed, 10)]
        for budget in range(200, 700, 100):
            chip = next(
                chip
                for chip in panel["constraints"]
                if chip["criterion"]["slot"] == "price" and chip["criterion"]["high"]
            )
            edited.append(seconds(turn, {"command": {"type": "edit_constraint", "id": chip["id"], "high": budget}}))
    return Times.of(said), Times.of(edited)


def early_and_late_turn(url: str) -> tuple[float, float]:
    """Median milliseconds of the same sentence, on the same chips, as turn 5 and as turn 100."""
    took: dict[int, list[float]] = {5: [], 100: []}
    for seed in range(2 * CONVERSATIONS):
        for length, times in took.items():
            with chat(url) as shopper:
                for text in sentences(200 + seed, length - 5):
                    shopper.say(text)
                # Earlier searches are put aside, not forgotten: the long conversation still carries them.
                shopper.send(command={"type": "new_topic"})
                times.append([seconds(shopper.say, text) for text in sentences(300 + seed, 4)][-1])
    return statistics.median(took[5]) * 1e3, statistics.median(took[100]) * 1e3


def empty_turn(size: int) -> Times:
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", "benchmarks.floor:application", f"--port={port}", "--log-level=error"]
    with subprocess.Popen([*command, "--lifespan=off"], cwd=ROOT, env=environment(size)) as server:

        def connected() -> object:
            with suppress(OSError):
                return connect(f"ws://127.0.0.1:{port}/", proxy=None)

        try:
            with wait_until(connected) as socket:
                return timed(lambda n: (socket.send(json.dumps(n)), socket.recv()), range(500))
        finally:
            server.terminate()


def pages(url: str) -> dict[str, Times]:
    visitor = Visitor(url)
    categories = visitor.links("/categories/", r"/categories/\d+/")
    products = [link for category in categories[:8] for link in visitor.links(category, r"/products/\d+/")][:100]
    variants = [re.findall(r'name="variant" value="(\d+)"', visitor.get(link))[0] for link in products[:5]]
    searches = [f"/search/?q={quote(query['words'])}" for query in queries(90) if query["words"]]
    times = {
        name: timed(visitor.get, paths)
        for name, paths in [("category", categories), ("product", products), ("search", searches)]
    }
    times["add to cart"] = timed(lambda variant: visitor.post("/cart/add/", variant=variant, quantity=1), variants * 8)
    times["cart"] = timed(visitor.get, ["/cart/"] * 40)
    return times
