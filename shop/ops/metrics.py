"""Prometheus metrics. Labels are routes and job names, never anything that a visitor sent."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from catalog import import_jobs
from catalog.search.live import current
from shop.models import Mail
from shop.privacy.jobs import statuses

_registry = CollectorRegistry()
_shared: dict[str, Any] = {"namespace": "counterpart", "registry": _registry}
_requests = Histogram("request_seconds", "Time to answer an HTTP request.", ["route", "status"], **_shared)
_frames = Histogram("frame_seconds", "Time to give the first answer to a frame of the chat's socket.", **_shared)
_sockets = Gauge("open_sockets", "Chat sockets that are open.", **_shared)


class _ShopState(Collector):
    """Read at each scrape, so that any web process can report on the worker."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        found: dict[str, tuple[str, int]] = {}
        overdue = GaugeMetricFamily("counterpart_clean_up_overdue", "Whether a job has missed runs.", labels=["job"])
        with suppress(DatabaseError):
            for status in statuses():
                overdue.add_metric([status.job.name], status.overdue)
            found = {
                "index_behind": ("Whether this process waits for a bulk change to be indexed.", current().behind),
                "mail_waiting": ("Messages that have not been sent yet.", Mail.objects.count()),
                "imports_stalled": ("Imports that have not moved for 30 seconds.", len(import_jobs.stalled())),
            }
        yield GaugeMetricFamily("counterpart_database_up", "Whether the database answers.", bool(found))
        yield overdue
        for name, (meaning, value) in found.items():
            yield GaugeMetricFamily(f"counterpart_{name}", meaning, value)


ProcessCollector(registry=_registry)
_registry.register(_ShopState())


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}")):
        raise Http404
    return HttpResponse(generate_latest(_registry), content_type=CONTENT_TYPE_LATEST)


def time_requests(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        match = request.resolver_match
        route = "other" if match is None else "admin" if match.app_name == "admin" else f"/{match.route}"
        _requests.labels(route, response.status_code).observe(time.perf_counter() - started)
        return response

    return middleware


class TimedSockets:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        arrived: float | None = None

        async def timed_receive() -> dict[str, Any]:
            # A consumer asks for the next frame when it has answered the last.
            nonlocal arrived
            if arrived is not None:
                _frames.observe(time.perf_counter() - arrived)
            message = await receive()
            arrived = time.perf_counter() if message["type"] == "websocket.receive" else None
            return message

        with _sockets.track_inprogress():
            await self.application(scope, timed_receive, send)
