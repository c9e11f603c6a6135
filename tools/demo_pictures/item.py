"""What a drawing needs to know of a row of the sheet."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from .colours import NAMED, brightness, mix

T = TypeVar("T")

PALE_BACKDROPS = ("#f1e9df", "#eee8e2", "#e7ebe4", "#f3e7e1", "#e6eaee")
DEEP_BACKDROPS = ("#c9d4c8", "#dfc8be", "#c7d2dd", "#cdd3d2")

# Food has no colour of its own in the sheet, so its packet takes one from a word of its name. The first match wins.
PACKETS = {
    "Burgundy": ("Nyeri", "72%", "Oolong", "Beef", "Chilli"),
    "Graphite": ("90%", "House", "Cold Brew"),
    "Sage": ("Matcha", "Tofu", "Soy", "Sesame"),
    "Terracotta": ("Salmon", "Huila", "Ginger", "Salt Dark"),
    "Forest green": ("Lamb", "Pu'er", "Mixed", "Hazelnut Milk", "Apple"),
    "Sky blue": ("Tuna", "Puppy", "Decaf", "Sea Salt", "Classic", "Barista"),
    "Mustard": ("Chicken", "Yirgacheffe", "Cheddar", "Peanut", "Chamomile", "Yuzu"),
    "Navy": ("Mandheling", "Shortbread", "Praline"),
    "Lavender": ("Gesha", "Yoghurt"),
    "Red": ("Sichuan", "Popcorn"),
    "Orange": ("Mango", "Orange", "Breakfast"),
    "Blush": ("Strawberries", "Champagne", "Peach"),
    "Jade green": ("Dragon", "Coconut"),
    "Brown": ("Date", "Hot Chocolate"),
}


def english(text: str) -> str:
    return text.partition("||")[0].strip()


@dataclass(frozen=True)
class Item:
    cells: Mapping[str, str]

    @classmethod
    def from_row(cls, row: Mapping[str, str]) -> "Item":
        return cls({english(header): english(cell) for header, cell in row.items()})

    def __getitem__(self, column: str) -> str:
        return self.cells[column]

    @property
    def category(self) -> str:
        return self["Category"].rpartition(">")[2].strip()

    @property
    def kind(self) -> str:
        return self["Type"]

    @property
    def colour(self) -> str:
        packet = next((name for name, words in PACKETS.items() if self.named(*words)), "Camel")
        return NAMED[self["Colour"] or packet]

    @property
    def backdrop(self) -> str:
        if brightness(self.colour) > 0.78:
            return self.pick(DEEP_BACKDROPS)
        return mix(self.pick(PALE_BACKDROPS), self.colour, 0.05)

    def named(self, *words: str) -> bool:
        return any(word in self["Name"] for word in words)

    def has(self, column: str) -> bool:
        return self[column] == "Yes"

    def pick(self, choices: Sequence[T]) -> T:
        """An arbitrary choice that is the same on every run, and for every colour of the product."""
        return choices[zlib.crc32(self["Handle"].encode()) % len(choices)]
