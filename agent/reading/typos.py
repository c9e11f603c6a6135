"""The name or cue that a mistyped word stands for. Words for the keyword search are respelled there."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.reading.numbers import NUMBER_WORDS
from agent.reading.packs import SENSES
from catalog.search.spelling import commonness, syllable
from catalog.search.words import is_han

SHORTEST, LONGEST = 4, 24
_TWO_EDITS_FROM = 8
_PACK_WORDS = frozenset({*(word for words in SENSES for word in words), *NUMBER_WORDS})


def is_pack_word(word: str) -> bool:
    return word in _PACK_WORDS


class Speller:
    def __init__(self, names: Iterable[str]) -> None:
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        self._by_sound: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._but_one: dict[str, str] = {}
        for name in [*sorted(names), *sorted(_PACK_WORDS)]:
            if name.isascii() and name.isalpha() and len(name) >= SHORTEST - 1:
                self._by_initial[name[0]].append(name)
            elif 1 < len(name) <= 6 and all(map(is_han, name)):
                self._by_sound[tuple(map(syllable, name))].append(name)
                self._but_one.update(dict.fromkeys(_blanked(name), name) if len(name) > 2 else {})

    def near(self, word: str) -> list[str]:
        """Latin names and pack words within a slip or two, likeliest first."""
        if not SHORTEST <= len(word) <= LONGEST:
            return []
        limit = 2 if len(word) >= _TWO_EDITS_FROM else 1
        choices = self._by_initial.get(word[0], [])
        found = process.extract(word, choices, scorer=OSA.distance, score_cutoff=limit, limit=8)
        # Swapped and dropped letters are commoner slips than added or wrong ones.
        ranked = sorted(
            found, key=lambda hit: (hit[1], sorted(hit[0]) != sorted(word), -len(hit[0]), -commonness(hit[0]))
        )
        return [name for name, _, _ in ranked]

    def homophone(self, typed: str) -> str | None:
        """A name that sounds like these characters and shares at least half of them."""
        alike = self._by_sound.get(tuple(map(syllable, typed)), ())
        return next((name for name in alike if 2 * sum(map(str.__eq__, name, typed)) >= len(typed)), None)

    def misprint(self, typed: str) -> str | None:
        """A name of three characters or more that differs in one, which is not its first."""
        return next((self._but_one[key] for key in _blanked(typed) if key in self._but_one), None)


def _blanked(name: str) -> list[str]:
    return [f"{name[:at]}_{name[at + 1 :]}" for at in range(1, len(name))]
