"""A turn's scene -> the panel."""

from collections.abc import Iterator

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from agent import labels
from agent.checks import can_switch
from agent.commands import ResumeTopic
from agent.conditions import exists
from agent.constraints import UNSOLD, Constraint, Ending, Source, names_the_thing
from agent.context.state import Context
from agent.panel import Action, Card, Chip, Comparison, Line, Panel, Replaced
from agent.reply.parts import Part, Scene
from agent.situation import Shown
from catalog.criteria import PRICE
from catalog.listings import Listing
from catalog.money import format_money, to_major
from catalog.search.live import Catalog

MOST_REPLACED_SHOWN = 6


def present(scene: Scene, reply: Part, recall: str = "") -> Panel:
    record, findings, catalog = scene.record, scene.findings, scene.catalog
    context = record.context
    explained = zip([*findings.page, *findings.near], scene.explanations, strict=True)
    cards = [_card(ranked.shown, scene, *explanation) for ranked, explanation in explained]
    held = [constraint for constraint in context.in_force if exists(constraint.criterion, catalog.vocabulary)]
    held.sort(
        key=lambda c: (not names_the_thing(c.criterion), c.criterion.orders, c.criterion.slot != PRICE, not c.firm)
    )
    return Panel(
        version=record.version,
        language=get_language() or "",
        stage=record.session.stage,
        reply=reply.text,
        actions=reply.actions,
        constraints=tuple(_chip(constraint, context, catalog) for constraint in held),
        trail=tuple(_trail(context, catalog))[:MOST_REPLACED_SHOWN],
        topics=tuple(_topics(context, catalog)),
        can_undo=context.undo_to is not None,
        total=findings.candidates.total,
        has_more=findings.has_more,
        hidden=len(context.rejected),
        products=tuple(cards[: len(findings.page)]),
        near_misses=tuple(cards[len(findings.page) :]),
        comparison=_comparison(scene),
        cart=tuple(Line(line.item.id, line.item.sku, str(line.listing.name), line.quantity) for line in scene.cart),
        recall=recall,
    )


def _card(shown: Shown, scene: Scene, reasons: tuple[str, ...] = (), misses: tuple[str, ...] = ()) -> Card:
    listing, item, vocabulary = shown.listing, shown.item, scene.catalog.vocabulary
    asked_for = {condition.criterion.slot for condition in scene.findings.conditions.all}
    settled = [slot for slot in item.options if slot in asked_for or _sets_the_price(slot, listing)]
    return Card(
        id=listing.id,
        variant=item.id,
        sku=item.sku,
        title=str(listing.name),
        brand=str(vocabulary.brands.get(listing.brand_id or 0, "")),
        url=listing.url,
        picture=item.thumbnail,
        price=str(to_major(item.offer.price)),
        price_text=format_money(item.offer.price),
        regular_price_text=format_money(item.offer.regular_price) if item.offer.on_sale else "",
        options=labels.options_text(item, vocabulary, settled),
        reasons=reasons,
        misses=misses,
        last_known=item.last_known,
    )


def _sets_the_price(slot: str, listing: Listing) -> bool:
    lowest: dict[str, int] = {}
    for item in listing.items:
        value = repr(item.options.get(slot))
        lowest[value] = min(item.offer.price, lowest.get(value, item.offer.price))
    return len(set(lowest.values())) > 1


def _chip(held: Constraint, context: Context, catalog: Catalog) -> Chip:
    parent = context.constraint(held.implied_by or 0)
    if parent and exists(parent.criterion, catalog.vocabulary):
        origin = _("A guess from “%(scenario)s”") % {"scenario": labels.label(parent, catalog)}
    elif held.source == Source.SAID:
        origin = _("You said this") if held.confidence >= 1 else _("My reading of what you said")
    else:
        origin = {Source.EDITED: _("You set this"), Source.REMEMBERED: _("Remembered")}.get(held.source) or _("A guess")
    text = labels.label(held, catalog)
    return Chip(
        held.id, text, held.firm, held.source, origin, held.confidence, held.criterion, can_switch(held.criterion)
    )


def _trail(context: Context, catalog: Catalog) -> Iterator[Replaced]:
    successors = {c.id: c for c in (*context.ended, *context.constraints) if exists(c.criterion, catalog.vocabulary)}
    seen = {held.criterion for held in context.in_force}
    for old in reversed(context.trail):
        if old.criterion in seen or old.id not in successors or old.criterion.slot == UNSOLD:
            continue
        seen.add(old.criterion)
        if successor := successors.get(old.replaced_by or 0):
            fate = _("replaced by “%(new)s”") % {"new": labels.label(successor, catalog)}
        else:
            fate = _("a guess that faded") if old.ended == Ending.FADED else _("removed")
        yield Replaced(old.id, labels.label(old, catalog), fate)


def _topics(context: Context, catalog: Catalog) -> Iterator[Action]:
    for topic, constraints in context.other_topics().items():
        current = [c for c in constraints if exists(c.criterion, catalog.vocabulary)]
        named = min(current, key=lambda c: not names_the_thing(c.criterion), default=None)
        if named and named.criterion.slot != UNSOLD:
            yield Action(labels.label(named, catalog), ResumeTopic(topic))


def _comparison(scene: Scene) -> Comparison | None:
    if (weighing := scene.weighing) is None:
        return None
    cards = tuple(_card(shown, scene) for shown in scene.compared)
    winner = weighing.winner.item.sku if weighing.winner else ""
    return Comparison(tuple(card.sku for card in cards), cards, weighing.rows, winner, weighing.verdict)
