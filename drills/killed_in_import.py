"""kill -9 of the worker in an import, which must go on by itself."""

from pathlib import Path

from drills import expect
from drills.machines import machines
from drills.uploads import start_import


def run(folder: Path) -> None:
    with machines(folder) as start:
        shop, worker = start.serve("web", "beat"), start.serve("worker")
        upload = start_import(shop, folder)
        worker.kill()
        upload.note_interruption()
        worker.start()
        expect("lost", upload.count_lost(), 0)
