import signal
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from agent.widget.routing import websocket_urlpatterns
from tests.servers import DIRECT, ROOT, running_shop, wait_until


def group_members(shop):
    listed = subprocess.run(["ps", "-A", "-o", "pid=,pgid=,stat=,args="], capture_output=True, text=True).stdout
    rows = (line.split(None, 3) for line in listed.splitlines())
    return {int(pid): args for pid, group, state, args in rows if int(group) == shop.process.pid and state[0] != "Z"}


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=lambda ending: ending.name)
def test_no_child_is_left_behind(tmp_path, ending):
    with running_shop(tmp_path, demo=False) as shop:
        assert len(group_members(shop)) == 3
        shop.process.send_signal(ending)
        shop.process.wait(30)
        assert wait_until(lambda: not group_members(shop), 30)


def test_the_first_start_is_safe_and_says_how_to_get_in(tmp_path):
    with running_shop(tmp_path, demo=False) as shop:
        assert f"{shop.url}/admin/" in shop.log
        assert "createsuperuser" in shop.log
        assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0
        assert shop.python("print(User.objects.count())").strip() == "0"
        assert "default-src 'self'" in DIRECT.open(shop.url).headers["Content-Security-Policy"]

        port = urlsplit(shop.url).port
        socket = f"ws://127.0.0.1:{port}/{websocket_urlpatterns[0].pattern}"
        with connect(socket, origin=shop.url, proxy=None) as opened:
            assert opened.response.status_code == 101
        for origin in (None, "https://elsewhere.example", f"http://127.0.0.1:{port + 1}"):
            with pytest.raises(InvalidStatus, match="403"):
                connect(socket, origin=origin, proxy=None)

        command = [sys.executable, "manage.py", "serve", "--port", str(port)]
        second = subprocess.run(command, cwd=ROOT, env=shop.environment, capture_output=True, text=True)
        assert (second.returncode, "Choose another with --port" in second.stderr) == (1, True)
