"""How a turn moves the session: what "it" means, what is being compared and asked, and the stage."""

from collections.abc import Sequence
from dataclasses import replace

from agent import commands as do
from agent.cart import Outcome, Result
from agent.context.session import MOST_REMEMBERED_SHOWN, Pick, Session
from agent.flow import Event, advance
from agent.situation import Question, Shown
from agent.variants import asked_about, shown_for
from catalog.search.live import Catalog

MOST_ASKED = 30


def after_commands(session: Session, commands: Sequence[do.Command], catalog: Catalog) -> Session:
    if not all(isinstance(command, do.View) for command in commands) or not commands:
        session = replace(session, question=None, proposal=())
    for command in commands:
        known = [session.focus, *session.compared, *session.page]
        match command:
            case do.View(product) if found := shown_for(catalog.listing(product), known):
                shown = tuple(dict.fromkeys((product, *session.shown)))[:MOST_REMEMBERED_SHOWN]
                session = replace(_focused(session, _pick(found)), shown=shown)
            case do.Ask() if found := asked_about(command, known, catalog):
                session = _focused(session, _pick(found))
                if options := tuple(c for c in command.criteria if c.slot in found.item.options and not c.orders):
                    earlier = (c for c in session.focus_options if all(c.slot != option.slot for option in options))
                    session = replace(session, focus_options=(*earlier, *options))
            case do.Compare(products):
                listings = catalog.listings(products).values()
                picks = tuple(_pick(found) for listing in listings if (found := shown_for(listing, known)))
                event = Event.COMPARED if len(picks) > 1 else Event.CLOSED_COMPARISON
                session = replace(
                    session, compared=picks if len(picks) > 1 else (), stage=advance(session.stage, event)
                )
            case do.More() | do.Reject():
                session = replace(session, compared=(), stage=advance(session.stage, Event.CLOSED_COMPARISON))
    return session


def for_new_search(session: Session) -> Session:
    return replace(session, page=(), paged_past=(), compared=(), focus=None, focus_options=(), former_focus=None)


def after_searching(session: Session, question: Question | None, topic: int, *, searchable: bool) -> Session:
    asked = (*session.asked, (topic, question.slot))[-MOST_ASKED:] if question and searchable else session.asked
    event = Event.SEARCHED if searchable and not question else Event.SEARCHED_VAGUELY
    stage = advance(session.stage, Event.COMPARED if session.compared else event)
    return replace(session, question=question, asked=asked, stage=stage)


def after_cart(session: Session, outcomes: Sequence[Outcome], *, checkout: bool, empty: bool) -> Session:
    for outcome in outcomes:
        if outcome.result == Result.CHOOSE:
            session = _focused(session, Pick(outcome.product, outcome.choices[0]))
            session = replace(session, question=outcome.question, stage=advance(session.stage, Event.CHOSE))
        elif outcome.variant is not None and outcome.quantity:
            session = _focused(session, Pick(outcome.product, outcome.variant))
            stage = advance(session.stage, Event.CHOSE)
            session = replace(session, last_in_cart=outcome.variant, compared=(), stage=stage)
        elif outcome.result == Result.REMOVED and empty:
            session = replace(session, stage=advance(session.stage, Event.EMPTIED_CART))
    if checkout and not empty:
        session = replace(session, stage=advance(session.stage, Event.LEFT_FOR_CHECKOUT))
    return session


def _focused(session: Session, pick: Pick) -> Session:
    if session.focus and session.focus.product == pick.product:
        return replace(session, focus=pick)
    return replace(session, focus=pick, focus_options=(), former_focus=session.focus)


def _pick(shown: Shown) -> Pick:
    return Pick(shown.listing.id, shown.item.id)
