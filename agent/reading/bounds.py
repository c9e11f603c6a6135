"""The words around a number: "no more than", "or faster", "between … and", 再加, 以内."""

from collections.abc import Iterator
from dataclasses import replace

from agent.reading.cues import Cue
from agent.reading.draft import Aisle
from agent.reading.naming import read_names
from agent.reading.numbers import Amount
from agent.reading.packs import WORDS, Form
from agent.reading.quantity import PREFIXES, SUFFIXES, Bound, Quantity
from agent.reading.roles.labels import CERTAIN, LIKELY, Role
from agent.reading.spans import Clause, Span, Stance
from catalog.criteria import PRICE, Op

_FLIPPED = {Bound.MIN: Bound.MAX, Bound.MAX: Bound.MIN}
_BY_ROLE = {
    Role.MAX: Bound.MAX,
    Role.MIN: Bound.MIN,
    Role.ABOUT: Bound.ABOUT,
    Role.UP: Bound.RAISE,
    Role.DOWN: Bound.LOWER,
    Role.FROM: Bound.MIN,
    Role.TO: Bound.MAX,
}
# These depend on the attribute, which the tagger does not see.
_OWN_WAY = (Bound.BETTER, Bound.ABOVE, Bound.BELOW)


def quantities_in(clause: Clause, aisle: Aisle) -> Iterator[Quantity]:
    claimed: set[Span] = set()
    for place, span in clause.unused():
        if span.amount is None or span in claimed or _is_article(clause, place):
            continue
        quantity, last = Quantity(span.amount, span, spans=[span]), place
        if other := _range_end(clause, place):
            quantity.amount, last = _joined(span.amount, clause.at(other).amount or span.amount), other
            quantity.spans += clause.spans[place + 1 : other + 1]
        elif clause.at(place + 1).has(Cue.MARGIN) and (margin := clause.at(place + 2).amount):
            quantity.amount = replace(
                span.amount, value=span.amount.value - margin.value, upper=span.amount.value + margin.value
            )
            quantity.spans, last = clause.spans[place : place + 3], place + 2
        _read_before(clause, place, quantity, claimed)
        if concept := _half_of_pair(clause, place):
            quantity.names.update(dict.fromkeys(aisle.lexicon.slots[concept], 1))
            quantity.foreign = True
        if concept != "memory":
            _read_after(clause, last, quantity)
        read_names(clause, place, last, quantity, aisle)
        if (
            quantity.bound == Bound.PLAIN
            and not quantity.amount.upper
            and clause.has(Cue.SPACE)
            and any(u.dimension == "length" for u in quantity.amount.units)
        ):
            quantity.bound, span.stance = Bound.MAX, Stance.WISH
        if quantity.bound == Bound.PLAIN and _tops_up(clause, place, aisle):
            quantity.bound, span.stance = Bound.RAISE, Stance.WISH
            quantity.names[PRICE] = 1
        if _has_gone_by(clause, place, quantity):
            span.stance = Stance.OTHER
        if quantity.bound == Bound.MIN and not span.negated and clause.has(Cue.NEEDLESS):
            quantity.bound = Bound.MAX  # "it needn't be over 200"
        if span.negated and quantity.bound not in (Bound.ABOVE, Bound.BELOW):
            quantity.refused = quantity.bound not in _FLIPPED
            quantity.bound = _FLIPPED.get(quantity.bound, quantity.bound)
        quantity.owned = clause.beside(place, -1).has(Cue.OWN)
        quantity.beside_wish = any(other.is_wished and other is not span for other in clause.spans)
        quantity.of_people = clause.has(Cue.PERSON, Cue.RELATIVE)
        quantity.worded = not clause.is_plain
        _heed_role(quantity)
        quantity.alone = all(other.is_filler or other in quantity.spans for other in clause.spans)
        quantity.is_age = _is_said_of_someone(clause, place) and quantity.bound == Bound.PLAIN and not quantity.names
        claimed.update(quantity.spans)
        yield quantity


def _heed_role(quantity: Quantity) -> None:
    odds = quantity.span.odds
    bound = _BY_ROLE.get(odds.likeliest or Role.TOLD)
    needed = LIKELY if quantity.bound == Bound.PLAIN else CERTAIN
    if not bound or quantity.amount.upper or max(odds.values()) < needed or quantity.bound in _OWN_WAY:
        return
    if not quantity.worded and ((quantity.refused and not quantity.amount.money) or quantity.bound != Bound.PLAIN):
        return
    # "Make it 32" and a bare budget have no side of their own.
    if quantity.bound == Bound.PLAIN and (quantity.replaces or not quantity.worded) and max(odds.values()) < CERTAIN:
        return
    quantity.bound, quantity.refused = bound, False


def _half_of_pair(clause: Clause, place: int) -> str:
    """ "12+256" is memory and storage."""
    for step, concept in ((1, "memory"), (-1, "storage")):
        if clause.at(place + step).text == "+" and clause.at(place + 2 * step).amount:
            return concept if clause.at(place + step).end == clause.at(place + max(2 * step, 0)).start else ""
    return ""


def _is_said_of_someone(clause: Clause, place: int) -> bool:
    before = clause.beside(place, -1, (Cue.ONLY,))
    return (
        before.has(Cue.PERSON, Cue.RELATIVE)
        and not clause.has(Cue.TO, Cue.FINE, Cue.OR_LESS)
        and not clause.at(place - 1).has(Cue.A)
        and place <= clause.spans.index(before) + 2
    )


def _has_gone_by(clause: Clause, place: int, quantity: Quantity) -> bool:
    """ "After 4 years on a stool" asks for no warranty."""
    is_time = any(unit.dimension == "time" for unit in quantity.amount.units)
    return (
        is_time
        and not quantity.names
        and any(before.text in WORDS["elapsed"] for before in clause.around(place, -1, 2))
    )


def _tops_up(clause: Clause, place: int, aisle: Aisle) -> bool:
    """再, some verb and a sum well under the budget add to it: 再贴一千."""
    budget, amount = aisle.latest(PRICE, Op.BETWEEN), clause.at(place).amount
    again = (
        clause.at(place - 1).is_word and clause.at(place - 2).has(Cue.MORE) and not clause.at(place - 2).text.isascii()
    )
    return bool(
        again
        and budget
        and amount
        and not (amount.units or amount.counted)
        and amount.value <= (budget.criterion.high or 0) / 2
    )


def _is_article(clause: Clause, place: int) -> bool:
    span = clause.at(place)
    return span.has(Cue.ONE, Cue.A) and not any(
        after.slots for after in clause.around(place, 1, 1) if after.text.isascii()
    )


def _range_end(clause: Clause, place: int) -> int | None:
    at = place + 1 + bool(clause.at(place + 1).slots and not clause.at(place + 1).values)
    joint, first = clause.at(at), clause.at(place).amount
    at += 1 + clause.at(at + 1).has(Cue.AROUND, Cue.GAP)
    second = clause.at(at).amount
    if not (first and second) or (
        first.units and second.units and first.units[0].dimension != second.units[0].dimension
    ):
        return None
    if (first.money and second.units and not second.money) or (second.money and first.units and not first.money):
        return None
    if joint.has(Cue.TO):
        changes = any(before.has(Cue.RAISE, Cue.LOWER, Cue.SET) for before in clause.around(place, -1))
        return None if changes and clause.at(place - 1).is_filler else at
    return at if joint.has(Cue.OR) or (joint.has(Cue.AND) and clause.has(Cue.BETWEEN, Cue.FINE)) else None


def _joined(first: Amount, second: Amount) -> Amount:
    if first.scale < second.scale and first.value * second.scale <= second.value:
        first = first.times(second.scale)
    units = second.units or first.units
    if first.units and second.units:
        first = replace(first, value=first.value * first.units[0].factor / second.units[0].factor)
    low, high = sorted((first.value, second.upper or second.value))
    return replace(second, value=low, upper=high, units=units, money=first.money or second.money, counted=False)


def _read_before(clause: Clause, place: int, quantity: Quantity, claimed: set[Span]) -> None:
    to = than = False
    for distance, span in enumerate(clause.around(place, -1, 7)):
        is_joint = span.has(Cue.AND, Cue.OR) and not span.has(Cue.RAISE)
        if span in claimed or (span.amount and not span.cues) or is_joint:
            return
        quantity.replaces = quantity.replaces or span.has(Cue.SET, Cue.INSTEAD)
        bound = (
            _comparison(span, clause.at(place - distance - 2)) if than or _is_comparative(clause, place, span) else None
        )
        # "Up to" bounds a number, but "drop to" only leads to it.
        bound = bound or next((bound for cue, bound in PREFIXES.items() if span.has(cue)), None)
        if (
            not distance
            and not bound
            and span.has(Cue.FROM)
            and not quantity.amount.upper
            and not clause.has(Cue.RAISE, Cue.LOWER, Cue.SET)
        ):
            bound = Bound.MIN
        elif not distance and not bound and not span.text.isascii() and any(d.concept == "price" for d in span.degrees):
            bound = Bound.RAISE if span.degrees[0].up else Bound.LOWER  # 再便宜五百
        if span.has(Cue.RAISE, Cue.LOWER) and not bound and not quantity.amount.upper:
            quantity.replaces = True
            bound = None if to else Bound.RAISE if span.has(Cue.RAISE) else Bound.LOWER
        if bound and quantity.bound in (Bound.PLAIN, Bound.ABOUT):
            quantity.bound = bound
            quantity.spans.append(span)
            if bound != Bound.ABOUT:
                return
        elif not distance and _is_bounded_verb(clause, place - 1):
            continue
        elif span.is_word or (span.values and not span.slots and not span.cues):
            quantity.beside_word = quantity.beside_word or (span.is_word and not distance)
            return
        to, than = (
            to or span.has(Cue.TO) or span.has(Cue.SET),
            than or span.has(Cue.THAN),
        )


def _is_bounded_verb(clause: Clause, place: int) -> bool:
    """A Chinese limit stands before the verb, and its number after it: 最少能睡三个人."""
    verb, limit = clause.at(place), clause.beside(place, -1)
    is_limit = limit.has(Cue.AT_LEAST, Cue.AT_MOST) and len(limit.text) > 1
    return is_limit and verb.is_word and not (verb.thing or verb.text.isascii())


def _is_comparative(clause: Clause, place: int, span: Span) -> bool:
    return clause.at(place - 1) is span and any(degree.form == Form.COMPARATIVE for degree in span.degrees)


def _comparison(span: Span, before: Span) -> Bound | None:
    if span.degrees:
        up = span.degrees[0].up
        if any(degree.up is None for degree in span.degrees):
            return Bound.BETTER
        return Bound.MIN if up != before.has(Cue.LESS, Cue.OR_LESS) else Bound.MAX
    if span.has(Cue.MORE, Cue.OR_MORE):
        return Bound.MIN
    return Bound.MAX if span.has(Cue.LESS, Cue.OR_LESS) else None


def _read_after(clause: Clause, place: int, quantity: Quantity) -> None:
    words = 0
    for at, span in enumerate(clause.around(place, 1), place + 1):
        before, after = clause.at(at - 1), clause.at(at + 1)
        bound = next((bound for cue, bound in SUFFIXES.items() if span.has(cue)), None)
        if bound and (after.has(Cue.THAN) or _leads_next_number(clause, at)):
            return
        if before.has(Cue.MORE) and clause.at(at - 2).has(Cue.OR):
            before = clause.at(at - 2)  # 或者更长
        if span.degrees and before.has(Cue.TOO, Cue.NOT_ENOUGH):
            bound = Bound.BELOW if bool(span.degrees[0].up) == before.has(Cue.TOO) else Bound.ABOVE
        elif span.has(Cue.NOT_ENOUGH) and not after.degrees:
            bound = Bound.ABOVE
        elif (
            span.degrees
            and (before.has(Cue.OR) or clause.at(place - 1).has(Cue.THAN))
            and quantity.bound == Bound.PLAIN
        ):
            bound = _comparison(span, before)
        elif at == place + 1 and not after.has(Cue.THAN) and quantity.bound == Bound.PLAIN and not bound:
            compares = any(degree.form == Form.COMPARATIVE for degree in span.degrees)
            if span.has(Cue.MORE, Cue.LESS) or compares:
                rises = _comparison(span, before) == Bound.MIN
                bound, quantity.replaces = Bound.RAISE if rises else Bound.LOWER, True
        if bound:
            if quantity.bound in (Bound.PLAIN, Bound.ABOUT) or (
                at == place + 1 and " " in span.text and bound in _FLIPPED and not clause.has(Cue.NOT)
            ):
                quantity.bound = bound
            quantity.spans.append(span)
            return
        words += span.is_word
        if at == place + 1 and (
            span.is_word or span.text in WORDS["degrees"] or (span.thing and not span.used and not span.slots)
        ):
            quantity.beside_word = quantity.counts_word = True
        if (span.amount and not span.cues) or words > 1 or span.has(Cue.AND, Cue.FOR, Cue.AT_MOST, Cue.AT_LEAST):
            return


def _leads_next_number(clause: Clause, at: int) -> bool:
    """The "max" of "16 GB max 500", but not of "500 max 16 GB min"."""
    if not clause.at(at).has(*PREFIXES) or not clause.at(at + 1).amount:
        return False
    return not (clause.at(at).has(Cue.OR_LESS, Cue.OR_MORE) and clause.beside(at + 1, 1).has(Cue.OR_LESS, Cue.OR_MORE))
