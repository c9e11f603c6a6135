"""`make bench`: the shop against its peers, side by side. docs/performance.md gives the method."""

import argparse
import json
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait

from benchmarks import chores, crowd, meilisearch, shops, turns
from benchmarks.shops import WORK, Times
from benchmarks.synthetic import queries
from tests.servers import ROOT

PEER_SIZE, FLOOR_SIZE = 6000, 100_000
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
    command = [
        python,
        "-P",
        "-Wignore",
        ROOT / "benchmarks/oscar_site.py",
        shops.catalog_file(PEER_SIZE),
        site,
        *searches,
    ]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def against_oscar(pages: dict[str, Times], turn: Times, peer: dict) -> None:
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
    ours = json.loads(shops.python(size, "-m", "benchmarks.retrieval"))
    times = Times.of([seconds for seconds, _ in ours][1:])
    if not (program := with_peer and meilisearch.program()):
        return row("Retrieval", show(times), "Meilisearch was not run")
    theirs = meilisearch.retrieval(program, size, len(ours))
    peer = Times.of([seconds for seconds, _ in theirs][1:])
    agreed = sum(mine[1] == other[1] for mine, other in zip(ours, theirs, strict=True))
    ratio = f"{peer.p50 / times.p50:.1f}× / {peer.p95 / times.p95:.1f}× as fast"
    return row("Retrieval", show(times), f"Meilisearch {show(peer)}; {agreed} of {len(ours)} counts agree", ratio)


def rows(work: str, times: dict[str, Times]) -> None:
    for name, own in times.items():
        row(f"{work}: {name}", show(own))


def in_a_running_shop(size: int, with_chores: bool) -> tuple[Times, dict[str, Times]]:
    """Returns the turn and the pages, which are yet to be compared."""
    started = time.perf_counter()
    with shops.serving(size) as shop:
        row("Start-up", f"{time.perf_counter() - started:.1f} s")
        time.sleep(shops.SECONDS_FOR_THE_WORKER_TO_START)
        turn, pages, (rest, edit) = turns.socket_turns(shop.url), turns.pages(shop.url), turns.rest_turns(shop.url)
        row("REST turn", show(rest))
        row("Chip edit", show(edit))
        if size == PEER_SIZE:
            early, late = turns.early_and_late_turn(shop.url)
            row("Turn 100", f"{late:.1f} ms", f"turn 5, {early:.1f} ms", f"{late / early:.2f}× as long")
        if with_chores:
            rows("First paint", chores.first_paint(shop.url))
            rows("Admin list", chores.admin_lists(shop))
        rows("The turn after an edit", {field: turns.turns_after_an_edit(shop, field) for field in ("stock", "price")})
        with ThreadPoolExecutor() as pool:
            rush, highest = pool.submit(turns.rush, shop.url), 0
            while wait([rush], timeout=0.02).not_done:
                highest = max(highest, shops.own_memory(shop))
            rush.result()
        work = f"The web process's own memory, after {turns.SHOPPERS_AT_ONCE} shoppers at once"
        row(work, f"{shops.own_memory(shop)} MB; {highest} MB at the peak" if highest else "not measured")
    return turn, pages


def is_kept(size: int, options: argparse.Namespace) -> bool:
    return options.reuse is not None and size in (options.reuse or [size])


def measure(size: int, smaller: tuple[int, Times] | None, peer: dict | None, options: argparse.Namespace) -> Times:
    kept = is_kept(size, options) and (WORK / f"shop-{size}/rate").exists()
    rate = shops.import_catalog(size, again=not kept)
    # A shop that was kept may have been indexed by another release, or have edits that were never merged.
    shops.manage(size, "update_index")
    print(f"\n### {size:,} products\n\n| Work | Counterpart (p50 / p95) | Against | Ratio |\n|---|---|---|---|")
    turn, pages = in_a_running_shop(size, not options.no_chores)
    theirs = peer and peer["rows a second"]
    against = (f"Oscar at {PEER_SIZE:,}, {theirs:.0f}", f"{rate / theirs:.1f}× as fast") if theirs else ()
    row(f"Import, with indexing{', from an earlier run' * kept}", f"{rate:,.0f} rows/s", *against)
    if size == PEER_SIZE and peer:
        against_oscar(pages, turn, peer)
    else:
        rows("Page", pages)
    floor = turns.empty_turn(size)
    row("Socket turn", show(turn), f"an empty turn {show(floor)}", f"{turn.p50 / floor.p50:.1f}× as long")
    if smaller:
        row("Socket turn", show(turn), f"itself at {smaller[0]:,}", f"{turn.p50 / smaller[1].p50:.1f}× as long")
    if size >= FLOOR_SIZE:
        against_meilisearch(size, not options.no_peers)
    if not options.no_chores:
        row("Export", f"{chores.export(size):,.0f} rows/s")
    if not (options.no_chores or smaller):
        row("Clean-up", f"{chores.clean_up(size):,.0f} conversations/s")
    return turn


def in_a_crowd() -> None:
    idle, busy, failed = crowd.crowd(FLOOR_SIZE)
    work = f"{crowd.SOCKETS:,} sockets during an import, {failed} errors"
    row(work, show(busy), f"without the import {show(idle)}", f"p95 {busy.p95 / idle.p95:.1f}× as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[PEER_SIZE, FLOOR_SIZE, 1_000_000])
    parser.add_argument(
        "--reuse", nargs="*", type=int, metavar="SIZE", help="keep what an earlier run imported: these sizes, or all"
    )
    parser.add_argument("--no-peers", action="store_true", help="leave out Oscar and Meilisearch")
    parser.add_argument("--no-crowd", action="store_true", help="leave out the 1,000 sockets")
    parser.add_argument("--no-chores", action="store_true", help="leave out first paint, admin, export and clean-up")
    options, smaller = parser.parse_args(), None
    with_oscar = PEER_SIZE in options.sizes and not options.no_peers
    peer = oscar(again=not is_kept(PEER_SIZE, options)) if with_oscar else None
    for size in options.sizes:
        smaller = size, measure(size, smaller, peer, options)
        if size == FLOOR_SIZE and not options.no_crowd:
            in_a_crowd()


if __name__ == "__main__":
    main()
