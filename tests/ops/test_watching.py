import io
import json
import logging

import pytest
from prometheus_client.parser import text_string_to_metric_families

from shop.celery import app
from shop.privacy.logs import JsonLines, WithoutPersonalData

pytestmark = pytest.mark.django_db

TYPED = "snorkel"


@pytest.fixture
def logged():
    handler = logging.StreamHandler(stream := io.StringIO())
    handler.setFormatter(JsonLines())
    handler.addFilter(WithoutPersonalData())
    # The filter changes the record, so it must be seen to do that by itself.
    others, logging.root.handlers = logging.root.handlers, [handler]
    yield lambda: [json.loads(line) for line in stream.getvalue().splitlines()]
    logging.root.handlers = others


def fail(*arguments):
    raise ValueError(TYPED)


def test_a_failed_request_is_logged_by_its_route(client, logged, monkeypatch):
    monkeypatch.setattr("agent.conversations.owns", fail)
    client.raise_request_exception = False
    key = "12345678-1234-1234-1234-123456789012"
    client.get(f"/api/conversations/{key}/?q={TYPED}", headers={"Authorization": "Bearer x"})
    (line,) = logged()
    assert set(line) == {"time", "level", "logger", "process", "message", "error"}
    assert line["message"] == "GET /api/conversations/<uuid:id>/ gave 500"
    assert line["error"].endswith("ValueError")
    assert TYPED not in str(line)


def test_a_failed_task_is_logged_without_its_arguments_or_message(logged):
    app.task(name="failing", shared=False)(fail).apply([TYPED])
    (line,) = logged()
    assert "failing" in line["message"]
    assert TYPED not in str(line)


def test_metrics_need_the_token(client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "secret"
    assert client.get("/metrics").status_code == 404
    assert client.get("/metrics", headers={"Authorization": "Bearer guess"}).status_code == 404


def test_metrics_count_routes_and_not_addresses(client, settings):
    def scrape():
        text = client.get("/metrics", headers={"Authorization": "Bearer secret"}).text
        assert TYPED not in text
        families = text_string_to_metric_families(text)
        return {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}

    settings.METRICS_TOKEN = "secret"
    served = ("counterpart_request_seconds_count", "/healthz", "200")
    before = scrape().get(served, 0)
    client.get(f"/healthz?q={TYPED}")
    client.get(f"/{TYPED}/")
    after = scrape()
    assert after[served] == before + 1
    assert after["counterpart_database_up",] == after["counterpart_clean_up_overdue", "conversations"] == 1
