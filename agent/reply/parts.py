from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from agent.commands import AddToCart, Ask, Command
from agent.compare import Weighing, weigh
from agent.findings import Findings
from agent.memory.facts import Memory
from agent.panel import Action
from agent.reasons import explain
from agent.record import Record
from agent.situation import InCart, Shown
from agent.storefront import Totals, storefront
from agent.variants import shown_of
from catalog.search.live import Catalog


@dataclass(frozen=True, slots=True)
class Part:
    text: str
    actions: tuple[Action, ...] = ()
    proposal: tuple[Command, ...] = ()  # what a bare yes does, if the text ends in a question
    rewordable: bool = False  # a model's wording may take its place; it holds nothing that the shopper must be told


@dataclass(frozen=True)
class Scene:
    """All that the reply and the panel are made from."""

    record: Record
    findings: Findings
    cart: tuple[InCart, ...]
    catalog: Catalog
    now: datetime
    memory: Memory
    cart_key: str

    @cached_property
    def totals(self) -> Totals:
        return storefront().totals(self.cart_key)

    @property
    def named(self) -> list[int]:
        """The products that this turn asks about or adds."""
        return [command.product for command in self.record.commands if isinstance(command, Ask | AddToCart)]

    def products(self) -> list[int]:
        """All whose price or stock the shopper is about to see or rely on."""
        cards = (ranked.shown for ranked in (*self.findings.page, *self.findings.near))
        in_cart = (line.listing.id for line in self.cart)
        return [*self.named, *(shown.listing.id for shown in (*cards, *self.compared)), *in_cart]

    @cached_property
    def explanations(self) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
        return explain(self.findings.page, self.findings.near, self.findings.conditions, self.catalog, self.now)

    @cached_property
    def compared(self) -> tuple[Shown, ...]:
        return shown_of(self.record.session.compared, self.catalog)

    @cached_property
    def weighing(self) -> Weighing | None:
        return weigh(self.compared, self.findings.conditions, self.catalog) if len(self.compared) > 1 else None
