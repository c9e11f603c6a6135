from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from catalog.importing.entries import Entry
from catalog.importing.plan import Column, Plan


@dataclass(frozen=True, slots=True)
class Format:
    label: StrOrPromise
    # Whether these headers, as `key_of` gives them, are this format's.
    recognises: Callable[[set[str]], bool]
    # Gives each column its role, knowing a sample of its cells.
    place: Callable[[list[Column], list[Counter[str]]], list[Column]]
    # Rewrites one product's entries, where the format says things in its own way.
    tidy: Callable[[list[Entry], Plan], None] = lambda group, plan: None
    decimal_mark: str = "."


def share_facts(variants: list[Entry]) -> None:
    """Where a format names the options, a weight that differs by size must not become one more thing to choose."""
    for index in {index for entry in variants for index in entry.facts}:
        if len({entry.facts[index] for entry in variants if index in entry.facts}) > 1:
            for entry in variants:
                entry.facts.pop(index, None)
        else:
            cell = next(entry.facts[index] for entry in variants if index in entry.facts)
            for entry in variants:
                entry.facts[index] = cell
