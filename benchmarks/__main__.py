"""`make bench`: the shop against its peers, side by side. docs/performance.md gives the method."""

import argparse
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks import crowd, meilisearch, shops, turns
from benchmarks.shops import WORK, Times
from benchmarks.synthetic import queries
from tests.servers import ROOT

PEER_SIZE, FLOOR_SIZE = 6000, 100_000
SECONDS_FOR_THE_WORKER_TO_START = 8
OSCAR = ["django-oscar[sorl-thumbnail]==4.2.1", "django>=5.2,<5.3", "whoosh"]


def row(work: str, ours: str, against: str = "", ratio: str = "") -> None:
    print(f"| {work} | {ours} | {against} | {ratio} |", flush=True)


def show(times: Times) -> str:
    return f"{times.p50:.1f} / {times.p95:.1f} ms"


def oscar(again: bool) -> dict:
    python, site = WORK / "oscar/bin/python", WORK / "oscar-site"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", WORK / "oscar"], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", *OSCAR], check=True)
    if again or not (site / "rate").exists():
        shutil.rmtree(site, ignore_errors=True)
    (site / "media").mkdir(parents=True, exist_ok=True)
    searches = [query["words"] for query in queries(24) if query["words"]]
    command = [python, "-P", ROOT / "benchmarks/oscar_site.py", shops.catalog_file(PEER_SIZE), site, *searches]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def against_oscar(rate: float, pages: dict[str, Times], turn: Times, peer: dict) -> None:
    row(
        "Import, with indexing",
        f"{rate:,.0f} rows/s",
        f"Oscar {peer['rows a second']:.0f}",
        f"{rate / peer['rows a second']:.1f}× as fast",
    )
    theirs = {name: Times.of(seconds) for name, seconds in peer["pages"].items()}
    for name, times in pages.items():
        row(f"Page: {name}", show(times), f"Oscar {show(theirs[name])}", f"{theirs[name].p50 / times.p50:.1f}× as fast")
    row(
        "Socket turn",
        show(turn),
        f"Oscar's search page {show(theirs['search'])}",
        f"{theirs['search'].p50 / turn.p50:.1f}× as fast",
    )


def against_meilisearch(size: int, with_peer: bool) -> None:
    command = [sys.executable, "-m", "benchmarks.retrieval"]
    ours = json.loads(
        subprocess.run(command, cwd=ROOT, env=shops.environment(size), check=True, stdout=subprocess.PIPE).stdout
    )
    times = Times.of([seconds for seconds, _ in ours][1:])
    if not (program := with_peer and meilisearch.program()):
        return row("Retrieval", show(times), "Meilisearch was not run")
    theirs = meilisearch.retrieval(program, size, len(ours))
    peer = Times.of([seconds for seconds, _ in theirs][1:])
    agreed = sum(mine[1] == other[1] for mine, other in zip(ours, theirs, strict=True))
    ratio = f"{peer.p50 / times.p50:.1f}× / {peer.p95 / times.p95:.1f}× as fast"
    return row("Retrieval", show(times), f"Meilisearch {show(peer)}; {agreed} of {len(ours)} counts agree", ratio)


def own_memory(pid: int) -> str:
    status = Path(f"/proc/{pid}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((f"{int(line.split()[1]) // 1024} MB" for line in lines if line.startswith("RssAnon")), "not measured")


def measure(size: int, smaller: tuple[int, Times] | None, options: argparse.Namespace) -> Times:
    rate = shops.import_catalog(size, again=not options.reuse)
    print(f"\n### {size:,} products\n\n| Work | Counterpart (p50 / p95) | Against | Ratio |\n|---|---|---|---|")
    started = time.perf_counter()
    with shops.serving(size) as shop:
        row("Start-up", f"{time.perf_counter() - started:.1f} s")
        time.sleep(SECONDS_FOR_THE_WORKER_TO_START)
        turn, pages, (rest, edit) = turns.socket_turns(shop.url), turns.pages(shop.url), turns.rest_turns(shop.url)
        row("REST turn", show(rest))
        row("Chip edit", show(edit))
        if size == PEER_SIZE:
            early, late = turns.early_and_late_turn(shop.url)
            row("Turn 100", f"{late:.1f} ms", f"turn 5, {early:.1f} ms", f"{late / early:.2f}× as long")
        row("The web process's own memory", own_memory(shop.process.pid))

    if size == PEER_SIZE and not options.no_peers:
        against_oscar(rate, pages, turn, oscar(again=not options.reuse))
    else:
        row("Import, with indexing", f"{rate:,.0f} rows/s")
        for name, times in pages.items():
            row(f"Page: {name}", show(times))
    floor = turns.empty_turn(size)
    row("Socket turn", show(turn), f"an empty turn {show(floor)}", f"{turn.p50 / floor.p50:.1f}× as long")
    if smaller:
        row("Socket turn", show(turn), f"itself at {smaller[0]:,}", f"{turn.p50 / smaller[1].p50:.1f}× as long")
    if size >= FLOOR_SIZE:
        against_meilisearch(size, not options.no_peers)
    return turn


def in_a_crowd() -> None:
    shops.import_catalog(FLOOR_SIZE, again=False)
    crowd.allow_many_sockets()
    with shops.serving(FLOOR_SIZE) as shop:
        idle, busy, failed = crowd.crowd(shop)
    shutil.rmtree(shop.data_dir)
    work = f"{crowd.SOCKETS:,} sockets during an import, {failed} errors"
    row(work, show(busy), f"without the import {show(idle)}", f"p95 {busy.p95 / idle.p95:.1f}× as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[PEER_SIZE, FLOOR_SIZE, 1_000_000])
    parser.add_argument("--reuse", action="store_true", help="keep the catalogs that an earlier run imported")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--no-crowd", action="store_true")
    options, smaller = parser.parse_args(), None
    for size in options.sizes:
        smaller = size, measure(size, smaller, options)
        if size == FLOOR_SIZE and not options.no_crowd:
            in_a_crowd()


if __name__ == "__main__":
    main()
