"""Short answers to what the last reply asked or offered."""

from dataclasses import replace

from agent.commands import Accept, Decline, Want
from agent.reading.cues import Cue
from agent.reading.draft import Draft
from agent.reading.options import counts_in, options_in
from agent.reading.packs import Form
from agent.reading.spans import Span
from agent.situation import Question
from catalog.criteria import PRICE, Criterion, Op


def read_answer(draft: Draft) -> None:
    question, spans = draft.situation.question, [span for clause in draft.open_clauses() for span in clause.spans]
    if question and question.adding and _choose_option(draft, question, spans):
        return
    if question and (answer := _by_size(draft, question, spans)):
        draft.emit(Want(answer))
        _finish(draft)
    elif (question or draft.situation.proposed) and spans and all(map(_is_assent, spans)):
        if draft.has(Cue.NO) and not spans[0].has(Cue.YES):
            draft.emit(Decline())
            _finish(draft)
        # "OK, thanks" agrees to nothing.
        elif draft.has(Cue.YES) and not any(span.subject for span in spans):
            draft.emit(Accept())
            _finish(draft)


def _is_assent(span: Span) -> bool:
    return (
        span.has(Cue.YES, Cue.NO, Cue.PERSON, Cue.POLITE, Cue.INSTEAD, Cue.BACK)
        or span.is_filler
        or span.subject is not None
    )


def _finish(draft: Draft) -> None:
    for clause in draft.clauses:
        clause.done = True


def _choose_option(draft: Draft, question: Question, spans: list[Span]) -> bool:
    adding = question.adding
    listing = draft.situation.catalog.listing(adding.product) if adding else None
    if not (adding and listing) or any(span.position or span.has(Cue.SEE, Cue.HEDGE) for span in spans):
        return False
    if any(clause.asks and not clause.has(Cue.POLITE) for clause in draft.clauses) or any(s.thing for s in spans):
        return False
    options = [wish.criterion for clause in draft.clauses for wish in options_in(clause, listing, draft, question)]
    if not options and (answer := _by_size(draft, question, spans)):
        options = [answer]
    if not options and draft.has(Cue.SET) and len(counts := counts_in(draft.clauses, ())) == 1 and counts[0]:
        draft.emit(replace(adding, quantity=counts[0]))
        _finish(draft)
        return True
    if options:
        kept = (option for option in adding.options if option.slot not in {new.slot for new in options})
        draft.emit(replace(adding, options=(*kept, *options)))
        _finish(draft)
    return bool(options)


def _by_size(draft: Draft, question: Question, spans: list[Span]) -> Criterion | None:
    """ "The bigger one", "the middle one". "Cheaper" and "light" say more as leanings than as answers."""
    content = [span for span in spans if span.is_content and not span.has(Cue.ONE, Cue.A, Cue.YES)]
    answers = question.answers
    if (
        len(content) != 1
        or question.slot == PRICE
        or not answers
        or (answers[0].op != Op.BETWEEN and not question.adding)
    ):
        return None
    span = content[0]
    if span.negated or draft.has(
        Cue.MOST, Cue.LEAST, Cue.WHICH, Cue.WHAT, Cue.THAN, Cue.LIKE, Cue.THIS, Cue.TOO, Cue.CART, Cue.ADD
    ):
        return None
    if span.position and span.position.places == (0,):
        return answers[len(answers) // 2]
    sizes = [
        d
        for d in span.degrees
        if not d.concept and d.up is not None and (d.form != Form.PLAIN or not span.text.isascii())
    ]
    return answers[-1 if sizes[0].up else 0] if sizes else None
