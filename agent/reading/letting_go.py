"""Constraints that are let go in so many words: "any colour", "forget the budget", "HP is fine after all"."""

from agent.commands import SkipQuestion, Undo
from agent.reading.cues import BOUNDS, Cue
from agent.reading.draft import Draft
from agent.reading.held import by_shared_words, constraints_named, drop, is_wanted, readmit, widen_category
from agent.reading.packs import Form
from agent.reading.spans import Clause
from agent.reading.wishes import peek
from catalog.criteria import PRICE


def read_drops(draft: Draft) -> None:
    before = None
    for clause in draft.open_clauses():
        if not draft.aisle.constraints and clause.has(Cue.REMOVE):
            # With nothing to remove, the verb is part of a name: "dry erase markers".
            for span in clause.spans[1:]:
                span.cues = (
                    frozenset() if span.has(Cue.REMOVE) and span.text.isalpha() and span.text.isascii() else span.cues
                )
            clause.cues = frozenset().union(*(span.cues for span in clause.spans))
        if clause.has(Cue.SAME) and not any(span.values or (span.amount and not span.cues) for span in clause.spans):
            clause.done = clause.names_attribute
        elif clause.has(*BOUNDS, Cue.LOWER, Cue.DISMISS) and clause.has_number:
            _drop_any(clause, draft)
        elif clause.has(Cue.ANY) and (
            clause.has(Cue.MOST, Cue.LEAST) or any(d.form == Form.SUPERLATIVE for s in clause.spans for d in s.degrees)
        ):
            continue  # "whichever is cheapest"
        elif clause.has(Cue.ANY) and clause.has(Cue.TAKE, Cue.WANT) and any(span.degrees for span in clause.spans):
            continue  # "I'll go with whatever is well rated"
        elif clause.has(Cue.INDIFFERENT, Cue.NEEDLESS, Cue.REMOVE, Cue.DISMISS):
            _let_go(clause, before, draft)
        elif clause.has(Cue.FINE):
            _allow(clause, draft)
        else:
            _drop_any(clause, draft)
        before = clause


def _drop_any(clause: Clause, draft: Draft) -> None:
    """ "Any colour", "no budget"."""
    for place, span in clause.unused():
        before = clause.at(place - 1)
        unlimited = before.has(Cue.NO) and PRICE in span.slots and not clause.has_number
        if (span.slots and before.has(Cue.ANY) and not span.values and not clause.at(place + 1).thing) or unlimited:
            span.used = before.used = True
            drop(constraints_named(span, draft.aisle), draft)


def _let_go(clause: Clause, before: Clause | None, draft: Draft) -> None:
    spans = [span for _, span in clause.unused() if span.is_content or span.hints]
    spans = [span for span in spans if not span.cues or span.slots or span.hints]
    if clause.wishes and not clause.has(Cue.REMOVE):
        spans = [span for span in spans if not span.is_wished or constraints_named(span, draft.aisle, whole=True)]
        if not any(span.values or span.slots for span in spans):
            return
    alternatives = (
        sum(bool(span.values) for span in spans) > 1
        and clause.has(Cue.OR, Cue.BETWEEN)
        and not clause.has(Cue.NEEDLESS)
    )
    if alternatives and not any(is_wanted(span, draft.aisle) for span in spans if span.slots):
        return
    if (
        not spans
        and before
        and not (before.has(Cue.OR) or before.done)
        and (before.asks or not peek(before, draft.aisle))
    ):
        spans = [span for span in before.spans if span.slots]
    if not spans and before and clause.has(Cue.NEEDLESS):
        spans = [
            span for span in before.spans if span.values and not span.cues and constraints_named(span, draft.aisle)
        ]
        before.done = before.done or bool(spans)
    if not spans:
        alone = all(other is clause or other.is_only_cues for other in draft.clauses)
        if draft.commands:
            return
        if alone and draft.situation.question and not clause.has(Cue.REMOVE):
            draft.emit(SkipQuestion())
        elif alone and draft.aisle.constraints and clause.has(Cue.THAT, Cue.IT) and not clause.has(Cue.NEEDLESS):
            draft.emit(Undo())
        return
    if clause.has(Cue.REMOVE) and not any(constraints_named(span, draft.aisle, whole=True) for span in spans):
        for span in spans:
            span.negated = True
        return
    if clause.has(Cue.FINE) and any(span.values for span in spans):
        _allow(clause, draft)
        if any(is_wanted(span, draft.aisle, any_value=True) for span in spans if not span.used):
            return
    clause.done, done = not any(span.is_wished and span not in spans for span in clause.spans), len(draft.commands)
    valued = {value.slot for span in spans for value in span.values if not span.slots}
    for span in spans:
        if not (span.used or (valued & span.slots.keys()) or readmit(span, draft)):
            drop(constraints_named(span, draft.aisle), draft)
    if len(draft.commands) == done:
        drop(by_shared_words(spans, draft.aisle), draft)
    widen_category(clause, draft)
    if draft.situation.question and any(draft.situation.question.slot in span.slots for span in spans):
        draft.emit(SkipQuestion())


def _allow(clause: Clause, draft: Draft) -> None:
    """ "HP is fine after all", "any brand will do"."""
    valued = any(
        span.values or (span.degrees and not clause.has(Cue.WHAT)) or span.is_word or (span.amount and not span.cues)
        for span in clause.spans
    )
    offered = [value for other in draft.clauses for span in other.spans if span.is_wished for value in span.values]
    # 薄厚都行: either way will do.
    opposed = len({degree.up for span in clause.spans for degree in span.degrees if degree.concept}) > 1
    for _, span in clause.unused():
        if span.degrees and opposed:
            span.used = True
            drop(constraints_named(span, draft.aisle), draft)
        elif span.values and not span.negated:
            span.used = readmit(span, draft)
        elif any(value.slot in span.slots for value in offered):
            continue  # "green too, either colour"
        elif (span.slots or span.hints) and (not valued or clause.has(Cue.ANY)) and not clause.has_number:
            span.used = True
            drop(constraints_named(span, draft.aisle), draft)
    if draft.situation.question and all(other.is_only_cues for other in draft.clauses) and not clause.has(Cue.YES):
        draft.emit(SkipQuestion())
