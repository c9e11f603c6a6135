import errno

import pytest
from django.core.cache import cache
from django.db import OperationalError, connection

from agent import conversations
from catalog.search import store
from tests import factories
from tests.servers import free_port

pytestmark = pytest.mark.django_db


def test_the_rate_limit_holds_while_redis_is_away(client, settings, monkeypatch):
    monkeypatch.setattr("agent.limits.time.time", lambda: 600.0)
    settings.AGENT_TURNS_PER_MINUTE = 2
    away = f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {"default": {"BACKEND": "shop.ops.cache.RedisOrMemory", "LOCATION": away}}
    assert [client.post("/api/conversations/").status_code for _ in range(3)] == [201, 201, 429]
    assert cache.incr("started-in-redis") == 1


def test_a_database_that_is_away_gives_a_503(client, monkeypatch):
    def fail(*arguments):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(conversations, "open_conversation", fail)
    answer = client.post("/api/conversations/")
    assert (answer.status_code, answer["Retry-After"]) == (503, "5")
    assert "try again" in answer.json()["detail"]
    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503
        page = client.get("/zh-hans/")
    assert (page.status_code, 'lang="zh-hans"' in page.text) == (503, True)


def test_an_index_that_does_not_fit_gives_its_room_back(settings, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    settings.INDEX_DIR = tmp_path / "index"
    factories.product("Kettle", 20)
    monkeypatch.setattr(store.os, "fsync", fail)
    with pytest.raises(OSError, match="No space"):
        store.update()
    assert list(settings.INDEX_DIR.iterdir()) == []
