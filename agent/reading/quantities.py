"""Numbers in a clause -> wishes for ranges, in the attribute's own unit."""

import math
from collections.abc import Iterator

import numpy as np

from agent.reading.binding import Target, bind
from agent.reading.bounds import quantities_in
from agent.reading.cues import Cue
from agent.reading.draft import Aisle, Wish
from agent.reading.keys import name_key
from agent.reading.lexicon import Match
from agent.reading.numbers import YEARS
from agent.reading.packs import HEADCOUNTS, WORDS
from agent.reading.quantity import Bound, Quantity
from agent.reading.roles.labels import SURE, Role
from agent.reading.spans import Clause, Span, Stance
from agent.reading.tokens import prepare
from catalog.criteria import PRICE, Criterion, Op
from catalog.models import Kind
from catalog.search.profiles import exact
from catalog.text import Text
from catalog.units import format_number

GUESS, _SOLD_BY = 0.7, 0.06
_ABOUT_PRICE, _ABOUT = 0.2, 0.1
_SIGNS = {"≥": Bound.MIN, "≤": Bound.MAX}

Range = tuple[float | None, float | None]


def quantity_wishes(clause: Clause, aisle: Aisle, nearby: list[Span]) -> Iterator[Wish]:
    """`nearby` is the whole message, where "SSD, 256 GB minimum" says what the number measures."""
    has_words = any(span.is_word or span.subject for span in clause.spans)
    for quantity in quantities_in(clause, aisle):
        if _is_said_again(quantity, clause, nearby):
            quantity.span.used = True
            continue
        if not quantity.names and not has_words:
            _borrow_names(quantity, clause, aisle, nearby)
        target = bind(quantity, aisle)
        plain = quantity.bound == Bound.PLAIN and quantity.amount.is_bare and not quantity.amount.upper
        # In "it took 800 to repair" nothing says that the number is a wish.
        if not target or (
            plain
            and has_words
            and not (quantity.names.get(target.slot) or quantity.replaces or quantity.span.is_wished)
        ):
            continue
        if (
            quantity.bound in (Bound.ABOVE, Bound.BELOW)
            and quantity.amount.is_bare
            and quantity.amount.value < 10
            and not quantity.names
        ):
            continue
        if quantity.refused and target.slot == PRICE and not quantity.amount.upper:
            continue
        bound = _bound(quantity, target, aisle, clause)
        low, high = _range(quantity, bound, target, aisle)
        if low is None and high is None:
            continue
        # A bare number that no choice has was about something else.
        if (
            target.measures
            and not quantity.amount.units
            and quantity.names.get(target.slot, 0) < 0.8
            and low == high
            and not np.isclose(target.values, low or 0).any()
        ):
            continue
        naming = [span for span in quantity.naming if target.slot in aisle.named_by(span) or span.degrees]
        for span in (*quantity.spans, *naming):
            span.used = span.used or span is quantity.span or bool(target.measures) <= (not span.value(target.slot))
        if target.measures:
            yield _among_choices(quantity, target, (low, high), aisle, nearby)
        else:
            criterion = Criterion(target.slot, Op.OUTSIDE if quantity.refused else Op.BETWEEN, low, high)
            yield Wish(criterion, quantity.span, confidence=GUESS if bound == Bound.ABOUT else 1)


def _is_said_again(quantity: Quantity, clause: Clause, nearby: list[Span]) -> bool:
    """ "From 1200 watts, 1200 included"."""
    earlier = (span.amount for span in nearby if span.used and span.end <= clause.spans[0].start)
    is_repeat = any(amount and amount.value == quantity.amount.value for amount in earlier)
    return is_repeat and not quantity.names and quantity.bound in (Bound.PLAIN, Bound.MIN) and not quantity.amount.money


def headcount_wishes(clause: Clause, aisle: Aisle) -> Iterator[Wish]:
    """双人 is two people, where the products give a number of them."""
    for place, span in clause.unused():
        spans = [span] if span.text in HEADCOUNTS else clause.spans[place : place + 2]
        count = HEADCOUNTS.get("".join(part.text for part in spans))
        if not count or span.stance == Stance.OTHER:
            continue
        slots = (slot for slot, match in aisle.slots_of("people").items() if match > Match.KIN)
        if slot := next((slot for slot in slots if aisle.kind(slot) == Kind.NUMBER), None):
            for part in spans:
                part.used = True
            yield Wish(Criterion(slot, Op.OUTSIDE if spans[-1].negated else Op.BETWEEN, count, count), span)


def lone_price(clause: Clause, aisle: Aisle) -> Wish | None:
    """In "I draw the line at 800" and its like, a number that the shop's prices make sense of is the budget."""
    for quantity in quantities_in(clause, aisle):
        quantity.last_resort = True
        if quantity.amount.value in YEARS and quantity.amount.value % 50:
            continue
        if (target := bind(quantity, aisle)) and not quantity.refused and not quantity.amount.units:
            low, high = _range(quantity, _bound(quantity, target, aisle, clause), target, aisle)
            if low is not None or high is not None:
                return Wish(Criterion(PRICE, Op.BETWEEN, low, high), quantity.span)
    return None


def _borrow_names(quantity: Quantity, clause: Clause, aisle: Aisle, nearby: list[Span]) -> None:
    """ "As for the weight, 2 at most"."""
    before = [span for span in nearby if span.end <= clause.spans[0].start and span.is_content]
    if before and not any(span.is_word or span.amount for span in before):
        for slot, match in aisle.named_by(before[-1]).items():
            quantity.names[slot] = 0.3 + 0.1 * match


def _bound(quantity: Quantity, target: Target, aisle: Aisle, clause: Clause) -> Bound:
    bound, slot = quantity.bound, target.slot
    if "age" in aisle.lexicon.concepts.get(slot, ()) and quantity.span.odds.of(Role.TOLD) > SURE:
        bound = Bound.PLAIN  # a child who is "over six" is six
    if bound == Bound.BETTER:
        return Bound.MAX if aisle.lexicon.trait(slot, "better") == "low" else Bound.MIN
    if quantity.amount.upper:
        is_spelled_out = clause.has(Cue.BETWEEN) or any(s.has(Cue.TO) and s.text.isalpha() for s in quantity.spans[1:2])
        return bound if bound in (Bound.MIN, Bound.MAX) and not is_spelled_out else Bound.EXACT
    if bound != Bound.PLAIN or quantity.refused:
        return bound
    # "Make it 32" keeps the "at least" that 16 had.
    if present := aisle.latest(slot, Op.BETWEEN):
        low, high = present.criterion.low, present.criterion.high
        if present.confidence < 1 and low != high and slot == PRICE and quantity.replaces:
            return Bound.ABOUT
        inherits = quantity.amount.is_bare or (high is None and clause.has(Cue.INSTEAD))
        if (low is None or high is None) and (quantity.replaces or (slot != PRICE and inherits)):
            return Bound.MIN if high is None else Bound.MAX
    elif quantity.replaces and (present := aisle.latest(slot, Op.ANY_OF)) and present.name:
        return _SIGNS.get(present.name.en[:1], bound)
    if slot == PRICE:
        return Bound.MAX
    attribute = aisle.attribute(slot)
    name = prepare(attribute.name.en or attribute.name.zh) if attribute else ""
    open_ended = target.measures is not None and any(
        label.endswith(WORDS["and_up"]) for label in target.measures.labels
    )
    if name.startswith(WORDS["lower"]) or open_ended:
        return Bound.MAX
    if name.startswith(WORDS["upper"]) and not quantity.amount.units:
        return Bound.MIN
    total = target.counts.sum()
    # A 5 kg dumbbell is asked for by its weight, and a 10 kg bike by its most.
    same = target.counts[np.isclose(target.values, quantity.amount.value * target.factor, rtol=0.01)].sum()
    if aisle.lexicon.trait(slot, "bare") == "max" and (
        same > _SOLD_BY * total or len(target.values) < _SOLD_BY * 2 * total
    ):
        return bound
    return {"min": Bound.MIN, "max": Bound.MAX}.get(str(aisle.lexicon.trait(slot, "bare")), bound)


def _range(quantity: Quantity, bound: Bound, target: Target, aisle: Aisle) -> Range:
    amount = quantity.amount
    low, high = (_tidy(value * target.factor) for value in (amount.value, amount.upper or amount.value))
    # A terabyte is 1,000 gigabytes to one merchant and 1,024 to the next.
    if target.unit and target.unit.symbol == "TB":
        high = _tidy(high * 1.024)
    # Two months are 60 days to a shopper.
    if target.unit and target.unit.symbol == "months" and target.factor > 1:
        low = _tidy(low * 0.985)
    match bound:
        case Bound.MIN:
            return _tidy(low / 1.024) if low % 1024 == 0 and (target.values == low / 1.024).any() else low, None
        case Bound.MAX:
            return None, high
        case Bound.ABOVE:
            return (exact(above.min()) if len(above := target.values[target.values > high]) else high), None
        case Bound.BELOW:
            return None, exact(below.max()) if len(below := target.values[target.values < low]) else low
        case Bound.ABOUT:
            margin = _ABOUT_PRICE if target.slot == PRICE else _ABOUT
            return _tidy(low - abs(low) * margin), _tidy(high + abs(high) * margin)
        case Bound.RAISE | Bound.LOWER:
            return _shifted(low if bound == Bound.RAISE else -low, target.slot, aisle)
        case Bound.PLAIN if low == high:
            return _nominal(low, target, aisle)
    return low, high


def _shifted(change: float, slot: str, aisle: Aisle) -> Range:
    present = aisle.latest(slot, Op.BETWEEN)
    if not present:
        return None, None
    low, high = present.criterion.low, present.criterion.high
    if high is None:
        return _tidy(max((low or 0) + change, 0)), None
    if low is not None and (present.confidence < 1 or low == high or low > high + change):
        low = _tidy(max(low + change, 0))
    return low, _tidy(max(high + change, 0))


def _nominal(value: float, target: Target, aisle: Aisle) -> Range:
    """A "15 inch" laptop is 15.6, a "32 inch" monitor 31.5, and a pound of coffee 454 g."""
    values, counts = target.values, target.counts
    attribute = aisle.attribute(target.slot)
    same = counts[np.isclose(values, value)].sum()
    if attribute and attribute.unit == "in" and value == int(value):
        near = (values >= value - 0.5) & (values < value + 1) & ((values > value) | (values % 1 >= 0.5))
        if counts[near].sum() > same / 2:
            commonest = exact(values[near][counts[near].argmax()])
            return (commonest, value) if commonest < value else (value, value + 0.9)
    near = np.abs(values - value) <= (0.05 if target.factor != 1 or value > 50 else 0.025) * value
    if same or not counts[near].any() or (value in YEARS and values.min() >= YEARS.start):
        return value, value
    return min(exact(values[near].min()), value), max(exact(values[near].max()), value)


def _tidy(value: float) -> float:
    return float(f"{value:.7g}") if math.isfinite(value) else 0


def _among_choices(quantity: Quantity, target: Target, limits: Range, aisle: Aisle, nearby: list[Span]) -> Wish:
    measures, (low, high) = target.measures, limits
    assert measures
    label = _label(quantity, target, aisle, nearby)
    fits = (measures.values >= (low or 0) * 0.9999) & (measures.values <= (math.inf if high is None else high * 1.0001))
    if label:
        fits &= np.array([name_key(label) in beside for beside in measures.labels])
    sign = "≥ " if high is None else "≤ " if low is None else ""
    numbers = dict.fromkeys(format_number(n) for n in (quantity.amount.value, quantity.amount.upper) if n is not None)
    unit, label = target.unit.symbol if target.unit else "", label.upper() if len(label) < 5 else label
    written = f"{sign}{'–'.join(numbers)} {unit} {label}"
    ids = tuple(np.unique(measures.choices[fits]).tolist())
    criterion = Criterion(target.slot, Op.NONE_OF if quantity.refused else Op.ANY_OF, ids=ids)
    return Wish(criterion, quantity.span, Text(" ".join(written.split())) if target.unit or sign else None)


def _label(quantity: Quantity, target: Target, aisle: Aisle, nearby: list[Span]) -> str:
    """The word that the number must stand with in a choice: the SSD of "128GB SSD + 1TB HDD"."""
    labels = target.measures.labels if target.measures else ()
    parts = [(span, value) for span in nearby if (value := span.value(target.slot)) and value.part and not span.negated]
    parts = [(span, value) for span, value in parts if not span.amount and abs(span.start - quantity.span.start) < 40]
    if parts:
        _, value = min(
            parts,
            key=lambda pair: min(abs(pair[0].start - quantity.span.end), abs(quantity.span.start - pair[0].end) + 1),
        )
        for other, same in parts:
            other.used = other.used or same.part == value.part
        return value.part
    present = aisle.latest(target.slot, Op.ANY_OF)
    word = present.name.en.split()[-1] if present and present.name and present.name.en else ""
    is_unit = target.unit is not None and word.lower() in (unit.lower() for unit in ("gb", "tb", target.unit.symbol))
    return word if word.isalpha() and not is_unit and any(name_key(word) in beside for beside in labels) else ""
