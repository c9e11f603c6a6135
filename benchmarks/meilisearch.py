"""The same retrieval on Meilisearch, over HTTP on loopback, with analytics and typo tolerance off."""

import json
import shutil
import subprocess
import time
from contextlib import suppress
from itertools import islice

from benchmarks.shops import WORK, Visitor
from benchmarks.synthetic import products, queries
from tests.servers import free_port, wait_until

SETTINGS = {
    "searchableAttributes": ["name", "category", "description"],
    "filterableAttributes": ["price", "weight", "colour", "brand", "material"],
    "typoTolerance": {"enabled": False},
}


def program() -> str | None:
    """From PATH, or else installed from conda-forge if micromamba is there."""
    installed = WORK / "meilisearch/bin/meilisearch"
    if not installed.exists() and not shutil.which("meilisearch") and shutil.which("micromamba"):
        command = ["micromamba", "create", "-qy", "-p", str(WORK / "meilisearch"), "-c", "conda-forge", "meilisearch"]
        subprocess.run(command, check=True, capture_output=True)
    return str(installed) if installed.exists() else shutil.which("meilisearch")


def retrieval(program: str, size: int, count: int) -> list[tuple[float, int]]:
    port, folder = free_port(), WORK / f"meilisearch-{size}"
    folder.mkdir(exist_ok=True)
    command = [program, "--no-analytics", f"--http-addr=127.0.0.1:{port}", "--log-level=ERROR"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:

        def healthy() -> Visitor | None:
            with suppress(OSError):
                (client := Visitor(f"http://127.0.0.1:{port}")).get("/health")
                return client
            return None

        try:
            client = wait_until(healthy)
            if not (folder / "filled").exists():
                _fill(client, size)
                (folder / "filled").touch()
            return [_search(client, query) for query in queries(count)]
        finally:
            server.terminate()


def _fill(client: Visitor, size: int) -> None:
    client.request("PATCH", "/indexes/products/settings", json.dumps(SETTINGS), {"Content-Type": "application/json"})
    names = ["id", "name", "brand", "category", "price", "description", "colour", "material", "weight"]
    rows = ({name: cell for name, cell in zip(names, row, strict=False) if cell != ""} for row in products(size))
    while batch := [row | {"price": float(str(row["price"]))} for row in islice(rows, 20_000)]:
        client.connection.close()  # the server drops one that idled while the batch was made
        client.call("/indexes/products/documents", batch)
    wait_until(lambda: not json.loads(client.get("/tasks?statuses=enqueued,processing"))["results"], 3600)
    assert json.loads(client.get("/indexes/products/stats"))["numberOfDocuments"] == size


def _search(client: Visitor, query: dict) -> tuple[float, int]:
    body = {
        "q": query["words"],
        "filter": f"price <= {query['price']} AND weight <= {query['weight']} AND colour = {query['colour']}",
        "facets": ["brand", "material"],
        "limit": 50,
        "matchingStrategy": "all",
        "attributesToRetrieve": ["id"],
    }
    started = time.perf_counter()
    found = client.call("/indexes/products/search", body)
    return time.perf_counter() - started, sum(found["facetDistribution"]["material"].values())
