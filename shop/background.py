"""The Celery worker and beat as children of `serve`: restarted when they die, and gone when `serve` is."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings

from shop.celery import app
from shop.environment import PACKAGE

logger = logging.getLogger(__name__)

SECONDS_TO_FINISH = 5
SECONDS_BEFORE_RESTART = 2


@contextmanager
def celery_children(roles: Collection[str]) -> Iterator[None]:
    worker = ["worker", "--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    beat = ["beat", f"--schedule={settings.DATA_DIR / 'beat-schedule'}"]
    stopping = threading.Event()
    children = [_Child(arguments, stopping) for arguments in (worker, beat) if arguments[0] in roles]
    try:
        with ExitStack() as pipes:
            for child in children:
                pipes.callback(child.ask_to_stop)
                child.start()
            yield
    finally:
        for child in children:
            child.join()


class _Child(threading.Thread):
    def __init__(self, arguments: list[str], stopping: threading.Event) -> None:
        super().__init__(name=arguments[0])
        self.command = [sys.executable, "-m", __name__, "--quiet", *arguments]
        self.stopping = stopping
        # The child's standard input. It ends when this process lets go of it or dies, even by kill -9.
        self.lifeline, self.held_end = os.pipe()

    def run(self) -> None:
        path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
        while not self.stopping.is_set():
            status = subprocess.call(self.command, stdin=self.lifeline, env=os.environ | {"PYTHONPATH": path})
            if not self.stopping.wait(SECONDS_BEFORE_RESTART):
                logger.warning("The Celery %s ended with status %s. Starting it again.", self.name, status)

    def ask_to_stop(self) -> None:
        self.stopping.set()
        os.close(self.held_end)


def _stop_with_parent() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    # A long job is not waited for: jobs keep their progress in the database, and go on at the next start.
    threading.Event().wait(SECONDS_TO_FINISH)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        app.start(sys.argv[1:])
