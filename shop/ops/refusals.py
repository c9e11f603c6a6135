"""Plain answers to a request that is too large, and to any while the database is away or its disk is full."""

import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from shop.ops.bodies import MAX_BODY_BYTES

logger = logging.getLogger(__name__)


class Refusals:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Django's own limit leaves out files, which it would write to disk for anyone.
        if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_BODY_BYTES and not request.user.is_staff:
            message = _("That request is too large.")
            return _answer(request, 413, message, HttpResponse(message, "text/plain; charset=utf-8"))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database could not serve a request.", exc_info=error)
        message = _("The shop is unavailable for a moment. Please try again.")
        response = _answer(request, 503, message, HttpResponse(render_to_string("500.html")))
        response["Retry-After"] = "5"
        return response


def _answer(request: HttpRequest, status: int, message: str, page: HttpResponse) -> HttpResponse:
    response = JsonResponse({"detail": message}) if request.path.startswith("/api/") else page
    response.status_code = status
    return response
