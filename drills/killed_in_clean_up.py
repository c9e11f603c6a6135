"""kill -9 of the worker in a clean-up, which must finish, and take nothing that is still live."""

from pathlib import Path

from drills import expect
from drills.crowd import call
from drills.machines import machines
from tests.servers import wait_until

EXPIRED, LIVE = 2000, 20


def run(folder: Path) -> None:
    with machines(folder) as start:
        shop = start.serve("web", "beat", CLEANUP_SECONDS="10")
        shop.python(f"from benchmarks.clean_up import seed; seed({EXPIRED}, ['a kettle', 'under $80'])")
        for _ in range(LIVE):
            live = call(f"{shop.url}/api/conversations/", {})
            call(f"{shop.url}/api/conversations/{live['id']}/turns/", {"key": "1", "text": "a kettle"}, live["token"])

        def expired() -> int:
            return shop.count("agent_conversation WHERE last_turn_at < datetime('now', '-1 day')")

        worker = start.serve("worker")
        wait_until(lambda: expired() < EXPIRED * 0.8, 180)
        worker.kill()
        expect(f"killed in the middle, with {expired()} of {EXPIRED} to go", expired() > 0, True)
        worker.start()
        wait_until(lambda: not expired(), 300)
        kept = [shop.count(table) for table in ("agent_conversation", "agent_turn")]
        print(f"  all were cleared; conversations and turns left, of {LIVE} live ones: {kept}")
        expect("lost", sum(abs(rows - LIVE) for rows in kept), 0)
