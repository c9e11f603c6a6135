"""What of the agent's data is due to be forgotten, and how one batch of it goes. shop/privacy/jobs.py runs these."""

from collections import defaultdict
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import ValidationError

from agent import tallies
from agent.memory.store import days_ago, fact_of
from agent.models import Conversation, Preference, Profile, Tally, Turn
from agent.record import load_record
from agent.storefront import storefront
from catalog.search.live import current


def expired_conversations() -> QuerySet[Conversation]:
    return Conversation.objects.filter(last_turn_at__lte=days_ago(settings.CONVERSATION_HOURS / 24))


def expired_preferences() -> QuerySet[Preference]:
    return Preference.objects.filter(confirmed_at__lte=days_ago(settings.PREFERENCE_DAYS))


def idle_profiles() -> QuerySet[Profile]:
    return Profile.objects.filter(seen_at__lte=days_ago(settings.PROFILE_IDLE_DAYS))


def old_tallies() -> QuerySet[Tally]:
    return Tally.objects.filter(day__lte=days_ago(settings.COUNT_DAYS).date())


def delete_conversations(batch: QuerySet[Conversation]) -> int:
    """Counting and deleting are one transaction, so a killed or a second run counts nothing twice."""
    marks = marks_of(batch)
    with transaction.atomic():
        # The turns were read before the lock was taken, so that live turns do not wait for that.
        held = list(batch.select_for_update().values_list("id", "cart", "owns_cart"))
        tallies.add(mark for pk, _, _ in held for mark in marks.get(pk, ()))
        storefront().delete_cart(*(cart for _, cart, owned in held if owned))
        Conversation.objects.filter(id__in=[pk for pk, _, _ in held]).only("id").delete()
    return len(held)


@transaction.atomic
def fold_preferences(batch: QuerySet[Preference]) -> int:
    held, today = list(batch.select_for_update()), timezone.localdate()
    tallies.add(mark for preference in held for mark in tallies.of_fact(fact_of(preference), today))
    return Preference.objects.filter(id__in=[preference.id for preference in held]).delete()[0]


@transaction.atomic
def anonymize_profiles(batch: QuerySet[Profile]) -> int:
    keys = list(batch.select_for_update().values_list("key", flat=True))
    fold_preferences(Preference.objects.filter(profile__in=keys))
    Profile.objects.filter(key__in=keys).delete()
    return len(keys)


def marks_of(batch: QuerySet[Conversation]) -> dict[object, set[tallies.Mark]]:
    rows = list(batch.values_list("id", "last_turn_at", "led_to_order"))
    days = {pk: timezone.localdate(at) for pk, at, _ in rows}
    turns: dict[object, list[tuple[str, dict]]] = defaultdict(list)
    for pk, record, audit in Turn.objects.filter(conversation__in=days).values_list("conversation", "record", "audit"):
        turns[pk].append((record, audit))
    catalog = current()
    return {
        pk: tallies.of_conversation(_readable(turns[pk]), days[pk], catalog, ordered=ordered) for pk, _, ordered in rows
    }


def _readable(turns: Iterable[tuple[str, dict]]) -> list[tallies.Searched]:
    try:
        return [tallies.Searched(load_record(record), audit["total"]) for record, audit in turns]
    except (ValidationError, KeyError):
        # Written by another version of the shop. That is no reason to keep it.
        return []
