"""A request's body arrives on the event loop, so that a slow client holds none of the threads that serve pages."""

from typing import Any

# Far above a turn with its recall. Only staff may send more, and the importer sets their limit.
MAX_BODY_BYTES = 1024 * 1024


class WholeBodies:
    """It also gives a chunked body the length that WSGI needs, and drops a request that was cut off."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        if b"transfer-encoding" not in headers and not 0 < int(headers.get(b"content-length", 0)) <= MAX_BODY_BYTES:
            return await self.application(scope, receive, send)

        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > MAX_BODY_BYTES:
                await send({"type": "http.response.start", "status": 413, "headers": [(b"connection", b"close")]})
                return await send({"type": "http.response.body"})

        async def whole() -> dict[str, Any]:
            return {"type": "http.request", "body": bytes(body)}

        others = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
        await self.application(scope | {"headers": [*others, (b"content-length", b"%d" % len(body))]}, whole, send)
