"""A real `manage.py serve` on loopback, with a folder and a database of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

ROOT = Path(__file__).resolve().parent.parent
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_redis_databases = cycle(range(1, 16))


@dataclass
class Shop:
    url: str
    data_dir: Path
    environment: dict = field(repr=False)
    process: subprocess.Popen = field(repr=False)

    def manage(self, *arguments):
        command = [sys.executable, "manage.py", *arguments]
        done = subprocess.run(command, cwd=ROOT, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        return self.manage("shell", "--verbosity=0", "--command", code)

    @property
    def log(self):
        return (self.data_dir / "output.log").read_text()


@contextmanager
def scratch_database():
    server = os.environ.get("TEST_DATABASE_URL")
    if not server:
        yield ""
        return
    name = f"shop_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def scratch_redis():
    server = os.environ.get("TEST_REDIS_URL")
    if not server:
        return ""
    address = urlsplit(server)._replace(path=f"/{next(_redis_databases)}").geturl()
    with redis.from_url(address) as client:
        client.flushdb()
    return address


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


@contextmanager
def running_shop(data_dir, *, demo=True, **settings):
    port = free_port()
    with scratch_database() as database, (data_dir / "output.log").open("a") as log:
        own = {"DATA_DIR": str(data_dir), "DATABASE_URL": database, "REDIS_URL": scratch_redis()}
        environment = os.environ | own | {"DJANGO_SETTINGS_MODULE": "shop.settings"} | settings
        command = [sys.executable, "manage.py", "serve", "--port", str(port), *["--demo"] * demo]
        process = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=log, stderr=log, start_new_session=True)
        shop = Shop(f"http://127.0.0.1:{port}", data_dir, environment, process)

        def healthy():
            assert process.poll() is None, shop.log
            with suppress(OSError):
                return DIRECT.open(f"{shop.url}/healthz", timeout=60).status == 200

        try:
            wait_until(healthy, 180)
            yield shop
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
