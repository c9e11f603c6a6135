"""A request -> the commands that are applied and stored."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from django.utils.translation import gettext as _

from agent import commands as do
from agent.checks import checked
from agent.conditions import exists
from agent.constraints import names_the_thing
from agent.context.session import Pick
from agent.conversations import Stored
from agent.memory.keeping import check_consent
from agent.memory.listening import listen
from agent.orders.asking import read_for
from agent.record import Record
from agent.requests import Refusal, TurnRequest
from agent.situation import InCart, Reading, Shown, Situation
from agent.storefront import storefront
from agent.twins import with_other_colours
from agent.variants import shown_for, shown_of
from catalog.search.live import Catalog
from catalog.text import HAN

MOST_CONSTRAINTS = 40
MOST_EARLIER = 20
_ENGLISH = re.compile(r"\b(a|an|the|i|my|me|you|is|it|for|with|under|want|need|show|hello|thanks)\b", re.IGNORECASE)


def language_of(text: str | None, otherwise: str) -> str:
    """A brand or a model number is no sign of English."""
    return "zh-hans" if HAN.search(text or "") else "en" if _ENGLISH.search(text or "") else otherwise


def cart_of(cart: str, catalog: Catalog) -> tuple[InCart, ...]:
    lines = storefront().cart_lines(cart)
    listings = catalog.listings([line.product for line in lines])
    return tuple(
        InCart(listing, item, line.quantity)
        for line in lines
        if (listing := listings.get(line.product)) and (item := listing.item(line.variant))
    )


def interpret(
    request: TurnRequest,
    stored: Stored,
    seen: Record,
    cart: tuple[InCart, ...],
    catalog: Catalog,
    now: datetime,
) -> Reading:
    """`seen` is the turn that the shopper was looking at: references and a bare yes mean what stood there."""
    record, memory = stored.record, stored.memory
    if isinstance(request.command, do.Remember):
        check_consent(request.command, memory, record.session.notes)
    if request.command is not None:
        reading = Reading((checked(request.command, record.context, record.version, catalog),))
    else:
        situation = situation_of(record, seen, request.viewing, cart, catalog, now)
        reading = listen(
            request.text or "", situation, memory, record.session.notes, partial(read_for, stored.cart, memory)
        )
    commands = tuple(_spelled_out(things_first(reading.commands), seen, catalog))
    added = sum(isinstance(command, do.Want | do.AddConstraint) for command in commands)
    if added and len(record.context.in_force) + added > MOST_CONSTRAINTS:
        raise Refusal(_("That is more conditions than I can keep. Please remove some, or start fresh."))
    return replace(reading, commands=commands)


def situation_of(
    record: Record, seen: Record, viewing: int | None, cart: tuple[InCart, ...], catalog: Catalog, now: datetime
) -> Situation:
    context, session, vocabulary = record.context, seen.session, catalog.vocabulary
    on_page = {pick.product for pick in session.page}
    earlier = [Pick(product, 0) for product in record.session.shown[:MOST_EARLIER] if product not in on_page]
    question = session.question
    page = shown_of(session.page, catalog)
    return Situation(
        catalog=catalog,
        now=now,
        constraints=tuple(held for held in context.in_force if exists(held.criterion, vocabulary)),
        trail=tuple(old for old in context.trail if exists(old.criterion, vocabulary)),
        # Once a product has been withdrawn, those after it would answer to the wrong number.
        page=tuple(shown for shown, pick in zip(page, session.page, strict=False) if shown.listing.id == pick.product),
        earlier=shown_of(earlier, catalog),
        compared=shown_of(session.compared, catalog),
        viewing=shown_for(catalog.listing(viewing), [session.focus, *session.page]) if viewing else None,
        focus=_shown(session.focus, catalog),
        former_focus=_shown(session.former_focus, catalog),
        cart=tuple(sorted(cart, key=lambda line: line.item.id == record.session.last_in_cart)),
        question=question if question and all(exists(answer, vocabulary) for answer in question.answers) else None,
        proposed=bool(session.proposal),
        last=record.commands,
    )


def _shown(pick: Pick | None, catalog: Catalog) -> Shown | None:
    return shown_for(catalog.listing(pick.product), [pick]) if pick else None


def things_first(commands: Sequence[do.Command]) -> list[do.Command]:
    """In "under 50, a mouse" the budget is the mouse's, so the topic has to change before it is set."""
    first = next((place for place, command in enumerate(commands) if isinstance(command, do.Want)), len(commands))

    def sets_the_topic(command: do.Command) -> bool:
        return isinstance(command, do.NewTopic) or (isinstance(command, do.Want) and names_the_thing(command.criterion))

    return [*commands[:first], *sorted(commands[first:], key=lambda command: not sets_the_topic(command))]


def _spelled_out(commands: Sequence[do.Command], seen: Record, catalog: Catalog) -> Iterator[do.Command]:
    """What depends on the session or the catalog is settled now, so that a replay needs neither."""
    for command in commands:
        yield do.Reject(with_other_colours(command.products, catalog)) if isinstance(command, do.Reject) else command
        if isinstance(command, do.Accept):
            yield from seen.session.proposal
