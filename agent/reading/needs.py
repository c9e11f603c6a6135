"""What belongs to the shopper whatever they shop for: allergies, and the day by which it must arrive."""

from datetime import timedelta

from django.utils import timezone

from agent.commands import Want
from agent.constraints import ARRIVAL
from agent.reading.cues import Cue
from agent.reading.draft import Draft
from agent.reading.keys import name_key
from agent.reading.packs import ALLERGENS, WORDS, Allergen
from agent.reading.spans import Clause, Span, Stance
from agent.reading.thesaurus import equivalents
from catalog.criteria import BRAND, CATEGORY, TEXT, Criterion, Op
from catalog.models import Kind
from catalog.search.text import mentions
from catalog.search.words import is_han
from catalog.text import Text

_CONDITIONS = {name_key(name): allergen for allergen in ALLERGENS for name in allergen.conditions}
_MOST_DAYS = 60


def read_allergies(draft: Draft) -> None:
    for clause in draft.open_clauses():
        named = [found for span in clause.spans if (found := _CONDITIONS.get(name_key(span.text)))]
        cue = clause.find(Cue.ALLERGY, Cue.ALLERGIC_TO)
        if (cue is None and not named) or (cue is not None and clause.at(cue).negated):
            clause.done = cue is not None
            continue
        spans = _causes(clause, cue) if cue is not None else []
        unlisted: list[Span] = []
        for span in spans:
            known = [allergen for allergen in ALLERGENS if _is_named(span, allergen)]
            named, unlisted = named + known, unlisted + [span] * (not known)
        for allergen in dict.fromkeys(named):
            _exclude(draft, (*allergen.names, *allergen.sources), allergen)
        for span in unlisted:
            _exclude(draft, (span.text, *equivalents(span.text)), None)
        for span in clause.spans:
            span.used = span.used or span in spans or name_key(span.text) in _CONDITIONS


def _causes(clause: Clause, cue: int) -> list[Span]:
    """The words listed after "allergic to", or before "allergy" and 过敏."""
    forward = clause.at(cue).has(Cue.ALLERGIC_TO)
    for step in (1, -1) if forward else (-1,):
        found = []
        for span in clause.around(cue, step, 12):
            if span.is_content and not (span.cues or span.amount or span.degrees):
                found.append(span)
            elif not (span.is_filler or span.has(Cue.AND, Cue.OR)) or (found and span.has(Cue.A, Cue.OF, Cue.WITH)):
                break
        known = [span for span in found if any(_is_named(span, allergen) for allergen in ALLERGENS)]
        known = known or [span for span in clause.spans if span.values and not span.cues and not span.value(CATEGORY)][
            :1
        ] * (step == -1)
        if found:
            return found if step == 1 and clause.has(Cue.AND, Cue.OR) else known or found[:1]
    return []


def _is_named(span: Span, allergen: Allergen) -> bool:
    return name_key(span.text) in map(name_key, (*allergen.names, *allergen.groups))


def _exclude(draft: Draft, names: tuple[str, ...], allergen: Allergen | None) -> None:
    lexicon, catalog = draft.aisle.lexicon, draft.situation.catalog
    listing = [slot for concept in ("allergens", "ingredients") for slot in lexicon.slots[concept]]
    values = [
        value for name in names if (entry := lexicon.entries.get(name_key(name))) for value in entry.values.values()
    ]
    slots = [slot for slot in listing if any(value.slot == slot for value in values)] or listing[:1] * bool(allergen)
    if not slots and not allergen:
        slots = [
            value.slot
            for value in values
            if value.slot not in (BRAND, CATEGORY) and value.slot in catalog.vocabulary.attributes
        ][:1]
    slot = slots[0] if slots else TEXT
    words = tuple(
        name
        for name in dict.fromkeys(names)
        if (len(name) > 1 or not allergen) and mentions(catalog.index, (name,)).any()
    )
    ids = tuple(sorted({pk for value in values if value.slot == slot for pk in value.ids}))
    if not (allergen or words or ids):
        draft.unknown.append(names[0])
        return
    claimed = allergen.names if allergen else words
    denials = (form.format(name) for name in claimed for form in WORDS["free_of"] if is_han(name) == (" " not in form))
    unless = tuple(denial for denial in denials if mentions(catalog.index, (denial,)).any())
    # Where no product says what it contains, a title's silence is all there is, unless it is food.
    within = _food_categories(draft) if allergen else ()
    strict = bool(allergen or ids)
    name = Text(allergen.names[0], next(filter(is_han, allergen.names), "")) if allergen and not ids else None
    criterion = Criterion(
        slot,
        Op.NONE_OF,
        ids=ids,
        words=words or (claimed[:1] if not ids else ()),
        unless=unless,
        strict=strict,
        within=within,
    )
    draft.emit(Want(criterion, name=name))


def _food_categories(draft: Draft) -> tuple[int, ...]:
    entries = (draft.aisle.lexicon.entries.get(name_key(word)) for word in WORDS["food"])
    return tuple(
        sorted({pk for entry in entries if entry and CATEGORY in entry.values for pk in entry.values[CATEGORY].ids})
    )


def read_arrival(draft: Draft) -> None:
    # A merchant who lists each product's days to delivery has said more than the handling times do.
    listed = next(iter(draft.aisle.slots_of("lead_time")), None)
    attribute = draft.aisle.attribute(listed) if listed else None
    today = timezone.localtime(draft.situation.now, timezone.get_default_timezone()).date()
    for clause in draft.open_clauses():
        if clause.has(Cue.INDIFFERENT, Cue.NEEDLESS, Cue.REMOVE, Cue.HEDGE, Cue.DISMISS):
            continue
        if clause.has(Cue.OWN, Cue.RELATIVE) and not clause.has(Cue.ARRIVE, Cue.WANT, Cue.MUST):
            continue
        for place, span in clause.unused():
            if (
                (days := _days(clause, place, today.weekday())) is not None
                and span.stance != Stance.OTHER
                and not span.negated
            ):
                if attribute and attribute.kind == Kind.NUMBER and attribute.unit in ("days", ""):
                    draft.emit(Want(Criterion(attribute.slot, Op.BETWEEN, high=days)))
                else:
                    draft.emit(Want(Criterion(ARRIVAL, Op.BETWEEN, high=(today + timedelta(days)).toordinal())))
                span.used = True
                for other in clause.spans:
                    other.subject = None
                    other.used = other.used or other.has(Cue.ARRIVE)


def _days(clause: Clause, place: int, weekday: int) -> int | None:
    span = clause.at(place)
    cues = [other for other in clause.spans if other.has(Cue.ARRIVE)]
    if span.day:
        needed = any(other.has(Cue.MUST, Cue.WANT) for other in clause.spans) and (span.day.number or span.day.of_week)
        is_an_errand = clause.has(Cue.PERSON) and not clause.has(
            Cue.IT, Cue.THEM, Cue.WANT
        )  # "I must ring her on Sunday"
        alone = not any(other.is_word for other in clause.spans) and not clause.has(Cue.PERSON, Cue.SEE)
        if (
            cues
            or (needed and (alone or (clause.has(Cue.MUST) and not is_an_errand)))
            or (clause.has(Cue.IT, Cue.THEM) and clause.has(Cue.BUY, Cue.WANT, Cue.WITH) and not clause.has(Cue.CART))
        ):
            return (span.day.number - weekday) % 7 if span.day.of_week else span.day.number
    amount = span.amount
    if (
        amount
        and amount.units
        and amount.units[0].symbol in ("days", "weeks")
        and any(len(cue.text) > 2 or not cue.text.isascii() for cue in cues)
    ):
        days = (amount.upper or amount.value) * (7 if amount.units[0].symbol == "weeks" else 1)
        return int(days) if days <= _MOST_DAYS else None
    return None
