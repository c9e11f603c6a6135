"""A run of words -> the separate ideas in it, spelt as the catalog or the lexicon spells them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import rjieba

from agent.reading.thesaurus import groups_of
from catalog.search.index import Index
from catalog.search.names import (
    ACCESSORY_KEYS,
    GRAMMAR,
    GROUPS_BY_KEY,
    Piece,
    Sort,
    find_names,
    key_of,
    pieces_of,
    read_lists,
)
from catalog.search.spelling import catalog_homophones, homophone, respell, respell_pair, unabbreviated
from catalog.search.text import find
from catalog.search.words import PAIR, TOKEN, is_han, plain, singular
from catalog.units import Unit, units_spelled

_LISTS = read_lists(Path(__file__).parent / "languages" / "fillers.txt")
_FILLERS = _LISTS["filler"] | _LISTS["idiom"] | GRAMMAR["aside"]
_QUANTITY = re.compile(r"([\d.]+)[ -]?(\D+)")
# No search needs more, and each costs look-ups.
MOST_CHARACTERS = 160
_FEW_KEYWORDS = 7


@dataclass(frozen=True, slots=True)
class Idea:
    text: str
    key: str
    start: int
    end: int
    aside: bool = False  # after "for" or "with": it describes what is wanted
    guessed: bool = False  # respelt
    alternatives: tuple["Idea", ...] = ()  # "or" these

    @property
    def sort(self) -> Sort | None:
        groups = groups_of(self.text)
        return groups[0].sort if groups else None

    @property
    def is_noun(self) -> bool:
        return self.sort == Sort.THING or self.key in ACCESSORY_KEYS

    @property
    def is_model(self) -> bool:
        return any(map(str.isdigit, self.key)) and not self.key.replace(".", "").isdigit()

    @property
    def quantity(self) -> tuple[str, tuple[Unit, ...]] | None:
        """Its number, and the units that it may be in."""
        match = _QUANTITY.fullmatch(self.text)
        units = units_spelled(match[2]) if match and not self.sort else ()
        return (match[1], units) if match and units else None

    def touches(self, following: "Idea") -> bool:
        return following.start - self.end <= (0 if is_han(self.text[-1]) and is_han(following.text) else 1)


def split_ideas(index: Index, typed: str) -> list[Idea]:
    text = plain(typed)[:MOST_CHARACTERS]
    words = _words(text)
    if fixes := [*_latin_fixes(index, words), *_chinese_fixes(index, text, words)]:
        text = _applied(text, fixes)
        before = {word.key for word in words}
        words = [replace(word, guessed=word.key not in before) for word in _words(text)]
    words = _joined(index, text, _with_asides(_without_counters(words)))
    ideas = [idea for word in words if word.key not in _FILLERS for idea in _as_catalog_has(index, word)]
    return _with_alternatives(ideas, [word for word in words if word.key in _LISTS["either"]])


def without_slips(index: Index, text: str) -> str:
    """Normalized text with its wrong Chinese characters put right, for a reader that would take the 需 of 剃需刀."""
    return _applied(text, _chinese_fixes(index, text, _words(text[:MOST_CHARACTERS])))


def _applied(text: str, fixes: Iterable[tuple[int, int, str]]) -> str:
    for start, end, fixed in sorted(fixes, reverse=True):
        text = text[:start] + fixed + text[end:]
    return text


def _with_alternatives(ideas: list[Idea], ors: list[Idea]) -> list[Idea]:
    merged = ideas[:1]
    for before, idea in pairwise(ideas):
        if before.is_noun == idea.is_noun and any(before.end <= word.start < idea.start for word in ors):
            merged[-1] = replace(merged[-1], end=idea.end, alternatives=(*merged[-1].alternatives, idea))
        else:
            merged.append(idea)
    return merged


def _idea(text: str, start: int, end: int) -> Idea:
    return Idea(text[start:end], key_of(text[start:end]), start, end)


def _words(text: str) -> list[Idea]:
    """The lexicon's names and the words between them. A model number such as "wh-1000xm5" is one word."""
    pieces: list[Piece] = []
    places: list[tuple[int, int]] = []
    for token in TOKEN.finditer(text):
        pieces += pieces_of([singular(token[0])])
        places += [(n, n + 1) for n in range(*token.span())] if is_han(token[0]) else [token.span()]
    names = {
        span.start: span.end
        for span in find_names(pieces)
        if span.end - span.start > 1 or pieces[span.start].starts_word
    }
    for first in range(len(pieces)):
        for last in range(first + 2, min(first + 3, len(pieces)) + 1):
            if "".join(piece.text for piece in pieces[first:last]) in _LISTS["idiom"]:
                names[first] = last
    found: list[Idea] = []
    first = 0
    while first < len(pieces):
        last = names.get(first, first + 1)
        while first not in names and not pieces[last - 1].ends_word and last not in names:
            last += 1
        word = _idea(text, places[first][0], places[last - 1][1])
        if found and _one_code(text, found[-1], word):
            word = _idea(text, found.pop().start, word.end)
        found.append(word)
        first = last
    return found


def _one_code(text: str, first: Idea, second: Idea) -> bool:
    if text[first.end : second.start] not in ("", "-") or not (first.text + second.text).isascii():
        return False
    return (first.is_model or first.text[-1].isdigit() or second.text[0].isdigit()) and first.sort != Sort.THING


def _is_lost(index: Index, word: Idea) -> bool:
    return not (word.key in _FILLERS or word.key in GROUPS_BY_KEY or word.quantity or find(index, word.text).rows.size)


def _latin_fixes(index: Index, words: list[Idea]) -> Iterator[tuple[int, int, str]]:
    lost = [word for word in words if word.text.isascii() and _is_lost(index, word)]
    for first, second in pairwise(words):
        one_lost = (first in lost) != (second in lost) and first.touches(second)
        if one_lost and (fixed := respell_pair(index, first.text, second.text)):
            lost.remove(first if first in lost else second)
            yield first.start, second.end, fixed
            break
    for word in lost:
        if fixed := respell(index, word.text):
            yield word.start, word.end, fixed


def _chinese_fixes(index: Index, text: str, words: list[Idea]) -> Iterator[tuple[int, int, str]]:
    """A wrong character of the right sound breaks its word up, so each place is tried where the words look broken."""
    named = {
        n for word in words if word.key in GROUPS_BY_KEY and len(word.key) > 1 for n in range(word.start, word.end)
    }
    fillers = {n for word in words if word.key in _FILLERS for n in range(word.start, word.end)}
    starts, ends = {word.start for word in words}, {word.end for word in words}
    done = 0
    for start in sorted(starts):
        for end in range(min(start + 6, len(text)), start + 1, -1):
            typed, places = text[start:end], set(range(start, end))
            if start < done or end not in ends or not all(map(is_han, typed)) or places <= named | fillers:
                continue
            whole = typed == text.strip()
            if find(index, typed).rows.size or (len(typed) == 2 and places & fillers and not whole):
                continue
            fixed = homophone(index, typed)
            # In a sentence a real word is meant. Among a few keywords it may be a slip for something on sale.
            real = len(typed) == 2 and rjieba.has_word(typed)
            if fixed and real and (len(text) > _FEW_KEYWORDS or not find(index, fixed).rows.size):
                continue
            if not fixed and len(typed) > 2 and not places & fillers and not rjieba.has_word(typed):
                strays = (
                    word.start - start
                    for word in words
                    if len(word.text) == 1 and word.start in places and not word.sort
                )
                fixed = next((near for place in strays for near in catalog_homophones(index, typed, place)), None)
            if not fixed and not places & (fillers | named) and not rjieba.has_word(typed):
                fixed = unabbreviated(index, typed)
            if fixed and fixed != typed:
                yield start, end, fixed
                done = end


def _without_counters(words: list[Idea]) -> list[Idea]:
    """In "一瓶香水" no bottle is wanted."""
    kept = []
    for n, word in enumerate(words):
        counted = word.text[0] in _LISTS["counting"] and word.text[1:] in _LISTS["counter"]
        after_count = 0 < n < len(words) - 1 and words[n - 1].text[-1] in _LISTS["counting"]
        if not counted and not (after_count and word.text in _LISTS["counter"] and words[n + 1].key not in _FILLERS):
            kept.append(word)
    return kept


def _with_asides(words: list[Idea]) -> list[Idea]:
    """In English an aside runs to the end. In Chinese it runs to 的, or to the last noun."""
    marked, until, begun = [], 0, False
    for n, word in enumerate(words):
        before = words[n - 1].key if n else ""
        if word.key in GRAMMAR["aside"] and is_han(word.key):
            ends = [later for later in range(n, len(words)) if words[later].text == "的"][:1]
            nouns = [later for later in range(n, len(words)) if words[later].is_noun]
            until = (ends or (nouns[-1:] if len(nouns) > 1 or not begun else []) or [len(words)])[0]
        elif word.key in GRAMMAR["aside"]:
            until = len(words) if begun or before not in _LISTS["asking"] else until
        elif word.key in _LISTS["purpose"] and before in _LISTS["vague"]:
            until = len(words)
        begun = begun or word.key not in _FILLERS
        marked.append(replace(word, aside=n < until))
    return marked


def _joined(index: Index, text: str, words: list[Idea]) -> list[Idea]:
    """Neighbours that the catalog treats as one: "air max", "128 gb", "rtx 4070", "雪平锅"."""
    joined: list[Idea] = []
    for word in words:
        last = joined[-1] if joined else None
        if last is None or not last.touches(word) or not _belong_together(index, text, last, word):
            joined.append(word)
            continue
        both = replace(_idea(text, last.start, word.end), aside=last.aside, guessed=last.guessed or word.guessed)
        # "iphone 14" is still an iPhone.
        joined[-1:] = [last, both] if last.sort == Sort.THING and not is_han(word.text) else [both]
    return joined


def _belong_together(index: Index, text: str, first: Idea, second: Idea) -> bool:
    both = text[first.start : second.end]
    if is_han(first.text[-1]) and is_han(second.text):
        stray = any(len(word.text) == 1 and not word.sort for word in (first, second))
        plain_words = first.key not in _FILLERS and second.key not in _FILLERS
        return (
            stray
            and plain_words
            and len(both) <= 4
            and not _is_name(first)
            and not _is_name(second)
            and (bool(find(index, both).rows.size))
        )
    if first.text[-1].isdigit() and not first.is_model:
        measures = second.key not in _FILLERS and bool(units_spelled(second.text))
        return measures or (second.sort != Sort.THING and bool(find(index, both).rows.size))
    left, right = singular(TOKEN.findall(first.text)[-1]), singular(TOKEN.findall(second.text)[0])
    together = len(index.postings(f"{PAIR}{left} {right}").rows)
    if not together or first.key in _FILLERS or first.is_model:
        return False
    if second.text[0].isdigit() or (len(second.text) == 1 and second.text not in "ai"):
        return not second.is_model and first.sort in (None, Sort.THING)
    if second.is_noun or second.sort or first.sort or second.key in _FILLERS:
        return False
    return 2 * together > max(len(find(index, word.text).rows) for word in (first, second))


def _is_name(word: Idea) -> bool:
    return len(word.text) > 1 and word.sort is not None


def _as_catalog_has(index: Index, word: Idea) -> Iterator[Idea]:
    """A word that no product has, in the parts that some do: "运动型" as 运动, "iphone15pro" as itself and more."""
    if not _is_lost(index, word):
        yield word
        return
    if word.is_model:
        spans = [token.span() for token in TOKEN.finditer(word.text) if len(token[0]) > 2]
    elif is_han(word.text):
        spans = [(n, n + 2) for n in range(len(word.text) - 1)]
    else:
        spans = []
    parts: list[Idea] = []
    for start, end in spans:
        part = replace(word, text=word.text[start:end], key=key_of(word.text[start:end]), guessed=True)
        part = replace(part, start=word.start + start, end=word.start + end)
        if part.key not in _FILLERS and not _is_lost(index, part) and not (parts and parts[-1].end > part.start):
            parts.append(part)
    if is_han(word.text) and len(word.text) > 1 and not (parts and parts[-1].end == word.end):
        # A compound's last character says what it is: 长靴 is a kind of 靴.
        head = replace(word, text=word.text[-1], key=word.text[-1], start=word.end - 1, guessed=True)
        if head.sort == Sort.THING:
            parts.append(head)
    yield from parts if parts and not word.is_model else [word, *parts]
