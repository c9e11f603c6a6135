"""New words, explained in words that the agent already understands, become one of the merchant's phrases."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from agent import labels
from agent.commands import Want
from agent.constraints import SCENARIO, Constraint
from agent.reading import read
from agent.reading.keys import name_key
from agent.situation import Situation
from catalog.criteria import BRAND, CATEGORY, NO, PRICE, TEXT, THING, Criterion, Op
from catalog.models import Kind, Meaning, Phrase
from catalog.models.taxonomy import attribute_id
from catalog.search.feed import lock_catalog
from catalog.search.live import Catalog, current
from catalog.text import HAN, Text
from catalog.vocabulary import PhraseInfo


class Sort(StrEnum):
    PHRASE = "phrase"
    SYNONYM = "synonym"
    SCENARIO = "scenario"


@dataclass(frozen=True, slots=True)
class Lesson:
    sort: Sort
    wordings: Sequence[str]
    explanation: str
    things: tuple[Constraint, ...] = ()  # what was being shopped for, which tells "under 40" from "under $40"
    only_in: int | None = None  # a category


@dataclass(frozen=True, slots=True)
class Learned:
    phrase: Phrase
    is_new: bool
    meaning: str


@transaction.atomic
def teach(lesson: Lesson) -> Learned:
    """Raises ValidationError, by the lesson's field, and then has changed nothing."""
    lock_catalog()
    catalog = current()
    for wording in lesson.wordings:
        _check_wording(wording, lesson, catalog)
    if lesson.sort == Sort.SYNONYM and not lesson.only_in and (known := phrases_worded(lesson.explanation, catalog)):
        phrases = [_add_wordings(info.id, lesson.wordings) for info in known]
        return Learned(phrases[0], False, labels.listed(map(str, phrases)))

    wants = _wants(lesson, catalog)
    implied = {want: _phrase_behind(want, lesson, catalog) for want in wants}
    meanings = [_meaning(want, lesson, catalog) for want in wants if not implied[want]]
    name = _name(lesson.wordings)
    others = "\n".join(wording for wording in lesson.wordings if wording not in name.forms)
    is_scenario = lesson.sort == Sort.SCENARIO or any(want.criterion.slot == SCENARIO for want in wants)
    phrase = Phrase.objects.create(name_en=name.en, name_zh=name.zh, wordings=others, is_scenario=is_scenario)
    phrase.implies.set(filter(None, implied.values()))
    for meaning, choices in meanings:
        meaning.phrase = phrase
        meaning.save()
        meaning.choices.set(choices)
    return Learned(phrase, True, labels.listed(labels.describe(w.criterion, catalog, w.firm, w.name) for w in wants))


def phrases_worded(wording: str, catalog: Catalog) -> list[PhraseInfo]:
    key = name_key(wording)
    return [phrase for phrase in catalog.vocabulary.phrases.values() if key in map(name_key, phrase.wordings)]


def _check_wording(wording: str, lesson: Lesson, catalog: Catalog) -> None:
    if not name_key(wording):
        raise ValidationError({"wordings": _("“%(words)s” has no word in it.") % {"words": wording}})
    for phrase in phrases_worded(wording, catalog):
        # The same word may mean one thing for kettles and another for shoes.
        if not lesson.only_in or any(meaning.only_in in (None, lesson.only_in) for meaning in phrase.meanings):
            message = _("“%(words)s” already belongs to the phrase “%(phrase)s”. Change that one instead.")
            raise ValidationError({"wordings": message % {"words": wording, "phrase": phrase.name}})


def _add_wordings(phrase_id: int, wordings: Iterable[str]) -> Phrase:
    phrase = Phrase.objects.get(pk=phrase_id)
    phrase.wordings = "\n".join([*phrase.wordings.splitlines(), *wordings])
    phrase.save()
    return phrase


def _name(wordings: Sequence[str]) -> Text:
    return Text(
        next((wording for wording in wordings if not HAN.search(wording)), ""),
        next((wording for wording in wordings if HAN.search(wording)), ""),
    )


def _wants(lesson: Lesson, catalog: Catalog) -> list[Want]:
    reading = read(lesson.explanation, Situation(catalog, timezone.now(), lesson.things))
    wants = [command for command in reading.commands if isinstance(command, Want)]
    if reading.not_understood:
        words = labels.listed(f"“{word}”" for word in reading.not_understood)
        raise ValidationError({"explanation": _("The assistant does not know %(words)s either.") % {"words": words}})
    if not (wants and reading.complete):
        message = _("The assistant did not understand all of this. Name a category, a price or an attribute’s value.")
        raise ValidationError({"explanation": message})
    return wants


def _phrase_behind(want: Want, lesson: Lesson, catalog: Catalog) -> int | None:
    """A link keeps up with the phrase that it leads to, but cannot be held to one category."""
    if lesson.only_in:
        return None
    if want.criterion.slot == SCENARIO:
        return want.criterion.ids[0]
    phrases = catalog.vocabulary.phrases.values()
    return next((p.id for p in phrases if p.name == want.name and _has_meaning(p, want.criterion)), None)


def _has_meaning(phrase: PhraseInfo, criterion: Criterion) -> bool:
    return any(meaning.criterion == criterion for meaning in phrase.meanings)


def _meaning(want: Want, lesson: Lesson, catalog: Catalog) -> tuple[Meaning, tuple[int, ...]]:
    """The unsaved row, and its choices."""
    criterion, vocabulary = want.criterion, catalog.vocabulary
    row = Meaning(op=criterion.op, low=criterion.low, high=criterion.high, firm=want.firm, category_id=lesson.only_in)
    words, choices = criterion.words, tuple[int, ...]()
    if criterion.strict or criterion.op == Op.OUTSIDE:
        raise _beyond_a_phrase(want, catalog)
    if criterion.slot == PRICE:
        row.about = Meaning.About.PRICE
    elif criterion.slot == CATEGORY and len(criterion.ids) == 1 and not lesson.only_in:
        row.about, row.category_id, words = Meaning.About.CATEGORY, criterion.ids[0], ()
    elif criterion.slot in (TEXT, THING, BRAND):
        row.about = Meaning.About.TEXT
        words += tuple(form for pk in criterion.ids for form in vocabulary.brands[pk].forms)
    elif attribute := vocabulary.attributes.get(criterion.slot):
        row.attribute_id = attribute_id(criterion.slot)
        if attribute.kind == Kind.BOOLEAN:
            row.op, words = Op.ANY_OF if (NO in criterion.ids) == criterion.excludes else Op.NONE_OF, ()
        else:
            choices = criterion.ids
    else:
        raise _beyond_a_phrase(want, catalog)
    row.words = ", ".join(words)
    # A meaning has no "unless": without it, "no sugar" would hide what is sugar free.
    if (criterion.unless and criterion.excludes) or len(row.words) > (Meaning.words.field.max_length or 0):
        raise _beyond_a_phrase(want, catalog)
    return row, choices


def _beyond_a_phrase(want: Want, catalog: Catalog) -> ValidationError:
    message = _("A phrase cannot be given the meaning “%(need)s” here. Put it another way, or use the full form.")
    return ValidationError({"explanation": message % {"need": labels.describe(want.criterion, catalog, want.firm)}})
