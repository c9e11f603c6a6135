"""A running shop is backed up and restored, moved from SQLite to PostgreSQL, and backed up and restored there."""

import json
import subprocess
from pathlib import Path

from drills import expect
from drills.crowd import Crowd, search, shopping
from drills.machines import Serve, machines, program
from drills.shoppers import Shopper, stock_up
from tests.servers import DIRECT

EVERY_ROW = """
import json
from django.apps import apps
models = apps.get_models(include_auto_created=True)
rows = [[model._meta.label, *row] for model in models for row in model._base_manager.values_list()]
print(json.dumps([json.dumps(row, default=str, sort_keys=True) for row in rows]))
"""


def run(folder: Path) -> None:
    with machines(folder) as start:
        shop = start.serve("web")
        (shop.data_dir / "media").mkdir(exist_ok=True)
        (shop.data_dir / "media" / "upload.txt").write_text("kept")
        variants = stock_up(shop, 100)
        with shopping(shop, shoppers=2) as crowd:
            Shopper(shop).fill_in_checkout(variants).confirm()
        rows, found = _rows(shop), search(shop)

        def check(what: str, copy: Serve) -> int:
            print(f"  {what}, with {len(rows):,} rows:")
            differing = len(_rows(copy) ^ rows) + len(search(copy) ^ found)
            expect("an upload", DIRECT.open(f"{copy.url}/media/upload.txt").read(), b"kept")
            return differing + Crowd([copy.url], crowd.visits).count_lost()

        shop.manage("backup", str(folder / "restored"))
        restored = start.serve("web", host="restored", demo=False)
        lost = check("restored on SQLite", restored)

        restored.kill()
        restored.environment["DATABASE_URL"] = start.postgres().url
        restored.manage("migrate")
        restored.manage("move_from_sqlite")
        restored.restart()
        lost += check("moved to PostgreSQL", restored)

        restored.manage("backup", str(folder / "again"))
        other = start.postgres("other")
        dump = folder / "again" / "shop.pgdump"
        subprocess.run([program("pg_restore"), "--no-owner", "--single-transaction", "-d", other.url, dump], check=True)
        again = start.serve("web", host="again", demo=False, DATABASE_URL=other.url)
        lost += check("restored on PostgreSQL", again)
        expect("a new order there", Shopper(again).fill_in_checkout(variants).confirm().startswith("/orders/"), True)
        expect("lost", lost, 0)


def _rows(shop: Serve) -> set[str]:
    return set(json.loads(shop.python(EVERY_ROW)))
