"""Which facts become chips in this turn. They enter as recorded commands, so a replay needs no profile."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent import commands as do
from agent.conditions import exists
from agent.constraints import UNSOLD, Source
from agent.context.inference import categories_of
from agent.context.state import Context
from agent.memory.cues import TRAITS, says_any
from agent.memory.facts import MOST_FACTS, Fact, Memory, Notes, Sort, known_facts
from agent.memory.listening import UNSURE
from agent.reading.tokens import words_of
from agent.record import Record
from catalog.criteria import BRAND, CATEGORY, TEXT, Criterion, Op
from catalog.search.live import Catalog
from catalog.search.matching import fitting, meets
from catalog.search.segment import Rows
from catalog.search.words import singular

MOST_CHIPS_AT_ONCE = 8


def recollect(
    before: Record, context: Context, commands: Sequence[do.Command], memory: Memory, catalog: Catalog
) -> tuple[Notes, list[do.Command]]:
    """`context` is what this turn's own commands made."""
    notes = before.session.notes
    for command in commands:
        notes = _after(command, notes, before, memory)
    known = known_facts(memory, notes)
    wishes: list[do.Want] = []
    if known and any(isinstance(command, (*do.SEARCHING, do.Notice, do.ShoppingFor)) for command in commands):
        # What was said in this turn is a chip already, if the reading that made it stands.
        said = {c.fact.id for c in commands if isinstance(c, do.Notice) and not c.fact.trait}
        earlier = {pk: fact for pk, fact in known.items() if pk not in said}
        wishes = list(_wishes(earlier, context, notes, memory, catalog))[:MOST_CHIPS_AT_ONCE]

    gone = _unfounded(context, commands, known_facts(memory, before.session.notes), known, notes)
    told = [pk for pk, fact in known.items() if any(w.criterion == fact.criterion for w in wishes)]
    notes = replace(notes, mentioned=_mentioned(commands, told, notes, memory))
    return notes, [*wishes, *([do.DropConstraint(gone[0], tuple(gone[1:]))] if gone else [])]


def _after(command: do.Command, notes: Notes, before: Record, memory: Memory) -> Notes:
    known = known_facts(memory, notes)
    match command:
        case do.Notice(fact):
            same = any((old.id, old.criterion) == (fact.id, fact.criterion) for old in memory.facts)
            kept = (*_but(notes.kept, fact.id), *([fact.id] if same else []))
            return replace(_with(notes, fact), kept=kept, dismissed=_but(notes.dismissed, fact.id))
        case do.Remember(pk):
            return replace(notes, kept=(*_but(notes.kept, pk), pk), dismissed=_but(notes.dismissed, pk))
        case do.Forget(everything=True):
            return Notes(dismissed=tuple(known), for_someone_else=notes.for_someone_else)
        case do.Forget(ids):
            # Still noted, so that the reply can name it and one tap can bring it back.
            for fact in (known[pk] for pk in ids if pk in known):
                notes = replace(_dismissing(_with(notes, fact), [fact.id]), kept=(*_but(notes.kept, fact.id), fact.id))
        case do.DropConstraint() | do.EditConstraint() | do.SetFirmness():
            ids = (command.id, *(command.others if isinstance(command, do.DropConstraint) else ()))
            chips = [held.criterion for held in before.context.in_force if held.id in ids]
            return _dismissing(notes, [pk for pk, fact in known.items() if any(map(fact.stands_behind, chips))])
        case do.Undo():
            unsaid = [last.fact for last in before.commands if isinstance(last, do.Notice)]
            return replace(notes, noticed=tuple(fact for fact in notes.noticed if fact not in unsaid))
        case do.StartFresh():
            kept_facts = tuple(fact for fact in notes.noticed if fact.id in notes.kept or fact.criterion.strict)
            return replace(notes, noticed=kept_facts, for_someone_else=False)
        case do.ShoppingFor(someone_else):
            return replace(notes, for_someone_else=someone_else)
    return notes


def _but(ids: tuple[int, ...], unwanted: int) -> tuple[int, ...]:
    return tuple(pk for pk in ids if pk != unwanted)[-2 * MOST_FACTS :]


def _with(notes: Notes, fact: Fact) -> Notes:
    return replace(notes, noticed=(*(old for old in notes.noticed if old.id != fact.id), fact)[-MOST_FACTS:])


def _dismissing(notes: Notes, ids: list[int]) -> Notes:
    return replace(notes, dismissed=tuple(dict.fromkeys((*notes.dismissed, *ids)))[-2 * MOST_FACTS :])


def _mentioned(commands: Sequence[do.Command], told: list[int], notes: Notes, memory: Memory) -> tuple[int, ...]:
    if all(isinstance(command, do.View) for command in commands):
        return notes.mentioned
    if do.ShowMemory() in commands:
        return tuple(fact.id for fact in memory.facts)
    noticed = [command.fact for command in commands if isinstance(command, do.Notice)]
    # After a sentence that also asked for something, "forget that" takes back the whole of it.
    if any(isinstance(c, do.Want) and all(c.criterion != fact.criterion for fact in noticed) for c in commands):
        noticed = []
    remembered = (command.fact for command in commands if isinstance(command, do.Remember))
    return tuple(dict.fromkeys((*remembered, *(fact.id for fact in noticed), *told)))


def _unfounded(
    context: Context, commands: Sequence[do.Command], earlier: dict[int, Fact], known: dict[int, Fact], notes: Notes
) -> list[int]:
    """The chips of facts that were forgotten, here or on the shopper's page, or that are not the recipient's."""
    asked = [command for command in commands if isinstance(command, do.Forget)]
    forgotten = [fact for pk, fact in earlier.items() if any(c.everything or pk in c.facts for c in asked)]
    founded = [fact for fact in known.values() if _suits_recipient(fact, notes)]
    return [
        held.id
        for held in context.in_force
        if any(fact.stands_behind(held.criterion) for fact in forgotten)
        or (held.source == Source.REMEMBERED and not any(fact.stands_behind(held.criterion) for fact in founded))
    ]


def _suits_recipient(fact: Fact, notes: Notes) -> bool:
    """Whoever it is for, a shunned brand stays shunned and an allergen out of the house."""
    holds_for_all = fact.criterion.strict or (fact.criterion.slot == BRAND and fact.criterion.excludes)
    return holds_for_all or not notes.for_someone_else


def _wishes(
    known: dict[int, Fact], context: Context, notes: Notes, memory: Memory, catalog: Catalog
) -> Iterator[do.Want]:
    things = [held.criterion for held in context.things]
    if not context.in_force or any(thing.slot == UNSOLD for thing in things):
        return
    rows, taken = None, set()
    # Of a size for these things and a size in general, the first.
    for pk, fact in sorted(known.items(), key=lambda entry: entry[1].about is None):
        kept = fact in memory.facts
        usable = pk not in notes.dismissed and (kept or fact.confidence > UNSURE) and _suits_recipient(fact, notes)
        if not usable or not exists(fact.criterion, catalog.vocabulary) or _overruled(fact, context):
            continue
        place = pk if fact.criterion.excludes or fact.trait else fact.criterion.slot
        rows = fitting(catalog, things) if rows is None else rows
        if place not in taken and _relevant(fact, context, rows, catalog):
            taken.add(place)
            source = Source.REMEMBERED if kept else Source.SAID
            yield do.Want(fact.criterion, fact.firm, fact.name, source, fact.confidence, same_search=True)


def _overruled(fact: Fact, context: Context) -> bool:
    """It is a chip already, or today's words or clicks have settled its slot."""
    own = fact.criterion
    if any(fact.stands_behind(held.criterion) for held in context.in_force):
        return True
    if own.strict:
        return False
    today = [
        held.criterion
        for held in context.in_force
        if held.criterion.slot == own.slot and held.source in (Source.SAID, Source.EDITED)
    ]
    if own.excludes or own.slot == TEXT:
        return any(other.excludes != own.excludes and _share_a_value(own, other) for other in today)
    return bool(today) or (context.topic, own.slot) in context.closed


def _share_a_value(first: Criterion, second: Criterion) -> bool:
    return not {*first.ids, *first.words}.isdisjoint({*second.ids, *second.words})


def _relevant(fact: Fact, context: Context, rows: Rows, catalog: Catalog) -> bool:
    """`rows` are the variants of the thing wanted, or of the whole shop while that is open."""
    criterion = fact.criterion
    if not len(rows) or not (context.things or criterion.excludes):
        return False
    if fact.about and meets(catalog, fact.about, rows).mean() < 0.5:
        return False
    met = meets(catalog, criterion, rows)
    profile = catalog.profile(categories_of(context))
    if criterion.strict and criterion.within:
        # Even if all of them are safe: the shopper should see that it was checked.
        concerned = meets(catalog, Criterion(CATEGORY, Op.ANY_OF, ids=criterion.within), rows)
        return bool(concerned.any()) or criterion.slot in profile.spreads
    if criterion.excludes:
        return not met.all()
    if fact.trait:
        trait = TRAITS.get(fact.trait)
        if not (trait and says_any(_names_of_things(context, catalog), trait.where)):
            return False
        # Beside "Pet: Cat", a leaning towards cats would say nothing.
        for held in context.in_force:
            if held.firm and held.criterion.slot in catalog.vocabulary.attributes and not held.criterion.orders:
                met = met[(left := meets(catalog, held.criterion, rows))]
                rows = rows[left]
        return bool(met.any() and not met.all())
    if fact.sort == Sort.SIZE and fact.about:
        # Even if that size is sold out: other sizes are of no use.
        return criterion.slot in profile.spreads or bool(met.any())
    return bool(met.any())


def _names_of_things(context: Context, catalog: Catalog) -> tuple[str, ...]:
    known = catalog.vocabulary.categories
    paths = (known[pk].path for pk in categories_of(context) if pk in known)
    names = [form for path in paths for pk in path for form in known[pk].name.forms]
    names += [word for thing in context.things for word in thing.criterion.words]
    return tuple(singular(word) for name in names for word in words_of(name))
