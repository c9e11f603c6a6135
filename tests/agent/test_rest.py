from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from agent import limits
from agent.commands import Public, TaggedPublic
from agent.context.recall import open_recall
from agent.models import Conversation, Turn
from catalog.criteria import Criterion, Op
from tests.agent.talking import slot

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("demo")]


class Api:
    def __init__(self, client):
        self.client, self.keys = client, iter(range(10**6))
        opened = client.post("/api/conversations/", {}, content_type="application/json")
        assert opened.status_code == 201
        self.id = opened.json()["id"]
        self.url = f"/api/conversations/{self.id}/"
        self.headers = {"Authorization": f"Bearer {opened.json()['token']}"}

    def turn(self, **body):
        body = {"key": str(next(self.keys))} | body
        return self.client.post(f"{self.url}turns/", body, content_type="application/json", headers=self.headers)

    def get(self):
        return self.client.get(self.url, headers=self.headers)


@pytest.fixture
def api(client):
    return Api(client)


def test_a_sentence_gives_the_panel_and_a_removed_chip_stays_gone(api):
    panel = api.turn(text="a quiet coffee machine for the office, under $300").json()
    chips = {chip["label"]: chip for chip in panel["constraints"]}
    assert list(chips) == ["Coffee machines", "Up to $300", "Quiet (≤ 45 dB)", "Office"]
    assert (panel["version"], panel["stage"], len(panel["products"]), panel["comparison"]) == (
        1,
        "recommending",
        5,
        None,
    )
    assert all(float(card["price"]) <= 300 and "dB: quiet" in card["reasons"][0] for card in panel["products"])

    recall = api.turn(command={"type": "drop_constraint", "id": chips["Quiet (≤ 45 dB)"]["id"]}).json()["recall"]
    for text in ("under 250", "show me more", "it is for the office", "in black", "thanks"):
        later = api.turn(text=text, recall=recall).json()
        assert not any("dB" in chip["label"] for chip in later["constraints"])
    assert api.get().json() == later | {"recall": ""}


def test_the_second_one_means_the_page_that_was_seen(api):
    first = api.turn(text="kettles").json()
    api.turn(text="show me more")
    reply = api.turn(text="how much is the second one?", seen=first["version"]).json()["reply"]
    assert first["products"][1]["title"] in reply


def test_the_answer_is_in_the_language_that_was_typed(api):
    assert api.turn(text="我想要一台咖啡机").json()["constraints"][0]["label"] == "咖啡机"
    assert api.turn(text="300").json()["language"] == "zh-hans"
    assert api.turn(text="I want a black one").json()["constraints"][0]["label"] == "Coffee machines"


def test_only_the_owner_reaches_a_conversation(api, client):
    for headers, status in (({}, 401), (Api(client).headers, 404), ({"Authorization": "Bearer é"}, 404)):
        assert client.get(api.url, headers=headers).status_code == status
        assert client.delete(api.url, headers=headers).status_code == status
        assert (
            client.post(f"{api.url}turns/", {}, content_type="application/json", headers=headers).status_code == status
        )


def test_deleting_erases_it(api, client):
    api.turn(text="kettles")
    assert client.delete(api.url, headers=api.headers).status_code == 204
    assert (api.get().status_code, Conversation.objects.count(), Turn.objects.count()) == (404, 0, 0)


def test_an_expired_conversation_is_not_served(api):
    Conversation.objects.update(last_turn_at=timezone.now() - timedelta(hours=25))
    assert api.get().status_code == 404


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"text": "x" * 2001}, "2,000 characters"),
        ({"text": " "}, "either text or a command"),
        ({"text": "hi", "command": {"type": "more"}}, "either text or a command"),
        ({"command": {"type": "place_order"}}, "command"),
        ({"command": {"type": "want", "criterion": {"slot": "price", "op": "low"}}}, "command"),
        ({"command": {"type": "drop_constraint", "id": 999}}, "no longer there"),
        ({"command": {"type": "add_to_cart", "product": 1, "quantity": -1}}, "quantity"),
        ({"text": "hi", "key": ""}, "key"),
    ],
)
def test_bad_input_gets_a_clear_error_and_the_conversation_goes_on(api, body, message):
    response = api.turn(**body)
    assert response.status_code == 400
    assert message in response.json()["detail"]
    assert api.turn(text="kettles").json()["version"] == 1


def test_recall_keeps_five_turns_and_belongs_to_one_conversation(api, client):
    recall = "not signed"
    for n in range(7):
        recall = api.turn(text=f"under {100 + n}", recall=recall).json()["recall"]
    assert [text for text, _ in open_recall(recall, api.id).turns] == [f"under {n}" for n in range(102, 107)]
    assert open_recall(recall, Api(client).id).turns == ()


def test_the_limit_counts_conversations_and_turns(client, settings, monkeypatch):
    settings.AGENT_TURNS_PER_MINUTE = 3
    now = limits.time.time()
    monkeypatch.setattr(limits.time, "time", lambda: now)
    cache.clear()
    api = Api(client)
    assert [api.turn(text="hello").status_code for _ in range(3)] == [200, 200, 429]
    assert client.post("/api/conversations/").status_code == 429
    assert client.post("/api/conversations/", REMOTE_ADDR="127.0.0.2").status_code == 201


def test_the_schema_is_valid_and_lists_the_commands(client, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    schema = client.get("/api/schema/").json()
    assert "/api/conversations/{id}/turns/" in schema["paths"]
    assert {command.__name__ for command in Public.__args__} <= set(schema["components"]["schemas"])


@given(data=st.data())
def test_no_command_makes_the_server_fail(client, data):
    api = Api(client)
    chips = [chip["id"] for chip in api.turn(text="a black phone under 700").json()["constraints"]]
    slots = ["price", "brand", "category", "text", "thing", "arrival", "like", "scenario", "unsold", "handling"]
    slots += [slot(name) for name in ("Colour", "Storage", "5G")]
    ids = st.sampled_from([0, 1, *chips, api.get().json()["products"][0]["id"], 2**70, -1])
    numbers = st.none() | st.floats(allow_nan=False, allow_infinity=False) | st.integers(0, 800_000)
    words = st.lists(st.sampled_from(["phone", "\0", ""]) | st.text(max_size=5), max_size=2).map(tuple)
    some_ids = st.lists(ids, max_size=2).map(tuple)
    criteria = st.builds(Criterion, st.sampled_from(slots), st.sampled_from(Op), numbers, numbers, some_ids, words)
    some_criteria = st.lists(criteria, max_size=2).map(tuple)
    fields = {"criterion": criteria, "criteria": some_criteria, "options": some_criteria, "words": words}
    fields |= dict.fromkeys(["id", "product", "variant", "version", "topic"], ids)
    fields |= dict.fromkeys(["ids", "products", "keep", "others"], some_ids) | {"low": numbers, "high": numbers}
    fields |= {"quantity": st.integers(-1, 2000), "slots": st.lists(st.sampled_from(slots), max_size=2).map(tuple)}
    commands = st.one_of(
        st.builds(kind, **{name: values for name, values in fields.items() if name in kind.__annotations__})
        for kind in Public.__args__
    )
    for command in data.draw(st.lists(commands, min_size=8, max_size=8)):
        body = TypeAdapter(TaggedPublic).dump_python(command, mode="json")
        assert api.turn(command=body).status_code in (200, 400)
