"""The index is deleted under load, and later truncated. Searches must give the same products throughout."""

import os
import shutil
from pathlib import Path

from drills import expect
from drills.crowd import search, shopping
from drills.machines import machines


def run(folder: Path) -> None:
    with machines(folder) as start:
        shop = start.serve("web")
        index = shop.data_dir / "index"
        with shopping(shop) as crowd:
            expected = search(shop)
            shutil.rmtree(index)
            shop.python("Product.objects.first().save()")
            crowd.wait_for_turns()
            expect("requests that failed without the files", len(crowd.failures), 0)
            wrong = len(search(shop) ^ expected)
            shop.restart()
            wrong += len(search(shop) ^ expected)
            shop.kill()
            for path in index.glob("*/*"):
                os.truncate(path, path.stat().st_size // 2)
            shop.restart()
            wrong += len(search(shop) ^ expected)
        print(f"  {wrong} of {len(expected)} results differed: running, after a restart and after the damage")
        expect("lost", wrong + crowd.count_lost(), 0)
