"""The figures in a text, in digits or in words, read as the shop reads a shopper's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from agent.reading.numbers import Amount, amounts_at, may_start_number
from agent.reading.tokens import Token, prepare, tokenize

MONEY = "money"
LARGEST_FIGURE_OF_SPEECH = 10
_BEFORE, _AFTER = 24, 14  # characters around a figure that can make it a limit or a difference
_RELATIVE = re.compile(
    r"\b(under|below|within|above|over|less|more|than|least|most|up to|budget|limit|range|off|sav\w+|spare|cheaper"
    r"|asked|wanted|was|down from|match\w*|fit|options)\b"
    r"|预算|以[内下上]|[低高少多小大]于|不[到超]|至少|之内|范围|便宜|省|原价|直降|要求|符合|共"
)


@dataclass(frozen=True, slots=True)
class Figure:
    value: float
    measures: frozenset[tuple[str, float]]  # each dimension that its unit may mean, with the value in the base unit
    relative: bool  # it is said as a limit or a difference, not as what a product has

    def is_among(self, known: Iterable["Figure"]) -> bool:
        return any(self._repeats(other) for other in known)

    def _repeats(self, other: "Figure") -> bool:
        if self.measures and other.measures:
            return not self.measures.isdisjoint(other.measures)
        # A catalog may leave a unit to the attribute's name, but a price is always written as one.
        return self.value == other.value and (MONEY, self.value) not in self.measures


def figures_in(text: str) -> list[Figure]:
    prepared = prepare(text)
    tokens, start = tokenize(prepared), 0
    figures: list[Figure] = []
    while start < len(tokens):
        token = tokens[start]
        readings = list(amounts_at(tokens, start)) if may_start_number(token) else []
        if not readings and token.is_number:
            readings = [(start + 1, Amount(float(token.text.replace(",", ""))))]
        end = max((end for end, _ in readings), default=start + 1)
        around = prepared[max(0, token.start - _BEFORE) : tokens[end - 1].end + _AFTER]
        figures += _figures([amount for at, amount in readings if at == end], tokens[start:end], around)
        start = end
    return figures


def _figures(amounts: list[Amount], tokens: list[Token], around: str) -> Iterator[Figure]:
    if not amounts or all(_is_figure_of_speech(amount, tokens) for amount in amounts):
        return
    measures = {(MONEY, amount.value) for amount in amounts if amount.money}
    measures |= {(u.dimension, round(amount.value * u.factor, 6)) for amount in amounts for u in amount.units}
    yield Figure(amounts[-1].value, frozenset(measures), bool(_RELATIVE.search(around)))


def _is_figure_of_speech(amount: Amount, tokens: list[Token]) -> bool:
    """As in "this one", "两款", "十分" and "百搭"."""
    small = amount.value <= LARGEST_FIGURE_OF_SPEECH or (len(tokens) == 1 and tokens[0].is_han)
    return small and not (amount.units or amount.money or any(token.is_number for token in tokens))
