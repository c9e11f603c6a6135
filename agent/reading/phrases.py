"""The merchant's phrases and scenarios in a clause -> wishes."""

from collections.abc import Iterator
from dataclasses import replace

from agent.constraints import SCENARIO
from agent.reading.cues import Cue
from agent.reading.draft import Aisle, Wish
from agent.reading.lexicon import Match
from agent.reading.spans import Clause, Span, Stance
from agent.reading.values import share_of
from catalog.criteria import CATEGORY, TEXT, Criterion, Op
from catalog.vocabulary import MeaningInfo

_OPPOSITE = {Op.ANY_OF: Op.NONE_OF, Op.BETWEEN: Op.OUTSIDE, Op.HIGH: Op.LOW}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}


def phrase_wishes(clause: Clause, aisle: Aisle) -> Iterator[Wish]:
    for place, span in clause.unused():
        value = span.value(SCENARIO)
        if not value or span.stance == Stance.OTHER or clause.beside(place, -1).has(Cue.MOST):
            continue
        for phrase in (aisle.catalog.vocabulary.phrases[pk] for pk in sorted(value.ids)):
            meanings = [meaning for meaning in phrase.meanings if _applies(meaning, aisle)]
            # "My wife says no" asks for nothing.
            if span.stance == Stance.STORY and (not phrase.is_scenario or span is clause.beside(-1, 1)):
                continue
            if phrase.is_scenario and not span.negated and (meanings or not aisle.category_ids):
                span.used = span.used or not _is_a_choice(span, aisle)
                yield Wish(Criterion(SCENARIO, Op.ANY_OF, ids=(phrase.id,)), span, firm=False)
            elif not phrase.is_scenario:
                for meaning in _one_to_a_product(meanings, aisle):
                    span.used = True
                    criterion = meaning.criterion
                    if span.negated:
                        yield Wish(replace(criterion, op=_OPPOSITE[criterion.op]), span, firm=meaning.firm)
                    else:
                        yield Wish(criterion, span, meaning.name, meaning.firm)


def _is_a_choice(span: Span, aisle: Aisle) -> bool:
    return span.stance == Stance.WISH and any(v.match == Match.WHOLE and share_of(v, aisle) for v in span.values)


def _applies(meaning: MeaningInfo, aisle: Aisle) -> bool:
    vocabulary, slot = aisle.catalog.vocabulary, meaning.criterion.slot
    if meaning.only_in and vocabulary.family((meaning.only_in,)).isdisjoint(aisle.category_ids):
        return False
    return slot in (CATEGORY, TEXT) or aisle.spread(slot) is not None


def _one_to_a_product(meanings: list[MeaningInfo], aisle: Aisle) -> list[MeaningInfo]:
    """Across categories "quiet" is one attribute here and another there, and no product could meet them all."""
    partial = [
        m for m in meanings if m.firm and aisle.attribute(m.criterion.slot) and aisle.coverage(m.criterion.slot) < 0.5
    ]
    return [replace(m, firm=False) if len(partial) > 1 and m in partial else m for m in meanings]
