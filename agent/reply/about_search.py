"""What changed in the search, what was found, and what to ask next."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agent import commands as do
from agent import labels
from agent.conditions import exists
from agent.constraints import ARRIVAL, Constraint, Source, names_the_thing
from agent.loosening import Loosening, loosenings
from agent.panel import Action
from agent.reply.parts import Part, Scene
from agent.situation import Question
from catalog.criteria import CATEGORY, PRICE, YES, Op
from catalog.models import Kind
from catalog.money import format_money
from catalog.search.live import Catalog


def changes(scene: Scene) -> Iterator[Part]:
    record, catalog = scene.record, scene.catalog
    for command in record.commands:
        match command:
            case do.Undo():
                yield Part(_("Undone.") if record.searched else _("There is nothing to undo."))
            case do.RollBack():
                yield Part(_("We're back at that point."))
            case do.StartFresh():
                yield Part(_("Starting fresh."))
            case do.Reject(products):
                yield Part(_("I won't show that again."), (Action(_("Show it again"), do.Unreject(products)),))
    if record.resumed and record.context.things:
        thing = labels.label(record.context.things[-1], catalog)
        yield Part(_("Back to %(thing)s, with what you asked for before.") % {"thing": labels.in_sentence(thing)})

    new = {held.id: held for held in record.context.in_force if held.turn == record.version}
    for held in new.values():
        if held.criterion.strict:
            yield Part(_("For safety, I'll leave out anything that contains it or doesn't say, whatever you shop for."))
        elif held.criterion.slot == ARRIVAL and not catalog.vocabulary.deliveries:
            yield Part(
                _("This shop lists no delivery times, so I can't promise a day. What ships soonest comes first.")
            )
    for old in record.context.trail:
        successor = new.get(old.replaced_by or 0)
        if successor and _worth_saying(old, successor) and exists(old.criterion, catalog.vocabulary):
            names = {"new": labels.label(successor, catalog), "old": labels.label(old, catalog)}
            back = Action(_("Go back to “%(old)s”") % names, do.RestoreConstraint(old.id))
            yield Part(_("“%(new)s” replaces “%(old)s”.") % names, (back,))


def _worth_saying(old: Constraint, new: Constraint) -> bool:
    """A sentence overruled something that the shopper had stated. A chip's edit speaks for itself."""
    stated = new.source == Source.SAID and old.source != Source.INFERRED and old.turn < new.turn
    return stated and old.criterion != new.criterion and not (names_the_thing(old.criterion) or old.criterion.orders)


def results(scene: Scene) -> Iterator[Part]:
    findings, session = scene.findings, scene.record.session
    if findings.conditions.unsold:
        yield Part(_("Sorry, we don't sell that."))
    elif findings.page:
        yield replace(_found(scene), rewordable=True)
    elif findings.conditions.searchable:
        yield from _nothing_fits(scene)
    if session.question and not session.question.adding:
        yield ask(session.question, scene.catalog, skippable=findings.conditions.searchable)
    elif not findings.conditions.searchable:
        yield Part(_("What are you shopping for?"))


def _found(scene: Scene) -> Part:
    findings, commands = scene.findings, scene.record.commands
    total, first = findings.candidates.total, findings.page[0].shown
    if any(isinstance(command, do.More) for command in commands):
        return Part(_("Here are some more.") if findings.has_more else _("These are the last ones that fit."))
    if all(isinstance(command, do.Reject | do.Fade | do.Confirm) for command in commands):
        return Part(
            ngettext("%(count)s product is left.", "%(count)s products are left.", total) % {"count": f"{total:,}"}
        )
    count = ngettext("%(count)s product fits.", "%(count)s products fit.", total) % {"count": f"{total:,}"}
    facts = {"count": count, "product": labels.title(first.listing), "price": format_money(first.item.offer.price)}
    if scene.record.session.question:
        return Part(_("%(count)s Here are the best so far.") % facts)
    if sort := findings.conditions.sort:
        value = labels.value_of(sort.criterion.slot, first.listing, first.item, scene.catalog.vocabulary)
        return Part(
            _("%(count)s %(product)s comes first, at %(value)s.") % (facts | {"value": value or facts["price"]})
        )
    wording = (
        _("%(count)s I'd start with %(product)s, at %(price)s.")
        if total > 1
        else _("%(count)s It is %(product)s, at %(price)s.")
    )
    return Part(wording % facts)


def _nothing_fits(scene: Scene) -> Iterator[Part]:
    ways = loosenings(scene.findings.candidates, scene.catalog, scene.now)
    if not ways:
        context = scene.record.context
        if any(held.criterion.strict for held in context.in_force):
            yield Part(_("I found none that is known to be safe for you."))
        elif context.rejected:
            yield Part(_("Only products that you hid are left."), (Action(_("Show them again"), do.Unreject()),))
        else:
            yield Part(_("We have none of those in stock right now."))
        return
    smallest = ways[0]
    facts = {"constraints": _in_the_way(smallest, scene.catalog), "count": f"{smallest.count:,}"}
    yield Part(_("Nothing meets all of that. What stands in the way is %(constraints)s.") % facts)
    if smallest.widened:
        facts["change"] = labels.describe(smallest.widened, scene.catalog)
        wording = ngettext(
            "With “%(change)s”, %(count)s product would fit. Shall I change it?",
            "With “%(change)s”, %(count)s products would fit. Shall I change it?",
            smallest.count,
        )
    else:
        wording = ngettext(
            "Without that, %(count)s product would fit. Shall I drop it?",
            "Without that, %(count)s products would fit. Shall I drop it?",
            smallest.count,
        )
    actions = tuple(Action(_offer(way, scene.catalog), way.command) for way in ways)
    yield Part(wording % facts, actions, (smallest.command,))


def _in_the_way(way: Loosening, catalog: Catalog) -> str:
    return labels.listed(f"“{labels.label(condition.constraint, catalog)}”" for condition in way.in_the_way)


def _offer(way: Loosening, catalog: Catalog) -> str:
    if way.widened:
        change = labels.describe(way.widened, catalog)
    else:
        change = _("Drop %(constraints)s") % {"constraints": _in_the_way(way, catalog)}
    wording = ngettext("%(change)s: %(count)s product", "%(change)s: %(count)s products", way.count)
    return wording % {"change": change, "count": f"{way.count:,}"}


def ask(question: Question, catalog: Catalog, *, skippable: bool = True) -> Part:
    vocabulary = catalog.vocabulary
    attribute = vocabulary.attributes.get(question.slot)
    if not all(exists(answer, vocabulary) for answer in question.answers):
        return Part("")
    actions = [Action(labels.answer_label(answer, vocabulary), do.AddConstraint(answer)) for answer in question.answers]
    if skippable:
        actions.append(Action(_("Doesn't matter"), do.SkipQuestion()))
    name = {"name": labels.in_sentence(labels.slot_name(question.slot, vocabulary))}
    if attribute and attribute.kind == Kind.BOOLEAN:
        yes = next(answer for answer in question.answers if answer.op == Op.ANY_OF and YES in answer.ids)
        return Part(_("Do you want %(name)s?") % name, tuple(actions), (do.Want(yes),))
    wordings = {
        PRICE: _("What would you like to spend?"),
        CATEGORY: _("Which kind?") if skippable else _("What are you shopping for?"),
    }
    return Part(wordings.get(question.slot) or _("Which %(name)s suits you?") % name, tuple(actions))
