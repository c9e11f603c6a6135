"""Beginning and ending constraints: what a new one replaces, and which topic it belongs to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from agent.commands import Want
from agent.constraints import (
    SCENARIO,
    SHOPPER,
    UNSOLD,
    Constraint,
    Ending,
    Source,
    belongs_to_shopper,
    names_the_thing,
)
from agent.context.state import Context
from catalog.criteria import CATEGORY, TEXT, THING, Criterion, Op
from catalog.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Moment:
    turn: int
    at: datetime  # when the turn arrived, which for a slow one is before others that were stored first
    vocabulary: Vocabulary
    refines: bool = False  # one undo takes back this turn and the one before


def want(context: Context, wish: Want, moment: Moment) -> Context:
    if names_the_thing(wish.criterion):
        topic = _topic_for(context, wish, moment)
        if topic is None:
            context = open_topic(context)
        elif topic != context.topic:
            context = replace(context, topic=topic)
            if any(_lies_within(held.criterion, wish.criterion, moment.vocabulary) for held in context.things):
                return context

    for held in context.in_force:
        if (held.criterion, held.firm) == (wish.criterion, wish.firm) and held.source != Source.INFERRED:
            implied = {c.id: moment.turn for c in context.constraints if c.implied_by == held.id}
            return replace(context, confirmed={**context.confirmed, **implied})

    rivals = [held for held in context.in_force if _contradicts(wish, held)]
    new = _constraint(context, wish, moment)
    context = replace(context, constraints=(*context.constraints, new), next_id=new.id + 1)
    if newer := next((rival for rival in rivals if rival.at > moment.at), None):
        return end(context, [new], Ending.REPLACED, moment, newer.id)
    context = end(context, rivals, Ending.REPLACED, moment, new.id)
    for rival in rivals:
        context = _keep_remainder(context, rival, wish.criterion, moment)
    return context


def end(
    context: Context, constraints: Iterable[Constraint], ending: Ending, moment: Moment, successor: int | None = None
) -> Context:
    """Ending a constraint ends what it implied."""
    ids = {constraint.id for constraint in constraints}
    kept, ended = [], []
    for held in context.constraints:
        if held.id in ids:
            ended.append(replace(held, ended=ending, ended_turn=moment.turn, replaced_by=successor))
        elif held.implied_by in ids:
            ended.append(replace(held, ended=Ending.DROPPED, ended_turn=moment.turn))
        else:
            kept.append(held)
    return replace(context, constraints=tuple(kept), ended=(*context.ended, *ended))


def open_topic(context: Context) -> Context:
    return replace(context, topic=context.next_id, next_id=context.next_id + 1)


def _constraint(context: Context, wish: Want, moment: Moment) -> Constraint:
    return Constraint(
        id=context.next_id,
        criterion=wish.criterion,
        firm=wish.firm or wish.criterion.strict,
        source=wish.source,
        confidence=wish.confidence,
        turn=moment.turn,
        at=moment.at,
        topic=SHOPPER if belongs_to_shopper(wish.criterion) else context.topic,
        name=wish.name,
        implied_by=wish.implied_by,
    )


def _topic_for(context: Context, wish: Want, moment: Moment) -> int | None:
    """The topic in which this thing is being shopped for, or None if it needs a new one."""

    def related(held: Constraint) -> bool:
        old, new = held.criterion, wish.criterion
        return _lies_within(old, new, moment.vocabulary) or _lies_within(new, old, moment.vocabulary)

    things = context.things
    if not things or wish.same_search or any(related(held) or held.turn == moment.turn for held in things):
        return context.topic
    return next((topic for topic, held in context.other_topics().items() if any(map(related, held))), None)


def _lies_within(narrow: Criterion, wide: Criterion, vocabulary: Vocabulary) -> bool:
    if narrow.slot != wide.slot or not names_the_thing(narrow) or not names_the_thing(wide):
        return False
    if narrow.slot == CATEGORY:
        return vocabulary.family(narrow.ids) <= vocabulary.family(wide.ids)
    return narrow.slot == THING and set(narrow.words) <= set(wide.words)


def _contradicts(wish: Want, held: Constraint) -> bool:
    new, old = wish.criterion, held.criterion
    if old.strict:
        # Only removing its chip lifts a matter of safety.
        return False
    if new == old or (UNSOLD in (new.slot, old.slot) and names_the_thing(new) and names_the_thing(old)):
        return True
    if new.orders and old.orders:
        return new.slot == old.slot or (wish.firm and held.firm)
    if new.slot != old.slot or new.orders or old.orders:
        return False
    if new.excludes != old.excludes:
        return _overlap(new, old)
    if new.excludes or new.slot in (TEXT, SCENARIO) or wish.also:
        return new.slot == TEXT and _overlap(new, old)
    # "Ideally under 250" stands beside a firm "under 300".
    return wish.firm or not held.firm or new.op != Op.BETWEEN


def _overlap(first: Criterion, second: Criterion) -> bool:
    if first.op in (Op.BETWEEN, Op.OUTSIDE):
        return (first.low, first.high) == (second.low, second.high)
    return bool(set(first.ids) & set(second.ids) or set(first.words) & set(second.words))


def _keep_remainder(context: Context, rival: Constraint, new: Criterion, moment: Moment) -> Context:
    """After "Dell or HP", "not HP" leaves Dell; after "no Dell or HP", "HP" leaves no Dell."""
    old = rival.criterion
    left = tuple(value for value in old.ids if value not in new.ids)
    if old.slot != new.slot or old.excludes == new.excludes or not left or left == old.ids:
        return context
    # A name such as "i7" no longer describes what is left.
    rest = Want(replace(old, ids=left, words=(), unless=()), rival.firm, None, rival.source, rival.confidence)
    remainder = _constraint(context, rest, moment)
    return replace(context, constraints=(*context.constraints, remainder), next_id=remainder.id + 1)
