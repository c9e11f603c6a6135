"""Words that were not understood. A word is only a keyed hash until enough conversations have used it."""

import logging
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta

from django.db import DatabaseError
from django.db.models import Count, Max, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from agent.masking import gives_away
from agent.models import WordSighting
from agent.models.words import LONGEST_WORD

CONVERSATIONS_TO_SHOW = 5
WORD_DAYS = 30
MOST_WORDS_A_TURN = 3

logger = logging.getLogger(__name__)


def note(conversation_id: str, not_understood: Sequence[str], typed: str) -> None:
    """Call it after the turn is stored. A count is not worth failing a turn for."""
    words = (_plain(word) for word in not_understood[:MOST_WORDS_A_TURN] if not gives_away(word, typed))
    try:
        for word in words:
            if 0 < len(word) <= LONGEST_WORD and word.isprintable():
                _sight(word, conversation_id)
    except DatabaseError as error:
        logger.warning("A word that was not understood was not counted (%s).", type(error).__name__)


def commonest(since: date, most: int) -> list[tuple[str, int]]:
    """Each word with the number of conversations that used it."""
    counts = _unexpired().filter(day__gte=since).values("digest").annotate(total=Count("id"), spelled=Max("word"))
    shown = counts.filter(total__gte=CONVERSATIONS_TO_SHOW).exclude(spelled="")
    return list(shown.order_by("-total", "spelled").values_list("spelled", "total")[:most])


def expired() -> QuerySet[WordSighting]:
    return WordSighting.objects.filter(day__lte=_last_expired_day())


def _sight(word: str, conversation_id: str) -> None:
    sighting = WordSighting(id=_hash(f"{conversation_id}\n{word}"), digest=_hash(word), day=timezone.localdate())
    WordSighting.objects.bulk_create([sighting], ignore_conflicts=True)
    # Until then the word does not reach the database, not even as a query's parameter.
    if _unexpired().filter(digest=sighting.digest)[:CONVERSATIONS_TO_SHOW].count() == CONVERSATIONS_TO_SHOW:
        WordSighting.objects.filter(id=sighting.id).update(word=word)


def _unexpired() -> QuerySet[WordSighting]:
    return WordSighting.objects.filter(day__gt=_last_expired_day())


def _last_expired_day() -> date:
    return timezone.localdate() - timedelta(WORD_DAYS)


def _plain(word: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split())


def _hash(text: str) -> str:
    return salted_hmac("unknown word", text, algorithm="sha256").hexdigest()[:32]
