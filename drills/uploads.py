"""An import from the admin, for a drill to interrupt."""

from dataclasses import dataclass
from pathlib import Path
from threading import Thread

from benchmarks.synthetic import write_catalog
from drills import Lost
from drills.crowd import call
from drills.machines import Serve
from tests.servers import wait_until

PRODUCTS = 16_000
UPLOAD = """
from django.core.files import File
from catalog import import_jobs
from catalog.tasks import work_on_import
job = import_jobs.create(File(open({path!r}, "rb"), "catalog.csv"))
import_jobs.work(job.pk)
job.refresh_from_db()
import_jobs.confirm(job)
work_on_import.delay(job.pk)
"""


@dataclass(frozen=True)
class Upload:
    shop: Serve
    stored_before: int
    searchable_before: int

    @property
    def stored(self) -> int:
        return self.shop.count("catalog_product") - self.stored_before

    def note_interruption(self) -> None:
        if self.stored >= PRODUCTS:
            raise Lost("the import ended before the fault")
        print(f"  interrupted after {self.stored} of {PRODUCTS} products")

    def count_lost(self) -> int:
        wait_until(lambda: not self.shop.count("catalog_importjob WHERE state = 'importing'"), 300)
        failed = self.shop.count("catalog_importjob WHERE state != 'done'")
        found = _searchable(self.shop) - self.searchable_before
        print(f"  the import {'failed' if failed else 'went on by itself'}: {self.stored} stored, {found} searchable")
        return failed + max(abs(found - PRODUCTS), abs(self.stored - PRODUCTS))


def start_import(shop: Serve, folder: Path) -> Upload:
    """Returns when the first rows are in."""
    upload = Upload(shop, shop.count("catalog_product"), _searchable(shop))
    code = UPLOAD.format(path=str(write_catalog(folder / "catalog.csv", PRODUCTS)))
    # On a busy machine the import can be over before the shell has left.
    Thread(target=shop.python, args=[code]).start()
    wait_until(lambda: upload.stored, 300)
    return upload


def _searchable(shop: Serve) -> int:
    return call(f"{shop.url}/api/products/")["count"]
