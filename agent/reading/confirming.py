"""The last word on the cart: a change that the message as a whole leaves in doubt waits for a yes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from agent.commands import AddToCart, Propose, SetQuantity
from agent.constraints import SCENARIO
from agent.reading.cues import Cue
from agent.reading.draft import Draft
from agent.reading.roles.labels import Role
from agent.reading.spans import Clause, Span
from catalog.criteria import BRAND


class _Odds(NamedTuple):
    """The least odds that the message asks for a change."""

    to_offer: float
    to_do_if_plain: float  # every word is known, and none is a story or a doubt
    to_do: float


_FOR_ADDING = _Odds(0.1, 0.6, 0.85)
# "Make that 16" is seldom said in passing, and often follows a story, which lowers the odds.
_FOR_CORRECTING = _Odds(0.03, 0.2, 0.35)


@contextmanager
def confirming(draft: Draft) -> Iterator[None]:
    """Around the steps that may change the cart."""
    commands, done = list(draft.commands), [clause.done for clause in draft.clauses]
    yield
    new = draft.commands[len(commands) :]
    if not any(isinstance(command, AddToCart | SetQuantity) for command in new):
        return
    spans = [span for clause in draft.clauses for span in clause.spans]
    if any(map(_may_name_a_product, spans)) and not any(span.position for span in spans):
        return  # "I'll take the Halden": with its names masked, the tagger cannot tell that from a search
    odds = draft.cart_odds.of(Role.CHANGE)
    if any(map(_counts_people, draft.clauses)):
        odds = min(odds, _FOR_ADDING.to_offer)
    least = _FOR_ADDING if any(isinstance(command, AddToCart) for command in new) else _FOR_CORRECTING
    if odds < least.to_offer:
        draft.commands = commands
        for clause, was_done in zip(draft.clauses, done, strict=True):
            clause.done = was_done
    elif odds < (least.to_do_if_plain if _is_plain(draft) else least.to_do):
        draft.commands = [*commands, *(Propose(c) if isinstance(c, AddToCart | SetQuantity) else c for c in new)]


def _may_name_a_product(span: Span) -> bool:
    return bool(span.value(BRAND) or (span.values and span.is_wished and not (span.subject or span.value(SCENARIO))))


def _is_plain(draft: Draft) -> bool:
    is_aside = draft.has(Cue.NEEDLESS, Cue.NOT, Cue.RELATIVE, Cue.SEE, Cue.NEXT)
    return not is_aside and all(clause.is_plain for clause in draft.clauses)


def _counts_people(clause: Clause) -> bool:
    """The two of "two of my colleagues have the fourth" is no quantity, though the tagger takes it for one."""
    return any(
        span.amount and clause.at(place + 1).has(Cue.OF) and clause.at(place + 2).has(Cue.MINE)
        for place, span in enumerate(clause.spans)
    ) and clause.has(Cue.RELATIVE) > clause.has(Cue.CART, Cue.ADD)
