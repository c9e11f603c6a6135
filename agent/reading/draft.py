"""What the steps of the reader share while they work through one message."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from agent.commands import AddToCart, ChangeVariant, Command, SetQuantity, Want
from agent.constraints import Constraint, Source
from agent.reading.cues import Cue
from agent.reading.lexicon import Lexicon, Match
from agent.reading.packs import CONCEPTS
from agent.reading.spans import Clause, Odds, Span
from agent.situation import InCart, Question, Shown, Situation
from catalog.criteria import Criterion, Op
from catalog.models import Kind
from catalog.search.live import Catalog, per_catalog
from catalog.search.matching import fitting
from catalog.search.profiles import Profile, Spread, profile_of
from catalog.text import Text
from catalog.vocabulary import AttributeInfo


@dataclass(frozen=True, slots=True)
class Wish:
    """A criterion as it was said, before it meets the constraints in force."""

    criterion: Criterion
    span: Span
    name: Text | None = None
    firm: bool = True
    confidence: float = 1
    also: bool = False
    source: Source = Source.SAID


@per_catalog
def _profile_of_type(catalog: Catalog, type_of_thing: Criterion) -> Profile:
    return profile_of(catalog.index, catalog.vocabulary, fitting(catalog, [type_of_thing]))


@dataclass(frozen=True, eq=False)
class Aisle:
    """The part of the catalog that is being talked about, with what the shopper already asked of it."""

    catalog: Catalog
    lexicon: Lexicon
    category_ids: tuple[int, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    question: Question | None = None
    type_of_thing: Criterion | None = None  # where that, and not the category, says what a product is

    @cached_property
    def profile(self) -> Profile:
        catalog = self.catalog
        if not self.type_of_thing:
            return catalog.profile(self.category_ids)
        of_type = _profile_of_type(catalog, self.type_of_thing)
        return of_type if of_type.products else catalog.profile(self.category_ids)

    @property
    def shelf(self) -> tuple[int, ...]:
        """The categories in force, which in a shop of one kind of thing go without saying."""
        roots = () if self.category_ids else self.catalog.vocabulary.roots
        return self.category_ids or tuple(root.id for root in roots if len(roots) == 1)

    def spread(self, slot: str) -> Spread | None:
        is_the_type = self.type_of_thing is not None and self.type_of_thing.slot == slot
        return (self.catalog.profile(self.category_ids) if is_the_type else self.profile).spreads.get(slot)

    def coverage(self, slot: str) -> float:
        spread = self.spread(slot)
        return spread.products / self.profile.products if spread else 0

    def attribute(self, slot: str) -> AttributeInfo | None:
        return self.catalog.vocabulary.attributes.get(slot)

    def kind(self, slot: str) -> Kind | None:
        attribute = self.attribute(slot)
        return attribute.kind if attribute else None

    def latest(self, slot: str, *ops: Op) -> Constraint | None:
        fitting = (c for c in reversed(self.constraints) if c.criterion.slot == slot and c.criterion.op in ops)
        return next(fitting, None)

    def slots_of(self, concept: str) -> dict[str, Match]:
        """The attributes here that are this concept, or else the nearest of its kin."""
        own = {slot: match for slot, match in self.lexicon.slots[concept].items() if self.spread(slot)}
        kin = (slot for other in CONCEPTS[concept].kin for slot in self.lexicon.slots[other] if self.spread(slot))
        return own | {slot: Match.KIN for slot in kin if slot not in own}

    def named_by(self, span: Span) -> dict[str, Match]:
        """The attributes here that a span names or hints at."""
        hinted = {slot: min(match, Match.PART) for hint in span.hints for slot, match in self.slots_of(hint).items()}
        return hinted | {slot: match for slot, match in span.slots.items() if self.spread(slot)}


@dataclass(eq=False)
class Draft:
    text: str  # normalized
    situation: Situation
    clauses: list[Clause]
    aisle: Aisle
    odds: Odds  # of the message's own role
    cart_odds: Odds
    commands: list[Command] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)

    def open_clauses(self) -> Iterator[Clause]:
        return (clause for clause in self.clauses if not clause.done)

    def has(self, *cues: Cue) -> bool:
        return any(clause.has(*cues) for clause in self.clauses)

    def before(self, clause: Clause, count: int) -> list[Clause]:
        at = self.clauses.index(clause)
        return self.clauses[max(at - count, 0) : at]

    def after(self, clause: Clause, count: int) -> list[Clause]:
        at = self.clauses.index(clause) + 1
        return self.clauses[at : at + count]

    @property
    def it(self) -> Shown | None:
        page = self.situation.page
        # After "which is the cheapest?" it is the first.
        sorted_ = any(isinstance(c, Want) and c.firm and c.criterion.orders for c in self.situation.last)
        return (
            self.situation.focus
            or self.situation.viewing
            or (page[0] if len(page) == 1 or (page and sorted_) else None)
        )

    @property
    def just_carted(self) -> InCart | None:
        """The line of the cart that the last turn touched, if it touched one."""
        cart, asked = self.situation.cart, self.situation.question
        touched = any(isinstance(command, AddToCart | SetQuantity | ChangeVariant) for command in self.situation.last)
        return cart[-1] if cart and touched and not (asked and asked.adding) else None

    def aisle_of(self, shown: Shown) -> Aisle:
        """Where a question about this product is read."""
        category, ids = shown.listing.category_id, self.aisle.category_ids
        if category not in self.situation.catalog.vocabulary.family(ids):
            ids = (category,) if category else ()
        return replace(self.aisle, category_ids=ids, constraints=(), question=None, type_of_thing=None)

    def earlier(self, slots: set[str]) -> Constraint | None:
        """What one of these slots held before, or at first if the message says so."""
        present = [constraint.criterion for constraint in self.aisle.constraints]
        trail = (c for c in self.situation.trail if c.implied_by is None)
        ended = [c for c in trail if c.criterion.slot in slots and c.criterion not in present]
        ended = [c for c in ended if not (c.criterion.orders or c.criterion.excludes)] or ended
        return (ended[0] if self.has(Cue.ORIGINAL) else ended[-1]) if ended else None

    def emit(self, *commands: Command) -> None:
        self.commands += [command for command in commands if command not in self.commands]
