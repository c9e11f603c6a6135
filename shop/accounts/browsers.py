"""What a browser gains when someone signs in, and what it loses when they leave."""

import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from agent.memory import visitors
from agent.widget.sessions import erase_conversation
from shop import cart
from shop.accounts.carts import account_cart, merge_carts
from shop.orders import history

# The time of the last sign-out. static/js/leaving.js clears every tab that is older.
LEFT_COOKIE = "left"
_ARRIVED, _LEFT = "counterpart.arrived", "counterpart.left"


@transaction.atomic
def arrive(request: HttpRequest, user: User) -> None:
    own = account_cart(user)
    merge_carts(cart.existing_key(request), own)
    history.hand_over(cart.existing_key(request), user, own)
    request.session[cart.SESSION_KEY] = own
    visitors.hand_over(request, user, own)
    request.META[_ARRIVED] = True


def leave(request: HttpRequest) -> None:
    erase_conversation(request.session)
    request.META[_LEFT] = True


@receiver(user_logged_in)
def _signed_in(request: HttpRequest, user: User, **signal: Any) -> None:
    arrive(request, user)


@receiver(user_logged_out)
def _signed_out(request: HttpRequest, **signal: Any) -> None:
    leave(request)


def tidy_cookies(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware, since signing in and out happens in allauth's views and in the admin's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if visitors.COOKIE in request.COOKIES and (_ARRIVED in request.META or _LEFT in request.META):
            response.delete_cookie(visitors.COOKIE)
        if _LEFT in request.META:
            now = str(time.time_ns() // 10**6)
            response.set_cookie(LEFT_COOKIE, now, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax")
        return response

    return middleware
