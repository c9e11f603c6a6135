import pytest
from django.contrib.sessions.models import Session
from django.template.loader import render_to_string
from django.test import Client

from agent.conversations import erase
from agent.models import Conversation
from agent.turn import show
from agent.widget.sessions import conversation_of

pytestmark = pytest.mark.django_db


def test_the_widget_costs_a_page_no_query(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert 'id="chat"' in render_to_string("chat/widget.html")


def test_looking_at_the_shop_makes_no_session_or_conversation(client, kettles):
    assert 'id="chat"' in client.get("/").text
    assert client.get("/chat/").status_code == 200
    assert not Session.objects.exists()
    assert not Conversation.objects.exists()


def test_opening_needs_a_post_with_the_csrf_token():
    browser = Client(enforce_csrf_checks=True)
    assert browser.get("/chat/open/").status_code == 405
    assert browser.post("/chat/open/").status_code == 403
    assert browser.post("/chat/erase/").status_code == 403
    token = browser.get("/chat/").cookies["csrftoken"].value
    assert browser.post("/chat/open/", headers={"X-CSRFToken": token}).status_code == 204


def test_a_session_has_one_conversation(client):
    client.post("/chat/open/")
    client.post("/chat/open/")
    assert Conversation.objects.count() == 1


def test_an_expired_conversation_is_replaced_and_the_cart_stays(client, kettles):
    client.post("/cart/add/", {"variant": kettles[0].variants.get().pk, "quantity": 2})
    client.post("/chat/open/")
    first = conversation_of(client.session)
    erase(first)
    client.post("/chat/open/")
    second = conversation_of(client.session)
    assert second not in (None, first)
    assert [line.quantity for line in show(second, "en").cart] == [2]


def test_erasing_removes_the_conversation_and_leaves_the_cart(client, kettles):
    client.post("/cart/add/", {"variant": kettles[0].variants.get().pk, "quantity": 1})
    client.post("/chat/open/")
    assert client.post("/chat/erase/").status_code == 204
    assert not Conversation.objects.exists()
    assert kettles[0].name_en in client.get("/cart/").text


def test_too_many_new_conversations_are_refused_in_words(settings):
    settings.AGENT_TURNS_PER_MINUTE = 1
    answers = [Client(REMOTE_ADDR="127.0.0.77").post("/chat/open/") for _ in range(3)]
    assert answers[-1].status_code == 429
    assert answers[-1].text
