"""DATA_DIR fills up during turns and an import. Pages must still be served, and all go on once there is room."""

import errno
import subprocess
import time
from pathlib import Path

from drills import Lost, expect
from drills.crowd import shopping
from drills.machines import machines
from drills.uploads import start_import
from tests.servers import DIRECT

SECONDS_FULL = 15


def run(folder: Path) -> None:
    with machines(folder) as start:
        disk = folder / "data"
        disk.mkdir()
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk]).returncode:
            raise Lost("this drill needs the right to mount a small tmpfs")
        start.stack.callback(lambda: subprocess.run(["umount", "--lazy", disk]))
        shop = start.serve("web", "worker", "beat")
        with shopping(shop, shoppers=4) as crowd:
            upload = start_import(shop, folder)
            until, statuses = time.monotonic() + SECONDS_FULL, set()
            while time.monotonic() < until or not crowd.failures:
                _fill(disk / "ballast")
                statuses.add(DIRECT.open(shop.url).status)
                time.sleep(0.2)
            expect("answers of the home page on a full disk", statuses, {200})
            upload.note_interruption()
            (disk / "ballast").unlink()
        damaged = shop.count("pragma_integrity_check WHERE integrity_check != 'ok'")
        expect("lost", upload.count_lost() + crowd.count_lost() + damaged, 0)


def _fill(path: Path) -> None:
    with path.open("ab", buffering=0) as ballast:
        try:
            while True:
                ballast.write(bytes(1 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
