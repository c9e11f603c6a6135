"""Numbers as people type them, with their units: "1.5k", "two grand", "两千五", "五六千", "半个T", "第三台"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from agent.reading.packs import NUMBERS, SENSES, Position, Words, wordings
from agent.reading.tokens import Token, words_of
from catalog.units import SPELLINGS, Unit, units_spelled

LARGEST = 1e12
LAST_POSITION = 12
YEARS = range(1940, 2040)
_HOUR, _COLDEST = 3600, 60
_LONGEST_NUMBER, _LONGEST_UNIT = 12, 5
# How far 六千多 and 六千出头 reach towards the next round number.
_REACH = {"and_some": 0.9999, "and_a_little": 0.4}


@dataclass(frozen=True, slots=True)
class Amount:
    value: float
    upper: float | None = None  # of a range
    units: tuple[Unit, ...] = ()  # what its unit may mean
    money: bool = False
    counted: bool = False  # "two pairs", "三台"
    spelled: bool = False  # in words
    scale: float = 1  # its last multiplier, which "1-2k" lends to the number before
    or_times: float = 0  # the multiplier that its unit may be instead: "1w"

    @property
    def is_bare(self) -> bool:
        return not (self.units or self.money or self.counted)

    @property
    def is_count(self) -> bool:
        return not (self.units or self.money or self.upper) and self.value == int(self.value)

    def times(self, factor: float) -> "Amount":
        return replace(self, value=self.value * factor, upper=self.upper and self.upper * factor, scale=factor)


Found: TypeAlias = tuple[int, Amount]


def _listed(key: str) -> frozenset[Words]:
    return frozenset(words_of(wording) for pack in NUMBERS for wording in wordings(pack.get(key, "")))


def _table(key: str) -> dict[str, int]:
    return {word: value for pack in NUMBERS for word, value in pack[key].items()}


_DIGITS, _MULTIPLIERS, _SUFFIXES = _table("digits"), _table("multipliers"), _table("suffixes")
_ELLIPTIC = frozenset(word for pack in NUMBERS if pack["elliptic"] for word in (*pack["digits"], *pack["multipliers"]))
_LISTS = {key: _listed(key) for pack in NUMBERS for key, value in pack.items() if isinstance(value, str)}
_FRACTIONS: dict[Words, float] = {
    words_of(wording): share
    for pack in NUMBERS
    for written, share in pack.get("fractions", {}).items()
    for wording in wordings(written)
}
_UNITS = {words_of(spelling): spelling for spelling in SPELLINGS}
_OPENERS = frozenset(
    {*_DIGITS, *_MULTIPLIERS, *(words[0] for listed in (*_LISTS.values(), _FRACTIONS) for words in listed)}
)
NUMBER_WORDS = frozenset({*_OPENERS, *(word for words in _UNITS for word in words)})


def may_start_number(token: Token) -> bool:
    return token.is_number or token.text in _OPENERS


def multiplier_in(unit: str) -> int:
    """A column may be counted in 万像素."""
    return _MULTIPLIERS.get(unit[:1], 1)


def amounts_at(tokens: Sequence[Token], start: int) -> Iterator[Found]:
    """Each way to read an amount from here, with where it ends."""
    if _is_time_of_day(tokens, start) or _is_time_of_day(tokens, start - 2):
        return
    if after := _match(tokens, start, "percent"):
        if found := _number(tokens, after):
            yield found[0], replace(found[1], units=units_spelled("%"))
        return
    if (after := _match(tokens, start, "count_before")) and (found := _number(tokens, after)):
        is_size = start and tokens[start - 1].is_number and tokens[start - 1].glued == tokens[after].glued
        if not is_size or (start > 1 and _match(tokens, start - 2, "position_before")):
            yield found[0], replace(found[1], counted=True)
        return
    if (after := _match(tokens, start, "below_zero")) and _may_be_negative(tokens, start, after):
        yield from (
            (end, replace(amount, value=-amount.value)) for end, amount in amounts_at(tokens, after) if _is_cold(amount)
        )
        return
    sign = _match(tokens, start, "money_before")
    if found := _number(tokens, sign or start):
        if _match(tokens, found[0], "no_amount"):
            return
        end, amount = found[0], replace(found[1], money=bool(sign))
        yield end, amount
        yield from _with_unit(tokens, end, amount)
        # The last letter of "800w" may be a multiplier or a unit.
        if tokens[end - 1].text in _SUFFIXES and (units := units_spelled(tokens[end - 1].text)):
            yield end, replace(amount.times(1 / amount.scale), units=units, scale=1, or_times=amount.scale)
    elif after := _match(tokens, start, "articles"):
        yield from (found for found in _with_unit(tokens, after, Amount(1, spelled=True)) if _is_measure(found[1]))


def positions_at(tokens: Sequence[Token], start: int) -> Iterator[tuple[int, Position]]:
    for key, sign in (("position_before", 1), ("position_from_end", -1)):
        if (after := _match(tokens, start, key)) and (found := _place(tokens, after, single=True)):
            counter = _counter(tokens, found[0], placing=True) if tokens[start].is_han else 0
            yield counter or found[0], Position((sign * found[1],), sure=True)
    if (found := _place(tokens, start)) and (end := _match(tokens, found[0], "position_after")):
        yield end, Position((found[1],), sure=False)
    for key, sign in (("leading", 1), ("trailing", -1)):
        if (after := _match(tokens, start, key)) and (found := _place(tokens, after)):
            end, count = found
            counter = _counter(tokens, end, placing=True)
            if counter or (count > 1 and not tokens[start].is_han) or _match(tokens, after, "with_counter"):
                yield counter or end, Position(tuple(sign * n for n in range(1, count + 1))[::sign], sure=True)


def unit_at(tokens: Sequence[Token], start: int) -> tuple[int, tuple[Unit, ...]] | None:
    for end in range(min(start + _LONGEST_UNIT, len(tokens)), start, -1):
        if spelling := _UNITS.get(tuple(token.text for token in tokens[start:end])):
            return end, units_spelled(spelling)
    return None


def _is_time_of_day(tokens: Sequence[Token], start: int) -> bool:
    if start < 0 or start + 2 >= len(tokens):
        return False
    hour, colon, minutes = tokens[start : start + 3]
    return hour.is_number and colon.text == ":" and minutes.glued and minutes.is_number and len(minutes.text) == 2


def _may_be_negative(tokens: Sequence[Token], start: int, after: int) -> bool:
    """Not the dash of "5-10" or "5 - 10"."""
    if after >= len(tokens) or not (
        tokens[after].is_number or tokens[after].text in _DIGITS or tokens[after].text in _MULTIPLIERS
    ):
        return False
    follows = start > 0 and (tokens[start - 1].is_number or (tokens[start].glued and not tokens[start - 1].is_han))
    return not tokens[start].is_sign or (tokens[after].glued and not follows)


def _is_cold(amount: Amount) -> bool:
    """Only temperatures fall below zero in a shop."""
    is_temperature = all(unit.dimension == "temperature" for unit in amount.units)
    return is_temperature and amount.value <= _COLDEST and not (amount.money or amount.counted or amount.upper)


def _is_measure(amount: Amount) -> bool:
    return any(unit.dimension != "time" or unit.factor >= _HOUR for unit in amount.units)


def _place(tokens: Sequence[Token], start: int, *, single: bool = False) -> tuple[int, int] | None:
    found = _digit(tokens, start) if single else _number(tokens, start)
    if not found:
        return None
    end, value = found[0], found[1].value if isinstance(found[1], Amount) else found[1]
    return (end, int(value)) if value in range(1, LAST_POSITION + 1) else None


def _match(tokens: Sequence[Token], start: int, key: str) -> int:
    """Where the longest wording of a list ends, or 0."""
    for end in range(min(start + 3, len(tokens)), start, -1):
        if tuple(token.text for token in tokens[start:end]) in _LISTS[key]:
            return end
    return 0


def _counter(tokens: Sequence[Token], start: int, *, placing: bool = False) -> int:
    if _match(tokens, start, "not_counters"):
        return 0
    return _match(tokens, start, "counters") or (_match(tokens, start, "position_counters") if placing else 0)


def _with_unit(tokens: Sequence[Token], start: int, amount: Amount) -> Iterator[Found]:
    money, counter = _match(tokens, start, "money"), _counter(tokens, start)
    if counter:
        yield _match(tokens, counter, "packed") or counter, replace(amount, counted=True)
    if not _match(tokens, start, "not_counters") and amount.value < 10 and (end := _match(tokens, start, "dozens")):
        yield _match(tokens, end, "packed") or end, replace(amount, value=12 * amount.value, counted=True)
    if end := _match(tokens, start, "cents"):
        yield end, replace(amount, value=amount.value / 100, money=True)
    if amount.value in range(1, 10) and (end := _match(tokens, start, "tenths")):
        end, ones = _digit(tokens, end) or (end, 0)
        yield end, replace(amount, value=10 * amount.value + ones % 10, units=units_spelled("%"))
    # 8个G has a counter before its unit.
    for at in (start, counter) if _match(tokens, start, "counter_before_unit") else (start,):
        if at != start and (half := _match(tokens, at, "and_a_half")):
            at, amount = half, replace(amount, value=amount.value + 0.5)
        if not (found := unit_at(tokens, at)):
            continue
        end, units = found
        # "2 in black" has no inches, and "8gb min" no minutes.
        if tokens[at].is_word and not tokens[at].glued and (tokens[at].text,) in SENSES and end == at + 1:
            continue
        measured = replace(amount, units=units, money=amount.money or money == end)
        yield end, measured
        if units[0].symbol == "ft" and (inches := _digit(tokens, end)) and inches[1] < 12:
            mark = unit_at(tokens, inches[0])
            yield mark[0] if mark else inches[0], replace(measured, value=amount.value + inches[1] / 12)
        if (tokens[at].is_han or _match(tokens, end, "and_a_half")) and (rest := _fraction(tokens, end)):
            yield rest[0], replace(measured, value=amount.value + rest[1])
        if money == end:
            return
    if money:
        yield money, replace(amount, money=True)


def _fraction(tokens: Sequence[Token], start: int) -> tuple[int, float] | None:
    """What follows the unit in 一米八 and 两斤半."""
    if end := _match(tokens, start, "and_a_half"):
        return end, 0.5
    digits, end = "", start
    while len(digits) < 2 and (found := _digit(tokens, end)) and tokens[end].glued and found[1] in range(100):
        digits, end = digits + str(int(found[1])), found[0]
    follows = end < len(tokens) and (tokens[end].text in _MULTIPLIERS or unit_at(tokens, end))
    return (end, float(f"0.{digits}")) if digits and not follows else None


def _digit(tokens: Sequence[Token], at: int) -> tuple[int, float] | None:
    if at >= len(tokens):
        return None
    text = tokens[at].text
    if tokens[at].is_number:
        value = float(re.sub(r",(?=[0-9]{3})", "", text).replace(",", "."))
        return (at + 1, value) if value < LARGEST else None
    return (at + 1, _DIGITS[text]) if text in _DIGITS else None


def _number(tokens: Sequence[Token], start: int) -> Found | None:
    if start >= len(tokens):
        return None
    for length in (4, 3, 2, 1):
        share = _FRACTIONS.get(tuple(token.text for token in tokens[start : start + length]))
        if share and start + length < len(tokens) and unit_at(tokens, start + length):
            return start + length, Amount(share, spelled=True)
        if share and start + length < len(tokens) and (whole := _MULTIPLIERS.get(tokens[start + length].text)):
            return start + length + 1, Amount(share * whole, spelled=True)
    if end := _match(tokens, start, "half"):
        scale: float = _MULTIPLIERS.get(tokens[end].text, 1) if end < len(tokens) else 1
        return end + (scale > 1), Amount(0.5 * scale, spelled=True)
    article = _match(tokens, start, "articles")
    end, lower, upper, scale, step = _compose(tokens, article or start)
    if end == start + 1 and tokens[start].is_word and tokens[start].text in _MULTIPLIERS and scale >= 1000:
        return None  # "grand" on its own is praise
    if end == (article or start) or (article and (scale == 1 or tokens[article].is_number)) or upper >= LARGEST:
        return None
    if step > 1 and not tokens[end - 1].is_han and (after := _match(tokens, end, "and_a_half")):
        end, lower, upper = after, lower + step / 2, upper + step / 2
    for key, share in _REACH.items():
        # 百把 is a hundred or so, but 30把 are thirty of them.
        is_counted = end > start + 1 or tokens[start].is_number
        if (
            lower >= 10
            and lower % 10 == 0
            and (after := _match(tokens, end, key))
            and not (is_counted and _counter(tokens, end))
        ):
            end, upper = after, lower + share * (step if step > 1 else _round_step(lower))
            if end < len(tokens) and (further := _MULTIPLIERS.get(tokens[end].text)):
                end, lower, upper = end + 1, lower * further, upper * further
    return end, Amount(lower, upper if upper > lower else None, spelled=not tokens[start].is_number, scale=scale)


def _round_step(value: float) -> float:
    digits = str(int(value))
    return float(10 ** (len(digits) - len(digits.rstrip("0"))))


def _compose(tokens: Sequence[Token], start: int) -> tuple[int, float, float, float, float]:
    """The end, both ends of the value, its first multiplier and the size of its last place."""
    terms: list[tuple[float, float, float]] = []  # lower, upper and multiplier, in falling order
    at, elliptic = start, False
    while at < min(len(tokens), start + _LONGEST_NUMBER):
        resume = (terms and _match(tokens, at, "joiners")) or at
        if terms and resume < len(tokens) and not _continues(tokens, resume):
            break
        skipped = bool(terms) and (zero := _digit(tokens, resume)) is not None and zero[1] == 0
        group = _group(tokens, resume + skipped)
        end, lower, upper = group or (resume, 1.0, 1.0)
        word = tokens[end].text if end < len(tokens) else ""
        multiplier = _multiplier(tokens, end) if group or word in _MULTIPLIERS else 0
        if not multiplier:
            if group and terms and lower < terms[-1][2]:
                place = terms[-1][2] / 10 if elliptic and not skipped and upper < 10 else 1
                terms.append((lower * place, upper * place, place))
            elif group and not terms:
                terms.append((lower, upper, 1))
            else:
                break
            at = end
            break
        if terms and terms[-1][2] == multiplier:
            break
        if not group and terms and terms[-1][2] < multiplier:
            lower = upper = 0
        while terms and terms[-1][2] < multiplier:
            smaller = terms.pop()
            lower, upper = lower + smaller[0], upper + smaller[1]
        terms.append((lower * multiplier, upper * multiplier, multiplier))
        at, elliptic = end + 1, word in _ELLIPTIC or word in _SUFFIXES
    if not terms:
        return start, 0, 0, 1, 1
    return at, sum(term[0] for term in terms), sum(term[1] for term in terms), terms[0][2], terms[-1][2]


def _continues(tokens: Sequence[Token], at: int) -> bool:
    """Whether this token belongs to the number before it: the 5 of "3千5", but not of "3k 5 stars"."""
    token = tokens[at]
    if token.is_word:
        return not tokens[at - 1].is_han and tokens[at - 1].text not in _SUFFIXES
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    counts = following is not None and token.text not in _MULTIPLIERS and _match(tokens, at + 1, "counters")
    # The 一 of 五千一台 is "each".
    return token.glued and not (counts and _DIGITS.get(token.text) == 1)


def _multiplier(tokens: Sequence[Token], at: int) -> float:
    if at >= len(tokens):
        return 0
    if tokens[at].is_han and not tokens[at].glued and at and _MULTIPLIERS.get(tokens[at].text, 1000) < 1000:
        return 0  # 26 百元内 is a size and a price
    # 千 in 千克 belongs to the unit.
    if (unit := unit_at(tokens, at)) and unit[0] > at + 1:
        return 0
    return _MULTIPLIERS.get(tokens[at].text) or _SUFFIXES.get(tokens[at].text, 0)


def _group(tokens: Sequence[Token], start: int) -> tuple[int, float, float] | None:
    """What stands before a multiplier: "25", "twenty five", "two fifty", "one and a half", "五六", "一点五"."""
    if not (first := _digit(tokens, start)):
        return None
    end, value = first
    if tokens[start].is_word and (after := _match(tokens, end, "and_a_half")):
        return after, value + 0.5, value + 0.5
    if tokens[start].is_number:
        return end, value, value
    if (after := _match(tokens, end, "point")) and (decimal := _digit(tokens, after)) and decimal[1] < 10:
        return decimal[0], value + decimal[1] / 10, value + decimal[1] / 10
    second = _digit(tokens, end)
    if not second or tokens[end].is_number or tokens[end].is_han != tokens[start].is_han:
        return end, value, value
    if tokens[start].text in _ELLIPTIC:
        return (second[0], value, second[1]) if 0 < second[1] - value <= 2 else (end, value, value)
    if value >= 20 and second[1] < 10:
        end, value = second[0], value + second[1]
    elif value < 20 <= second[1]:
        end, value = second[0], value * 100 + second[1]
        if (third := _digit(tokens, end)) and third[1] < 10 and tokens[end].is_word:
            end, value = third[0], value + third[1]
    return end, value, value
