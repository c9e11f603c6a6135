"""What names are looked up by: the same for "Touch Screens" and "touchscreen", or "RTX5090" and "rtx 5090"."""

from collections.abc import Iterable
from functools import lru_cache

from agent.reading.cues import Cue
from agent.reading.packs import PLURALS, SENSES, WORDS
from agent.reading.tokens import words_of
from catalog.search.words import plain, singular

LONGEST_NAME = 10  # tokens
_MEANINGFUL_SIGNS = "+:%"


@lru_cache(maxsize=20_000)
def is_function_word(wording: str) -> bool:
    return any(isinstance(sense, Cue) for sense in SENSES.get(words_of(wording), ()))


@lru_cache(maxsize=100_000)
def _piece(word: str) -> str:
    if not word[-1].isalnum():
        return word if word in _MEANINGFUL_SIGNS else ""
    if word in WORDS["unspoken"]:
        return ""
    if not word.isalpha():
        return f"{word}'"
    word = PLURALS.get(word) or singular(word if word.isascii() else plain(word) or word)
    # "a round" is not "around".
    return f"{word} " if word.isascii() and len(word) < 4 and is_function_word(word) else word


def extend(key: str, word: str) -> str:
    return key + _piece(word)


def key_of(words: Iterable[str]) -> str:
    return "".join(map(_piece, words))


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    return key_of(words_of(name))
