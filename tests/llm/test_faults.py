"""Whatever the endpoint does, the shopper gets the built-in answer."""

import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore

import pytest
from django.apps import apps
from django.db import connection, connections
from django.test import Client

from agent.llm import guards, running
from agent.models import ModelSettings, ModelUse
from tests.llm.endpoint import Answer, calls, delta, ending, fails, says, tool_call, words
from tests.llm.shopping import PUZZLING, Shopper, outcomes, want
from tests.servers import ROOT, free_port, wait_until

HALF_A_CALL = tool_call("revise", {"want": [want("price", "between", max=30)]})[:3]
FAULTS = {
    "429": (fails(429), "rate_limited"),
    "500": (fails(500, PUZZLING), "server_error"),
    "401": (fails(401), "unauthorized"),
    "404": (fails(404), "not_found"),
    "prompt too long": (fails(400, PUZZLING), "rejected"),
    "error in the stream": (Answer([*words("Well"), {"error": {"message": PUZZLING}}]), "server_error"),
    "refusal": (Answer([delta(refusal="I cannot."), *ending()]), "refused"),
    "filter": (Answer([*words("Lovely. So"), *ending("content_filter")]), "refused"),
    "connection cut": (Answer(words("A lovely choice. And"), cut=True), "cut_off"),
    "stream ends early": (Answer(words("A lovely choice. And")), "cut_off"),
    "stream ends in a call": (Answer(HALF_A_CALL), "cut_off"),
    "out of tokens": (Answer([*HALF_A_CALL, *ending("length")]), "cut_off"),
    "endless": (Answer([delta(reasoning_content="a" * 5000)] * 10), "cut_off"),
    "bad JSON in a call": (Answer([*HALF_A_CALL, *ending("tool_calls")]), "malformed"),
    "bad JSON in the stream": (Answer([b"data: {snorkelproof\n\n"]), "malformed"),
    "not UTF-8": (Answer([b"data: \xff\xfe\n\n"]), "malformed"),
    "not a chunk": (Answer([{"choices": [{"delta": {"content": 5}}]}]), "malformed"),
    "not an object": (Answer([b"data: [1]\n\n"]), "malformed"),
    "web page": (Answer([b"<html><body>Sign in</body></html>"], content_type="text/html"), "malformed"),
    "gateway's page": (Answer([b"<html>Bad gateway</html>"], 502, "text/html"), "server_error"),
}


def built_in(settings, text):
    name, settings.AGENT_MODEL = settings.AGENT_MODEL, ""
    alone = Shopper(Client())
    alone.say(text)
    settings.AGENT_MODEL = name
    return alone.panel | {"recall": ""}


def search():
    return Shopper(Client()).say("kettles")


def everything_stored():
    return repr([list(table.objects.values_list()) for table in apps.get_models()])


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_ends_with_the_built_in_answer(shopper, model, settings, caplog, fault):
    answer, outcome = FAULTS[fault]
    caplog.set_level(logging.DEBUG)
    model.will(answer, answer)
    for text in (PUZZLING, "kettles under $50"):
        fresh = Shopper(Client())
        fresh.say(text)
        assert fresh.panel | {"recall": ""} == built_in(settings, text)
    assert len(model.requests) == 2
    assert outcomes() == {outcome: 2}
    assert ModelUse.objects.get().degraded
    assert "snorkel" not in caplog.text + everything_stored()


def test_a_dead_endpoint(shopper, settings):
    settings.OPENAI_BASE_URL = f"http://127.0.0.1:{free_port()}/v1"
    shopper.say(PUZZLING)
    assert shopper.panel | {"recall": ""} == built_in(settings, PUZZLING)
    assert outcomes() == {"unreachable": 1}
    assert guards.tokens_today() == 0


def test_the_deadline_ends_a_stream_that_stalls(shopper, model, settings):
    settings.AGENT_MODEL_SECONDS = 0.3
    model.will(Answer([*words("A lovely choice. "), model.hold]))
    assert "products fit" in shopper.say("kettles under $50")
    assert outcomes() == {"timed_out": 1}


def test_a_stored_refinement_outlives_a_fault_in_the_wording(shopper, model):
    model.will(calls("revise", want=[want("price", "between", max=30)]), fails(500))
    assert shopper.say(PUZZLING) == "1 product fits. It is Aster Whisper, at $20."


def test_an_error_in_the_shop_is_logged_without_what_was_typed(shopper, model, monkeypatch, caplog):
    def broken(taken):
        raise ValueError(taken.request.text)

    monkeypatch.setattr("agent.llm.loop.reading_slice", broken)
    assert "products fit" in shopper.say(PUZZLING)
    assert "ValueError" in caplog.text
    assert "snorkel" not in caplog.text
    assert outcomes() == {"crashed": 1}


def test_neither_the_sentence_nor_the_wording_is_stored(shopper, model, goods):
    model.will(calls("revise", more=True, unmet=["snorkelproof"]), says(f"[{goods['Aster Whisper']}] is marvellous."))
    assert "marvellous" in shopper.say(PUZZLING)
    assert "snorkel" not in everything_stored()
    assert "marvellous" not in everything_stored()


def test_the_breaker_pauses_calls_and_then_tries_again(shopper, model):
    model.will(*[fails(500)] * 4)
    for _ in range(5):
        search()
    assert outcomes() == {"server_error": 3, "paused": 2}
    for _ in range(2):
        guards.breaker.next_try = 0
        search()
        search()
    assert outcomes() == {"server_error": 4, "paused": 3, "answered": 2}


def test_refusals_do_not_pause_the_model_for_others(shopper, model):
    model.will(*[FAULTS["refusal"][0]] * 4)
    for _ in range(5):
        search()
    assert outcomes() == {"refused": 4, "answered": 1}


def test_the_daily_budget(shopper, model):
    ModelSettings(daily_tokens=2000).save()
    for _ in range(3):
        search()
    assert outcomes() == {"answered": 2, "over_budget": 1}
    used = ModelUse.objects.get(outcome="answered")
    assert (used.calls, used.prompt_tokens, used.cached_tokens, used.completion_tokens) == (2, 2000, 1600, 40)
    ModelUse.objects.update(day="2020-01-01")
    assert search().startswith("My pick")


@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": None, "prompt_tokens_details": None}])
def test_tokens_are_estimated_if_the_endpoint_reports_none(shopper, model, goods, usage):
    model.will(Answer([*words(f"Take [{goods['Aster Whisper']}]."), *ending(usage=usage)]))
    assert shopper.say("kettles") == "Take Aster Whisper."
    assert len(model.requests[0].raw) / 4 < guards.tokens_today() < len(model.requests[0].raw) / 2


def test_the_off_switch_in_the_admin(shopper, model, admin_client):
    assert "scripted" in admin_client.get("/admin/agent/modelsettings/").text
    admin_client.post("/admin/agent/modelsettings/", {"daily_tokens": 5000})
    assert "products fit" in shopper.say(PUZZLING)
    assert (model.requests, outcomes()) == ([], {})
    admin_client.post(
        "/admin/agent/modelsettings/", {"daily_tokens": 5000, "enabled": "on", "house_rules": "Be brief."}
    )
    shopper.say("kettles")
    assert model.requests[0].body["messages"][0]["content"].endswith("Be brief.")
    assert "The model answered" in admin_client.get("/admin/agent/modeluse/").text


def test_a_slow_call_holds_no_connection_and_stalls_nobody(shopper, model, monkeypatch):
    monkeypatch.setattr(running, "_waiting", BoundedSemaphore(2))
    used = []

    def wait_for_the_model():
        used.append(connections[connection.alias])
        try:
            return Shopper(Client()).say(PUZZLING)
        finally:
            connections.close_all()

    with ThreadPoolExecutor() as pool:
        model.will(says("OK").after(model.hold))
        slow = [pool.submit(wait_for_the_model)]
        wait_until(lambda: model.requests)
        assert used[0].connection is None
        assert shopper.say("kettles").startswith("My pick")

        model.will(says("OK").after(model.hold))
        slow.append(pool.submit(wait_for_the_model))
        wait_until(lambda: len(model.requests) == 3)
        assert "products fit" in search()
        model.released.set()
        assert all("My pick" in turn.result() for turn in slow)
    assert outcomes() == {"answered": 3, "busy": 1}


def test_with_no_model_openai_is_not_even_imported():
    code = (
        "import sys, shop.asgi, shop.urls; from agent.llm.running import warm_up; warm_up(); "
        "sys.exit('openai' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
