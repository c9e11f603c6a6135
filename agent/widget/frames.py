"""What crosses the socket. docs/chat.md lists the frames."""

import json
from typing import Any, NamedTuple, TypeAlias

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from agent.llm.running import wants_the_model
from agent.panel import Panel
from agent.requests import NoSuchConversation, Refusal, parse_turn
from agent.storefront import storefront
from agent.turn import Taken, begin_turn, show

MAX_FRAME_LENGTH = 64_000
SHOW = {"show": True}

Frame: TypeAlias = dict[str, Any]


class Answer(NamedTuple):
    frame: Frame
    panel: Panel | None = None
    taken: Taken | None = None  # if the frame answers a new turn


def answer(conversation: str, written: str | None, client: str, language: str) -> Answer:
    """`written` is None for a binary frame. Raises NoSuchConversation."""
    key = None
    with translation.override(language):
        try:
            sent = _decode(written)
            if sent == SHOW:
                return present(conversation, language)
            # An error names its turn too, so that the client stops sending it.
            key = sent["key"] if isinstance(sent, dict) and isinstance(sent.get("key"), str) else None
            panel, taken = begin_turn(conversation, parse_turn(sent), client, language)
            return Answer(panel_frame(conversation, panel, key) | {"refining": wants_the_model(taken)}, panel, taken)
        except NoSuchConversation:
            raise
        except Refusal as refusal:
            return Answer({"type": "error", "key": key, "message": str(refusal)})


def present(conversation: str, language: str) -> Answer:
    return Answer(panel_frame(conversation, show(conversation, language), None))


def failure(language: str) -> Frame:
    with translation.override(language):
        return {"type": "error", "key": None, "message": _("Something went wrong in the shop. Please try again.")}


def panel_frame(conversation: str, panel: Panel, key: str | None) -> Frame:
    in_cart = sum(line.quantity for line in panel.cart)
    with translation.override(panel.language):
        checkout_url = storefront().checkout_url() if panel.cart else ""
        facts = {"panel": panel, "in_cart": in_cart, "checkout_url": checkout_url, "model": settings.AGENT_MODEL}
        html = render_to_string("chat/panel.html", facts)
    return {
        "type": "panel",
        "key": key,
        "conversation": conversation,
        "version": panel.version,
        "language": panel.language,
        "reply": panel.reply,
        "recall": panel.recall,
        "in_cart": in_cart,
        "html": html,
    }


def _decode(written: str | None) -> object:
    if written is None:
        raise Refusal(_("The chat takes JSON as text, not binary data."))
    if len(written) > MAX_FRAME_LENGTH:
        raise Refusal(_("That message is too long. Please keep it to 2,000 characters."))
    try:
        return json.loads(written)
    except (ValueError, RecursionError):
        raise Refusal(_("That message is not valid JSON.")) from None
