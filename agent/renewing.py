"""What takes seconds to build from a large vocabulary, and is therefore renewed beside the requests."""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar

from catalog.search.live import Catalog
from catalog.vocabulary import Vocabulary

# The reader's lexicon takes about 0.15 ms a name.
MOST_NAMES_IN_A_REQUEST = 1000

T = TypeVar("T")


class Renewed(Generic[T]):
    """
    Decorates a function of the vocabulary, and is then called with the catalog.

    In a large shop or during an import, the last result serves until a thread has built the next. A request waits only
    if the last one may name something that is gone.
    """

    def __init__(self, build: Callable[[Vocabulary], T]) -> None:
        # A request that began before a change still asks for the older one.
        self.build = lru_cache(maxsize=2)(build)
        self.last: tuple[Vocabulary, T] | None = None
        self.lock = threading.Lock()
        self.renewing: threading.Thread | None = None

    def __call__(self, catalog: Catalog) -> T:
        vocabulary, last = catalog.vocabulary, self.last
        if last and last[0] is vocabulary:
            return last[1]
        if not (last and (catalog.behind or _is_large(vocabulary)) and _keeps_all_of(vocabulary, last[0])):
            return self._renew(vocabulary)
        if not (self.renewing and self.renewing.is_alive()):
            self.renewing = threading.Thread(target=self._renew, args=[vocabulary], name="renewing", daemon=True)
            self.renewing.start()
        return last[1]

    def _renew(self, vocabulary: Vocabulary) -> T:
        with self.lock:
            self.last = vocabulary, self.build(vocabulary)
            return self.last[1]


def _is_large(vocabulary: Vocabulary) -> bool:
    choices = sum(len(attribute.choices) for attribute in vocabulary.attributes.values())
    return len(vocabulary.categories) + len(vocabulary.brands) + choices > MOST_NAMES_IN_A_REQUEST


def _keeps_all_of(new: Vocabulary, old: Vocabulary) -> bool:
    """True if names were only added or changed."""
    return (
        old.categories.keys() <= new.categories.keys()
        and old.brands.keys() <= new.brands.keys()
        and old.phrases.keys() <= new.phrases.keys()
        and all(
            (now := new.attributes.get(slot))
            and (now.kind, now.unit) == (was.kind, was.unit)
            and was.choices.keys() <= now.choices.keys()
            for slot, was in old.attributes.items()
        )
    )
