"""The parts of a name that a shopper may say for the whole: "i7" for "Intel Core i7 2.8GHz"."""

import re
from collections.abc import Iterable, Iterator, Sequence

import rjieba

from agent.reading.keys import LONGEST_NAME, is_function_word, key_of, name_key
from agent.reading.packs import WORDS
from agent.reading.tokens import tokenize
from catalog.search.words import is_han

_LONGEST_PART = 3


def parts_of(written: str) -> Iterator[tuple[str, str]]:
    """The keys and spellings of the short runs of words inside a name."""
    words = _words(written)[: 2 * LONGEST_NAME]
    for start, (begin, _) in enumerate(words):
        before = written[slice(*words[start - 1])] if start else ""
        # "Semi-open" is not open, nor a "T-shirt" a shirt.
        if before in WORDS["qualifiers"] or (len(before) == 1 and before.isascii() and before.isalpha()):
            continue
        for length, (_, end) in enumerate(words[start : start + _LONGEST_PART], 1):
            part = written[begin:end]
            if length < len(words) and _is_distinct(part):
                yield key_of(token.text for token in tokenize(part)), part


def ends_of(written: str) -> Iterator[tuple[str, str]]:
    """The segmenter cuts 电热水壶 before 热, but it is a 水壶 all the same."""
    if len(written) <= 6 and all(map(is_han, written)):
        for cut in range(1, len(written)):
            for part in (written[:cut], written[cut:] * (written[cut - 1] not in WORDS["qualifiers"])):
                if len(part) > 1 and _is_distinct(part) and len(rjieba.cut(part, hmm=False)) == 1:
                    yield name_key(part), part


def _is_distinct(part: str) -> bool:
    if is_han(part) or not part.isascii():
        return len(part) > 1 and not is_function_word(part)
    first, last = part.split()[0], part.split()[-1]
    if part.replace(".", "").isdigit():
        return len(part) > 2 and "." not in part
    return len(part) > 1 and not all(map(is_function_word, (first, last))) and first not in WORDS["qualifiers"]


def _words(written: str) -> Sequence[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for match in re.finditer(r"[\u3400-\u9fff]+|[^\W_\u3400-\u9fff]+(?:[.:][0-9]+[a-z]*)*", written):
        spans: Iterable[tuple[str, int, int]] = [("", 0, len(match[0]))]
        if is_han(match[0]):
            spans = rjieba.tokenize(match[0], hmm=False)
        found += [(match.start() + start, match.start() + end) for _, start, end in spans]
    return found
