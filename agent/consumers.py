"""The chat's socket. It carries the same turns as the REST API, for the conversation of the browser's session."""

import json
import logging
import traceback
from collections.abc import Callable

from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import QueryDict

from agent.requests import NoSuchConversation
from agent.threads import in_thread
from agent.widget import frames
from agent.widget.sessions import conversation_of, page_language

NO_CONVERSATION = 4404

logger = logging.getLogger(__name__)


class ChatConsumer(AsyncWebsocketConsumer):
    # Tabs tell each other of a turn in the browser, so no channel layer is needed.
    channel_layer_alias = "none"

    async def connect(self) -> None:
        self.language = page_language(QueryDict(self.scope["query_string"]).get("language"))
        self.client = (self.scope.get("client") or [""])[0]
        self.conversation = await in_thread(conversation_of, self.scope["session"])
        # A browser cannot read why a handshake was refused, but it can read a close code.
        await self.accept()
        await self.respond(frames.present, self.language)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.respond(frames.answer, text_data, self.client, self.language)

    async def respond(self, make_frame: Callable[..., frames.Frame], *arguments: object) -> None:
        if self.conversation is None:
            return await self.close(NO_CONVERSATION)
        try:
            frame = await in_thread(make_frame, self.conversation, *arguments)
        except NoSuchConversation:
            return await self.close(NO_CONVERSATION)
        except Exception as error:
            # Without the exception's message, which may quote what the shopper typed.
            where = "".join(traceback.format_tb(error.__traceback__))
            logger.error("A chat turn failed with %s\n%s", type(error).__name__, where)
            frame = frames.failure(self.language)
        await self.send(json.dumps(frame))
