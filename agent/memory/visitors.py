"""Whose profile a browser has: its account's, or else the one in a cookie that is set on consent."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse

from agent.memory import store
from agent.models import Conversation
from agent.widget.sessions import SESSION_KEY, conversation_of

COOKIE = "memory"


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def profile_of(request: HttpRequest) -> str | None:
    user = user_of(request)
    return account_profile(user) if user else guest_profile(request)


def account_profile(user: User) -> str | None:
    return store.live_profiles().filter(user=user).values_list("key", flat=True).first()


def guest_profile(request: HttpRequest) -> str | None:
    guests = store.live_profiles().filter(user=None).values_list("key", flat=True)
    if (key := request.get_signed_cookie(COOKIE, None)) and guests.filter(key=key).exists():
        return key
    # Consent comes over the socket, which cannot set a cookie. Until a request does, only the conversation knows.
    chat = conversation_of(request.session)
    return guests.filter(key__in=Conversation.objects.filter(id=chat).values("profile")).first() if chat else None


def recognise(request: HttpRequest, response: HttpResponse, profile: str | None) -> None:
    """Note the visit, and give a guest who has a profile its cookie, or a longer-lived one."""
    if store.visit(profile) and profile and user_of(request) is None:
        response.set_signed_cookie(
            COOKIE,
            profile,
            max_age=timedelta(days=settings.PROFILE_IDLE_DAYS),
            httponly=True,
            samesite="Lax",
            secure=request.is_secure(),
        )


def introduce(request: HttpRequest, response: HttpResponse) -> None:
    """Tell the browser's conversation whom it is with."""
    user, profile = user_of(request), profile_of(request)
    if (user or profile) and (chat := conversation_of(request.session)):
        Conversation.objects.filter(id=chat).update(user=user, profile=profile)
    recognise(request, response, profile)


def hand_over(request: HttpRequest, user: User, cart: str) -> None:
    """A guest signed in: their profile joins the account's, and the chat goes on with the account's cart."""
    if guest := guest_profile(request):
        store.merge_into_account(guest, user.pk)
    profile = account_profile(user)
    store.visit(profile)
    if chat := conversation_of(request.session):
        Conversation.objects.filter(id=chat).update(user=user, profile=profile, cart=cart)
        request.session[SESSION_KEY] = request.session[SESSION_KEY] | {"cart": cart}
