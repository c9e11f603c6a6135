"""The words around a number: "no more than", "or faster", "between … and", 再加, 以内."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from agent.reading.cues import Cue
from agent.reading.draft import Aisle
from agent.reading.lexicon import Match
from agent.reading.numbers import Amount
from agent.reading.packs import WORDS, Degree, Form
from agent.reading.spans import Clause, Span, Stance
from catalog.criteria import PRICE, Op


class Bound(Enum):
    PLAIN = auto()
    EXACT = auto()
    ABOUT = auto()
    MIN = auto()
    MAX = auto()
    BETTER = auto()  # "or better": the attribute says which way that is
    ABOVE = auto()  # "128 GB is too small"
    BELOW = auto()
    RAISE = auto()
    LOWER = auto()


_FLIPPED = {Bound.MIN: Bound.MAX, Bound.MAX: Bound.MIN}
_PREFIXES = {Cue.AT_MOST: Bound.MAX, Cue.AT_LEAST: Bound.MIN, Cue.AROUND: Bound.ABOUT, Cue.EXACTLY: Bound.EXACT}
_SUFFIXES = {Cue.OR_LESS: Bound.MAX, Cue.OR_MORE: Bound.MIN, Cue.AROUND: Bound.ABOUT, Cue.EXACTLY: Bound.EXACT}


@dataclass(slots=True)
class Quantity:
    amount: Amount
    span: Span
    bound: Bound = Bound.PLAIN
    refused: bool = False  # "not 15 inch"
    replaces: bool = False  # "make it 32"
    beside_word: bool = False  # "XPS 13", "2 kids"
    counts_word: bool = False  # "2 kids"
    names: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # slots, by how surely they are meant
    is_age: bool = False  # "I am 81"
    last_resort: bool = False  # nothing else in the message was understood
    alone: bool = False  # the clause says nothing else
    foreign: bool = False  # it is about something that these products do not list
    spans: list[Span] = field(default_factory=list)  # to use up, once it is bound
    naming: list[Span] = field(default_factory=list)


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
        _read_names(clause, place, last, quantity, aisle)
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
        quantity.alone = all(other.is_filler or other in quantity.spans for other in clause.spans)
        quantity.is_age = _is_said_of_someone(clause, place) and quantity.bound == Bound.PLAIN and not quantity.names
        claimed.update(quantity.spans)
        yield quantity


def _half_of_pair(clause: Clause, place: int) -> str:
    """ "12+256" is memory and storage."""
    for step, concept in ((1, "memory"), (-1, "storage")):
        if clause.at(place + step).text == "+" and clause.at(place + 2 * step).amount:
            return concept if clause.at(place + step).end == clause.at(place + max(2 * step, 0)).start else ""
    return ""


def _is_said_of_someone(clause: Clause, place: int) -> bool:
    before = clause.beside(place, -1)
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
    if first.scale == 1 and first.value * second.scale <= second.value:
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
        bound = bound or next((bound for cue, bound in _PREFIXES.items() if span.has(cue)), None)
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
        to, than = to or span.has(Cue.TO) or span.has(Cue.SET), than or span.has(Cue.THAN)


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
        bound = next((bound for cue, bound in _SUFFIXES.items() if span.has(cue)), None)
        if bound and (after.has(Cue.THAN) or _leads_next_number(clause, at)):
            return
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
        if at == place + 1 and (span.is_word or (span.thing and not span.used and not span.slots)):
            quantity.beside_word = quantity.counts_word = True
        if (span.amount and not span.cues) or words > 1 or span.has(Cue.AND, Cue.FOR, Cue.AT_MOST, Cue.AT_LEAST):
            return


def _leads_next_number(clause: Clause, at: int) -> bool:
    """The "max" of "16 GB max 500", but not of "500 max 16 GB min"."""
    if not clause.at(at).has(*_PREFIXES) or not clause.at(at + 1).amount:
        return False
    return not (clause.at(at).has(Cue.OR_LESS, Cue.OR_MORE) and clause.beside(at + 1, 1).has(Cue.OR_LESS, Cue.OR_MORE))


def _read_names(clause: Clause, first: int, last: int, quantity: Quantity, aisle: Aisle) -> None:
    for place, step in ((first, -1), (last, 1)):
        nearness = 1.0
        for at, span in enumerate(clause.around(place, step, 8), 1):
            if (span.amount and not span.cues) or (span.has(Cue.AND) and step == 1):
                break
            named = aisle.named_by(span)
            if span in quantity.spans or (
                span.degrees and (at == 1 or quantity.bound != Bound.PLAIN or quantity.amount.units)
            ):
                named |= _described(span.degrees, aisle)
            named |= {value.slot: Match.SYNONYM for value in span.values if value.slot in aisle.lexicon.measures}
            # In "RAM 16 GB storage 512 GB" the second name is the next number's.
            taken = (span.used and step == -1) or (step == 1 and _names_next_number(clause, place + at, quantity))
            for slot, match in named.items():
                quantity.names[slot] = max(
                    quantity.names[slot], nearness * (0.55 + 0.15 * match) * (0.5 if taken else 1)
                )
            if named and not taken:
                quantity.naming.append(span)
            elif at <= 2 and span.concepts and not (named or span.used or span.values or span.cues):
                quantity.foreign = True
            nearness *= 0.7 if span.is_content and span not in quantity.spans else 0.97
    # 7岁 is an age, as "7 years old" is.
    if quantity.span.text.endswith(WORDS["years_old"]):
        quantity.names.update(dict.fromkeys(aisle.slots_of("age"), 1))
    if quantity.span.text.endswith(WORDS["pieces"]) and quantity.bound != Bound.PLAIN and not quantity.names:
        quantity.names.update(dict.fromkeys(aisle.slots_of("count"), 1))
    # With its unit, as in 140度以上, a number that is a choice's name is about that attribute.
    if not quantity.names and clause.at(last + 1).text in WORDS["degrees"]:
        quantity.names.update({v.slot: 1 for v in quantity.span.values if v.slot in aisle.lexicon.measures})
    if quantity.amount.money:
        quantity.names[PRICE] += 0.5


def _names_next_number(clause: Clause, at: int, quantity: Quantity) -> bool:
    return bool(quantity.naming) and clause.beside(at, 1, _PREFIXES).amount is not None


def _described(degrees: tuple[Degree, ...], aisle: Aisle) -> dict[str, Match]:
    return {
        slot: match for degree in degrees if degree.concept for slot, match in aisle.slots_of(degree.concept).items()
    }
