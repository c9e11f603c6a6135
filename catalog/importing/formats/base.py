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
