"""kill -9 of the web process while shoppers take turns and fill their carts."""

from pathlib import Path

from drills import expect
from drills.crowd import shopping
from drills.machines import machines

KILLS = 3


def run(folder: Path) -> None:
    with machines(folder) as start:
        shop = start.serve("web")
        with shopping(shop) as crowd:
            for _ in range(KILLS):
                shop.restart()
                crowd.wait_for_turns()
        expect("lost", crowd.count_lost(), 0)
