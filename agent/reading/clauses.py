"""Spans -> clauses, each span marked with whether it is wished for, refused, or only part of a story."""

from collections.abc import Iterator
from itertools import pairwise

from agent.constraints import SCENARIO
from agent.reading.cues import BOUNDS, REFUSALS, WISHING, Cue
from agent.reading.lexicon import Match
from agent.reading.negation import mark_negation, refuse_backwards, spare_the_noun
from agent.reading.numbers import YEARS
from agent.reading.packs import WORDS
from agent.reading.spans import NOTHING, Clause, Span, Stance
from agent.reading.thesaurus import is_thing
from catalog.criteria import BRAND, CATEGORY, PRICE

# A clause this long is cut, so that the work on one stays bounded.
LONGEST_CLAUSE = 48

_OPENERS = (Cue.PERSON, Cue.OWN, Cue.PAST, Cue.NOT, Cue.REFUSE, Cue.WANT, Cue.SEE, Cue.IT, Cue.WHAT, Cue.WHICH)
_ACTS = (Cue.ADD, Cue.TAKE, Cue.REMOVE, Cue.COMPARE, Cue.INDIFFERENT, Cue.NEEDLESS, Cue.CHECKOUT, Cue.SORT, Cue.BACK)
_STATES_A_WISH = WISHING | REFUSALS | BOUNDS - {Cue.AROUND} | {*_ACTS}


def split_clauses(spans: list[Span]) -> list[Clause]:
    clauses = [_clause(run, sentence, asks) for run, sentence, asks in _runs(spans) if run]
    for clause in clauses:
        _mark_stance(clause)
        mark_negation(clause)
        spare_the_noun(clause)
    for before, clause in pairwise(clauses):
        refuse_backwards(before, clause)
    return clauses


def _runs(spans: list[Span]) -> Iterator[tuple[list[Span], int, bool]]:
    whole, sentence = Clause(spans, 0), 0
    run: list[Span] = []
    for place, span in enumerate(spans):
        if span.has(Cue.STOP):
            yield run, sentence, span.has(Cue.ASKS)
            run, sentence = [], sentence + 1
        elif span.has(Cue.COMMA, Cue.GAP) and _is_in_list(whole, place):
            span.cues = frozenset({Cue.GAP} if span.has(Cue.GAP) else {Cue.AND})
            run.append(span)
        elif span.has(Cue.COMMA) and _is_an_afterthought(whole, place):
            continue
        elif span.has(Cue.COMMA):
            yield run, sentence, False
            run = []
        elif span.has(Cue.GAP) and not _parts_clauses(whole, place):
            continue
        elif span.has(Cue.GAP):
            yield run, sentence, False
            run = []
        elif _opens_clause(whole, place) or len(run) >= LONGEST_CLAUSE:
            yield run, sentence, False
            run = [span]
        else:
            run.append(span)
    yield run, sentence, False


def _is_an_afterthought(whole: Clause, place: int) -> bool:
    """ "Two kilowatts, minimum"."""
    return whole.at(place + 1).has(Cue.OR_MORE, Cue.OR_LESS) and whole.at(place + 2).has(Cue.STOP, Cue.COMMA)


def _is_in_list(whole: Clause, place: int) -> bool:
    """The commas of "no Acer, HP or Dell" and "1, 2 and 4"."""
    before = next((span for span in whole.around(place, -1) if not span.has(Cue.GAP, Cue.ONE)), NOTHING)
    after = whole.beside(place, 1, (Cue.OR, Cue.AND))
    if before.values and after.values and not (before.cues or after.cues or before.amount):
        if whole.at(place + 2).text in WORDS["proposals"]:
            return False  # 不爱吃核桃，巴旦木吧
        goes_on = whole.beside(place + 1, 1).has(Cue.AND, Cue.OR, Cue.COMMA)
        return any(before.value(v.slot) for v in after.values if v.slot != SCENARIO and (v.slot != CATEGORY or goes_on))
    if (
        (before.amount and before.amount.spelled and after.position)
        or whole.at(place + 2).is_word
        or (after.amount and after.amount.spelled and before.position and after.has(Cue.ONE))
    ):
        return False
    return all(
        span.position or (span.amount and span.amount.is_bare and span.amount.value < 6) for span in (before, after)
    )


def _parts_clauses(whole: Clause, place: int) -> bool:
    """A space in Chinese is a comma, unless it only sets off a number or a Latin word."""
    before, after = whole.at(place - 1), whole.at(place + 1)
    return not (before.text[-1:].isascii() or after.text[:1].isascii())


def _opens_clause(whole: Clause, place: int) -> bool:
    span = whole.at(place)
    if span.has(Cue.BUT, Cue.SO, Cue.BECAUSE):
        return True
    if span.has(Cue.AND) and not whole.at(place + 1).has(Cue.THAT):
        after = whole.beside(place, 1)
        return (
            after.has(*_OPENERS, *_ACTS, Cue.KEEP, Cue.MUST, Cue.SOFT, Cue.MINE, Cue.ALLERGIC_TO)
            and not after.is_content
        )
    return False


def _clause(spans: list[Span], sentence: int, asks: bool) -> Clause:
    # A merchant's phrase wins over what its words otherwise do: "my wife", "not noisy".
    for span in spans:
        if span.value(SCENARIO):
            span.cues = frozenset()
    for place, span in enumerate(spans):
        if _is_a_noun_here(Clause(spans, sentence), place):
            span.cues, span.thing = frozenset(), True
    _join_particle(spans)
    _bound_years(spans)
    for before, span in pairwise(spans):
        if before.position and before.has(Cue.EARLIER) and span.slots:
            before.position = None  # 前一个品牌
        if span is spans[-1] and span.has(Cue.OR) and span.has(Cue.FINE) and any(other.has(Cue.NOT) for other in spans):
            span.cues = frozenset({Cue.FILLER})  # "no gingham either"
        if before.degrees and span.text in WORDS["than_after"]:
            span.cues = frozenset({Cue.THAN})
        # In "any that fold" it opens a description and points at nothing.
        if span.has(Cue.THAT) and span.text.isascii() and (before.text in WORDS["antecedents"] or before.thing):
            span.cues = frozenset({Cue.FILLER})
    _read_whether(spans)
    if any(span.has(Cue.BACK, Cue.UNDO) for span in spans):
        for span, after in pairwise([*spans, NOTHING]):
            # "Back to the old budget", 退回前一个牌子.
            if span.has(Cue.PAST) or (span.position and after.slots):
                span.cues, span.position = (
                    frozenset(
                        {
                            Cue.ORIGINAL
                            if span.position and span.text.isascii() and span.position.places == (1,)
                            else Cue.EARLIER
                        }
                    ),
                    None,
                )
    for before, span in pairwise(spans):
        # "None of those leather ones" refuses the leather, not the page.
        if (
            before.has(Cue.NEXT)
            and before.has(Cue.ALL)
            and span.is_content
            and not span.cues
            and (span.values or spans[-1].has(Cue.SEVERAL))
        ):
            before.cues = frozenset({Cue.NOT})
        # "A bookcase which needs no assembly" asks nothing.
        if span.has(Cue.WHICH) and span.text.isascii() and (before.thing or before.has(Cue.ONE)):
            span.cues = frozenset({Cue.FILLER})
        if (cue := _recalls(before, span)) and not any(other.has(Cue.WHAT, Cue.HOW_MUCH) for other in spans):
            before.cues, before.position = frozenset({cue}), None
    cues = frozenset().union(*(span.cues for span in spans))
    opening = next((span for span in spans if not span.has(Cue.AND, Cue.BUT, Cue.SO, Cue.YES)), NOTHING)
    asks = asks or opening.has(Cue.OPENS_QUESTION) or not cues.isdisjoint({Cue.ASKS, Cue.HOW_MUCH, Cue.WHICH, Cue.WHEN})
    return Clause(
        spans,
        sentence,
        cues,
        asks or any(_asks_what(span, after) for span, after in zip(spans, [*spans[1:], NOTHING], strict=True)),
    )


def _is_a_noun_here(clause: Clause, place: int) -> bool:
    """Shops sell tops, caps and baskets."""
    span, before = clause.at(place), clause.at(place - 1)
    after = clause.at(place + 1)
    whole = [value for value in span.values if value.match == Match.WHOLE and not span.amount] if span.cues else []
    if (
        whole
        and len(span.text) > 1 + 2 * span.text.isascii()
        and after.value(CATEGORY)
        and not span.has(*WISHING, *REFUSALS, Cue.WITH)
    ):
        return True  # "a ceiling fan"
    if any(value.slot == BRAND for value in whole) and (
        before.value(BRAND) or after.has(Cue.OR, Cue.OF) or before.has(Cue.OR)
    ):
        return True  # 方太 老板
    if span.has(Cue.COMPARE) and any(value.slot in other.slots for value in whole for other in clause.spans):
        return True  # speed rating V
    if not (span.cues and span.text.isascii() and (span.values or is_thing(span.text))):
        return False
    is_whole = not span.amount and any(value.match == Match.WHOLE for value in span.values)
    if is_whole and (before.has(Cue.A, Cue.WITH) or (before.has(Cue.NO) and span is clause.spans[-1])):
        return len(span.text) > 2
    if span.values and before.has(Cue.FOR) and span.cues == {Cue.FILLER} and span is clause.spans[-1]:
        return True  # "a jacket for man"
    # A brand called "Keep", in a Chinese sentence.
    if span.value(BRAND) and not all(other.text.isascii() for other in (before, clause.at(place + 1))):
        return True
    if span.has(Cue.CART):
        return before.has(Cue.A) or (
            before.is_content and not before.cues and not before.position and not before.amount
        )
    sold = any(value.match == Match.WHOLE for value in span.values)
    if span.has(Cue.DOUBLE):
        return sold and not any(PRICE in other.slots or other.has(Cue.IT, Cue.THAT) for other in clause.spans)
    counted = any(near.amount and not near.cues for step in (-1, 1) for near in clause.around(place, step, 2))
    return (
        sold
        and span.cues <= BOUNDS
        and not span.hints
        and not (counted and (before.amount or clause.beside(place, 1).amount))
        and not before.slots
        and not clause.at(place + 1).has(Cue.ONE)
    )


def _recalls(ordinal: Span, noun: Span) -> Cue | None:
    """ "The first colour" and "my last budget" are earlier wishes, not products."""
    if not ordinal.position or ordinal.position.sure or ordinal.has(Cue.MOST) or not ordinal.text.isalpha():
        return None
    if not noun.slots or noun.thing or noun.values:
        return None
    places = ordinal.position.places
    return Cue.ORIGINAL if places == (1,) else Cue.EARLIER if places == (-1,) else None


def _read_whether(spans: list[Span]) -> None:
    """防不防水 asks whether, and with 都行 it says that either will do."""
    for before, span, after in zip(spans, spans[1:], spans[2:], strict=False):
        if (
            span.has(Cue.NOT)
            and len(before.text) == 1
            and not before.text.isascii()
            and after.text.startswith(before.text)
        ):
            fine = [other for other in spans if other.has(Cue.FINE)]
            before.cues, span.cues = frozenset({Cue.FILLER}), frozenset({Cue.FILLER if fine else Cue.ASKS})
            before.degrees = ()
            for other in fine:
                other.cues = frozenset({Cue.INDIFFERENT})


def _bound_years(spans: list[Span]) -> None:
    """Beside a year, "before" and 以后 are limits."""
    clause = Clause(spans, 0)
    for place, span in enumerate(spans):
        if not span.amount or span.amount.value not in YEARS or span.amount.money:
            continue
        after = clause.at(place + 1 + clause.at(place + 1).has(Cue.OR, Cue.AND))
        for near, sides in ((after, (Cue.OR_LESS, Cue.OR_MORE)), (clause.at(place - 1), (Cue.AT_MOST, Cue.AT_LEAST))):
            for words, cue in zip((WORDS["until_year"], WORDS["from_year"]), sides, strict=True):
                if near.text in words:
                    near.cues, near.degrees, near.subject = frozenset({cue}), (), None


def _join_particle(spans: list[Span]) -> None:
    """ "Take the first one off"."""
    verb = next((span for span in spans if span.has(Cue.LIFT)), None)
    rest = spans[spans.index(verb) + 1 :] if verb else []
    particle = next((span for span in rest[:6] if span.has(Cue.OFF, Cue.FOR, Cue.WITH, Cue.A)), NOTHING)
    if verb and particle.has(Cue.OFF):
        verb.cues, verb.hints = frozenset({Cue.REMOVE, Cue.LOWER}), ()
        particle.cues = frozenset({Cue.FILLER})
    elif (tossed := next((span for span in spans if span.has(Cue.TOSS)), None)) and spans[-1].has(Cue.INTO):
        tossed.cues = frozenset({Cue.ADD})


def _asks_what(span: Span, after: Span) -> bool:
    """多 is "much", but "how" before an adjective."""
    return span.has(Cue.WHAT) and (not span.degrees or bool(after.degrees))


def _tells_a_story(clause: Clause) -> bool:
    first = next((place for place, span in enumerate(clause.spans) if span.is_content or span.has(Cue.FOR)), None)
    subject = clause.spans[:first]
    if any(span.has(Cue.MINE, Cue.OWN, Cue.RELATIVE) for span in subject):
        return True
    # With no words of its own there is no story: "I can go to 1650".
    wordy = any(span.is_word for span in clause.spans)
    if any(span.has(Cue.PERSON, Cue.BECAUSE) for span in subject):
        return wordy or any(span.values for span in clause.spans) or clause.at(0).has(Cue.BECAUSE)
    return wordy and clause.has(Cue.NARRATION)


def _mark_stance(clause: Clause) -> None:
    wishing = not clause.cues.isdisjoint(_STATES_A_WISH) or any(PRICE in span.slots for span in clause.spans)
    stance = Stance.STORY if not wishing and _tells_a_story(clause) else Stance.WISH
    # The subject of "the Dell died" comes before the cue.
    first = clause.find(Cue.PAST, *WISHING)
    pointing = any(span.position for span in clause.spans[:first])
    if first is not None and clause.at(first).has(Cue.PAST) and not pointing and not _is_money_next(clause, first):
        stance = Stance.OTHER
    base, owned = stance, 0
    for place, span in enumerate(clause.spans):
        if span.has(Cue.PAST, Cue.OWN) and not _is_money_next(clause, place):
            stance = Stance.OTHER if span.has(Cue.PAST) else Stance.STORY
            owned = 0 if span.has(Cue.PAST) else 5
        elif span.has(Cue.WANT, Cue.SEE, Cue.MUST, Cue.BUY, Cue.SOFT) and not span.has(Cue.FOR, Cue.POLITE):
            stance = base = Stance.WISH
            owned = 0
            _mark_preamble(clause, place)
        elif span.has(Cue.FOR) and stance == Stance.WISH and not span.has(Cue.INSTEAD) and not clause.has(Cue.SWAP):
            stance = Stance.PURPOSE
        elif stance == Stance.PURPOSE and span.has(Cue.WITH, Cue.OF, Cue.USE, Cue.A, *BOUNDS, *REFUSALS):
            stance = stance if span.has(Cue.A, Cue.OF) and span.text.isascii() else base
        elif stance == Stance.PURPOSE and span.has(Cue.WHAT, Cue.WHICH, Cue.MOST) and not span.degrees:
            stance = base
        if span.has(Cue.MINE):
            owned = 4
        elif not span.is_content and not span.is_filler and not span.has(Cue.OWN):
            owned = 0
        span.stance = (stance or Stance.PURPOSE) if owned and not span.slots else stance
        owned = max(owned - 1, 0)
        if span.has(Cue.USE) and base == Stance.WISH:
            _mark_purpose_before(clause, place)


def _is_money_next(clause: Clause, place: int) -> bool:
    """ "I have $500" and "I had 500 in mind" are budgets, but "I paid $500" is not."""
    if clause.at(place).has(Cue.PAST) and not any(span.has(Cue.WANT) for span in clause.spans[place + 1 :]):
        return False
    after = clause.beside(place, 1, BOUNDS)
    return PRICE in after.slots or bool(
        after.amount and (after.amount.money or clause.has(Cue.WANT, Cue.TO)) and not after.amount.units
    )


def _mark_preamble(clause: Clause, place: int) -> None:
    """Loose words before "… want a laptop" are the story that leads up to it."""
    if clause.at(place).has(Cue.WANT, Cue.BUY) and any(span.is_content for span in clause.around(place, 1)):
        for before in clause.around(place, -1, 12):
            if before.has(Cue.OF, Cue.USE, Cue.FOR):
                return
            if (before.is_word or before.degrees) and not (before.thing or before.concepts):
                before.stance = max(before.stance, Stance.STORY)


def _mark_purpose_before(clause: Clause, place: int) -> None:
    """In 下棋用的电脑 the purpose comes first."""
    for span in clause.around(place, -1):
        if span.cues or span.amount:
            return
        span.stance = max(span.stance, Stance.PURPOSE)
