"""The stages of a conversation. Code owns this table; no sentence and no model can step outside it."""

from enum import StrEnum


class Stage(StrEnum):
    DISCOVERING = "discovering"
    RECOMMENDING = "recommending"
    COMPARING = "comparing"
    DECIDING = "deciding"
    HANDED_TO_CHECKOUT = "handed_to_checkout"


class Event(StrEnum):
    SEARCHED_VAGUELY = "searched_vaguely"  # too little is known, so the shop asks
    SEARCHED = "searched"
    COMPARED = "compared"
    CLOSED_COMPARISON = "closed_comparison"
    CHOSE = "chose"
    EMPTIED_CART = "emptied_cart"
    LEFT_FOR_CHECKOUT = "left_for_checkout"


_FROM_ANYWHERE = {
    Event.SEARCHED_VAGUELY: Stage.DISCOVERING,
    Event.SEARCHED: Stage.RECOMMENDING,
    Event.COMPARED: Stage.COMPARING,
    Event.CHOSE: Stage.DECIDING,
    # The cart may have been filled on the shop's pages. An empty one never raises this event.
    Event.LEFT_FOR_CHECKOUT: Stage.HANDED_TO_CHECKOUT,
}

TRANSITIONS: dict[Stage, dict[Event, Stage]] = {
    Stage.DISCOVERING: _FROM_ANYWHERE,
    Stage.RECOMMENDING: _FROM_ANYWHERE,
    Stage.COMPARING: _FROM_ANYWHERE | {Event.CLOSED_COMPARISON: Stage.RECOMMENDING},
    Stage.DECIDING: _FROM_ANYWHERE | {Event.EMPTIED_CART: Stage.RECOMMENDING},
    Stage.HANDED_TO_CHECKOUT: _FROM_ANYWHERE | {Event.EMPTIED_CART: Stage.RECOMMENDING},
}


def advance(stage: Stage, event: Event) -> Stage:
    """An event that the table lacks leaves the stage as it is."""
    return TRANSITIONS[stage].get(event, stage)
