"""The web server of `serve`."""

import gc
import socket
import sys

import uvicorn
from django.conf import settings
from django.db import connections
from django.urls import get_resolver
from django.utils import timezone

from agent.llm.running import warm_up
from agent.lookup import look_up
from catalog.search.live import current
from shop.ops.bodies import MAX_BODY_BYTES
from shop.ops.footprint import keep_small


def listen(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048)


def web_server() -> uvicorn.Server:
    """Loaded and warmed, so that the first shopper waits for nothing."""
    # A turn lets go of the interpreter at each query. Beside a busy thread it would wait 5 ms to get it back.
    sys.setswitchinterval(0.001)
    config = uvicorn.Config(
        "shop.asgi:application",
        lifespan="off",
        # Addresses hold what shoppers typed into the search box.
        access_log=False,
        log_config=None,
        server_header=False,
        ws_max_size=MAX_BODY_BYTES,
        ws_per_message_deflate=False,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_graceful_shutdown=3,
    )
    config.load()
    get_resolver().check()
    # The misspelling loads the spelling tables too.
    look_up("warm upp the kettel, 预热", current(), timezone.now())
    warm_up()
    connections.close_all()
    # What is loaded by now lives as long as the process, so the collector need not walk it during turns.
    gc.freeze()
    keep_small()
    return uvicorn.Server(config)
