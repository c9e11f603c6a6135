"""What a clause refuses. A negation reaches forward to what it meets, and a verdict reaches back."""

from agent.reading.cues import BOUNDS, REFUSALS, WISHING, Cue
from agent.reading.packs import SENSES, WORDS
from agent.reading.spans import Clause, Span, Stance
from agent.reading.tokens import words_of
from catalog.criteria import BRAND, CATEGORY


def mark_negation(clause: Clause) -> None:
    negated = reached = False  # reached: the negation has met something to refuse
    pending: int | None = None
    for place, span in enumerate(clause.spans):
        if span.has(*REFUSALS) and not _is_interjection(clause, place):
            # "I don't want one that isn't wireless", but "no Acer no HP".
            double = (negated and not reached and span.has(Cue.NOT, Cue.RATHER_THAN)) or _negates_again(clause, place)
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
            leads_on = (span.slots and not span.values) or (span.degrees and clause.at(place + 1).has(Cue.THAN))
            reached = reached or not leads_on or span.has(Cue.THIS)
            pending = None if not span.has(Cue.IT, Cue.THAT, Cue.THEM) else pending
    if pending is not None:
        _refuse_before(clause, pending)
    elif clause.spans[-1].cues >= {Cue.NOT} and len(clause.spans[-1].text) == 1:
        clause.asks = True  # by a last 不 or 没
    elif (trailing := _trailing_no(clause)) is not None and _refuse_before(clause, trailing):
        for span in clause.spans[trailing:]:
            span.used = span.is_word


def _negates_again(clause: Clause, place: int) -> bool:
    """ "I wouldn't consider one without arms"."""
    first = clause.find(*REFUSALS)
    between = clause.spans[(first or 0) + 1 : place]
    if (
        first == place
        or not clause.at(place).has(Cue.NOT)
        or any(span.values or span.has(Cue.AND, Cue.OR) for span in between)
    ):
        return False
    return any(span.text in WORDS["antecedents"] for span in between)


def _trailing_no(clause: Clause) -> int | None:
    """A negation that refuses nothing after it is a verdict on what went before: 美的我不会再买, "grey isn't me"."""
    place = next((at for at in reversed(range(len(clause.spans))) if clause.at(at).has(Cue.NOT)), None)
    if place is None or clause.asks or clause.has(Cue.HEDGE, Cue.IF, Cue.CART, Cue.FINE, Cue.INDIFFERENT, Cue.NEEDLESS):
        return None
    before, after = clause.spans[:place], clause.spans[place + 1 :]
    if any(span.has(Cue.WANT, Cue.MUST, Cue.SEE, Cue.WITH, Cue.BUY) for span in before):
        return None
    if any(
        (span.is_content and not span.is_word) or span.thing or span.has(*BOUNDS, Cue.WITH, Cue.THAN) for span in after
    ):
        return None
    judged = [span for span in before if span.is_content and not span.cues]
    if any(span.position for span in judged) and clause.has(Cue.ADD, Cue.BUY, Cue.TAKE):
        return None
    # "Decaf I don't want".
    if (
        0 < len(judged) < 3
        and any(span.has(Cue.WANT) for span in after)
        and not any(span.is_word or span.has(Cue.TO) for span in after)
    ):
        return place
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


def spare_the_noun(clause: Clause) -> None:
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
    if span.has(Cue.TAKE) and " " in span.text:
        return True
    if span.has(Cue.WANT, Cue.MUST, Cue.ONLY, Cue.SEE, Cue.SOFT, Cue.INSTEAD, Cue.PERSON, Cue.FOR):
        return True
    if span.has(Cue.AND):
        return clause.at(place + 1).has(Cue.A, Cue.WITH, *BOUNDS)
    if clause.beside(place, -1).has(Cue.OR):
        return False
    before = clause.at(place - 1)
    if span.has(Cue.AT_MOST, Cue.AT_LEAST, Cue.AROUND, Cue.BETWEEN):
        if before.text in WORDS["open_objects"]:
            return False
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


def refuse_backwards(before: Clause, clause: Clause) -> None:
    """ "Razer? No thanks", 128G的太小，也不要, ABS的不结实，排除."""
    if any(span.is_content or span.has(Cue.THIS, Cue.ALL, Cue.CART, Cue.FILTER, Cue.ADDED) for span in clause.spans):
        return
    if clause.at(0).has(Cue.NOT) and clause.at(1).has(Cue.REFUSE):
        return  # 别踩雷
    # "Their zips have failed, so not them".
    brands = [span for span in before.spans if span.value(BRAND) and not span.cues]
    if brands and clause.has(Cue.NOT) and clause.has(Cue.THEM) and not clause.has(Cue.ADD, Cue.HEDGE):
        brands[-1].negated, brands[-1].stance, clause.done = True, Stance.WISH, True
    # "Buckwheat? Absolutely not."
    if (
        clause.spans[-1].has(Cue.NOT)
        and clause.spans[-1].text.isascii()
        and len(before.spans) == 1
        and before.spans[0].values
    ):
        before.spans[0].negated = True
    if (
        not clause.has(Cue.REFUSE, Cue.REMOVE)
        or (clause.has(Cue.SEE) and not clause.has(Cue.REFUSE))
        or before.has(Cue.INDIFFERENT, Cue.NEEDLESS)
        or any(s.position for s in before.spans)
    ):
        return
    if clause.has(Cue.IT, Cue.THEM) and not any(span.values and not span.cues for span in before.spans):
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
