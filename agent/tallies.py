"""The anonymous counts that are drawn from conversations and profiles before they are deleted."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db import connection
from django.db.models import Sum
from pydantic import TypeAdapter

from agent import commands as do
from agent.cart import Result
from agent.constraints import ARRIVAL, LIKE, Constraint, Source, names_the_thing
from agent.conversations import live_conversations
from agent.memory.facts import Fact, Sort
from agent.models import Conversation, Tally
from agent.record import Record
from catalog.criteria import Criterion
from catalog.search.live import Catalog

Kind = Tally.Kind


@dataclass(frozen=True, slots=True)
class Counted:
    things: tuple[Criterion, ...] = ()  # what was being shopped for
    criteria: tuple[Criterion, ...] = ()
    slot: str = ""


class Mark(NamedTuple):
    day: date
    kind: str
    what: Counted = Counted()


class Searched(NamedTuple):
    record: Record
    total: int


_COUNTED = TypeAdapter(Counted)
_ADD = """
    INSERT INTO agent_tally (day, kind, what, digest, count) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (day, kind, digest) DO UPDATE SET count = agent_tally.count + excluded.count
"""


def of_conversation(turns: Sequence[Searched], day: date, catalog: Catalog, *, ordered: bool = False) -> set[Mark]:
    """A conversation counts once for each thing, however often it came up. Matters of health are left out."""
    if not turns:
        return set()
    noticed = (c.fact for record, _ in turns for c in record.commands if isinstance(c, do.Notice))
    private = {fact.criterion for fact in noticed if fact.sort == Sort.HEALTH}
    events = (event for turn in turns for event in _events(turn, private, catalog))
    # What was ordered was in the cart, even if it was added on the product's page.
    steps = (Kind.CONVERSATION, Kind.CART, Kind.ORDER) if ordered else (Kind.CONVERSATION,)
    return {*(Mark(day, step) for step in steps), *(Mark(day, kind, what) for kind, what in events)}


def count_order(cart: str) -> None:
    """Credit an order to the last conversation that shares its cart, if there is one. Nothing names the order."""
    last = live_conversations().filter(cart=cart, version__gt=0).order_by("-last_turn_at")[:1]
    Conversation.objects.filter(id__in=last.values("id")).update(led_to_order=True)


def of_fact(fact: Fact, day: date) -> set[Mark]:
    if fact.sort in (Sort.HEALTH, Sort.HISTORY):
        return set()
    return {Mark(day.replace(day=1), Kind.PREFERRED, Counted((fact.about,) if fact.about else (), (fact.criterion,)))}


def add(marks: Iterable[Mark]) -> None:
    rows = []
    for mark, count in Counter(marks).items():
        what = _written(mark.what)
        rows.append((mark.day.isoformat(), str(mark.kind), what.decode(), hashlib.sha256(what).hexdigest()[:32], count))
    with connection.cursor() as cursor:
        # In one order, so that two jobs cannot deadlock.
        cursor.executemany(_ADD, sorted(rows))


def commonest(kind: str, since: date, most: int = 20, unstored: Iterable[Mark] = ()) -> list[tuple[Counted, int]]:
    totals = Counter(_written(mark.what).decode() for mark in unstored if mark.kind == kind)
    sums = Tally.objects.filter(kind=kind, day__gte=since).values_list("what").annotate(total=Sum("count"))
    totals.update(dict([*sums.order_by("-total", "what")[:most], *sums.filter(what__in=list(totals))]))
    ranked = sorted(totals.items(), key=lambda entry: (-entry[1], entry[0]))
    return [(_COUNTED.validate_json(what), total) for what, total in ranked[:most]]


def _written(what: Counted) -> bytes:
    return _COUNTED.dump_json(what, exclude_defaults=True)


def _events(turn: Searched, private: set[Criterion], catalog: Catalog) -> Iterator[tuple[str, Counted]]:
    record, context = turn.record, turn.record.context

    def countable(held: Constraint) -> bool:
        criterion = held.criterion
        personal = criterion.strict or criterion in private or held.source == Source.REMEMBERED
        return not personal and criterion.slot not in (ARRIVAL, LIKE)

    things = tuple(held.criterion for held in context.things)
    wishes = [held for held in context.in_force if not names_the_thing(held.criterion)]
    if any(held.turn == record.version for held in context.things):
        yield Kind.WANTED, Counted(things)
    for held in filter(countable, wishes):
        if held.turn == record.version and held.source != Source.INFERRED:
            yield Kind.WANTED, Counted(things, (held.criterion,))

    firm = [held for held in wishes if held.firm and not held.criterion.orders]
    # With one condition left out, the count would blame the others.
    if record.searched and not turn.total and (things or firm) and all(map(countable, firm)):
        yield Kind.NOTHING_FOUND, Counted(things, tuple(sorted((held.criterion for held in firm), key=repr)))

    for command in record.commands:
        if isinstance(command, do.EditConstraint | do.SetFirmness | do.DropConstraint):
            for old in context.ended:
                if old.id == command.id and countable(old) and old.source != Source.EDITED:
                    yield Kind.CORRECTED, Counted(things, (old.criterion,))
        elif isinstance(command, do.Ask):
            yield from ((Kind.NOT_LISTED, Counted(things, slot=slot)) for slot in _not_listed(command, catalog))
        elif isinstance(command, do.Checkout):
            yield Kind.CHECKOUT, Counted()
    if any(outcome.result == Result.ADDED for outcome in record.outcomes):
        yield Kind.CART, Counted()


def _not_listed(question: do.Ask, catalog: Catalog) -> Iterator[str]:
    if listing := catalog.listing(question.product):
        listed = {*listing.specs, *(slot for item in listing.items for slot in item.options)}
        for slot in (*question.slots, *(criterion.slot for criterion in question.criteria)):
            if slot == do.UNLISTED or (slot in catalog.vocabulary.attributes and slot not in listed):
                yield slot
