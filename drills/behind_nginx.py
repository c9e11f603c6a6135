"""Two web processes behind docs/nginx.conf: HTTPS, the socket, and the limits on size and rate."""

import json
import ssl
import subprocess
import time
from contextlib import closing, suppress
from http.client import HTTPResponse, HTTPSConnection
from pathlib import Path
from socket import create_connection
from typing import Any

import requests
from websockets.sync.client import connect
from websockets.typing import Origin

from drills import expect
from drills.machines import Machines, Serve, machines, program
from shop.ops.bodies import MAX_BODY_BYTES
from tests.servers import ROOT, free_port, wait_until

LIMIT = 10


def run(folder: Path) -> None:
    with machines(folder) as start:
        port, certificate = free_port(), folder / "fullchain.pem"
        site = f"https://127.0.0.1:{port}"
        settings: dict[str, Any] = {
            "SITE_URL": site,
            "REDIS_URL": start.redis().url,
            "AGENT_TURNS_PER_MINUTE": str(LIMIT),
        }
        shops = [start.serve("web", **settings) for _ in range(2)]
        expect("check --deploy", "no issues" in shops[0].manage("check", "--deploy", "--fail-level=WARNING"), True)
        _start_nginx(start, port, shops)
        tls = ssl.create_default_context(cafile=certificate)

        def post(path: str, client: str, headers: dict[str, str]) -> HTTPResponse:
            with closing(HTTPSConnection("127.0.0.1", port, source_address=(client, 0), context=tls)) as connection:
                connection.request("POST", path, b"x", headers)
                return connection.getresponse()

        browser = requests.Session()
        browser.trust_env, browser.verify = False, str(certificate)
        page = browser.get(f"{shops[0].url}/account/login/")
        expect("plain HTTP leads to HTTPS", (page.url.startswith(site), page.status_code), (True, 200))
        expect("HSTS", page.headers["Strict-Transport-Security"], "max-age=31536000")

        # The limit counts by the minute of the clock.
        wait_until(lambda: time.time() % 60 < 30)
        opened = browser.post(
            f"{site}/chat/open/", headers={"X-CSRFToken": str(browser.cookies["csrftoken"]), "Origin": site}
        )
        expect("opening the chat", opened.status_code, 204)
        expect("cookies are secure", {cookie.secure for cookie in browser.cookies}, {True})
        cookies = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
        with connect(
            f"wss{site[5:]}/chat/socket/", ssl=tls, origin=Origin(site), additional_headers=cookies, proxy=None
        ) as chat:
            chat.recv()
            answers = []
            for key in range(LIMIT + 2):
                chat.send(json.dumps({"key": str(key), "text": "a kettle"}))
                answers.append(json.loads(chat.recv())["type"])
        expect("turns over the socket before the limit", answers.count("panel"), LIMIT - 1)

        claims = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(LIMIT * 2))
        statuses = [post("/api/conversations/", "127.0.0.2", claim).status for claim in claims]
        expect(
            "served and refused, whatever the client claims", (statuses.count(201), statuses.count(429)), (LIMIT, LIMIT)
        )
        expect("another client", post("/api/conversations/", "127.0.0.3", {}).status, 201)
        large = {"Content-Length": str(MAX_BODY_BYTES * 2)}
        refused = [post(path, "127.0.0.3", large).status for path in ("/api/conversations/", "/admin/login/")]
        expect("a large body from a shopper", refused, [413, 413])


def _start_nginx(start: Machines, port: int, shops: list[Serve]) -> None:
    folder = start.folder
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=drill -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *request.split(), "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    site = (ROOT / "docs" / "nginx.conf").read_text()
    for example, real in {
        ":8001": f":{shops[0].port}",
        ":8002": f":{shops[1].port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/shop.example": str(folder),
    }.items():
        site = site.replace(example, real)
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(f"daemon off; pid nginx.pid; events {{}} http {{ {scratch}\n{site} }}")
    nginx = start.stack.enter_context(
        subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    )
    start.stack.callback(nginx.terminate)

    def listening() -> bool:
        with suppress(OSError), create_connection(("127.0.0.1", port)):
            return True
        return False

    wait_until(listening)
