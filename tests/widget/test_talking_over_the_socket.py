import json
from contextlib import asynccontextmanager

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator

from agent.consumers import NO_CONVERSATION
from agent.conversations import erase
from agent.widget import frames
from shop.asgi import application
from tests import factories

pytestmark = pytest.mark.django_db(transaction=True)

PATIENCE = 30


@pytest.fixture
def cookie(client, kettles):
    client.post("/chat/open/")
    return f"sessionid={client.cookies['sessionid'].value}"


def socket_for(cookie, language="en", origin="http://localhost"):
    headers = [(b"host", b"localhost"), (b"origin", origin.encode()), (b"cookie", cookie.encode())]
    return WebsocketCommunicator(application, f"/chat/socket/?language={language}", headers)


@asynccontextmanager
async def talking(cookie, language="en"):
    socket = socket_for(cookie, language)
    await socket.connect(PATIENCE)
    socket.first = await socket.receive_json_from(PATIENCE)
    yield socket
    await socket.disconnect()


async def exchange(socket, frame):
    await socket.send_to(**{"bytes_data" if isinstance(frame, bytes) else "text_data": frame})
    return await socket.receive_json_from(PATIENCE)


async def turn(socket, **fields):
    return await exchange(socket, json.dumps(fields))


async def test_a_turn_answers_with_the_whole_panel(cookie):
    async with talking(cookie) as socket:
        answer = await turn(socket, key="a", text="kettles under $50")
        assert (answer["type"], answer["key"]) == ("panel", "a")
        assert answer["version"] > socket.first["version"]
        assert "Aster kettle 20" in answer["html"]
        assert "2 of 2" in answer["html"]
    async with talking(cookie) as socket:
        assert socket.first["version"] == answer["version"]
        assert "2 of 2" in (await turn(socket, show=True))["html"]


async def test_the_panel_follows_the_language_that_was_typed(cookie):
    async with talking(cookie) as socket:
        answer = await turn(socket, key="a", text="我想买水壶")
    assert answer["language"] == "zh-hans"
    assert "加入购物车" in answer["html"]


async def test_a_turn_sent_again_adds_nothing(cookie, kettles):
    adding = {"key": "a", "command": {"type": "add_to_cart", "product": kettles[0].pk}}
    for _ in range(2):
        async with talking(cookie) as socket:
            assert (await turn(socket, **adding))["in_cart"] == 1


@pytest.mark.parametrize(
    ("frame", "key", "said"),
    [
        ("{", None, "not valid JSON"),
        ("[" * 50_000, None, "not valid JSON"),
        (b"\x00\x01", None, "binary"),
        ("[]", None, "not valid"),
        ('{"key": 5, "text": "hello"}', None, "not valid"),
        ('{"key": "a", "command": {"type": "place_order"}}', "a", "not valid"),
        ('{"key": "a", "command": {"type": "drop_constraint", "id": 999}}', "a", "no longer"),
        (json.dumps({"key": "a", "text": "x" * 2001}), "a", "too long"),
        ("x" * (frames.MAX_FRAME_LENGTH + 1), None, "too long"),
    ],
    ids=range(9),
)
async def test_a_bad_frame_gets_an_error_and_the_conversation_goes_on(cookie, frame, key, said):
    async with talking(cookie) as socket:
        error = await exchange(socket, frame)
        assert (error["type"], error["key"]) == ("error", key)
        assert said in error["message"]
        assert "3 of 3" in (await turn(socket, key="b", text="kettles"))["html"]


async def test_errors_are_in_the_language_of_the_page(cookie):
    async with talking(cookie, "zh-hans") as socket:
        assert "不是有效的" in (await exchange(socket, "{"))["message"]


async def test_a_fault_in_a_turn_is_reported_without_what_was_typed(cookie, monkeypatch, caplog):
    def fail(conversation, request, client, language):
        raise ValueError(request.text)

    monkeypatch.setattr(frames, "begin_turn", fail)
    async with talking(cookie) as socket:
        assert "went wrong" in (await turn(socket, key="a", text="a private matter"))["message"]
        assert (await turn(socket, show=True))["type"] == "panel"
    assert "ValueError" in caplog.text
    assert "private" not in caplog.text


async def test_the_catalogs_text_stays_text(cookie):
    await sync_to_async(factories.product)("<img src=x> lamp", 5, kind="Lamps")
    async with talking(cookie) as socket:
        html = (await turn(socket, key="a", text="lamps"))["html"]
    assert "&lt;img src=x&gt; lamp" in html
    assert "<img src=x>" not in html


async def test_a_browser_without_the_session_reaches_no_conversation(cookie):
    socket = socket_for("")
    await socket.connect(PATIENCE)
    assert (await socket.receive_output(PATIENCE))["code"] == NO_CONVERSATION
    await socket.disconnect()


async def test_another_origin_is_refused(cookie):
    connected, _ = await socket_for(cookie, origin="http://elsewhere.test").connect(PATIENCE)
    assert not connected


async def test_the_socket_closes_once_its_conversation_is_erased(cookie):
    async with talking(cookie) as socket:
        await sync_to_async(erase)(socket.first["conversation"])
        await socket.send_json_to({"key": "a", "text": "kettles"})
        assert (await socket.receive_output(PATIENCE))["code"] == NO_CONVERSATION
