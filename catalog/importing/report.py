"""What an import did, or would do."""

from dataclasses import dataclass, field
from operator import iadd


@dataclass(frozen=True, slots=True, order=True)
class Remark:
    row: int
    reason: str


@dataclass(frozen=True, slots=True)
class Example:
    row: int
    name: str
    price: str  # for people, as "$10 → $12"
    changes: list[str]  # none for a new product


@dataclass(frozen=True, slots=True)
class Progress:
    """Sent after each committed batch. Give the last one back to resume."""

    rows_done: int = 0
    rows: int = 0
    added: int = 0
    changed: int = 0


@dataclass(slots=True)
class Report:
    products: int = 0  # that the file held and the shop accepted
    variants: int = 0
    added: int = 0  # products
    changed: int = 0
    not_for_sale: int = 0  # variants with no price, or priced 0
    rejected: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)  # about rows that were imported
    examples: list[Example] = field(default_factory=list, compare=False)

    def add(self, other: "Report") -> None:
        for name in self.__slots__:
            setattr(self, name, iadd(getattr(self, name), getattr(other, name)))

    @property
    def unchanged(self) -> int:
        return self.products - self.added - self.changed
