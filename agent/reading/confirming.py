"""The last word on the cart: a change that the message as a whole leaves in doubt waits for a yes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from agent.commands import AddToCart, Propose, SetQuantity
from agent.constraints import SCENARIO
from agent.reading.draft import Draft
from agent.reading.roles.labels import Role
from catalog.criteria import BRAND


class _Odds(NamedTuple):
    """The least odds that the message asks for a change."""

    to_offer: float
    to_do_if_plain: float  # every word is known
    to_do: float


_FOR_ADDING = _Odds(0.1, 0.6, 0.8)
# "Make that 16" is seldom said in passing, and often follows a story, which lowers the odds.
_FOR_CORRECTING = _Odds(0.03, 0.2, 0.2)


@contextmanager
def confirming(draft: Draft) -> Iterator[None]:
    """Around the steps that may change the cart."""
    commands, done = list(draft.commands), [clause.done for clause in draft.clauses]
    yield
    new = draft.commands[len(commands) :]
    if not any(isinstance(command, AddToCart | SetQuantity) for command in new):
        return
    spans = [span for clause in draft.clauses for span in clause.spans]
    is_named = any(span.value(BRAND) or (span.values and span.is_wished and not span.value(SCENARIO)) for span in spans)
    if is_named and not any(span.position for span in spans):
        return  # "I'll take the Halden": with its names masked, the tagger cannot tell that from a search
    odds = draft.cart_odds.of(Role.CHANGE)
    least = _FOR_ADDING if any(isinstance(command, AddToCart) for command in new) else _FOR_CORRECTING
    if odds < least.to_offer:
        draft.commands = commands
        for clause, was_done in zip(draft.clauses, done, strict=True):
            clause.done = was_done
    elif odds < (least.to_do_if_plain if all(clause.is_plain for clause in draft.clauses) else least.to_do):
        draft.commands = [*commands, *(Propose(c) if isinstance(c, AddToCart | SetQuantity) else c for c in new)]
