"""Text -> the terms that it is indexed and searched by."""

import re
import unicodedata
import zlib
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import opencc
import Stemmer

from catalog.text import HAN

LEXICON = Path(__file__).parent / "lexicon"
# Raise this when a text's terms or the columns change. Saved indexes are then rebuilt, as when the lexicon changes.
_REVISION = 3
TERMS_VERSION = zlib.crc32(b"".join(path.read_bytes() for path in sorted(LEXICON.rglob("*.txt"))), _REVISION)

# What a term of the index is: a word, two neighbouring words, or a name from the lexicon.
WORD, PAIR, NAME = "w:", "p:", "n:"

TOKEN = re.compile(r"[\u3400-\u9fff]+|\d+(?:\.\d+)?|[^\W\d_\u3400-\u9fff]+")
_ASCII_TOKEN = re.compile(r"[a-z]+|[0-9]+(?:\.[0-9]+)?")  # the same in lower-case ASCII, and quicker
_CLAUSE_END = re.compile(r"[,;:|()\[\]{}【】《》、。!?\n]|\s[-–—/]+\s|\.\s")
_ACCENT_OR_APOSTROPHE = re.compile(r"[\u0300-\u036f]|['’`]s\b|(?<=[a-z])['’`]")
_INCH_MARK = re.compile(r"""(?<=\d)(?:["”]|′′|'')""")
_SIMPLIFY = opencc.OpenCC("t2s")

# Beside one of these a word means its opposite, so the two are only ever found together.
_DENIALS = frozenset({"free", "no", "non", "not", "without", "zero"})
# Plurals that name something other than their singular, and singulars that look like plurals.
_NOT_PLURAL = re.compile(
    r".*(ss|[^p]us|is)|lens|canvas|christmas|xmas|gas|series|news|windows|thermos|ups|ios"
    r"|.*glasses|shorts|sweets|flats|tights|thermals|kicks|runners|trainers|briefs|slides|shades|chips|pumps|drums"
)
_ENDS_IN_IE = re.compile(
    r"(.*(hood|cook|mov|bean|self|smooth|brown|ones|boot|neckt|night|plush|scrunch|vegg|calor|bird|talk|barb)|.)ies"
)
_IRREGULAR = {"knives": "knife", "shelves": "shelf", "scarves": "scarf", "leaves": "leaf", "lenses": "lens"}
_IRREGULAR |= {"mens": "men", "tomatoes": "tomato", "potatoes": "potato", "mangoes": "mango", "teeth": "tooth"}


def normalize(text: str) -> str:
    """Half-width, lower case and Simplified."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return _SIMPLIFY.convert(text) if HAN.search(text) else text


def plain(text: str) -> str:
    """Normalized, and without accents or apostrophes: "L'Oréal Men's" is "loreal men"."""
    if text.isascii() and not ("'" in text or '"' in text or "`" in text):
        return text.lower()
    apart = unicodedata.normalize("NFD", _INCH_MARK.sub(" inch ", normalize(text)))
    return unicodedata.normalize("NFC", _ACCENT_OR_APOSTROPHE.sub("", apart))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """What "folding", "folded" and "folds" share. Too coarse for things: bedding is not a bed."""
    # A stemmer must not be shared between threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


@lru_cache(maxsize=100_000)
def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 3 or word[-1] != "s" or _NOT_PLURAL.fullmatch(word):
        return word
    if word.endswith("ies") and not _ENDS_IN_IE.fullmatch(word):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes")) else word[:-1]


def is_han(token: str) -> bool:
    return "\u3400" <= token[0] <= "\u9fff"


def clauses(text: str) -> list[list[str]]:
    """For each stretch between punctuation: its words in the singular, its numbers and its runs of Chinese."""
    text = plain(text)
    tokens_in = (_ASCII_TOKEN if text.isascii() else TOKEN).findall
    return [
        [singular(token) if token[-1] == "s" else token for token in tokens]
        for clause in _CLAUSE_END.split(text)
        if (tokens := tokens_in(clause))
    ]


def terms(text: str, *, single_characters: bool = False) -> list[str]:
    """Words, numbers and pairs of Chinese characters. A lone character stands for itself."""
    return [term for clause in clauses(text) for term in terms_of(clause, single_characters=single_characters)]


def terms_of(clause: list[str], *, single_characters: bool = False) -> list[str]:
    if "".join(clause).isascii():
        return clause
    found: list[str] = []
    for token in clause:
        if len(token) == 1 or not is_han(token):
            found.append(token)
            continue
        found += [token[n : n + 2] for n in range(len(token) - 1)]
        if single_characters:
            found += token
    return found


def pairs_of(clause: list[str], *, bound_only: bool = False) -> list[str]:
    """Neighbouring words. Bound ones mean something else apart: "i 7", "128 gb", "t 恤", "sugar free"."""
    whole = "".join(clause)
    if whole.isascii() and not bound_only:
        return list(map(" ".join, pairwise(clause)))
    if whole.isascii() and whole.isalpha() and _DENIALS.isdisjoint(clause):
        return []
    found = []
    for first, second in pairwise(clause):
        if is_han(first) or is_han(second):
            short = (len(first) == 1 or first[0].isdigit()) and not is_han(first)
            if short:
                found.append(f"{first} {second[0]}")
        elif not bound_only or first[0].isdigit() or second[0].isdigit() or first in _DENIALS or second == "free":
            found.append(f"{first} {second}")
    return found
