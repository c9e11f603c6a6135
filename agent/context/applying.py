"""Commands -> the next context. No I/O: the time and the earlier contexts are arguments."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from agent import commands as do
from agent.constraints import SHOPPER, Constraint, Ending, Source, names_the_thing
from agent.context.state import Context
from agent.context.superseding import Moment, end, open_topic, want
from catalog.criteria import CATEGORY

MOST_TOPICS = 6
MOST_IN_TRAIL = 12
MOST_REJECTED = 500
MOST_VIEWED = 10

Earlier = Callable[[int], Context]


def apply_turn(context: Context, commands: Sequence[do.Command], moment: Moment, earlier: Earlier) -> Context:
    for command in commands:
        changed = _apply(context, command, moment, earlier)
        guessed = isinstance(command, do.Fade) or (isinstance(command, do.Want) and command.implied_by is not None)
        if not guessed and not isinstance(command, do.Undo) and _search_of(changed) != _search_of(context):
            changed = replace(changed, undo_to=moment.turn - 1 - moment.refines)
        context = changed
    return _trimmed(context) if commands else context


def before_rereading(before: Context, first: Context) -> Context:
    """Where a refinement starts: before the sentence, but with no id of the first reading given out again."""
    return replace(before, next_id=first.next_id)


def with_ids_of(first: Context, refined: Context) -> Context:
    """A chip that both readings made keeps its id, since the shopper may be editing it already."""
    known = {(held.criterion, held.firm): held.id for held in first.in_force}
    new = (held for held in refined.in_force if held.id >= first.next_id)
    taken = {held.id for held in (*refined.constraints, *refined.ended)}
    ids: dict[int | None, int] = {
        c.id: old for c in new if (old := known.get((c.criterion, c.firm))) and old not in taken
    }

    def renumbered(held: Constraint) -> Constraint:
        implied_by, replaced_by = (ids.get(other, other) for other in (held.implied_by, held.replaced_by))
        return replace(held, id=ids.get(held.id, held.id), implied_by=implied_by, replaced_by=replaced_by)

    return replace(
        refined, constraints=tuple(map(renumbered, refined.constraints)), ended=tuple(map(renumbered, refined.ended))
    )


def _search_of(context: Context) -> object:
    return context.constraints, context.topic, context.rejected


def _apply(context: Context, command: do.Command, moment: Moment, earlier: Earlier) -> Context:
    match command:
        case do.Want():
            return want(context, command, moment)
        case do.AddConstraint(criterion, firm):
            return want(context, do.Want(criterion, firm, source=Source.EDITED), moment)
        case do.EditConstraint() | do.SetFirmness() if held := context.constraint(command.id):
            return _edit(context, held, command, moment)
        case do.DropConstraint():
            return _close(context, (command.id, *command.others), Ending.DROPPED, moment)
        case do.Fade():
            return _close(context, (command.id,), Ending.FADED, moment)
        case do.RestoreConstraint() if old := next((c for c in context.trail if c.id == command.id), None):
            source = Source.EDITED if old.source == Source.INFERRED else old.source
            return want(context, do.Want(old.criterion, old.firm, old.name, source, same_search=True), moment)
        case do.Confirm():
            return replace(context, confirmed={**context.confirmed, command.id: moment.turn})
        case do.Undo() if context.undo_to is not None:
            return _returned_to(earlier(context.undo_to), context)
        case do.RollBack(version):
            past = _returned_to(earlier(version), context)
            safety = [c for c in context.constraints if c.criterion.strict and c not in past.constraints]
            return replace(past, constraints=(*past.constraints, *safety))
        case do.StartFresh(keep):
            return _start_fresh(context, keep, moment)
        case do.NewTopic():
            return open_topic(context)
        case do.ResumeTopic(topic) if topic in context.other_topics():
            return replace(context, topic=topic)
        case do.Reject(products):
            return replace(context, rejected=tuple(dict.fromkeys((*context.rejected, *products)))[-MOST_REJECTED:])
        case do.Unreject(products):
            return replace(context, rejected=tuple(p for p in context.rejected if products and p not in products))
        case do.View(product):
            return replace(context, viewed=tuple(dict.fromkeys((product, *context.viewed)))[:MOST_VIEWED])
    return context


def _edit(context: Context, held: Constraint, command: do.EditConstraint | do.SetFirmness, moment: Moment) -> Context:
    criterion, name = held.criterion, held.name
    if isinstance(command, do.EditConstraint):
        same = (command.low, command.high, set(command.ids)) == (criterion.low, criterion.high, set(criterion.ids))
        if not same or command.words not in ((), criterion.words):
            # Ticking one more allergen must not stop excluding what only mentions the first.
            if command.words or not criterion.ids or not set(criterion.ids) <= set(command.ids):
                criterion = replace(criterion, words=command.words, unless=())
            criterion, name = replace(criterion, low=command.low, high=command.high, ids=command.ids), None
    firm = held.firm if command.firm is None else command.firm
    wish = do.Want(criterion, firm, name, Source.EDITED, also=not names_the_thing(criterion))
    if (criterion, firm) == (held.criterion, held.firm) and held.source != Source.INFERRED:
        return context
    if names_the_thing(criterion):
        return want(context, replace(wish, same_search=criterion.slot != CATEGORY), moment)
    if held.at > moment.at:
        return context
    return want(end(context, [held], Ending.REPLACED, moment, context.next_id), wish, moment)


def _close(context: Context, ids: tuple[int, ...], ending: Ending, moment: Moment) -> Context:
    held = [constraint for constraint in context.in_force if constraint.id in ids]
    closed = dict.fromkeys((*context.closed, *((context.topic, constraint.criterion.slot) for constraint in held)))
    return replace(end(context, held, ending, moment), closed=tuple(closed))


def _returned_to(past: Context, present: Context) -> Context:
    return replace(past, next_id=present.next_id, viewed=present.viewed)


def _start_fresh(context: Context, keep: tuple[int, ...], moment: Moment) -> Context:
    fresh = open_topic(Context(next_id=context.next_id, undo_to=context.undo_to))
    kept = [
        replace(held, topic=SHOPPER if held.topic == SHOPPER else fresh.topic, implied_by=None)
        for held in context.in_force
        if held.id in keep or held.criterion.strict
    ]
    return replace(fresh, constraints=tuple(kept), confirmed={held.id: moment.turn for held in kept})


def _trimmed(context: Context) -> Context:
    topics = {SHOPPER, context.topic, *list(context.other_topics())[: MOST_TOPICS - 1]}
    constraints = tuple(c for c in context.constraints if c.topic in topics)
    ended = [c for c in context.ended if c.topic in topics]
    # "My original budget" must still be there after any number of changes.
    firsts = {(c.topic, c.criterion.slot): c.id for c in reversed(ended)}.values()
    recent = {c.id for c in ended[-MOST_IN_TRAIL:]}
    guesses = {c.id for c in constraints if c.source == Source.INFERRED}
    return replace(
        context,
        constraints=constraints,
        ended=tuple(c for c in ended if c.id in recent or c.id in firsts),
        closed=tuple(entry for entry in context.closed if entry[0] in topics),
        confirmed={guess: turn for guess, turn in context.confirmed.items() if guess in guesses},
    )
