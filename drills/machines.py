"""Real PostgreSQL, Redis and shop processes on loopback, for a drill to stop and start."""

import os
import pwd
import shutil
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import redis

from drills import Lost
from tests.servers import DIRECT, ROOT, Shop, free_port, wait_until

SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "shop.settings",
    "DATABASE_URL": "",
    "REDIS_URL": "",
    "SITE_URL": "",
    "EMAIL_URL": "",
    "AGENT_MODEL": "",
    "STRIPE_SECRET_KEY": "",
    "SHOP_CURRENCY": "USD",
    "LANGUAGE_CODE": "en",
    # Never reached, but every turn is counted.
    "AGENT_TURNS_PER_MINUTE": "1000000",
}


def program(name: str) -> str:
    found = (
        shutil.which(name)
        or shutil.which(name, path="/usr/sbin")
        or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    )
    if not found:
        raise Lost(f"this drill needs {name}")
    return str(found)


class Postgres:
    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = pwd.getpwnam("postgres").pw_uid if os.geteuid() == 0 else None
        folder.mkdir(mode=0o700)
        os.chown(folder, self.user or -1, -1)
        self.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def run(self, name: str, *arguments: str) -> None:
        command = [program(name), "-D", str(self.folder), *arguments]
        subprocess.run(command, user=self.user, cwd="/", check=True, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        self.run("pg_ctl", "start", "-w", "-l", f"{self.folder}/log", "-o", f"-h 127.0.0.1 -p {self.port} -k ''")

    def kill(self) -> None:
        """As a crash would: the next start replays the log."""
        if (self.folder / "postmaster.pid").exists():
            self.run("pg_ctl", "stop", "-m", "immediate")


class Redis:
    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self) -> None:
        """Always empty."""
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(self.answers)

    def answers(self) -> bool:
        with suppress(redis.ConnectionError), redis.from_url(self.url) as client:
            return bool(client.ping())
        return False

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Serve(Shop):
    """One `serve`, which keeps its port and its folder from one start to the next."""

    def __init__(self, data_dir: Path, log: Path, options: list[str], settings: dict[str, str]) -> None:
        self.port, self.options, self.log_path = free_port(), options, log
        self.url, self.data_dir = f"http://127.0.0.1:{self.port}", data_dir
        self.environment = os.environ | SETTINGS | {"DATA_DIR": str(data_dir)} | settings

    @property
    def log(self) -> str:
        return self.log_path.read_text()

    def start(self) -> None:
        command = [sys.executable, "manage.py", "serve", f"--port={self.port}", *self.options]
        with self.log_path.open("a") as log:
            streams: dict[str, Any] = {"stdout": log, "stderr": log}
            self.process = subprocess.Popen(command, cwd=ROOT, env=self.environment, start_new_session=True, **streams)

    def is_ready(self) -> bool:
        assert self.process.poll() is None, self.log
        if "web" not in self.options:
            return "Running the" in self.log
        with suppress(OSError):
            return DIRECT.open(f"{self.url}/healthz", timeout=60).status == 200
        return False

    def wait(self) -> None:
        wait_until(self.is_ready, 180)

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()
        self.wait()

    def count(self, rows: str) -> int:
        """On SQLite. It is quick enough to catch a job in the middle."""
        with closing(sqlite3.connect(self.data_dir / "shop.sqlite3", timeout=30)) as database:
            return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


class Machines:
    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self.folder, self.stack = folder, stack

    def started(self, machine: Any) -> Any:
        machine.start()
        self.stack.callback(machine.kill)
        return machine

    def postgres(self, name: str = "postgres") -> Postgres:
        return self.started(Postgres(self.folder / name))

    def redis(self) -> Redis:
        return self.started(Redis(self.folder))

    def serve(self, *roles: str, host: str = "data", wait: bool = True, demo: bool = True, **settings: str) -> Serve:
        """Processes of one `host` share a DATA_DIR."""
        log = self.folder / f"{host}-{'-'.join(roles)}.log"
        shop = self.started(Serve(self.folder / host, log, [*["--demo"] * demo, "--only", *roles], settings))
        if wait:
            shop.wait()
        return shop


@contextmanager
def machines(folder: Path) -> Iterator[Machines]:
    # For PostgreSQL's own user.
    folder.chmod(0o755)
    with ExitStack() as stack:
        yield Machines(folder, stack)
