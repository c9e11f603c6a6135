"""What a word that no product has was meant to be: "wirless", "yogamat", "蓝牙耳级", "erji"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from weakref import WeakKeyDictionary

from pypinyin import lazy_pinyin
from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from catalog.search.index import Index
from catalog.search.names import GROUPS, GROUPS_BY_KEY, THING_KEYS, key_of
from catalog.search.segment import Segment
from catalog.search.text import find
from catalog.search.words import PAIR, WORD, is_han, singular, stem

SHORTEST_CORRECTED, LONGEST_CORRECTED = 4, 24
_TWO_EDITS_FROM = 7
# Uses in the dictionary's corpus. Below this a word is as likely a slip for another as meant: "matress", "blander".
_RARE = 150
# The 1,000 commonest words have more than the first, and the names of products have fewer than the second.
EVERYDAY, PROPER_NAME = 100_000, 200

_LATIN_SOUNDS = [("ght", "t"), ("ph", "f"), ("ck", "k"), ("ce", "se"), ("ci", "si"), ("c", "k"), ("q", "k"), ("z", "s")]

_words_by_initial: WeakKeyDictionary[Segment, dict[str, list[str]]] = WeakKeyDictionary()


@cache
def _dictionary() -> Mapping[str, int]:
    return SpellChecker().word_frequency.dictionary


def commonness(word: str) -> int:
    """How often everyday English uses the word. 0 for most names and for misspellings."""
    return _dictionary().get(word, 0)


def respell(index: Index, word: str) -> str | None:
    """The words of the catalog or the lexicon that a Latin word most likely stands for."""
    if not SHORTEST_CORRECTED <= len(word) <= LONGEST_CORRECTED or not word.isalpha() or commonness(word) >= _RARE:
        return None
    neighbours = _neighbours(index, word)
    one_edit = next((name for edits, name in neighbours if edits == 1), None)
    if commonness(word):
        return one_edit if one_edit and one_edit[0] == word[0] and key_of(one_edit) in GROUPS_BY_KEY else None
    return (
        next((name for name in _names_by_sound().get(word, ()) if find(index, name).rows.size), None)
        or _split(index, word, seen_together=True)
        or one_edit
        or _latin_names_by_sound().get(_latin_sound(singular(word)))
        or _split(index, word, seen_together=False)
        or next((name for _, name in neighbours), None)
        or _completed(index, word)
        or next(iter(_names_by_sound().get(word, ())), None)
    )


def respell_pair(index: Index, first: str, second: str) -> str | None:
    """A slip that makes a real word shows only beside its neighbour: "sowing machine"."""
    typed = f"{first} {singular(second)}"
    hits = process.extract(typed, _two_word_things(), scorer=OSA.distance, score_cutoff=1)
    return next((name for name, _, _ in hits if find(index, name, in_title=True).rows.size), None)


def other_forms(index: Index, word: str) -> list[str]:
    """The catalog's other forms of a word: "folding" and "foldable" for "folded"."""
    root = stem(word)
    if len(root) < SHORTEST_CORRECTED or not word.isalpha():
        return []
    return [form for form in _starting_with(index, root[:-1]) if form != singular(word) and stem(form) == root]


def homophone(index: Index, typed: str) -> str | None:
    """The name in the lexicon that sounds like these characters and shares at least half of them."""
    alike = [
        (shared, bool(find(index, name).rows.size), name)
        for name in _names_by_sound().get(_sound(typed), ())
        if len(name) == len(typed)
        and (shared := sum(a == b for a, b in zip(name, typed, strict=True))) * 2 >= len(name)
    ]
    return max(alike)[2] if alike else None


def unabbreviated(index: Index, typed: str) -> str | None:
    """The thing on sale whose name has these characters in order, as 空气净化器 has 空净, or all but one."""
    in_order = re.compile(".*".join(map(re.escape, typed)))
    names = (
        name
        for name in _chinese_things().get(typed[0], ())
        if (len(name) > len(typed) and in_order.match(name)) or (len(typed) > 3 and OSA.distance(name, typed) == 1)
    )
    return next((name for name in names if find(index, name, in_title=True).rows.size), None)


def catalog_homophones(index: Index, typed: str, place: int) -> Iterator[str]:
    """What titles have that differs from these characters only by a homophone at one place."""
    for character in _characters_by_sound().get(_sound(typed[place]), ()):
        candidate = typed[:place] + character + typed[place + 1 :]
        if _count(index, character) and find(index, candidate, in_title=True).rows.size:
            yield candidate


def _neighbours(index: Index, word: str) -> list[tuple[int, str]]:
    """Likeliest first. People seldom get the first letter wrong, so only the lexicon is searched for that."""
    limit = 2 if len(word) >= _TWO_EDITS_FROM else 1
    names = _latin_names()
    ranked: dict[str, tuple[int, ...]] = {}
    for typed in {form for form in (word, singular(word)) if len(form) >= SHORTEST_CORRECTED}:
        for choices in (names.keys(), _starting_with(index, word[0])):
            for near, edits, _ in process.extract(
                typed, list(choices), scorer=OSA.distance, score_cutoff=limit, limit=20
            ):
                name = names.get(near, near)
                if edits == 2 and typed.startswith(near):
                    continue  # an ending, not a slip: a platformer is no platform
                if edits and len(near) >= 3 and (near[0] == word[0] or (edits == 1 and len(word) > 5)):
                    rows = len(find(index, name).rows)
                    # Dropped and swapped letters are commoner slips than added ones.
                    rank: tuple[int, ...] = (edits, not rows, len(near) < len(typed), near not in names, -rows)
                    ranked[name] = min(rank, ranked.get(name, rank))
    return [(ranked[name][0], name) for name in sorted(ranked, key=lambda name: (ranked[name], name))]


def _split(index: Index, word: str, *, seen_together: bool) -> str | None:
    for cut in range(len(word) - 2, 1, -1):
        first, rest = word[:cut], word[cut:]
        if seen_together:
            if len(index.postings(f"{PAIR}{singular(first)} {singular(rest)}").rows):
                return f"{first} {rest}"
        elif _is_known(index, first) and (
            second := rest if _is_known(index, rest) else _split(index, rest, seen_together=True)
        ):
            return f"{first} {second}"
    return None


def _completed(index: Index, start: str) -> str | None:
    return max(_starting_with(index, start), key=lambda word: _count(index, word), default=None)


def _is_known(index: Index, word: str) -> bool:
    return singular(word) in GROUPS_BY_KEY or (len(word) >= 3 and _count(index, singular(word)) > 0)


def _count(index: Index, word: str) -> int:
    return len(index.postings(WORD + word).rows)


def _starting_with(index: Index, start: str) -> list[str]:
    found: list[str] = []
    for segment in (index.base, index.recent):
        known = _words_by_initial.setdefault(segment, {})
        words = known.get(start)
        if words is None:
            words = [term.removeprefix(WORD) for term in segment.terms_from(WORD + start)]
            if len(start) == 1:
                known[start] = words
        found += words
    return list(dict.fromkeys(found)) if len(start) > 1 else found


@cache
def _latin_names() -> dict[str, str]:
    return {key_of(name): name for group in GROUPS for name in group.names if name.isascii()}


@cache
def _two_word_things() -> list[str]:
    return [name for key, name in _latin_names().items() if key in THING_KEYS and name.count(" ") == 1]


def _latin_sound(word: str) -> str:
    """Alike for "flashlight" and "flashlite", or "xylophone" and "xilofone"."""
    for spelling, sound in _LATIN_SOUNDS:
        word = word.replace(spelling, sound)
    return word[0] + re.sub(r"(.)\1+", r"\1", re.sub(r"[aeiouy]+", "a", word[1:].removesuffix("e")))


@cache
def _latin_names_by_sound() -> dict[str, str]:
    return {_latin_sound(key): name for key, name in _latin_names().items() if len(key) >= _TWO_EDITS_FROM}


def _sound(characters: str) -> str:
    return "".join(map(syllable, characters))


@cache
def syllable(character: str) -> str:
    """Its pinyin, blurred where many speakers blur it: z and zh, -n and -ng."""
    return re.sub(r"(?<=[zcs])h|(?<=n)g", "", lazy_pinyin(character)[0])


@cache
def _names_by_sound() -> dict[str, list[str]]:
    found = defaultdict(list)
    for name in dict.fromkeys(name for group in GROUPS for name in group.names):
        if len(name) > 1 and is_han(name[-1]):
            # By the word and by the character: 长裤 is "changku", though 长 alone is read "zhang".
            for sound in {_sound(name), "".join(lazy_pinyin(name))}:
                found[sound].append(name)
    return dict(found)


@cache
def _chinese_things() -> dict[str, list[str]]:
    """By first character, shortest first."""
    found = defaultdict(list)
    for key in sorted(filter(is_han, THING_KEYS), key=lambda key: (len(key), key)):
        found[key[0]].append(key)
    return dict(found)


@cache
def _characters_by_sound() -> dict[str, list[str]]:
    """The 3,755 everyday characters, which are rows 16 to 55 of GB 2312."""
    codes = bytes(byte for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF) for byte in (row, cell))
    found = defaultdict(list)
    for character in codes[:-10].decode("gb2312"):
        found[syllable(character)].append(character)
    return dict(found)
