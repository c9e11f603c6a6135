"""Opening, reading, writing and erasing conversations."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from agent.durability import quick_transaction
from agent.limits import count_turn
from agent.memory.facts import Memory
from agent.memory.store import load_memory
from agent.models import Conversation, Turn
from agent.record import Record, dump_record, load_record
from agent.requests import NoSuchConversation
from agent.storefront import storefront
from catalog.prepared import Prepared

_STATE = Prepared(
    Conversation.objects.values_list(
        "last_turn_at", "cart", "record", "language", "page_language", "user", "profile", "owns_cart"
    ),
    "id",
)
_OWNED = Prepared(Conversation.objects.values_list("last_turn_at"), "id", "token_digest")
_TAKEN = Prepared(Turn.objects.values_list("version"), "conversation", "key_digest")
# Every other writer waits while these run, and the ORM would take several times as long to write them.
_ADVANCE = """
    UPDATE agent_conversation SET version = %s, record = %s, language = %s, page_language = %s, last_turn_at = %s
    WHERE id = %s AND version = %s
"""
_ADD_TURN = "INSERT INTO agent_turn (conversation_id, version, key_digest, record, audit) VALUES (%s, %s, %s, %s, %s)"


class Opened(NamedTuple):
    id: str
    token: str


@dataclass(frozen=True, slots=True)
class Stored:
    id: str
    cart: str
    record: Record
    language: str
    page_language: str
    memory: Memory


class Overtaken(Exception):
    """Another turn was stored first."""


def open_conversation(client: str, cart: str | None = None) -> Opened:
    count_turn(client)
    token = secrets.token_urlsafe(32)
    conversation = Conversation.objects.create(
        token_digest=_digest(token), cart=cart or storefront().new_cart(), owns_cart=not cart
    )
    return Opened(str(conversation.id), token)


def live_conversations() -> QuerySet[Conversation]:
    """An expired conversation is not served, whether or not it has been deleted yet."""
    return Conversation.objects.filter(last_turn_at__gt=_expired_until())


def owns(conversation_id: str, token: str) -> bool:
    try:
        return any(at > _expired_until() for (at,) in _OWNED([conversation_id], [_digest(token)]))
    except ValidationError:
        return False


@transaction.atomic
def erase(conversation_id: str) -> None:
    for conversation in Conversation.objects.select_for_update().filter(id=conversation_id):
        if conversation.owns_cart:
            storefront().delete_cart(conversation.cart)
        conversation.delete()


def load(conversation_id: str) -> Stored:
    for last_turn_at, cart, record, language, page_language, user, profile, owns_cart in _STATE([conversation_id]):
        if last_turn_at > _expired_until():
            memory = load_memory(user, profile, in_browser=not owns_cart)
            return Stored(conversation_id, cart, load_record(record), language, page_language, memory)
    raise NoSuchConversation(_("This conversation has ended."))


def record_at(stored: Stored, version: int | None) -> Record:
    if version is None or version >= stored.record.version:
        return stored.record
    turns = Turn.objects.filter(conversation__id=stored.id, version=version)
    return load_record(turns.values_list("record", flat=True).first() or "")


def has_turn(stored: Stored, key: str) -> bool:
    return bool(_TAKEN([stored.id], [_key_digest(key)]))


def save(stored: Stored, key: str, audit: dict[str, Any]) -> None:
    """Writes are serial across tabs and processes: only the turn that began from the last version is stored."""
    record, version = dump_record(stored.record), stored.record.version
    pk = Conversation._meta.pk.get_db_prep_save(stored.id, connection)
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    turn = [pk, version, _key_digest(key), record, Turn._meta.get_field("audit").get_db_prep_save(audit, connection)]
    with quick_transaction(), connection.cursor() as cursor:
        cursor.execute(_ADVANCE, [version, record, stored.language, stored.page_language, now, pk, version - 1])
        if not cursor.rowcount:
            raise Overtaken
        cursor.execute(_ADD_TURN, turn)


def _expired_until() -> datetime:
    return timezone.now() - timedelta(hours=settings.CONVERSATION_HOURS)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _key_digest(key: str) -> str:
    return salted_hmac("turn key", key, algorithm="sha256").hexdigest()
