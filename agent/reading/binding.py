"""Which attribute a number is about: by its unit, the names near it, and whether it is plausible here."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from agent.reading.cues import Cue
from agent.reading.draft import Aisle
from agent.reading.lexicon import Match, dimension_of
from agent.reading.measures import Measures
from agent.reading.numbers import YEARS, multiplier_in, unit_at
from agent.reading.packs import WORDS
from agent.reading.quantity import Bound, Quantity
from agent.reading.roles.labels import CERTAIN, LIKELY, SURE, Role
from agent.reading.spans import Stance
from agent.reading.tokens import tokenize
from catalog.criteria import PRICE, Op
from catalog.models import Kind
from catalog.units import UNITS, Unit, units_spelled

_NAMED, _FAR, _FEW_VALUES = 0.35, 12, 12


@dataclass(frozen=True, eq=False)
class Target:
    """An attribute, and what to multiply the number by to compare it with the attribute's values."""

    slot: str
    factor: float
    values: np.ndarray
    counts: np.ndarray
    unit: Unit | None = None
    measures: Measures | None = None


def bind(quantity: Quantity, aisle: Aisle) -> Target | None:
    scored = [(_score(quantity, target, aisle), target) for target in _targets(quantity, aisle)]
    score, target = max(scored, key=lambda pair: pair[0], default=(0, None))
    return target if target and score > 0 and _is_wished(quantity, target, aisle) else None


def _targets(quantity: Quantity, aisle: Aisle) -> Iterator[Target]:
    amount = quantity.amount
    is_share = quantity.bound in (Bound.RAISE, Bound.LOWER) and any(unit.symbol == "%" for unit in amount.units)
    if (
        is_share
        and (budget := aisle.latest(PRICE, Op.BETWEEN))
        and budget.criterion.high
        and (prices := aisle.spread(PRICE))
    ):
        yield Target(PRICE, budget.criterion.high / 100, prices.values, prices.counts)
    for slot, spread in aisle.profile.spreads.items():
        if slot == PRICE and (amount.money or not amount.units or amount.or_times):
            yield Target(slot, amount.or_times or 1, spread.values, spread.counts)
        elif amount.money and not amount.units:
            continue
        elif aisle.kind(slot) == Kind.NUMBER:
            for factor, unit in _factors(quantity, slot, aisle):
                yield Target(slot, factor, spread.values, spread.counts, unit)
        elif slot in aisle.lexicon.measures:
            in_years = _is_an_age(quantity, slot, aisle) and "" in aisle.lexicon.measures[slot]
            for unit in [None] if in_years else amount.units or _likely_units(quantity, slot, aisle):
                if measures := aisle.lexicon.measures[slot].get(unit.dimension if unit else ""):
                    at = np.minimum(spread.values.searchsorted(measures.choices), len(spread.values) - 1)
                    counts = np.where(spread.values[at] == measures.choices, spread.counts[at], 0)
                    if counts.any():
                        yield Target(slot, unit.factor if unit else 1, measures.values, counts, unit, measures)


def _is_an_age(quantity: Quantity, slot: str, aisle: Aisle) -> bool:
    units = quantity.amount.units
    is_age = "age" in aisle.lexicon.concepts.get(slot, ()) and quantity.names.get(slot, 0) > _NAMED
    return is_age and (not units or units[0].symbol == "years")


def _likely_units(quantity: Quantity, slot: str, aisle: Aisle) -> list[Unit | None]:
    """512固态 is in gigabytes, and "a 1 SSD" would be in terabytes."""
    meant = quantity.names.get(slot, 0) > 0.6 or (quantity.replaces and aisle.latest(slot, Op.ANY_OF))
    return [None, *(unit for unit in UNITS.values() if meant and unit.dimension in aisle.lexicon.measures[slot])]


def _factors(quantity: Quantity, slot: str, aisle: Aisle) -> Iterator[tuple[float, Unit | None]]:
    attribute, said = aisle.catalog.vocabulary.attributes[slot], quantity.amount.units
    own = UNITS.get(attribute.unit)
    if not said or (said[0].symbol == "years" and quantity.amount.value in YEARS):
        yield 1, None
        if quantity.amount.scale >= 1000:
            yield 1 / (multiplier_in(attribute.unit) if attribute.unit else quantity.amount.scale), None
        if own and (quantity.names.get(slot, 0) > _NAMED or (quantity.replaces and aisle.latest(slot, Op.BETWEEN))):
            steps = (unit for unit in UNITS.values() if unit.dimension == own.dimension)
            yield from (
                (unit.factor / own.factor, unit) for unit in steps if unit.factor / own.factor in (1e-3, 10, 1e3)
            )
    if quantity.amount.or_times == multiplier_in(attribute.unit):
        yield 1, None  # 400w像素
    for unit in said:
        if own and unit.dimension == dimension_of(attribute):
            yield unit.factor / own.factor, unit
        elif (
            own
            and own.dimension == "volume"
            and quantity.span.text.endswith(WORDS["liquid_weights"])
            and not _is_weighed(aisle)
        ):
            yield unit.factor / UNITS["g"].factor * UNITS["ml"].factor / own.factor, None
        elif not own and any(unit in units_spelled(form) for form in attribute.name.forms):
            yield 1, None  # a column called "Megapixels"
        elif not own and _may_have_unit(quantity, slot, unit, aisle):
            # The merchant left the unit out, so it is the one that was said, or one that makes sense of the number.
            yield 1, None
            steps = (other for other in UNITS.values() if other.dimension == unit.dimension and other is not unit)
            yield from ((unit.factor / other.factor, other) for other in steps)


def _is_weighed(aisle: Aisle) -> bool:
    attributes = (aisle.attribute(slot) for slot in aisle.profile.spreads if aisle.coverage(slot) > 0.5)
    return any(attribute and dimension_of(attribute) == "mass" for attribute in attributes)


def _may_have_unit(quantity: Quantity, slot: str, unit: Unit, aisle: Aisle) -> bool:
    measures = aisle.lexicon.trait(slot, "measures")
    return (
        unit.dimension in measures
        if isinstance(measures, tuple) and measures
        else quantity.names.get(slot, 0) > 0.8 and not aisle.catalog.vocabulary.attributes[slot].unit
    )


def _score(quantity: Quantity, target: Target, aisle: Aisle) -> float:
    amount, slot = quantity.amount, target.slot
    value, named = amount.value * target.factor, quantity.names.get(slot, 0)
    asked = aisle.question is not None and aisle.question.slot == slot and _plausibility(value, target) > 0.35
    present = aisle.latest(slot, Op.BETWEEN, *([Op.ANY_OF] if target.measures else []))
    # "Quiet" set the noise level, but "under 30" after it is still a price.
    present = (
        None if present and slot != PRICE and not target.measures and (present.name or present.implied_by) else present
    )
    relative = quantity.bound in (Bound.RAISE, Bound.LOWER)
    fit = 1.0 if relative else _plausibility(value, target)
    score = 6 * named + 3 * fit + 0.5 * aisle.coverage(slot) + 2 * asked
    if target.unit and not (amount.units and aisle.catalog.vocabulary.attributes[slot].unit) and not target.measures:
        score -= 0.6
    # Where an attribute has a few set values, a number for it is one of them.
    is_listed = bool(np.isclose(target.values[target.counts > 0], value).any())
    if present and slot != PRICE and amount.is_bare and not relative and len(target.values) <= _FEW_VALUES:
        score += 1.5 if is_listed else -3
    if _is_a_year(quantity, target):
        return score + 6
    if present:
        old = present.criterion.high if present.criterion.high is not None else present.criterion.low
        near = _closeness(value, old) if old and not relative else 0.5
        latest = present.turn == aisle.constraints[-1].turn
        score += (0.5 + 2 * near + 0.7 * latest * bool(near)) * (1 if amount.is_bare or quantity.replaces else 0.4)
    if relative and not (present and (named > _NAMED or not amount.is_bare or value >= 0.02 * (old or 0))):
        return 0
    if value < 0:
        return score + 1 if target.values.min() < 0 else 0
    if (
        amount.money
        and slot == PRICE
        and quantity.span.text.endswith(WORDS["money_or_counter"])
        and value < 10
        and fit < 0.2
    ):
        return score * (quantity.bound != Bound.PLAIN)  # 一块手表
    if amount.money and slot == PRICE:
        return score + (1 if amount.units else 9)
    if amount.units:
        if quantity.span.text in WORDS["networks"] and named <= _NAMED and not is_listed:
            return 0
        # The 12 km to work are no wheel size.
        is_meant = quantity.span.is_wished and quantity.bound in (Bound.MIN, Bound.MAX) and target.factor == 1
        if (
            not (relative or is_meant)
            and _is_far_off(value, target)
            and (named <= _NAMED or _is_far_off(value / _FAR, target))
        ):
            return 0
        if slot == PRICE or amount.money or amount.or_times:
            if slot == PRICE:
                return 0 if amount.or_times and _is_far_off(value, target) else score - 0.5
            return score * (fit > 0.15 or named > _NAMED)
        # A span of time is mostly life: "8 hours a day", "after 6 years".
        is_time = amount.units[0].dimension == "time" and quantity.bound == Bound.PLAIN
        return score + 0.1 if named > _NAMED or not ((is_time and fit < 0.3) or (quantity.foreign and fit < 0.3)) else 0
    if slot == PRICE:
        if amount.value in YEARS and amount.value % 50 and quantity.worded and named <= _NAMED:
            return 0
        is_no_floor = quantity.bound == Bound.MIN and value < target.values.min() / 2
        unlikely = amount.counted or quantity.foreign or is_no_floor or (fit < 0.1 and quantity.bound == Bound.PLAIN)
        return (
            score
            + 1.5
            + 0.5 * (amount.scale > 1)
            - 3 * (named <= _NAMED and max(quantity.names.values(), default=0) > 0.6)
            if named > _NAMED or not unlikely
            else 0
        )
    if named > _NAMED:
        return score + 1 if fit > 0.05 or named > (0.6 if quantity.bound != Bound.PLAIN else 0.8) else 0
    if target.measures and (amount.upper or quantity.bound != Bound.PLAIN) and not (asked and fit > 0.6):
        return 0
    if _is_typical(value, quantity, target, aisle):
        return score + 1
    if quantity.foreign:
        return 0
    return score if (asked or present) and fit > 0.1 else 0


def _is_a_year(quantity: Quantity, target: Target) -> bool:
    amount = quantity.amount
    if (
        target.slot == PRICE
        or target.factor != 1
        or not YEARS.start <= target.values.min() <= target.values.max() < YEARS.stop
    ):
        return False
    is_round = not (amount.value % 100 or (amount.upper or 0) % 100 or amount.units)
    return amount.value in YEARS and not (is_round or amount.money) and quantity.names.get(PRICE, 0) < _NAMED


def _is_typical(value: float, quantity: Quantity, target: Target, aisle: Aisle) -> bool:
    """A bare "15.6" can only be the screen, and a bare "39" among shoes their size."""
    is_size = quantity.bound == Bound.PLAIN and value > 3 and "size" in aisle.lexicon.concepts.get(target.slot, ())
    share = target.counts[np.isclose(target.values, value)].sum() / target.counts.sum()
    return bool((is_size or value != int(value)) and share > 0.02)


def _plausibility(value: float, target: Target) -> float:
    """From 0, far outside what the products have, to 1, in the thick of it."""
    values, counts = target.values[target.counts > 0], target.counts[target.counts > 0]
    nearest = float(values[np.abs(values - value).argmin()])
    near = counts[(values >= value / 1.6) & (values <= value * 1.6)].sum() / counts.sum()
    inside = values.min() <= value <= values.max()
    return (
        0.35 * (1 if inside else _closeness(value, nearest))
        + 0.15 * math.isclose(nearest, value, rel_tol=0.025)
        + 0.5 * math.sqrt(near)
    )


def _is_far_off(value: float, target: Target) -> bool:
    values = target.values[target.counts > 0]
    return bool(value > _FAR * values.max() or 0 < value * _FAR * _FAR < values.min())


def _closeness(first: float, second: float) -> float:
    return max(0, 1 - abs(math.log(first / second)) / math.log(6)) if first > 0 and second > 0 else 0


def _is_wished(quantity: Quantity, target: Target, aisle: Aisle) -> bool:
    amount, stance = quantity.amount, quantity.span.stance
    named = quantity.names.get(target.slot, 0) - 0.5 * amount.money > _NAMED
    bounded = quantity.bound != Bound.PLAIN
    if stance == Stance.OTHER or quantity.span.odds.of(Role.TOLD) > _doubt_allowed(quantity, target, aisle):
        return False
    is_unnamed_sum = target.slot == PRICE and not (amount.money or named)
    if is_unnamed_sum and quantity.of_people and quantity.span.odds.of(Role.TOLD) > CERTAIN:
        return False  # "we are all over 80"
    if quantity.last_resort:
        return quantity.span.odds.of(Role.TOLD) < LIKELY and (
            target.slot == PRICE
            and not quantity.counts_word
            and _plausibility(amount.value, target) > 0.3
            and not quantity.is_age
        )
    if stance == Stance.STORY and amount.units and aisle.latest(target.slot, Op.BETWEEN) and not quantity.span.negated:
        return named or (
            amount.units[0].dimension != "time" and _plausibility(amount.value * target.factor, target) > 0.6
        )
    if stance == Stance.STORY and amount.money and quantity.owned:
        return True
    if stance == Stance.STORY:
        return named and bool(amount.units or amount.money or bounded or not (quantity.beside_word or amount.spelled))
    if (
        amount.money
        or amount.units
        or (quantity.span.is_wished and (named or not (amount.counted or quantity.beside_word)))
    ):
        return True
    if quantity.is_age and target.slot == PRICE:
        return False
    if (
        amount.spelled
        and amount.value < 10
        and not (bounded or quantity.replaces or (aisle.question and not quantity.span.stance and quantity.alone))
    ):
        return named and not quantity.span.has(Cue.A) and quantity.names[target.slot] > 0.65
    if quantity.beside_word and not named:
        counts_word = quantity.counts_word and not (target.slot == PRICE and quantity.span.odds.of(Role.MAX) > SURE)
        return bounded and not counts_word and _plausibility(amount.value * target.factor, target) > 0.05
    return named or bounded or (not amount.counted and (stance == Stance.WISH or target.slot == PRICE))


def _doubt_allowed(quantity: Quantity, target: Target, aisle: Aisle) -> float:
    """How sure the tagger has to be that a number is only told. It sees no catalog, so a good fit outweighs it."""
    value = quantity.amount.value * target.factor
    is_listed = bool(quantity.amount.units and np.isclose(target.values[target.counts > 0], value).any())
    is_named = quantity.names.get(target.slot, 0) - 0.5 * quantity.amount.money > 0.6
    is_bounded = quantity.bound in (Bound.MIN, Bound.MAX) or aisle.latest(target.slot, Op.BETWEEN) is not None
    fits = _plausibility(value, target) > 0.35
    if target.slot == PRICE and quantity.worded and not (quantity.amount.money or is_named):
        return SURE  # "we are both past 70"
    if is_named and fits and quantity.span.stance == Stance.PURPOSE:
        return 1
    signs = fits * (is_listed + 2 * is_named + is_bounded + (quantity.span.stance == Stance.WISH)) + is_bounded
    signs += (not quantity.worded) + (quantity.amount.money and quantity.beside_wish)
    return (LIKELY, SURE, 0.97, 1)[min(signs, 3)]


def measured_in(unit: str, aisle: Aisle) -> dict[str, Match]:
    """The attributes here that a unit such as "watts" or 克 stands for."""
    found = unit_at(tokenize(unit), 0)
    units = found[1] if found and found[0] == len(tokenize(unit)) else ()
    attributes = (attribute for slot in aisle.profile.spreads if (attribute := aisle.attribute(slot)))
    return {
        attribute.slot: Match.SYNONYM if attribute.unit == unit.symbol else Match.PART
        for attribute in attributes
        for unit in units
        if dimension_of(attribute) == unit.dimension
    }
