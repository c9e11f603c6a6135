"""Text -> the terms that it is indexed and searched by."""

import html
import re
import unicodedata
from functools import lru_cache

import nh3
import opencc
import Stemmer

from catalog.text import HAN

# Raise this when the terms of a text change, so that saved indexes are rebuilt.
TERMS_VERSION = 1

TITLE, BODY = "t:", "b:"

_TOKEN = re.compile(r"[\u3400-\u9fff]+|\d+(?:\.\d+)?|[^\W\d_\u3400-\u9fff]+")
_SIMPLIFY = opencc.OpenCC("t2s")


def normalize(text: str) -> str:
    """Half-width, lower case and Simplified."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return _SIMPLIFY.convert(text) if HAN.search(text) else text


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def terms(text: str, *, single_characters: bool = False) -> list[str]:
    """Stems, numbers and pairs of Chinese characters. A lone character stands for itself."""
    found: list[str] = []
    for token in _TOKEN.findall(normalize(text)):
        if not HAN.match(token):
            found.append(stem(token))
            continue
        found += [token[n : n + 2] for n in range(len(token) - 1)]
        if single_characters or len(token) == 1:
            found += token
    return found


def weighted_terms(title: str, details: str, description: str) -> dict[str, float]:
    """What a product is found by. A word weighs more in a short title than in a long one."""
    plain = html.unescape(nh3.clean(description.replace("<", " <"), tags=set())) if "<" in description else description
    weights = {BODY + term: 0.2 for term in terms(plain)}
    weights |= {BODY + term: 0.5 for term in terms(details, single_characters=True)}
    in_title = terms(title, single_characters=True)
    return weights | dict.fromkeys((TITLE + term for term in in_title), 2.2 / (1.3 + 0.06 * len(in_title)))
