"""Reading and writing profiles."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import TypeAdapter

from agent.memory.facts import Fact, Memory, Sort
from agent.models import Conversation, Preference, Profile

MOST_HISTORY = 12

_FACT = TypeAdapter(Fact)


def days_ago(days: float) -> datetime:
    return timezone.now() - timedelta(days=days)


def live_profiles() -> QuerySet[Profile]:
    return Profile.objects.filter(seen_at__gt=days_ago(settings.PROFILE_IDLE_DAYS))


def live_preferences(profile: str) -> QuerySet[Preference]:
    """Latest first. What has expired is not served, whether or not it has been deleted yet."""
    return Preference.objects.filter(
        profile=profile,
        confirmed_at__gt=days_ago(settings.PREFERENCE_DAYS),
        profile__seen_at__gt=days_ago(settings.PROFILE_IDLE_DAYS),
    ).order_by("-confirmed_at", "-id")


def fact_of(preference: Preference) -> Fact:
    return _FACT.validate_python(preference.fact)


def load_memory(user: int | None, profile: str | None, *, in_browser: bool = True) -> Memory:
    if profile is None:
        return Memory(user, in_browser=in_browser)
    known = [fact_of(preference) for preference in live_preferences(profile)]
    return Memory(
        user,
        profile,
        in_browser,
        keeps_history=keeps_history(profile),
        facts=tuple(fact for fact in known if fact.sort != Sort.HISTORY),
        history=tuple(fact for fact in known if fact.sort == Sort.HISTORY),
    )


def keeps_history(profile: str | None) -> bool:
    return profile is not None and live_profiles().filter(key=profile, keeps_history=True).exists()


def visit(profile: str | None) -> bool:
    """The shopper is back. False if there is no such profile, or it had already gone idle."""
    return bool(profile and live_profiles().filter(key=profile).update(seen_at=timezone.now()))


@transaction.atomic
def ensure_profile(user: int | None, profile: str | None, conversation: str | None) -> str:
    """Call it only on the shopper's consent."""
    if profile and visit(profile):
        return profile
    if user is None:
        key = Profile.objects.create().key
        if conversation:
            Conversation.objects.filter(id=conversation).update(profile=key)
        return key
    Profile.objects.filter(user=user).exclude(key__in=live_profiles().filter(user=user)).delete()
    key = Profile.objects.get_or_create(user_id=user)[0].key
    Conversation.objects.filter(user=user).update(profile=key)
    return key


def remember(profile: str, facts: Iterable[Fact], at: datetime | None = None) -> None:
    for fact in facts:
        values = {"fact": _FACT.dump_python(fact, mode="json"), "confirmed_at": at or timezone.now()}
        Preference.objects.update_or_create(profile_id=profile, fact_id=fact.id, defaults=values)


def add_to_history(profile: str, facts: Iterable[Fact]) -> None:
    # The consent may have been withdrawn since the turn began.
    if not Profile.objects.select_for_update().filter(key=profile, keeps_history=True).exists():
        return
    remember(profile, facts)
    oldest = _history(profile).order_by("-confirmed_at").values_list("id", flat=True)[MOST_HISTORY:]
    Preference.objects.filter(id__in=list(oldest)).delete()


def confirm(profile: str, fact_ids: Collection[int]) -> None:
    live_preferences(profile).filter(fact_id__in=fact_ids).update(confirmed_at=timezone.now())


def forget(profile: str, fact_ids: Collection[int]) -> None:
    Preference.objects.filter(profile=profile, fact_id__in=fact_ids).delete()


def forget_everything(profile: str) -> None:
    Preference.objects.filter(profile=profile).delete()
    Profile.objects.filter(key=profile).update(keeps_history=False)


@transaction.atomic
def keep_history(profile: str, wanted: bool) -> None:
    Profile.objects.filter(key=profile).update(keeps_history=wanted)
    if not wanted:
        _history(profile).delete()


@transaction.atomic
def merge_into_account(guest: str, user: int) -> None:
    """Of two values for one fact, the later stays."""
    own = ensure_profile(user, None, None)
    visit(own)
    confirmed = dict(live_preferences(own).values_list("fact_id", "confirmed_at"))
    for preference in live_preferences(guest):
        if preference.confirmed_at >= confirmed.get(preference.fact_id, preference.confirmed_at):
            remember(own, [fact_of(preference)], preference.confirmed_at)
    if keeps_history(guest):
        keep_history(own, True)
    # The guest's earlier conversations would otherwise escape the account's erasure.
    Conversation.objects.filter(profile=guest).update(profile=own, user=user)
    Profile.objects.filter(key=guest).delete()


def _history(profile: str) -> QuerySet[Preference]:
    return Preference.objects.filter(profile=profile, fact__sort=Sort.HISTORY.value)
