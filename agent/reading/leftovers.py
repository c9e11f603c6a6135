"""The words that no step used, handed to the keyword search if they were part of a wish."""

from collections.abc import Iterator
from dataclasses import replace

from agent.commands import DropConstraint, Talk, Want
from agent.constraints import names_the_thing
from agent.reading.cues import BOUNDS, REFUSALS, WISHING, Cue
from agent.reading.draft import Draft
from agent.reading.keywords import Fragment, read_keywords
from agent.reading.sorts import concepts_of
from agent.reading.spans import Clause, Span, Stance
from catalog.criteria import TEXT, Op

_JOINTS = (Cue.OF, Cue.FOR, Cue.WITH, Cue.OR, Cue.AND, Cue.LACKING, Cue.USE)
_TERSE = 4


def read_leftovers(draft: Draft) -> None:
    clauses = [clause for clause in draft.open_clauses() if _states_a_wish(clause, draft)]
    fragments = [fragment for clause in clauses for fragment in _fragments(clause, draft)]
    has_thing = draft.aisle.category_ids or any(names_the_thing(c.criterion) for c in draft.aisle.constraints)
    if not has_thing and not any(span.thing and span.stance == Stance.WISH for c in clauses for span in c.spans):
        # "We ran out of tissues, what do you have?"
        told = [
            span
            for clause in draft.open_clauses()
            for span in clause.spans
            if span.thing and span.stance and not span.used
        ]
        if told and draft.has(*WISHING, Cue.PAST):
            fragments.insert(0, Fragment(told[0].text, sought=True))
    if not fragments:
        return
    keywords = read_keywords(
        fragments, replace(draft.situation, constraints=draft.aisle.constraints), draft.aisle.category_ids
    )
    things = [c for c in keywords.commands if isinstance(c, Want) and names_the_thing(c.criterion)]
    # A new thing opens its topic, so it must come before what is asked of it.
    first = next(
        (
            n
            for n, command in enumerate(draft.commands)
            if isinstance(command, Want) and not names_the_thing(command.criterion)
        ),
        len(draft.commands),
    )
    draft.commands[first:first] = things
    draft.emit(
        *([] if things else _replaced(draft, [c for c in keywords.commands if isinstance(c, Want)])), *keywords.commands
    )
    if any(clause.has(*WISHING, Cue.WITH) for clause in clauses) or not draft.commands:
        draft.unknown += keywords.unknown


def _replaced(draft: Draft, wants: list[Want]) -> Iterator[DropConstraint]:
    """Words add up, but a second colour replaces the first, and so does anything said "instead"."""
    new = [want.criterion for want in wants if (want.criterion.slot, want.criterion.op) == (TEXT, Op.ANY_OF)]
    old = [c for c in draft.aisle.constraints if (c.criterion.slot, c.criterion.op) == (TEXT, Op.ANY_OF)]
    old = [constraint for constraint in old if constraint.criterion not in new]
    if not new or draft.has(Cue.FINE) and draft.has(Cue.ALSO):
        return
    concepts = concepts_of(word for criterion in new for word in criterion.words)
    rivals = [constraint for constraint in old if concepts & concepts_of(constraint.criterion.words)]
    if not rivals and old and draft.has(Cue.SET, Cue.INSTEAD) and not draft.has(Cue.ALSO, Cue.FILLER, Cue.WANT):
        rivals = [c for c in old if c.turn == old[-1].turn and not concepts_of(c.criterion.words)]
    yield from (DropConstraint(constraint.id) for constraint in rivals)


def _states_a_wish(clause: Clause, draft: Draft) -> bool:
    words = [span for span in clause.spans if _is_left(span)]
    if not words or any(isinstance(command, Talk) for command in draft.commands) and not clause.has(Cue.WANT):
        return False
    if clause.has(*WISHING, Cue.WITH, Cue.FOR, Cue.LACKING, Cue.REMOVE) or any(span.used for span in clause.spans):
        return True
    if clause.has(Cue.PERSON, Cue.BECAUSE) and not clause.has(*REFUSALS):
        return False
    if any(not isinstance(command, Want | DropConstraint) for command in draft.commands) and not any(
        s.thing for s in words
    ):
        return False
    pleasant = any(span.subject for other in draft.clauses for span in other.spans)
    chats = clause.asks and clause.has(Cue.THIS, Cue.THAT, Cue.IT, Cue.WHAT) or clause.has(Cue.NARRATION, Cue.HEDGE)
    if any(span.thing for span in words) and not chats:
        return True
    last = next((span for span in reversed(clause.spans) if span.has(Cue.OF) or not span.is_filler), words[0])
    return last.has(Cue.OF) or not (chats or pleasant) and (len(draft.clauses) == 1 or len(words) <= _TERSE)


def _is_left(span: Span) -> bool:
    if span.used or span.stance in (Stance.STORY, Stance.OTHER) or span.position or span.day:
        return False
    if span.cues or (span.subject and not span.thing):
        return False
    if span.amount:
        return not span.amount.money and not span.amount.counted and not (span.amount.spelled and span.amount.is_bare)
    return bool(span.text) and not (span.hints and not span.thing and not span.slots) and "price" not in span.concepts


def _fragments(clause: Clause, draft: Draft) -> Iterator[Fragment]:
    run: list[Span] = []
    for place, span in enumerate([*clause.spans, None]):
        left = span is not None and _is_left(span) and not _is_idle(clause, place, draft)
        if span and run and (span.negated == run[0].negated or not left) and (left or _joins(span)):
            run.append(span)
            continue
        while run and not _is_left(run[-1]):
            run.pop()
        if run:
            yield _fragment(clause, run, draft)
        run = [span] if span and (left or (span.has(Cue.LACKING, Cue.FOR) and not span.used)) else []


def _joins(span: Span) -> bool:
    return span.has(*_JOINTS, Cue.A, Cue.MINE, Cue.GAP) and not span.used


def _is_idle(clause: Clause, place: int, draft: Draft) -> bool:
    """Words that say nothing on their own: "good", an attribute's name, a limit on what no product lists."""
    span = clause.at(place)
    if span.amount and (
        clause.beside(place, -1).has(*BOUNDS - {Cue.AROUND, Cue.EXACTLY}, Cue.THAN)
        or clause.at(place + 1).has(Cue.OR_LESS, Cue.OR_MORE)
    ):
        if span.stance == Stance.WISH and span.text not in draft.unknown:
            draft.unknown.append(span.text)
        return True
    if span.degrees:
        general = all(not degree.concept or degree.concept in ("price", "rating") for degree in span.degrees)
        return general and (
            span.degrees[0].up is None or not clause.at(place + 1).is_content or bool(span.degrees[0].concept)
        )
    return bool(span.concepts & {"brand", "category", "colour", "type", "style", "material", "effect", "origin"}) or (
        bool(draft.aisle.named_by(span)) and not span.thing and not span.values
    )


def _fragment(clause: Clause, run: list[Span], draft: Draft) -> Fragment:
    first = next(span for span in run if _is_left(span))
    before = [span for span in clause.spans if span.end <= first.start]
    required = any(span.has(Cue.ONLY) or (span.has(Cue.MUST) and not span.has(Cue.WANT)) for span in clause.spans)
    part = (
        bool(before) and any(span.has(Cue.WITH) and not span.has(Cue.WANT) for span in before[-2:]) and not clause.asks
    )
    sought = not part and (clause.has(Cue.WANT, Cue.SEE, Cue.BUY, Cue.BACK) or clause.asks and clause.has(Cue.WITH))
    soft = clause.has(Cue.SOFT) or first.stance == Stance.PURPOSE
    text = draft.text[run[0].start : run[-1].end]
    return Fragment(text, first.negated, soft, (required or part) and not soft, sought and first.stance == Stance.WISH)
