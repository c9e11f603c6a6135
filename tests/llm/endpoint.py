"""A scripted OpenAI-compatible server on loopback. It is no model: it gives the answers that it was handed."""

import json
import re
import threading
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 1000, "completion_tokens": 20, "prompt_tokens_details": {"cached_tokens": 800}}


@dataclass
class Request:
    raw: bytes
    headers: dict

    @property
    def body(self):
        return json.loads(self.raw)

    @property
    def turn(self):
        return self.body["messages"][1]["content"]

    @property
    def reading(self):
        return "## Task\nREAD" in self.turn

    @property
    def tags(self):
        return list(dict.fromkeys(re.findall(r"\[(p\d+)\]", self.turn)))

    @property
    def results(self):
        return [message["content"] for message in self.body["messages"] if message["role"] == "tool"]

    def section(self, heading):
        return next(
            (part.partition("\n")[2].strip() for part in self.turn.split("## ") if part.startswith(heading)), ""
        )


@dataclass
class Answer:
    """Each piece is a chunk, raw bytes, or a function to run before going on."""

    pieces: list
    status: int = 200
    content_type: str = "text/event-stream"
    cut: bool = False

    def after(self, pause):
        return Answer([pause, *self.pieces], self.status, self.content_type, self.cut)


def delta(finish=None, **fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": finish}]}


def ending(finish="stop", usage=USAGE):
    return [delta(finish), {"choices": [], "usage": usage}, b"data: [DONE]\n\n"]


def words(text):
    return [delta(content=text[start : start + 3]) for start in range(0, len(text), 3)]


def says(text):
    return Answer([*words(text), *ending()])


def tool_call(name, arguments, index=0):
    written = arguments if isinstance(arguments, str) else json.dumps(arguments)
    opening = {"index": index, "id": f"call-{name}-{index}", "type": "function", "function": {"name": name}}
    rest = [{"index": index, "function": {"arguments": written[n : n + 7]}} for n in range(0, len(written), 7)]
    return [delta(tool_calls=[piece]) for piece in (opening, *rest)]


def calls(name, **arguments):
    return Answer([*tool_call(name, arguments), *ending("tool_calls")])


def fails(status, message="no"):
    return Answer([json.dumps({"error": {"message": message}}).encode()], status, "application/json")


def plain_salesperson(request):
    """Changes nothing, and recommends the first product."""
    if request.reading or not request.tags:
        return says("OK")
    wording = (
        "我会先看[{}]，它很合适。" if "in Chinese" in request.section("Task") else "My pick is [{}]. It suits you."
    )
    return says(wording.format(request.tags[0]))


class Endpoint(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.script, self.otherwise = [], deque(), plain_salesperson
        self.released, self.dead = threading.Event(), False

    def will(self, *answers):
        """Each is an Answer, or a function of the request that gives one."""
        self.script.extend(answers)

    def hold(self):
        self.released.wait(60)

    def die(self):
        """New connections are refused, and those that are open get no answer."""
        self.dead = True
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        with suppress(ConnectionError):
            raise


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        if self.server.dead:
            raise ConnectionAbortedError
        request = Request(self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers))
        answer = self.server.script.popleft() if self.server.script else self.server.otherwise
        self.server.requests.append(request)
        answer = answer(request) if callable(answer) else answer
        self.send_response(answer.status)
        self.send_header("Content-Type", answer.content_type)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for piece in answer.pieces:
            if callable(piece):
                piece()
                continue
            data = piece if isinstance(piece, bytes) else f"data: {json.dumps(piece)}\n\n".encode()
            self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))
        self.close_connection = answer.cut
        self.wfile.write(b"" if answer.cut else b"0\r\n\r\n")

    def log_message(self, *arguments):
        pass


@contextmanager
def scripted_endpoint():
    with Endpoint() as endpoint:
        threading.Thread(target=endpoint.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield endpoint
        finally:
            endpoint.released.set()
            endpoint.shutdown()
