"""The least that a turn can cost: a Channels consumer that reads one row and writes it back."""

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

django.setup()

from agent.durability import quick_transaction  # noqa: E402
from agent.models import Conversation  # noqa: E402


class EmptyTurn(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.row = await Conversation.objects.acreate()
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(str(await self.count()))

    @database_sync_to_async
    def count(self) -> int:
        row = Conversation.objects.get(pk=self.row.pk)
        row.version += 1
        with quick_transaction():
            row.save(update_fields=["version"])
        return row.version


application = EmptyTurn.as_asgi()
