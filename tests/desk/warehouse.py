"""A merchant's stock system, on loopback."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Warehouse(ThreadingHTTPServer):
    """It answers from `offers` by SKU, and confirms any other SKU as it is, unless a `fault` answers in its place."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/offers"
        self.offers, self.asked, self.fault, self.authorization = {}, [], None, None
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        question, warehouse = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server
        warehouse.asked.append(set(question["skus"]))
        warehouse.authorization = self.headers["Authorization"]
        offers = [{"sku": sku} | warehouse.offers.get(sku, {}) for sku in question["skus"]]
        with suppress(ConnectionError):
            (warehouse.fault or answers({"currency": question["currency"], "offers": offers}))(self)

    def log_message(self, *_):
        pass


def answers(body, status=200, **headers):
    def answer(handler):
        written = body if isinstance(body, bytes) else json.dumps(body).encode()
        handler.send_response(status)
        for name, value in ({"Content-Length": len(written)} | headers).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(written)

    return answer


def hangs(handler):
    handler.server.closing.wait()


def trickles(handler):
    handler.send_response(200)
    handler.end_headers()
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b" ")


def hangs_up(handler):
    pass
