"""
One turn, for REST and the socket alike.

    text or command -> commands -> context -> conditions -> retrieve -> rank -> reply -> panel
"""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone, translation

from agent import commands as do
from agent import conversations
from agent.audit import audit_of
from agent.cart import change_cart
from agent.context import attention
from agent.context.applying import apply_turn
from agent.context.inference import infer
from agent.context.recall import open_recall
from agent.context.state import Context
from agent.context.superseding import Moment
from agent.conversations import Overtaken, Stored
from agent.findings import Findings, after_showing, find
from agent.interpreting import cart_of, interpret, language_of
from agent.limits import count_turn
from agent.panel import Panel
from agent.presenting import present
from agent.questions import next_question, opening_question
from agent.record import Record
from agent.reply import compose
from agent.reply.parts import Scene
from agent.requests import TurnRequest
from catalog.search.live import Catalog, current


def take_turn(conversation_id: str, request: TurnRequest, client: str, language: str) -> Panel:
    with translation.override(language):
        count_turn(client)
        arrived = timezone.now()
        while True:
            stored = conversations.load(conversation_id)
            if conversations.has_turn(stored, request.key):
                return show(conversation_id, language)
            if request.seen is None:
                request = request.model_copy(update={"seen": stored.record.version})
            spoken = language_of(request.text, _language_in_use(stored, language))
            with suppress(Overtaken), translation.override(spoken):
                return _attempt(replace(stored, language=spoken, page_language=language), request, arrived)


def show(conversation_id: str, language: str) -> Panel:
    """The panel as the last turn left it, with today's prices and stock."""
    with translation.override(language):
        stored, catalog, now = conversations.load(conversation_id), current(), timezone.now()
    with translation.override(_language_in_use(stored, language)):
        record = stored.record
        findings = find(record.context, record.session, catalog, now)
        scene = Scene(record, findings, cart_of(stored.cart, catalog), catalog, now)
        return present(scene, compose(scene))


def _attempt(stored: Stored, request: TurnRequest, now: datetime) -> Panel:
    catalog = current()
    cart = cart_of(stored.cart, catalog)
    seen = conversations.record_at(stored, request.seen)
    reading = interpret(request, stored.record, seen, cart, catalog, now)
    record = _apply(stored, reading.commands, catalog, now)
    record, findings = _search(record, catalog, now)

    # The cart changes only if the turn is stored. Other turns keep the search outside any transaction.
    changes_cart = any(isinstance(c, do.AddToCart | do.SetQuantity | do.ChangeVariant) for c in record.commands)
    with transaction.atomic() if changes_cart else nullcontext():
        outcomes = change_cart(stored.cart, record.commands, record.session, findings.conditions, catalog)
        cart = cart_of(stored.cart, catalog) if outcomes else cart
        session = attention.after_cart(
            record.session, outcomes, checkout=do.Checkout() in record.commands, empty=not cart
        )
        scene = Scene(replace(record, session=session, outcomes=outcomes), findings, cart, catalog, now)
        reply = compose(scene, reading.not_understood)
        record = replace(scene.record, session=replace(session, proposal=reply.proposal or session.proposal))
        conversations.save(replace(stored, record=record), request.key, audit_of(findings))

    recall = open_recall(request.recall, stored.id)
    if request.text:
        recall = recall.after(request.text, reply.text, reading.not_understood)
    return present(scene, reply, recall.sign(stored.id))


def _apply(stored: Stored, commands: Sequence[do.Command], catalog: Catalog, now: datetime) -> Record:
    before = stored.record
    moment = Moment(before.version + 1, now, catalog.vocabulary)
    visited: list[Record] = []

    def earlier(version: int) -> Context:
        visited.append(conversations.record_at(stored, version))
        return visited[-1].context

    context = apply_turn(before.context, commands, moment, earlier)
    changed = context.in_force != before.context.in_force
    guesses = infer(context, commands, catalog, moment.turn)
    context = apply_turn(context, guesses, moment, earlier)

    session = before.session
    if changed or any(isinstance(command, do.Unreject | do.StartFresh) for command in commands):
        session = attention.for_new_search(session)
    if visited and isinstance(commands[-1], do.Undo | do.RollBack):
        session = replace(session, page=visited[-1].session.page, paged_past=visited[-1].session.paged_past)
    return Record(
        version=moment.turn,
        at=now,
        commands=(*commands, *guesses),
        context=context,
        session=attention.after_commands(session, commands, catalog),
        searched=changed or bool(visited) or any(isinstance(command, do.SEARCHING) for command in commands),
        resumed=not visited and context.topic in before.context.other_topics(),
    )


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
