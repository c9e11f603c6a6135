"""What the widget fetches on demand, so that neither a page nor a turn pays for it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from agent.memory.visitors import introduce
from agent.panel import Chip
from agent.requests import NoSuchConversation, Refusal
from agent.turn import show
from agent.widget import editors, slots
from agent.widget.sessions import conversation_of, ensure_conversation, erase_conversation, page_language
from agent.widget.starters import starters
from catalog.search.live import current

View: TypeAlias = Callable[..., HttpResponse]


def widget_view(view: View) -> View:
    """Answer in the language that the query names. A refusal is plain text for the shopper."""

    @never_cache
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        with translation.override(_language(request)):
            try:
                return view(request, **arguments)
            except Refusal as refusal:
                return HttpResponse(str(refusal), "text/plain; charset=utf-8", status=refusal.status)

    return answer


@require_GET
@widget_view
def welcome(request: HttpRequest) -> HttpResponse:
    return render(request, "chat/starters.html", {"starters": starters(current())})


@require_POST
@widget_view
def open_chat(request: HttpRequest) -> HttpResponse:
    ensure_conversation(request)
    response = HttpResponse(status=204)
    introduce(request, response)
    return response


@require_POST
@widget_view
def erase_chat(request: HttpRequest) -> HttpResponse:
    erase_conversation(request.session)
    return HttpResponse(status=204)


@require_GET
@widget_view
def edit_chip(request: HttpRequest, chip_id: int) -> HttpResponse:
    editor = editors.for_chip(current(), _chips(request), chip_id)
    return render(request, "chat/editors/chip.html", {"editor": editor})


@require_GET
@widget_view
def add_chip(request: HttpRequest, slot: str) -> HttpResponse:
    editor = editors.for_slot(current(), _chips(request), slot)
    return render(request, "chat/editors/chip.html", {"editor": editor})


@require_GET
@widget_view
def choose_slot(request: HttpRequest) -> HttpResponse:
    return render(request, "chat/editors/slots.html", {"slots": slots.addable(current(), _chips(request))})


@require_GET
@widget_view
def choose_sort(request: HttpRequest) -> HttpResponse:
    return render(request, "chat/editors/sorts.html", {"slots": slots.sortable(current(), _chips(request))})


@require_GET
@widget_view
def start_fresh(request: HttpRequest) -> HttpResponse:
    return render(request, "chat/editors/fresh.html", {"chips": _chips(request)})


def _language(request: HttpRequest) -> str:
    return page_language(request.GET.get("language"))


def _chips(request: HttpRequest) -> tuple[Chip, ...]:
    if conversation := conversation_of(request.session):
        return show(conversation, _language(request)).constraints
    raise NoSuchConversation(_("This conversation has ended. Send a message to begin a new one."))
