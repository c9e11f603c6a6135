"""Offering to remember, saying what was remembered, and forgetting."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from agent import commands as do
from agent import labels
from agent.constraints import Ending, Source
from agent.memory.facts import Fact
from agent.memory.wording import describe, name_of
from agent.panel import Action
from agent.reply.parts import Part, Scene
from agent.storefront import storefront
from catalog.search.text import mentions

MOST_BUTTONS = 4


def remarks(scene: Scene) -> Iterator[Part]:
    """They come before the results. None is a question, so that a bare yes is never consent."""
    record, notes = scene.record, scene.record.session.notes
    noted = {fact.id: fact for fact in notes.noticed}
    for command in record.commands:
        match command:
            case do.Notice(fact) if not record.searched:
                yield Part(_("Noted: %(facts)s.") % {"facts": _quoted([fact], scene)})
            case do.Remember(pk) if pk in noted:
                text = _("I’ll remember %(facts)s for your next visit.") % {"facts": _quoted([noted[pk]], scene)}
                yield Part(text, (*_offers(scene), _page()))
            case do.Forget(everything=True):
                yield Part(_("I’ve forgotten all that I remembered about you."), _erasure(scene))
            case do.Forget(ids) if facts := [noted[pk] for pk in ids if pk in noted]:
                again = tuple(_offer(fact, scene) for fact in facts[:MOST_BUTTONS] if scene.memory.in_browser)
                yield Part(_("I’ve forgotten %(facts)s.") % {"facts": _quoted(facts, scene)}, again)
            case do.Forget():
                yield Part(_("I don’t have that in my memory."))
            case do.ShowMemory():
                yield _account(scene)

    recalled = [c for c in record.context.in_force if c.source == Source.REMEMBERED and c.turn == record.version]
    if facts := [fact for fact in scene.memory.facts if any(c.criterion == fact.criterion for c in recalled)]:
        yield Part(_("I remembered %(facts)s.") % {"facts": _quoted(facts, scene)})


def offers(scene: Scene) -> Iterator[Part]:
    """Their buttons come after those that answer the reply's question."""
    record = scene.record
    noticed = {command.fact.id for command in record.commands if isinstance(command, do.Notice)}
    if actions := _offers(scene, noticed):
        yield Part("" if record.searched else _("Tap the button if you want me to remember it for next time."), actions)

    removed = [
        old.criterion
        for old in record.context.ended
        if (old.source, old.ended, old.ended_turn) == (Source.REMEMBERED, Ending.DROPPED, record.version)
    ]
    for fact in scene.memory.facts:
        if fact.id in record.session.notes.dismissed and any(map(fact.stands_behind, removed)):
            label = _("Forget for good: %(fact)s") % {"fact": name_of(fact, scene.catalog)}
            if not any(isinstance(command, do.Forget) for command in record.commands):
                yield Part("", (Action(label, do.Forget((fact.id,))),))


def from_history(scene: Scene) -> tuple[Action, ...]:
    actions: list[Action] = []
    for fact in scene.memory.history:
        words = tuple(word for word in fact.criterion.words if mentions(scene.catalog.index, (word,)).any())[:5]
        ids = tuple(pk for pk in fact.criterion.ids if pk in scene.catalog.vocabulary.categories)
        if (ids or words) and len(actions) < MOST_BUTTONS:
            label = _("Look again: %(thing)s") % {"thing": name_of(fact, scene.catalog)}
            actions.append(
                Action(label, do.AddConstraint(replace(fact.criterion, ids=ids, words=() if ids else words)))
            )
    return tuple(actions)


def _account(scene: Scene) -> Part:
    memory, sentences = scene.memory, []
    if memory.facts:
        sentences.append(_("You asked me to remember %(facts)s.") % {"facts": _quoted(memory.facts, scene)})
    if memory.history:
        sentences.append(_("You have shopped for %(facts)s.") % {"facts": _quoted(memory.history, scene)})
    if not sentences:
        sentences.append(_("I have nothing saved about you. I only remember what you ask me to."))
    if today := _not_kept(scene):
        sentences.append(_("For this conversation only, I know %(facts)s.") % {"facts": _quoted(today, scene)})
    return Part(" ".join(sentences), (*_offers(scene), _page()) if memory.in_browser else ())


def _not_kept(scene: Scene) -> list[Fact]:
    notes = scene.record.session.notes
    return [fact for fact in notes.noticed if fact.id not in (*notes.kept, *notes.dismissed)]


def _offers(scene: Scene, among: set[int] | None = None) -> tuple[Action, ...]:
    facts = [fact for fact in _not_kept(scene) if among is None or fact.id in among]
    return tuple(_offer(fact, scene) for fact in facts[-MOST_BUTTONS:] if scene.memory.in_browser)


def _offer(fact: Fact, scene: Scene) -> Action:
    return Action(_("Remember: %(fact)s") % {"fact": name_of(fact, scene.catalog)}, do.Remember(fact.id))


def _page() -> Action:
    return Action(_("What we remember"), url=storefront().memory_url())


def _erasure(scene: Scene) -> tuple[Action, ...]:
    return (Action(_("Erase the rest too"), url=storefront().memory_url()),) if scene.memory.in_browser else ()


def _quoted(facts: Iterable[Fact], scene: Scene) -> str:
    return labels.listed(f"“{describe(fact, scene.catalog)}”" for fact in facts)
