"""Settings for a shop whose reader fails on the word "crash", with an error that quotes the message."""

from importlib import import_module

from shop.settings import *  # noqa: F403

AGENT_STOREFRONT = f"{__name__}.storefront"


def storefront():
    asking = import_module("agent.orders.asking")
    read = asking.read

    def failing(text, situation):
        if "crash" in text:
            raise ValueError(text)
        return read(text, situation)

    asking.read = failing
    return import_module("shop.storefront").ShopStorefront()
