"""A real `serve` holding a synthetic catalog, and the clients that talk to it over loopback."""

import http.client
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from websockets.sync.client import ClientConnection, connect

from benchmarks.synthetic import write_catalog
from tests.servers import ROOT, Shop, running_shop

WORK = Path(os.environ.get("BENCH_DIR", ROOT / ".bench"))
SETTINGS = {"AGENT_TURNS_PER_MINUTE": "0", "AGENT_MODEL": "", "SHOP_CURRENCY": "USD", "LANGUAGE_CODE": "en"}
SECONDS_FOR_THE_WORKER_TO_START = 10


class Times(NamedTuple):
    """In milliseconds."""

    p50: float
    p95: float

    @classmethod
    def of(cls, seconds: list[float]) -> "Times":
        cuts = statistics.quantiles(seconds, n=20, method="inclusive")
        return cls(cuts[9] * 1e3, cuts[18] * 1e3)


def seconds(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def timed(action: Callable[[Any], object], inputs: Iterable[object]) -> Times:
    """The first input only warms up."""
    return Times.of([seconds(action, given) for given in inputs][1:])


def catalog_file(size: int) -> Path:
    WORK.mkdir(exist_ok=True)
    path = WORK / f"catalog-{size}.csv"
    return path if path.exists() else write_catalog(path.with_suffix(".draft"), size).rename(path)


def environment(size: int) -> dict[str, str]:
    own = {"DATA_DIR": str(WORK / f"shop-{size}"), "DATABASE_URL": "", "REDIS_URL": ""}
    return os.environ | SETTINGS | own | {"DJANGO_SETTINGS_MODULE": "shop.settings"}


def python(size: int, *arguments: str) -> bytes:
    """Runs in the shop of that size, and returns what it printed."""
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment(size), check=True, stdout=subprocess.PIPE).stdout


def manage(size: int, *arguments: str) -> None:
    python(size, "manage.py", *arguments)


def import_catalog(size: int, *, again: bool) -> float:
    """Rows a second, with indexing. As for Oscar, start-up does not count. An earlier shop is kept unless `again`."""
    folder = WORK / f"shop-{size}"
    rate = folder / "rate"
    if again or not rate.exists():
        shutil.rmtree(folder, ignore_errors=True)
        manage(size, "migrate")
        measured = json.loads(python(size, "-m", "benchmarks.importing", str(catalog_file(size))))
        rate.write_text(str(size / measured["seconds"]))
    return float(rate.read_text())


@contextmanager
def serving(size: int) -> Iterator[Shop]:
    with running_shop(WORK / f"shop-{size}", demo=False, **SETTINGS) as shop:
        yield shop


def own_memory(shop: Shop) -> int:
    """The web process's megabytes, without the files that it maps. 0 except on Linux."""
    status = Path(f"/proc/{shop.process.pid}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) // 1024 for line in lines if line.startswith("RssAnon")), 0)


class Visitor:
    """One browser: a connection that stays open, and its cookies."""

    def __init__(self, url: str) -> None:
        self.url, self.cookies = url, SimpleCookie()
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=120)

    @property
    def headers(self) -> dict[str, str]:
        return {"Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())}

    def request(self, method: str, path: str, body: str | None = None, headers: dict[str, str] | None = None) -> str:
        self.connection.request(method, path, body, self.headers | (headers or {}))
        response = self.connection.getresponse()
        content = response.read().decode()
        if response.status >= 400:
            raise RuntimeError(f"{method} {path} gave {response.status}: {content[:200]}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return content

    def get(self, path: str) -> str:
        return self.request("GET", path)

    def links(self, path: str, pattern: str) -> list[str]:
        return list(dict.fromkeys(re.findall(f'href="({pattern}[^"?]*)', self.get(path))))

    def post(self, path: str, **fields: object) -> str:
        self.cookies.setdefault("csrftoken", SimpleCookie(f"csrftoken={uuid4().hex}")["csrftoken"])
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": self.cookies["csrftoken"].value}
        return self.request("POST", path, urlencode(fields), headers)

    def call(self, path: str, body: object, token: str = "") -> dict[str, Any]:
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        return json.loads(self.request("POST", path, json.dumps(body), headers))

    def open_chat(self) -> dict[str, Any]:
        """Returns the arguments that connect its socket."""
        self.post("/chat/open/")
        address = f"ws://{urlsplit(self.url).netloc}/chat/socket/"
        return {"uri": address, "origin": self.url, "additional_headers": self.headers, "proxy": None}


class Chat:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.frame = socket, json.loads(socket.recv())

    def send(self, **turn: object) -> None:
        self.socket.send(json.dumps({"key": uuid4().hex, "recall": self.frame["recall"]} | turn))
        self.frame = json.loads(self.socket.recv())
        if self.frame["type"] != "panel":
            raise RuntimeError(f"{turn} gave {self.frame}")

    def say(self, text: str) -> None:
        self.send(text=text)


@contextmanager
def chat(url: str) -> Iterator[Chat]:
    with connect(**Visitor(url).open_chat()) as socket:
        yield Chat(socket)
