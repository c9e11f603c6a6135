"""Counts as the percentages that the templates draw in SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from agent.labels import format_day


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    count: int
    percent: float


class Column(NamedTuple):
    label: str
    bars: list[Bar]


@dataclass(frozen=True, slots=True)
class Columns:
    days: list[Column]
    top: int  # of the axis; even, so that its middle is a whole number

    @property
    def middle(self) -> int:
        return self.top // 2


def bars(counts: Sequence[tuple[str, int]], longest: int = 0) -> list[Bar]:
    longest = longest or max((count for _, count in counts), default=0) or 1
    return [Bar(label, count, 100 * count / longest) for label, count in counts]


def columns(daily: Mapping[date, Sequence[int]]) -> Columns:
    highest = max(2, *(count for counts in daily.values() for count in counts))
    step = 2 * 10 ** max(int(math.log10(highest)) - 1, 0)
    top = math.ceil(highest / step) * step
    days = [Column(format_day(day), bars([("", count) for count in counts], top)) for day, counts in daily.items()]
    return Columns(days, top)
