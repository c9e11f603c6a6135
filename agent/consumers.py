"""The chat's socket. It carries the same turns as the REST API, for the conversation of the browser's session."""

import asyncio
import json
import logging
from collections.abc import Callable

from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import QueryDict

from agent.faults import log_without_message
from agent.llm.relaying import relay
from agent.requests import NoSuchConversation
from agent.threads import in_thread
from agent.widget import frames
from agent.widget.sessions import conversation_of, page_language

NO_CONVERSATION = 4404

logger = logging.getLogger(__name__)


class ChatConsumer(AsyncWebsocketConsumer):
    # Tabs tell each other of a turn in the browser, so no channel layer is needed.
    channel_layer_alias = "none"
    refining: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self.language = page_language(QueryDict(self.scope["query_string"]).get("language"))
        self.client = (self.scope.get("client") or [""])[0]
        self.conversation = await in_thread(conversation_of, self.scope["session"])
        # A browser cannot read why a handshake was refused, but it can read a close code.
        await self.accept()
        await self.respond(frames.present, self.language)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.respond(frames.answer, text_data, self.client, self.language)

    async def disconnect(self, code: int) -> None:
        self.stop_refining()

    async def respond(self, make_answer: Callable[..., frames.Answer], *arguments: object) -> None:
        if self.conversation is None:
            return await self.close(NO_CONVERSATION)
        try:
            answer = await in_thread(make_answer, self.conversation, *arguments)
        except NoSuchConversation:
            return await self.close(NO_CONVERSATION)
        except Exception as error:
            log_without_message(logger, "A chat turn", error)
            answer = frames.Answer(frames.failure(self.language))
        if answer.taken:
            self.stop_refining()
        await self.send_frame(answer.frame)
        if answer.panel and answer.taken and answer.frame["refining"]:
            # Beside the consumer, so that the shopper's next click does not wait for the model.
            work = relay(answer.panel, answer.taken, self.scope["session"], self.language, self.send_frame)
            self.refining = asyncio.create_task(work)

    async def send_frame(self, frame: frames.Frame) -> None:
        await self.send(json.dumps(frame))

    def stop_refining(self) -> None:
        if self.refining:
            self.refining.cancel()
