"""Under the real `serve`, with its worker and beat. Nothing is eager."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import psycopg
import pytest
import redis
from websockets.sync.client import connect

from benchmarks.shops import Chat, Visitor
from tests.llm.endpoint import calls, fails, says, scripted_endpoint
from tests.servers import ROOT, running_shop, wait_until

SECRET = "zqxvjkwombleflarn"


@contextmanager
def database(shop):
    address = shop.environment["DATABASE_URL"]
    opened = psycopg.connect(address) if address else sqlite3.connect(shop.data_dir / "shop.sqlite3", timeout=30)
    with closing(opened), opened:
        yield opened


def value(shop, query):
    with database(shop) as opened:
        return opened.execute(query).fetchone()[0]


def wait_for_the_run_at_start(shop):
    wait_until(lambda: value(shop, "SELECT count(finished_at) FROM shop_cleanup WHERE name = 'queue'"))


def end_conversations(shop):
    # Not long ago, or another job would delete their counts as too old.
    ended = datetime.now(UTC) - timedelta(days=3)
    with database(shop) as opened:
        opened.execute(f"UPDATE agent_conversation SET last_turn_at = '{ended:%Y-%m-%d %H:%M:%S}'")


def places_with(shop, text):
    """Files under DATA_DIR, which the log is one of; tables of PostgreSQL; keys of Redis."""
    found = []
    for path in shop.data_dir.rglob("*"):
        with suppress(FileNotFoundError, IsADirectoryError):
            found += [path.name] * (text.encode() in path.read_bytes())
    if shop.environment["DATABASE_URL"]:
        with database(shop) as opened:
            for (table,) in opened.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall():
                found += [table] * any(text in row for (row,) in opened.execute(f'SELECT t::text FROM "{table}" t'))
    if address := shop.environment["REDIS_URL"]:
        with redis.from_url(address) as client:
            read = {b"string": client.get, b"hash": client.hgetall, b"set": client.smembers}
            read |= {b"list": lambda key: client.lrange(key, 0, -1), b"zset": lambda key: client.zrange(key, 0, -1)}
            found += [key for key in client.scan_iter() if text in repr((key, read.get(client.type(key), str)(key)))]
    return found


def test_beat_fires_and_the_worker_deletes(tmp_path):
    with running_shop(tmp_path, CLEANUP_SECONDS="2") as shop:
        wait_for_the_run_at_start(shop)
        # Made after the run at start, so only beat's own schedule can get to it.
        visitor = Visitor(shop.url)
        opened = visitor.call("/api/conversations/", {})
        visitor.call(f"/api/conversations/{opened['id']}/turns/", {"key": "1", "text": "a kettle"}, opened["token"])
        digest = value(shop, "SELECT key_digest FROM agent_turn")
        assert places_with(shop, digest)
        end_conversations(shop)

        wait_until(lambda: not value(shop, "SELECT count(*) FROM agent_conversation"))
        assert value(shop, "SELECT count FROM agent_tally WHERE kind = 'conversation'") == 1
        wait_until(lambda: not places_with(shop, digest))
        if not shop.environment["REDIS_URL"]:
            wait_until(lambda: value(shop, "SELECT total FROM shop_cleanup WHERE name = 'queue'"))


def test_jobs_run_at_start_and_a_killed_one_is_finished_by_the_next(tmp_path):
    with running_shop(tmp_path, demo=False, CLEANUP_SECONDS="86400") as shop:
        wait_for_the_run_at_start(shop)
        shop.python("from benchmarks.clean_up import seed; seed(2000, ['hello'])")
        command = [sys.executable, "manage.py", "forget", "conversations"]
        with subprocess.Popen(command, cwd=ROOT, env=shop.environment) as job:
            wait_until(lambda: value(shop, "SELECT count(*) FROM agent_conversation") < 2000)
            job.kill()
        assert value(shop, "SELECT count(*) FROM agent_conversation")

        shop.manage("forget", "conversations")
        assert value(shop, "SELECT count(*) FROM agent_turn") == 0
        assert value(shop, "SELECT sum(count) FROM agent_tally WHERE kind = 'conversation'") == 2000


def test_an_erased_account_is_in_no_file(tmp_path):
    with running_shop(tmp_path, demo=False) as shop:
        wait_for_the_run_at_start(shop)
        visitor = Visitor(shop.url)
        visitor.post("/account/signup/", email=f"{SECRET}@example.com", password1="a long enough phrase")
        assert places_with(shop, SECRET)
        visitor.connection.close()  # the server drops an idle one
        visitor.post("/account/reauthenticate/", password="a long enough phrase")
        visitor.post("/memory/erase/")
        assert places_with(shop, SECRET) == []


@pytest.mark.parametrize("with_model", [False, True])
def test_what_was_typed_is_stored_nowhere(tmp_path, with_model):
    sentences = [
        f"a {SECRET} kettle under $90",
        f"do you sell {SECRET}?",
        f"I never buy {SECRET}, and I'm allergic to {SECRET}",
        f"我想买{SECRET}牌的水壶",
        f"crash {SECRET}",
        f"{SECRET} " * 200,
    ]
    with scripted_endpoint() as endpoint:
        endpoint.will(calls(SECRET, words=SECRET), says(f"Try {SECRET}."), fails(400, SECRET), fails(500, SECRET))
        model = {"AGENT_MODEL": "scripted", "OPENAI_BASE_URL": endpoint.url} if with_model else {"AGENT_MODEL": ""}
        with running_shop(tmp_path, DJANGO_SETTINGS_MODULE="tests.memory.crashing", **model) as shop:
            visitor = Visitor(shop.url)
            opened = visitor.call("/api/conversations/", {})
            bodies = [{"key": SECRET + str(place), "text": text} for place, text in enumerate(sentences)]
            bodies.append({"key": "x", "command": {"type": SECRET}})
            for body in bodies:
                with suppress(RuntimeError):
                    Visitor(shop.url).call(f"/api/conversations/{opened['id']}/turns/", body, opened["token"])
            with connect(**Visitor(shop.url).open_chat()) as socket:
                recall = Chat(socket).frame["recall"]
                for body in bodies:
                    socket.send(json.dumps(body | {"key": (key := uuid4().hex), "recall": recall}))
                    while (frame := json.loads(socket.recv(60)))["type"] != "error" and frame.get("key") != key:
                        pass
                    recall = frame.get("recall") or recall
            Visitor(shop.url).get(f"/search/?q={SECRET}")

            assert value(shop, "SELECT count(*) FROM agent_turn") >= 8
            assert shop.log.count("ValueError") >= 2
            assert any(SECRET.encode() in request.raw for request in endpoint.requests) == with_model
            assert places_with(shop, SECRET) == []
            end_conversations(shop)
            shop.manage("forget", "conversations")
            assert places_with(shop, SECRET) == []
