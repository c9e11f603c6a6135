"""Where the tagger is sure, its word on a span stands in place of what the rules of word order made of it."""

from collections.abc import Sequence

from agent.constraints import SCENARIO
from agent.reading.cues import BOUNDS, REFUSALS, Cue
from agent.reading.lexicon import Match
from agent.reading.packs import Position
from agent.reading.roles.labels import CERTAIN, LIKELY, LIMITING, SURE, WANTED, Role, Target
from agent.reading.roles.tagger import mark_roles
from agent.reading.spans import Clause, Odds, Span, Stance
from catalog.criteria import BRAND, CATEGORY
from catalog.search.spelling import commonness

_DOUBTS = (Cue.NOT, Cue.TOO, Cue.BUT, Cue.OFF, Cue.DISMISS, Cue.NEEDLESS, Cue.REMOVE)
_TERSE = 3
_PAGE = range(1, 6)
_TOLD_IF_LISTED, _TOLD_IF_UNLISTED = 0.25, 2


def heed_the_tagger(clauses: Sequence[Clause], *, searching: bool) -> dict[Target, Odds]:
    """Returns the odds of the message as a whole."""
    of_message = mark_roles(clauses)
    if numbers := [s for clause in clauses for at, s in enumerate(clause.spans) if _is_a_place(s, clause, at)]:
        for span in numbers:
            as_place(span)
        of_message = mark_roles(clauses)
    for clause in clauses:
        for span in clause.spans:
            _weigh_by_catalog(span)
            if span.position:
                _heed_for_product(span)
            elif span.amount:
                _heed_for_number(span)
            elif span.odds and not span.value(SCENARIO):
                _heed_for_value(span, clause, clauses, searching)
    _choose_among_rivals(clauses)
    return of_message


def as_place(span: Span) -> None:
    assert span.amount
    # 一三 reads as a range, but among places it is two of them.
    places = tuple(int(number) for number in (span.amount.value, span.amount.upper) if number)
    span.position, span.amount, span.values = Position(places, sure=True), None, ()


def _is_a_place(span: Span, clause: Clause, place: int) -> bool:
    after = clause.at(place + 1)
    if (clause.has(*BOUNDS - {Cue.AROUND}, Cue.OOPS) and not clause.has(Cue.COMPARE)) or len(clause.spans) == 1:
        return False
    if (
        not span.amount
        or not span.amount.is_bare
        or span.amount.value not in _PAGE
        or (span.amount.spelled and after.is_word)
    ):
        return False
    if clause.at(place - 1).is_word and span.odds.of(Role.PLACE) < CERTAIN:
        return False  # "flat 2"
    return span.odds.of(Role.PLACE) > LIKELY and not (after.slots or after.thing or after.degrees or after.hints)


def _weigh_by_catalog(span: Span) -> None:
    """The tagger sees no catalog. What the shop lists is seldom mere talk, and what it lacks mostly is."""
    if Role.WANT not in span.odds or span.in_titles:
        return
    is_listed = span.value(CATEGORY) or any(value.match == Match.WHOLE for value in span.values)
    span.odds[Role.TOLD] *= _TOLD_IF_LISTED if is_listed else 1 if span.values else _TOLD_IF_UNLISTED
    total = sum(span.odds.values())
    span.odds = Odds({role: share / total for role, share in span.odds.items()})


def _heed_for_product(span: Span) -> None:
    if span.odds.of(Role.TOLD) > (SURE if span.position and span.position.sure else LIKELY):
        span.position = None
    elif span.odds.of(Role.TOLD) < 1 - CERTAIN:
        span.stance = Stance.WISH


def _heed_for_number(span: Span) -> None:
    """Whether one that is only told counts all the same depends on how well it binds."""
    if span.odds.of(*LIMITING, Role.COUNT) > (CERTAIN if span.stance == Stance.OTHER else LIKELY):
        span.stance = Stance.WISH


def _heed_for_value(span: Span, clause: Clause, clauses: Sequence[Clause], searching: bool) -> None:
    odds, place = span.odds, clause.spans.index(span)
    is_denied = clause.beside(place, 1).has(Cue.FREE) or clause.at(place - 1).has(Cue.LACKING)
    is_doubly_negated = clause.has(Cue.NOT) and sum(other.has(*REFUSALS) for other in clause.spans) > 1
    if is_denied or (span.degrees and span.stance) or (is_doubly_negated and not span.stance):
        return
    if span.negated and clause.is_plain and clause.beside(place, -1).has(*REFUSALS):
        return
    if odds.of(Role.NOT) > _needed_to_refuse(span, clause, clauses):
        span.negated, span.stance = True, Stance.WISH
    elif odds.of(*WANTED) > _needed_to_want(span, clause):
        span.negated, span.stance = False, Stance.WISH
    elif odds.of(Role.TOLD) > SURE and not span.negated and not _is_matter_of_fact(span, clause, clauses, searching):
        span.stance = span.stance or Stance.STORY
    elif (
        span.respelled not in ("", span.text)
        and odds.of(*WANTED) < 1 - LIKELY
        and not span.negated
        and commonness(span.text)
    ):
        span.stance = span.stance or Stance.STORY  # the "cast" of "cast me a few more" is not "casting"
    elif odds.of(Role.TOLD) > SURE and span.negated and not (span.values or clause.is_plain):
        span.stance = Stance.OTHER


def _needed_to_want(span: Span, clause: Clause) -> float:
    if span.negated or (
        span.stance == Stance.STORY and span.value(BRAND) and clause.has(Cue.NARRATION) and clause.is_plain
    ):
        return CERTAIN
    return SURE if span.in_titles else LIKELY


def _needed_to_refuse(span: Span, clause: Clause, clauses: Sequence[Clause]) -> float:
    place = clause.spans.index(span)
    says_no = any(other.has(*_DOUBTS) for other in clauses if len(other.spans) > 1 or other is not clauses[0])
    is_refusal = any(other.has(Cue.REFUSE) for other in clauses)
    if span.stance == Stance.OTHER and not is_refusal:
        return SURE if says_no else 1  # "my old Dell died" is nothing against Dell
    if span.negated or is_refusal:
        return LIKELY
    is_asked_for = any(before.has(Cue.WANT, Cue.SEE, Cue.MUST, Cue.SOFT) for before in clause.spans[:place])
    if is_asked_for or clause.beside(place, 1).thing:
        return 1
    return (
        LIKELY if says_no else CERTAIN if not clause.has(Cue.SEE, Cue.POLITE, Cue.SOFT) and not clause.is_plain else 1
    )


def _is_matter_of_fact(span: Span, clause: Clause, clauses: Sequence[Clause], searching: bool) -> bool:
    """A plain clause, or a first one, that names a thing means it, unless the message asks for another."""
    place = clause.spans.index(span)
    if clause.at(place - 1 - clause.at(place - 1).has(Cue.A)).has(Cue.WITH) or (
        span.in_titles and clause.beside(place, 1).value(CATEGORY)
    ):
        return clause.wishes or clause.asks or clause.is_plain
    if span.thing and len(clause.spans) <= _TERSE and clause.at(0).has(Cue.DEMAND) and span is clause.spans[-1]:
        return True
    if span.thing and any(near.thing and near.is_wished for near in (clause.at(place - 1), clause.at(place + 1))):
        return True  # one half of a compound
    others = (other for each in clauses for other in each.spans if other is not span)
    is_meant = clause.is_plain or (span.thing and not searching)
    return is_meant and not (span.thing and any(other.thing and other.is_wished for other in others))


def _choose_among_rivals(clauses: Sequence[Clause]) -> None:
    """In "the mid tops, high ones are a bother" the second is only the reason for the first."""
    values = [
        (clause, span)
        for clause in clauses
        for span in clause.spans
        if span.values and Role.WANT in span.odds and not span.value(SCENARIO)
    ]
    wished = {
        value.slot: clause
        for clause, span in values
        if span.odds.of(*WANTED) > SURE or span.negated
        for value in span.values
    }
    for clause, span in values:
        if span.negated or span.odds.of(*WANTED, Role.DROP) > LIKELY or clause.has(Cue.OR, Cue.FINE):
            continue
        if any(
            wished.get(value.slot, clause) is not clause or (value.slot in wished and clause.has(Cue.THAN))
            for value in span.values
        ):
            span.stance = Stance.OTHER
