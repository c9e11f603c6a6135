"""A browser session has one conversation, on the shop's one cart. Its token never leaves the server."""

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from agent.conversations import erase, open_conversation, owns
from agent.storefront import storefront

SESSION_KEY = "chat"


def conversation_of(session: SessionBase) -> str | None:
    """None if the shopper has not opened the chat, or the conversation has expired or been erased."""
    held = session.get(SESSION_KEY)
    return held["id"] if held and owns(held["id"], held["token"]) else None


def ensure_conversation(request: HttpRequest) -> None:
    cart = storefront().cart_of(request)
    if conversation_of(request.session) and request.session[SESSION_KEY]["cart"] == cart:
        return
    opened = open_conversation(request.META["REMOTE_ADDR"], cart)
    request.session[SESSION_KEY] = {"id": opened.id, "token": opened.token, "cart": cart}


def erase_conversation(session: SessionBase) -> None:
    if conversation := conversation_of(session):
        erase(conversation)
    session.pop(SESSION_KEY, None)


def page_language(code: str | None) -> str:
    """The chat's addresses have no language prefix, so the page names its language in the query."""
    return code if code and code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
