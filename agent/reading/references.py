"""Words that point at products which the shopper saw."""

from dataclasses import dataclass
from typing import TypeAlias

from agent.reading.cues import Cue
from agent.reading.spans import Clause, Odds, Span
from agent.situation import Shown


@dataclass(frozen=True, slots=True)
class Reference:
    products: tuple[Shown, ...]  # empty if it fits none
    spans: tuple[Span, ...]
    places: tuple[int, ...] = ()
    pronoun: bool = False
    described: bool = False
    ambiguous: bool = False  # it fits all of `products` but means one

    @property
    def refused(self) -> bool:
        return bool(self.spans) and self.spans[0].negated

    @property
    def odds(self) -> Odds:
        return self.spans[0].odds if self.places and self.spans[0].position else Odds()

    @property
    def chosen(self) -> tuple[Shown, ...]:
        return self.products[:1] if self.ambiguous else self.products

    @property
    def is_pointed(self) -> bool:
        """ "This one" can only be a product, but "it" and "that" may be anything."""
        first = self.spans[0]
        return not self.pronoun or first.has(Cue.THIS, Cue.BOTH, Cue.OTHER) or first.cues == {Cue.THAT}


References: TypeAlias = dict[Clause, list[Reference]]
