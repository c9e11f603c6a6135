"""Conversations over REST."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.urls import path
from django.utils import translation
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, RootModel
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import NotAuthenticated, NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from agent import conversations, panel
from agent.llm.running import refined_panel
from agent.requests import Refusal, TooManyTurns, TurnRequest, parse_turn
from agent.turn import begin_turn, show


class NewConversation(BaseModel):
    id: UUID
    token: str


class Problem(BaseModel):
    detail: str


class ChatPanel(RootModel[panel.Panel]):
    """The whole state of the chat panel."""


class ConversationToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, str]:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise NotAuthenticated
        # Someone else's conversation looks just like one that does not exist.
        if not conversations.owns(str((request.parser_context or {})["kwargs"]["id"]), token.strip()):
            raise NotFound
        return None, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class ConversationTokenScheme(OpenApiAuthenticationExtension):
    target_class = ConversationToken
    name = "conversationToken"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


@method_decorator(never_cache, "dispatch")
class _AgentView(APIView):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Refusal):
            headers = {"Retry-After": "60"} if isinstance(exc, TooManyTurns) else {}
            return Response({"detail": str(exc)}, exc.status, headers=headers)
        return super().handle_exception(exc)


class Conversations(_AgentView):
    @extend_schema(operation_id="open_conversation", request=None, responses={201: NewConversation, 429: Problem})
    def post(self, request: Request) -> Response:
        """Open a conversation with a cart of its own. Later calls send `Authorization: Bearer TOKEN`."""
        return Response(conversations.open_conversation(_client(request))._asdict(), 201)


class Conversation(_AgentView):
    authentication_classes = [ConversationToken]

    @extend_schema(operation_id="get_panel", responses={200: ChatPanel, 401: Problem, 404: Problem})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        return _json(show(str(id), _language(request)))

    @extend_schema(operation_id="erase_conversation", responses={204: None, 401: Problem, 404: Problem})
    def delete(self, request: Request, id: UUID) -> Response:
        conversations.erase(str(id))
        return Response(status=204)


class Turns(_AgentView):
    authentication_classes = [ConversationToken]

    @extend_schema(
        operation_id="take_turn",
        request=TurnRequest,
        responses={200: ChatPanel, 400: Problem, 401: Problem, 404: Problem, 429: Problem},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """Send `text` or a `command`. The answer is in the language that was typed, or else that of Accept-Language."""
        first, taken = begin_turn(str(id), parse_turn(request.data), _client(request), _language(request))
        return _json(refined_panel(first, taken))


def _json(answer: panel.Panel) -> HttpResponse:
    return HttpResponse(ChatPanel.model_construct(answer).model_dump_json(), content_type="application/json")


def _client(request: Request) -> str:
    return request.META.get("REMOTE_ADDR", "")


def _language(request: Request) -> str:
    return translation.get_language_from_request(request)


urlpatterns = [
    path("conversations/", Conversations.as_view()),
    path("conversations/<uuid:id>/", Conversation.as_view()),
    path("conversations/<uuid:id>/turns/", Turns.as_view()),
]
