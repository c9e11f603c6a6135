"""Answers about products. A fact that the catalog lacks is "not listed", never guessed."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agent import commands as do
from agent import labels
from agent.conditions import exists
from agent.constraints import ARRIVAL
from agent.panel import Action
from agent.ranking import rank
from agent.reasons import arrives, direction, number_of
from agent.reply.parts import Part, Scene
from agent.situation import Shown
from agent.variants import asked_about, items_meeting
from catalog.criteria import CATEGORY, PRICE, Criterion, Op
from catalog.listings import open_options
from catalog.money import format_money, to_minor
from catalog.search.matching import MISSES, fitting, judge, values_of

MOST_FACTS_IN_A_SUMMARY = 5
MOST_ALTERNATIVES_NAMED = 2
FEW_LEFT = 5


def answer(ask: do.Ask, scene: Scene) -> Iterator[Part]:
    session, vocabulary = scene.record.session, scene.catalog.vocabulary
    shown = asked_about(ask, [session.focus, *session.compared, *session.page], scene.catalog)
    if shown is None:
        yield Part(_("That product is not for sale."))
        return
    criteria = [c for c in ask.criteria if exists(c, vocabulary) and c.slot != ARRIVAL]
    slots = [*ask.slots, *(c.slot for c in ask.criteria if c.slot == ARRIVAL)]
    if not ask.slots and not ask.criteria:
        slots = [
            PRICE,
            *islice((s for s in vocabulary.attributes if s in shown.listing.specs), MOST_FACTS_IN_A_SUMMARY),
        ]
    if do.UNLISTED in slots:
        yield Part(
            _("That is not listed for %(product)s, and I won't guess.") % {"product": labels.title(shown.listing)}
        )
    if facts := [_fact(slot, shown, scene) for slot in slots if slot != do.UNLISTED]:
        yield Part(_about(shown, facts))
    yield from (_standing(criterion, shown, scene) for criterion in criteria if criterion.orders)
    if tests := [criterion for criterion in criteria if not criterion.orders]:
        yield from _whether(tests, shown, scene)


def verdict(scene: Scene) -> Part:
    if not scene.weighing:
        return Part(_("Back to the list."))
    winner = scene.weighing.winner
    return Part(
        scene.weighing.verdict, (Action(_("Add it to the cart"), do.AddToCart(winner.listing.id)),) if winner else ()
    )


def over_budget(shown: Shown, scene: Scene) -> str:
    budget = scene.findings.conditions.budget
    excess = shown.item.offer.price - to_minor(budget) if budget is not None else 0
    in_search = len(np.intersect1d(scene.catalog.index.rows_of([shown.listing.id]), scene.findings.candidates.scope))
    return (
        _("That is %(amount)s over your budget.") % {"amount": format_money(excess)} if excess > 0 and in_search else ""
    )


def _about(shown: Shown, facts: list[str]) -> str:
    return _("%(product)s — %(facts)s.") % {"product": labels.title(shown.listing), "facts": _("; ").join(facts)}


def _fact(slot: str, shown: Shown, scene: Scene) -> str:
    vocabulary, listing, offer = scene.catalog.vocabulary, shown.listing, shown.item.offer
    if slot == do.STOCK:
        if offer.stock and offer.stock <= FEW_LEFT:
            return _("Only %(count)s left") % {"count": offer.stock}
        return _("In stock") if offer.available else _("Sold out")
    if slot == ARRIVAL:
        value = arrives(shown, scene.catalog, scene.now) if offer.available else _("Sold out")
    elif slot in open_options(listing.items):
        items = [item for item in listing.items if item.offer.available] or listing.items
        value = labels.listed(
            filter(None, dict.fromkeys(labels.value_of(slot, listing, item, vocabulary) for item in items))
        )
    else:
        value = labels.value_of(slot, listing, shown.item, vocabulary)
    return labels.fact(labels.slot_name(slot, vocabulary), value or _("not listed"))


def _standing(criterion: Criterion, shown: Shown, scene: Scene) -> Part:
    """ "Is it light?" has no threshold, so say where it stands among its kind."""
    catalog, text = scene.catalog, _about(shown, [_fact(criterion.slot, shown, scene)])
    if number_of(criterion.slot, shown) is None or not shown.listing.category_id:
        return Part(text)
    rows = fitting(catalog, [Criterion(CATEGORY, Op.ANY_OF, ids=(shown.listing.category_id,))], [shown.listing.id])
    own = catalog.index.rows_of([shown.listing.id])
    own = values_of(catalog, criterion.slot, own[catalog.index.variants_at(own) == shown.item.id])
    others = values_of(catalog, criterion.slot, rows)
    others = others[~np.isnan(others)]
    if not len(others) or not len(own):
        return Part(text)
    share = int(100 * np.mean(direction(criterion) * others < direction(criterion) * own[0]))
    wording = (
        _("%(facts)s That is higher than %(share)s%% of its kind.")
        if criterion.op == Op.HIGH
        else _("%(facts)s That is lower than %(share)s%% of its kind.")
    )
    return Part(wording % {"facts": text, "share": share})


def _whether(criteria: list[Criterion], shown: Shown, scene: Scene) -> Iterator[Part]:
    catalog, listing, item = scene.catalog, shown.listing, shown.item
    slots = list(dict.fromkeys(criterion.slot for criterion in criteria))
    facts = [
        _fact(c.slot, shown, scene)
        if labels.value_of(c.slot, listing, item, catalog.vocabulary)
        else labels.describe(c, catalog)
        for c in criteria
    ]
    rows = catalog.index.rows_of([listing.id])
    # "Has it no nuts?" is met by silence as a search, but is not known as a fact.
    silent = any(c.excludes and not labels.value_of(c.slot, listing, item, catalog.vocabulary) for c in criteria)
    if item not in items_meeting(listing, criteria, catalog) or silent:
        if not any((judge(catalog, criterion, rows) == MISSES).all() for criterion in criteria) and not any(
            slot in item.options for slot in slots
        ):
            yield Part(_("That is not listed for %(product)s, and I won't guess.") % {"product": labels.title(listing)})
            return
        yield Part(_("No. %(facts)s") % {"facts": _about(shown, facts)})
    elif options := labels.options_text(item, catalog.vocabulary, slots):
        names = {"product": labels.title(listing), "options": options, "price": format_money(item.offer.price)}
        if not item.offer.available:
            yield Part(_("%(product)s comes in %(options)s, but that is sold out.") % names)
        else:
            yield Part(_("Yes, %(product)s comes in %(options)s, at %(price)s.") % names)
            if not (excess := over_budget(shown, scene)):
                return
            yield Part(excess)
    else:
        yield Part(_("Yes. %(facts)s") % {"facts": _about(shown, facts)})
        return
    yield from _alternatives(criteria, shown, scene)


def _alternatives(criteria: list[Criterion], shown: Shown, scene: Scene) -> Iterator[Part]:
    """Others that have it and meet all else that the shopper requires."""
    conditions, catalog, slots = scene.findings.conditions, scene.catalog, {criterion.slot for criterion in criteria}
    if not conditions.searchable or not scene.record.context.things:
        return
    kept = [c.criterion for c in conditions.required if c.criterion.slot not in slots or c.criterion.strict]
    rows = fitting(catalog, [*kept, *criteria], {*conditions.hidden, shown.listing.id})
    best = [ranked.shown for ranked in rank(rows, conditions, catalog, MOST_ALTERNATIVES_NAMED, (), ())]
    if not best or best[0].listing.category_id != shown.listing.category_id:
        return
    count = catalog.index.count_products(rows)
    examples = (
        _("%(name)s (%(value)s)") % {"name": labels.title(other.listing), "value": format_money(other.item.offer.price)}
        for other in best
    )
    wording = ngettext(
        "%(count)s other has that and meets all you asked for: %(products)s. Shall I show it?",
        "%(count)s others have that and meet all you asked for, such as %(products)s. Shall I show them?",
        count,
    )
    wants = tuple(do.Want(criterion) for criterion in criteria)
    action = Action(ngettext("Show it", "Show them", count), do.Accept())
    yield Part(wording % {"count": count, "products": _(" and ").join(examples)}, (action,), wants)
