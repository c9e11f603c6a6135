"""What browsers may do with the shop's pages and its socket."""

from collections.abc import Callable
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

# Imported catalogs link to pictures anywhere.
_SHARED = "default-src 'self'; img-src * data: blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
# The admin's theme evaluates expressions in attributes, and sets its colours inline.
_ADMIN = f"{_SHARED}; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'"


def content_security_policy(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        in_admin = request.resolver_match is not None and request.resolver_match.app_name == "admin"
        response.setdefault("Content-Security-Policy", _ADMIN if in_admin else _SHARED)
        return response

    return middleware


class SameOriginOnly:
    """
    Lets only the shop's own pages open the socket.

    Channels' AllowedHostsOriginValidator ignores the port, and browsers send a host's cookies to all of its ports.
    """

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        host, origin = headers.get(b"host", ""), headers.get(b"origin", "")
        ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        allowed = origin in settings.CSRF_TRUSTED_ORIGINS or (ours and origin in (f"http://{host}", f"https://{host}"))
        await (self.application if allowed else WebsocketDenier())(scope, receive, send)
