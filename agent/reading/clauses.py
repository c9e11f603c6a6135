"""Spans -> clauses, each span marked with whether it is wished for, refused, or only part of a story."""

from collections.abc import Iterator
from itertools import pairwise

from agent.constraints import SCENARIO
from agent.reading.cues import BOUNDS, REFUSALS, WISHING, Cue
from agent.reading.lexicon import Match
from agent.reading.packs import SENSES
from agent.reading.spans import NOTHING, Clause, Span, Stance
from agent.reading.thesaurus import is_thing
from agent.reading.tokens import words_of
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
        _mark_negation(clause)
        _spare_the_noun(clause)
    for before, clause in pairwise(clauses):
        _refuse_backwards(before, clause)
    return clauses


def _runs(spans: list[Span]) -> Iterator[tuple[list[Span], int, bool]]:
    whole, run, sentence = Clause(spans, 0), [], 0
    for place, span in enumerate(spans):
        if span.has(Cue.STOP):
            yield run, sentence, span.has(Cue.ASKS)
            run, sentence = [], sentence + 1
        elif span.has(Cue.COMMA, Cue.GAP) and _is_in_list(whole, place):
            span.cues = frozenset({Cue.GAP} if span.has(Cue.GAP) else {Cue.AND})
            run.append(span)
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


def _is_in_list(whole: Clause, place: int) -> bool:
    """The commas of "no Acer, HP or Dell" and "1, 2 and 4"."""
    before = next((span for span in whole.around(place, -1) if not span.has(Cue.GAP, Cue.ONE)), NOTHING)
    after = whole.beside(place, 1, (Cue.OR, Cue.AND))
    if before.values and after.values and not (before.cues or after.cues or before.amount):
        goes_on = whole.beside(place + 1, 1).has(Cue.AND, Cue.OR, Cue.COMMA)
        return any(before.value(v.slot) for v in after.values if v.slot != SCENARIO and (v.slot != CATEGORY or goes_on))
    if whole.at(place + 2).is_word or (
        after.amount and after.amount.spelled and before.position and after.has(Cue.ONE)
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
    if span.has(Cue.AND):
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
    for before, span in pairwise(spans):
        # "A bookcase which needs no assembly" asks nothing.
        if span.has(Cue.WHICH) and span.text.isascii() and (before.thing or before.has(Cue.ONE)):
            span.cues = frozenset({Cue.FILLER})
        # "The first colour" and "my last budget" are earlier wishes, not products.
        if (
            before.position
            and not before.position.sure
            and span.slots
            and not span.thing
            and before.text.isalpha()
            and not span.values
        ):
            if (
                before.position.places in ((1,), (-1,))
                and not before.has(Cue.MOST)
                and not any(s.has(Cue.WHAT, Cue.HOW_MUCH) for s in spans)
            ):
                before.cues, before.position = (
                    frozenset({Cue.ORIGINAL if before.position.places == (1,) else Cue.EARLIER}),
                    None,
                )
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
    if not (span.cues and span.text.isascii() and (span.values or is_thing(span.text))):
        return False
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
        elif span.has(Cue.FOR) and stance == Stance.WISH and not span.has(Cue.INSTEAD):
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


def _mark_negation(clause: Clause) -> None:
    negated = reached = False  # reached: the negation has met something to refuse
    pending: int | None = None
    for place, span in enumerate(clause.spans):
        if span.has(*REFUSALS) and not _is_interjection(clause, place):
            # "I don't want one that isn't wireless", but "no Acer no HP".
            double = negated and not reached and span.has(Cue.NOT, Cue.RATHER_THAN)
            negated, reached = not double, False
            pending = place if negated and span.has(Cue.REFUSE) else None
            if pending is not None and _is_a_verdict(clause, place) and _refuse_before(clause, place):
                negated, pending = False, None
            continue
        if span.has(Cue.LACKING) and clause.at(place + 1).values:
            clause.at(place + 1).negated = True
        if (
            span.has(Cue.OR_ELSE)
            and negated
            and reached
            and clause.at(place - 1).values
            and clause.at(place + 1).values
        ):
            clause.at(place - 1).negated = negated = False
        if span.has(Cue.FREE) and clause.at(place - 1).is_content:
            clause.at(place - 1).negated = True
        if reached and _ends_negation(clause, place):
            negated = False
        span.negated = span.negated or negated
        if (
            negated
            and not span.has(Cue.THE, Cue.ONE)
            and (span.is_content or span.has(Cue.THIS, Cue.THAT, Cue.IT, Cue.THEM) or _names(span))
        ):
            # "Can't weigh more than" has not reached its number yet.
            reached = reached or not (span.slots and not span.values) or span.has(Cue.THIS)
            pending = None if not span.has(Cue.IT, Cue.THAT, Cue.THEM) else pending
    if pending is not None:
        _refuse_before(clause, pending)
    elif clause.spans[-1].cues >= {Cue.NOT} and len(clause.spans[-1].text) == 1:
        clause.asks = True  # by a last 不 or 没
    elif (trailing := _trailing_no(clause)) is not None and _refuse_before(clause, trailing):
        for span in clause.spans[trailing:]:
            span.used = span.is_word


def _trailing_no(clause: Clause) -> int | None:
    """A negation that refuses nothing after it is a verdict on what went before: 美的我不会再买, "grey isn't me"."""
    place = next((at for at in reversed(range(len(clause.spans))) if clause.at(at).has(Cue.NOT)), None)
    if (
        place is None
        or clause.asks
        or clause.has(Cue.HEDGE, Cue.IF, Cue.CART, Cue.ADD, Cue.FINE, Cue.INDIFFERENT, Cue.NEEDLESS)
    ):
        return None
    before, after = clause.spans[:place], clause.spans[place + 1 :]
    if any(span.has(Cue.WANT, Cue.MUST, Cue.SEE, Cue.WITH, Cue.BUY) for span in before):
        return None
    if any(
        (span.is_content and not span.is_word) or span.thing or span.has(*BOUNDS, Cue.WITH, Cue.THAN) for span in after
    ):
        return None
    judged = [span for span in before if span.is_content and not span.cues]
    return (
        place
        if judged and all((span.values or span.position) and not _is_noun(span) and not span.slots for span in judged)
        else None
    )


def _is_a_verdict(clause: Clause, place: int) -> bool:
    """ "White is out of the question for us", 黑色以外的手机: what follows is not what is refused."""
    opens_with_is = (
        Cue.NARRATION in SENSES.get(words_of(clause.at(place).text)[:1], ()) and clause.at(place).text.isascii()
    )
    return (
        clause.at(place + 1).has(Cue.OF)
        or opens_with_is
        or (clause.at(place - 1).has(Cue.NARRATION) and clause.at(place - 1).text.isascii())
    )


def _spare_the_noun(clause: Clause) -> None:
    """ "No leather sofas" and "no sofa over 500" still ask for a sofa."""
    refused = [span for span in clause.spans if span.negated and span.is_content and not span.cues]
    nouns = [span for span in refused if _is_noun(span)]
    if not nouns or len(refused) < 2 or any(span.negated and span.has(Cue.OR, Cue.AND) for span in clause.spans):
        return
    tail = next((span.start for span in clause.spans if span.has(Cue.WITH) and span.start > nouns[0].start), None)
    head = [span for span in nouns if tail is None or span.start < tail][-1]
    if any(not span.is_word or span.end + 1 >= head.start > span.start for span in refused if span is not head):
        head.negated = False


def _is_noun(span: Span) -> bool:
    return bool(span.value(CATEGORY)) or (span.thing and not span.values and not span.concepts)


def _names(span: Span) -> bool:
    return bool(span.values) and not span.cues


def _is_interjection(clause: Clause, place: int) -> bool:
    """The "no" of "oh no I meant" and "no the third one"."""
    span, after = clause.at(place), clause.at(place + 1)
    opening = all(earlier.is_filler or earlier.has(Cue.YES, Cue.NO) for earlier in clause.spans[:place])
    follows = (Cue.PERSON, Cue.THE, Cue.BACK, Cue.UNDO, Cue.SEE, Cue.SET, Cue.INSTEAD, Cue.NO, Cue.ADD, Cue.WANT)
    return span.has(Cue.NO) and span.text.isascii() and opening and after.has(*follows)


def _ends_negation(clause: Clause, place: int) -> bool:
    span = clause.at(place)
    if span.has(Cue.WANT, Cue.MUST, Cue.ONLY, Cue.SEE, Cue.SOFT, Cue.INSTEAD, Cue.PERSON, Cue.FOR):
        return True
    if span.has(Cue.AND):
        return clause.at(place + 1).has(Cue.A, Cue.WITH, *BOUNDS)
    if clause.beside(place, -1).has(Cue.OR):
        return False
    before = clause.at(place - 1)
    if span.has(Cue.AT_MOST, Cue.AT_LEAST, Cue.AROUND, Cue.BETWEEN):
        return not (before.slots or before.amount or before.is_word or _is_noun(before))
    # 不带糖的饼干 refuses sugar, not biscuits.
    if before.has(Cue.OF) and not before.text.isascii():
        return span.is_content
    return bool(span.amount and before.value(BRAND) and not span.amount.units)


def _refuse_before(clause: Clause, place: int) -> bool:
    """ "EVGA is out", 惠普的不考虑."""
    found: list[Span] = []
    twice = False
    for span in reversed(clause.spans[:place]):
        if span.has(*REFUSALS, Cue.FINE) or (found and span.has(Cue.WANT) and not span.has(Cue.FOR)):
            # 不是黑色的不要 refuses what is not black.
            twice = span.has(Cue.NOT) and not span.text.isascii()
            break
        if span.is_content or span.has(Cue.THIS, Cue.THAT, Cue.THEM, Cue.IT, Cue.ALL, Cue.BOTH):
            found.append(span)
    for span in found:
        span.negated = not (twice and not span.position and not span.amount)
        span.stance = Stance.OTHER if span.stance == Stance.OTHER else Stance.WISH
    return bool(found)


def _refuse_backwards(before: Clause, clause: Clause) -> None:
    """ "Razer? No thanks", 128G的太小，也不要, ABS的不结实，排除."""
    if any(span.is_content or span.has(Cue.THIS, Cue.ALL, Cue.CART, Cue.FILTER) for span in clause.spans):
        return
    if (
        not clause.has(Cue.REFUSE, Cue.REMOVE)
        or before.has(Cue.INDIFFERENT, Cue.NEEDLESS)
        or any(s.position for s in before.spans)
    ):
        return
    if not before.asks and not before.cues.isdisjoint(WISHING | BOUNDS):
        return
    # The subject of the complaint is refused, and the complaint itself is only the reason.
    end = next((at for at, span in enumerate(before.spans) if span.has(Cue.OF, Cue.NARRATION, *REFUSALS) and at), None)
    if any(span.negated for span in before.spans[:end]) and not before.has(Cue.REFUSE):
        return
    if any(span.is_content for span in before.spans[:end]) and not any(span.degrees for span in before.spans):
        for span in before.spans[end:] if end else ():
            span.used = span.is_word
    for span in before.spans[:end]:
        if span.is_content and span.stance != Stance.OTHER:
            span.negated = clause.done = True
            span.stance = Stance.WISH
