"""A feature asked for in other words: "it should fold" for "Folding frame", 能冲马桶 for 可冲厕所."""

from collections.abc import Iterator

from agent.commands import Want
from agent.reading.cues import Cue
from agent.reading.draft import Aisle, Draft
from agent.reading.keys import is_function_word
from agent.reading.packs import WORDS
from agent.reading.quantities import GUESS
from agent.reading.spans import Clause, Span, Stance
from agent.reading.tokens import words_of
from catalog.criteria import YES, Criterion, Op
from catalog.models import Kind
from catalog.search.words import stem

# How much of a name has to be said.
_OF_A_FEATURE, _OF_A_CHOICE = 0.33, 0.5
_MOST_CHOICES = 30


def read_resemblances(draft: Draft) -> None:
    for clause in draft.open_clauses() if draft.aisle.shelf else ():
        left = [span for _, span in clause.unused() if _is_unexplained(span)]
        if _says_can(clause):
            # "I only have an induction hob, so one that can go on it".
            left += (s for before in draft.before(clause, 1) for s in before.spans if s.thing and _is_unexplained(s))
        if not left or not _asks_for_a_feature(clause):
            continue
        said = _roots(*(span.meant for span in left if not span.slots or span.thing))
        scored = [(len(said & roots) / len(roots) / share, found) for roots, share, found in _features(draft.aisle)]
        best = max((score for score, _ in scored), default=0)
        fitting = [criterion for score, criterion in scored if score == best]
        stated = {command.criterion.slot for command in draft.commands if isinstance(command, Want)}
        if best >= 1 and len(fitting) == 1 and fitting[0].slot not in stated:
            also = draft.aisle.kind(fitting[0].slot) == Kind.CHOICES
            draft.emit(Want(fitting[0], firm=not clause.has(Cue.SOFT), confidence=GUESS, also=also))
            for span in left:
                span.used = True


def _is_unexplained(span: Span) -> bool:
    is_content = span.is_content and not (span.cues or span.amount or span.degrees or span.position)
    return is_content and not span.negated and span.stance != Stance.OTHER


def _asks_for_a_feature(clause: Clause) -> bool:
    """It has to say so, since a story shares a word with some feature by chance."""
    if clause.has(Cue.NOT, Cue.REFUSE, Cue.NEEDLESS, Cue.INDIFFERENT, Cue.OWN, Cue.PAST, Cue.BECAUSE):
        return False
    is_demanded = any(span.has(Cue.MUST, Cue.TO_BE) and not span.has(Cue.WANT) for span in clause.spans)
    is_changed = clause.has(Cue.OF) and clause.has(Cue.INSTEAD) and not clause.spans[-1].text.isascii()
    is_described = clause.at(0).has(Cue.ONE) and clause.at(1).text in WORDS["relative_pronouns"]
    return (
        is_demanded
        or is_described
        or is_changed
        or (clause.has(Cue.WANT, Cue.OF) and (_says_can(clause) or clause.has(Cue.WITH, Cue.IT)))
    )


def _says_can(clause: Clause) -> bool:
    return any(span.text in WORDS["able"] for span in clause.spans)


def _features(aisle: Aisle) -> Iterator[tuple[set[str], float, Criterion]]:
    for slot, spread in aisle.profile.spreads.items():
        attribute = aisle.attribute(slot)
        if not attribute:
            continue
        if attribute.kind == Kind.BOOLEAN and not aisle.latest(slot, Op.ANY_OF, Op.NONE_OF):
            names = [(form, _OF_A_FEATURE, YES) for form in attribute.name.forms]
        elif attribute.kind in (Kind.CHOICE, Kind.CHOICES) and len(spread.values) <= _MOST_CHOICES:
            listed = (pk for pk in spread.by_id() if pk in attribute.choices)
            names = [(form, _OF_A_CHOICE, pk) for pk in listed for form in attribute.choices[pk].forms]
        else:
            continue
        for name, share, pk in names:
            if roots := _roots(name):
                yield roots, share, Criterion(slot, Op.ANY_OF, ids=(pk,))


def _roots(*texts: str) -> set[str]:
    words = (word for text in texts for word in words_of(text))
    return {stem(word) for word in words if word.isalpha() and not is_function_word(word)}
