"""Cards first, and then the model's refinement and wording."""

import html
import json
import re

import pytest
from channels.db import database_sync_to_async

from agent.models import Preference
from tests.llm.endpoint import Answer, calls, ending, says, words
from tests.llm.shopping import PUZZLING, outcomes, want
from tests.servers import wait_until
from tests.widget.test_talking_over_the_socket import PATIENCE, talking, turn

CHEAP = calls("revise", want=[want("price", "between", max=30)])


def cookie_of(client):
    client.post("/chat/open/")
    return f"sessionid={client.cookies['sessionid'].value}"


@pytest.fixture
def cookie(client, model, goods):
    return cookie_of(client)


async def the_rest(socket):
    frames = [await socket.receive_json_from(PATIENCE)]
    while frames[-1]["refining"]:
        frames.append(await socket.receive_json_from(PATIENCE))
    return frames


async def test_cards_come_before_the_model_answers(cookie, model, goods):
    model.will(CHEAP.after(model.hold), says(f"Take [{goods['Aster Whisper']}]. It is $20. It is $2."))
    async with talking(cookie) as socket:
        first = await turn(socket, key="a", text=PUZZLING)
        assert first["refining"]
        assert "Aster Grande" in first["html"]
        assert "<q>snorkelproof</q>" in first["html"]
        model.released.set()
        refined, *wordings = await the_rest(socket)
    assert (refined["type"], refined["version"]) == ("refined", first["version"] + 1)
    assert "Up to $30" in refined["html"]
    assert [frame["reply"] for frame in wordings] == ["Take Aster Whisper."] + ["Take Aster Whisper. It is $20."] * 2
    assert wordings[-1]["recall"] != first["recall"]
    assert "inspection" not in wordings[-1]


async def test_a_cut_stream_puts_the_built_in_reply_back(cookie, model, goods):
    model.will(Answer(words(f"Take [{goods['Aster Whisper']}]. It is"), cut=True))
    async with talking(cookie) as socket:
        first = await turn(socket, key="a", text="kettles")
        assert [frame["reply"] for frame in await the_rest(socket)] == ["Take Aster Whisper.", first["reply"]]


async def test_a_click_does_not_wait_for_the_model_and_ends_its_turn(cookie, model):
    model.will(Answer([model.hold, *ending()]))
    async with talking(cookie) as socket:
        await turn(socket, key="a", text=PUZZLING)
        await database_sync_to_async(wait_until)(lambda: model.requests)
        clicked = await turn(socket, key="b", command={"type": "undo"})
        assert (clicked["key"], clicked["refining"]) == ("b", False)
        assert await database_sync_to_async(wait_until)(outcomes) == {"overtaken": 1}
        assert await socket.receive_nothing()


async def test_staff_can_inspect_their_own_turn_while_they_are_staff(admin_client, django_user_model, model, goods):
    model.will(calls("revise", want=[want("<b>Mileage", "low")]), CHEAP, says("It costs $3."))
    async with talking(await database_sync_to_async(cookie_of)(admin_client)) as socket:
        await turn(socket, key="a", text=PUZZLING)
        inspection = (await the_rest(socket))[-1]["inspection"]
        for shown in ("3 calls", "Must hold", "800 from its cache", "&lt;b&gt;Mileage", "It costs $3.", "degraded"):
            assert shown in inspection
        await django_user_model.objects.aupdate(is_staff=False)
        await turn(socket, key="b", text="kettles")
        assert "inspection" not in (await the_rest(socket))[-1]


async def test_a_signed_in_shopper_gets_no_inspector(client, django_user_model, model, goods):
    await client.aforce_login(await django_user_model.objects.acreate(username="shopper"))
    async with talking(await database_sync_to_async(cookie_of)(client)) as socket:
        await turn(socket, key="a", text="kettles")
        assert "inspection" not in (await the_rest(socket))[-1]


async def test_a_lasting_need_is_only_offered_to_be_remembered(cookie, model):
    model.will(calls("revise", want=[want("Material", "none_of", "Glass", lasting=True)]))
    async with talking(cookie) as socket:
        await turn(socket, key="a", text=PUZZLING)
        refined = (await the_rest(socket))[0]
        assert not await Preference.objects.aexists()
        [button] = re.findall(r'data-command="([^"]*remember[^"]*)"', refined["html"])
        await turn(socket, key="b", command=json.loads(html.unescape(button)))
    assert await Preference.objects.acount() == 1
