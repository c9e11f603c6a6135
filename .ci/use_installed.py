"""Run by check-install with the clean environment's Python: are all files there, and does `serve --demo` work?"""

import json
import re
import socket
import subprocess
import sys
import sysconfig
import urllib.request
from http.cookiejar import CookieJar
from pathlib import Path

from websockets.sync.client import connect

cookies = CookieJar()
browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(cookies))


def check_files(listed: Path) -> None:
    packages = Path(sysconfig.get_path("purelib"))
    names = [re.sub("^(?=templates/|static/|locale/)", "shop/", name) for name in listed.read_text().splitlines()]
    missing = [name for name in names if not (packages / name).exists()]
    assert not missing, f"not installed: {missing}"
    print(f"{len(names)} files installed")


def check_pages(url: str) -> None:
    pages = {path: browser.open(url + path).read().decode() for path in ("/", "/zh-hans/", "/admin/", "/account/")}
    assert "购物车" in pages["/zh-hans/"]
    assets = {path for page in pages.values() for path in re.findall('(?:src|href)="(/static/[^"]+)', page)}
    assert {".css", ".js"} < {Path(path).suffix for path in assets}
    assert all(browser.open(url + path).read() for path in assets)
    print(f"{len(pages)} pages and {len(assets)} static files served")


def check_chat(url: str) -> None:
    token = next(cookie.value for cookie in cookies if cookie.name == "csrftoken")
    browser.open(urllib.request.Request(f"{url}/chat/open/", b"", {"X-CSRFToken": token}))
    headers = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in cookies)}
    with connect(f"ws{url[4:]}/chat/socket/", origin=url, additional_headers=headers, proxy=None) as chat:
        chat.recv(30)
        for language, text in (("en", "a kettle under $80"), ("zh-hans", "安静的咖啡机")):
            chat.send(json.dumps({"key": language, "text": text}))
            frame = json.loads(chat.recv(30))
            assert frame["language"] == language and "/static/pictures/" in frame["html"], frame
            assert bool(re.search("[一-鿿]", frame["reply"])) == (language != "en"), frame["reply"]
    print("the chat answers in both languages")


if __name__ == "__main__":
    check_files(Path(sys.argv[1]))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen(["counterpart", "serve", "--demo", f"--port={port}"], stdout=subprocess.PIPE) as shop:
        try:
            assert any(b"Ctrl-C" in line for line in shop.stdout), "the shop did not start"
            check_pages(f"http://127.0.0.1:{port}")
            check_chat(f"http://127.0.0.1:{port}")
        finally:
            shop.terminate()
