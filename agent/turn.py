"""
One turn, for REST and the socket alike.

    text or command -> commands -> context -> conditions -> retrieve -> rank -> reply -> panel
"""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import uuid4

from django.db import transaction
from django.utils import timezone, translation

from agent import commands as do
from agent import conversations, unknown_words
from agent.audit import audit_of
from agent.cart import change_cart
from agent.context import attention
from agent.context.applying import apply_turn, before_rereading, with_ids_of
from agent.context.inference import infer
from agent.context.recall import Recall, open_recall
from agent.context.state import Context
from agent.context.superseding import Moment
from agent.conversations import Overtaken, Stored
from agent.findings import Findings, after_showing, find
from agent.interpreting import cart_of, interpret, language_of
from agent.limits import count_turn
from agent.memory import keeping
from agent.memory.facts import Memory
from agent.memory.recollecting import recollect
from agent.panel import Panel
from agent.presenting import present
from agent.questions import next_question, opening_question
from agent.record import Record
from agent.reply import compose
from agent.reply.parts import Part, Scene
from agent.requests import TurnRequest, parse_turn
from agent.situation import InCart, Reading
from catalog.live_offers.checking import confirmed
from catalog.search.live import Catalog, current


@dataclass(frozen=True, slots=True)
class Taken:
    """A turn that has just been stored, with what a model needs to refine it."""

    request: TurnRequest
    before: Stored
    seen: Record
    reading: Reading
    recall: Recall  # without this turn
    scene: Scene

    def panel(self, reply: Part) -> Panel:
        text = self.request.text
        recall = self.recall.after(text, reply.text, self.reading.not_understood) if text else self.recall
        return replace(present(self.scene, reply, recall.sign(self.before.id)), wishes=recall.wishes)


def take_turn(conversation_id: str, request: TurnRequest, client: str, language: str) -> Panel:
    return begin_turn(conversation_id, request, client, language)[0]


def begin_turn(conversation_id: str, request: TurnRequest, client: str, language: str) -> tuple[Panel, Taken | None]:
    """The built-in answer, and the turn unless its key had been sent before."""
    with translation.override(language):
        count_turn(client)
        arrived = timezone.now()
        while True:
            stored = conversations.load(conversation_id)
            if conversations.has_turn(stored, request.key):
                return show(conversation_id, language), None
            if request.seen is None:
                request = request.model_copy(update={"seen": stored.record.version})
            spoken = language_of(request.text, _language_in_use(stored, language))
            with suppress(Overtaken), translation.override(spoken):
                return _attempt(replace(stored, language=spoken, page_language=language), request, arrived)


def refine_turn(taken: Taken, reading: Reading) -> Taken:
    """Store another reading of the same sentence in place of the first. The cart is left alone. Raises Overtaken."""
    first, before, catalog = taken.scene.record, taken.before.record, current()
    start = replace(before, version=first.version, context=before_rereading(before.context, first.context))
    record = _apply(replace(taken.before, record=start), reading.commands, catalog, taken.scene.now, refines=True)
    record = replace(record, context=with_ids_of(first.context, record.context), outcomes=first.outcomes)
    scene = _scene(taken.before, record, cart_of(taken.before.cart, catalog), catalog, taken.scene.now)
    scene = _conclude(taken.before, scene, reading, uuid4().hex)[0]
    return replace(taken, reading=reading, recall=_recall(taken.request, taken.before, record), scene=scene)


def show(conversation_id: str, language: str) -> Panel:
    """The panel as the last turn left it, with today's prices and stock."""
    with translation.override(language):
        stored, catalog, now = conversations.load(conversation_id), current(), timezone.now()

    def as_left(latest: Catalog) -> Scene:
        findings = find(stored.record.context, stored.record.session, latest, now)
        return Scene(stored.record, findings, cart_of(stored.cart, latest), latest, now, stored.memory, stored.cart)

    with translation.override(_language_in_use(stored, language)):
        scene = confirmed(as_left, Scene.products, catalog)
        return present(scene, compose(scene))


def rehearse_turn(text: str) -> tuple[Scene, Reading]:
    """What a new visitor's first sentence would give. Nothing is stored or counted, and there is no cart."""
    stored, catalog, now = Stored("", "", Record(), "", "", Memory()), current(), timezone.now()
    reading = interpret(parse_turn({"key": "rehearsal", "text": text}), stored, stored.record, (), catalog, now)
    return _scene(stored, _apply(stored, reading.commands, catalog, now), (), catalog, now), reading


def _attempt(stored: Stored, request: TurnRequest, now: datetime) -> tuple[Panel, Taken]:
    catalog = current()
    cart = cart_of(stored.cart, catalog)
    seen = conversations.record_at(stored, request.seen)
    reading = interpret(request, stored, seen, cart, catalog, now)
    scene = _scene(stored, _apply(stored, reading.commands, catalog, now), cart, catalog, now)
    record, findings, cart, catalog = scene.record, scene.findings, scene.cart, scene.catalog

    # The cart and the profile change only if the turn is stored. Other turns keep the search outside any transaction.
    changes_cart = any(isinstance(c, do.AddToCart | do.SetQuantity | do.ChangeVariant) for c in record.commands)
    changes_profile = keeping.may_write(stored.memory, request.command)
    with transaction.atomic() if changes_cart or changes_profile else nullcontext():
        outcomes = change_cart(stored.cart, record.commands, record.session, findings.conditions, catalog)
        cart = cart_of(stored.cart, catalog) if outcomes else cart
        scene = Scene(replace(record, outcomes=outcomes), findings, cart, catalog, now, stored.memory, stored.cart)
        scene, reply = _conclude(stored, scene, reading, request.key)
        keeping.keep(stored.id, stored.memory, request.command, scene.record)

    unknown_words.note(stored.id, reading.not_understood, request.text or "")
    taken = Taken(request, stored, seen, reading, _recall(request, stored, record), scene)
    return taken.panel(reply), taken


def _conclude(stored: Stored, scene: Scene, reading: Reading, key: str) -> tuple[Scene, Part]:
    """Word the reply, and store the turn with what the reply proposes."""
    record = scene.record
    checkout = do.Checkout() in record.commands
    session = attention.after_cart(record.session, record.outcomes, checkout=checkout, empty=not scene.cart)
    scene = replace(scene, record=replace(record, session=session))
    reply = compose(scene, reading.not_understood)
    record = replace(record, session=replace(session, proposal=reply.proposal or session.proposal))
    conversations.save(replace(stored, record=record), key, audit_of(scene.findings))
    return scene, reply


def _recall(request: TurnRequest, stored: Stored, record: Record) -> Recall:
    """Wishes belong to the thing being shopped for, as constraints do."""
    if any(isinstance(command, do.StartFresh) for command in record.commands):
        return Recall()
    recall = open_recall(request.recall, stored.id)
    return recall if record.context.topic == stored.record.context.topic else replace(recall, wishes=())


def _apply(
    stored: Stored, commands: Sequence[do.Command], catalog: Catalog, now: datetime, *, refines: bool = False
) -> Record:
    before = stored.record
    moment = Moment(before.version + 1, now, catalog.vocabulary, refines)
    visited: list[Record] = []

    def earlier(version: int) -> Context:
        visited.append(conversations.record_at(stored, version))
        return visited[-1].context

    context = apply_turn(before.context, commands, moment, earlier)
    changed = context.in_force != before.context.in_force
    guesses = infer(context, commands, catalog, moment.turn)
    context = apply_turn(context, guesses, moment, earlier)
    notes, recollections = recollect(before, context, commands, stored.memory, catalog)
    context = apply_turn(context, recollections, moment, earlier)
    changed = changed or bool(recollections)

    session = replace(before.session, notes=notes)
    if changed or any(isinstance(command, do.Unreject | do.StartFresh) for command in commands):
        session = attention.for_new_search(session)
    if visited and isinstance(commands[-1], do.Undo | do.RollBack):
        session = replace(session, page=visited[-1].session.page, paged_past=visited[-1].session.paged_past)
    return Record(
        version=moment.turn,
        at=now,
        commands=(*commands, *guesses, *recollections),
        context=context,
        session=attention.after_commands(session, commands, catalog),
        searched=changed or bool(visited) or any(isinstance(command, do.SEARCHING) for command in commands),
        resumed=not visited and context.topic in before.context.other_topics(),
        refines=refines,
    )


def _scene(stored: Stored, record: Record, cart: tuple[InCart, ...], catalog: Catalog, now: datetime) -> Scene:
    """Search, and search again if a live endpoint changes the offers that were found."""

    def searched(latest: Catalog) -> Scene:
        lines = cart if latest is catalog else cart_of(stored.cart, latest)
        return Scene(*_search(record, latest, now), lines, latest, now, stored.memory, stored.cart)

    return confirmed(searched, Scene.products, catalog)


def _search(record: Record, catalog: Catalog, now: datetime) -> tuple[Record, Findings]:
    context, commands = record.context, record.commands
    findings = find(context, record.session, catalog, now, more=do.More() in commands)
    session = after_showing(record.session, findings)
    if record.searched:
        searchable = findings.conditions.searchable
        if not searchable:
            question = opening_question(catalog)
        elif any(isinstance(command, do.NOT_TO_BE_INTERRUPTED) for command in commands):
            question = None
        else:
            question = next_question(findings.candidates, findings.conditions, context, session, catalog)
        session = attention.after_searching(session, question, context.topic, searchable=searchable)
    return replace(record, session=session), findings


def _language_in_use(stored: Stored, page_language: str) -> str:
    """The language last typed, until the shopper switches the page's."""
    return stored.language if stored.page_language == page_language else page_language
