"""The limit on one client's turns and new conversations. With Redis it holds across processes."""

import time
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.core.cache import cache
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from agent.requests import TooManyTurns


def count_turn(client: str) -> None:
    limit = settings.AGENT_TURNS_PER_MINUTE
    if not limit:
        return
    key = f"turns:{int(time.time() // 60)}:{salted_hmac('turns', _subscriber(client)).hexdigest()}"
    if not cache.add(key, 1, timeout=120) and cache.incr(key) > limit:
        raise TooManyTurns(_("That is a lot of messages. Please wait a minute and try again."))


def _subscriber(client: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    with suppress(ValueError):
        if isinstance(address := ip_address(client), IPv6Address):
            return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return client
