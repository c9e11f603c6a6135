"""Downloading and erasing everything about one shopper."""

from collections.abc import Iterable
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest

from agent.memory.visitors import profile_of, user_of
from agent.models import Conversation, Profile
from shop import cart
from shop.accounts.carts import account_cart
from shop.models import SignIn
from shop.privacy.kinds import KINDS
from shop.privacy.register import Shopper
from shop.privacy.scrubbing import scrub


def account_holder(user: User) -> Shopper:
    return Shopper(
        user,
        profiles=tuple(Profile.objects.filter(user=user).values_list("key", flat=True)),
        carts=(account_cart(user),),
        sessions=tuple(SignIn.objects.filter(user=user).values_list("session", flat=True)),
    )


def shopper_of(request: HttpRequest) -> Shopper:
    user = user_of(request)
    known = account_holder(user) if user else Shopper()
    return _with_conversations(
        replace(
            known,
            profiles=_union(known.profiles, [profile_of(request)]),
            carts=_union(known.carts, [cart.existing_key(request)]),
            sessions=_union(known.sessions, [request.session.session_key]),
        )
    )


def export_everything(shopper: Shopper) -> dict[str, object]:
    return {kind.name: kind.export(shopper) for kind in KINDS}


def erase_everything(shopper: Shopper) -> list[str]:
    """Returns what has to be kept, in words for the shopper."""
    with transaction.atomic():
        # Waits for a turn that is being stored, which may be making a profile.
        shopper = _with_conversations(shopper, lock=True)
        kept = [note for kind in KINDS if (note := kind.erase(shopper))]
        transaction.on_commit(scrub)
    return kept


def _with_conversations(shopper: Shopper, *, lock: bool = False) -> Shopper:
    theirs = Q(cart__in=shopper.carts) | Q(profile__in=shopper.profiles)
    conversations = Conversation.objects.filter(theirs | Q(user=shopper.user) if shopper.user else theirs)
    rows = list((conversations.select_for_update() if lock else conversations).values_list("id", "cart", "profile"))
    return replace(
        shopper,
        conversations=tuple(str(pk) for pk, _, _ in rows),
        carts=_union(shopper.carts, (key for _, key, _ in rows)),
        profiles=_union(shopper.profiles, (key for _, _, key in rows)),
    )


def _union(known: Iterable[str], more: Iterable[str | None]) -> tuple[str, ...]:
    return tuple({*known, *filter(None, more)})
