"""Text -> words, numbers, signs and single Chinese characters."""

import re
from typing import NamedTuple

from catalog.search.words import is_han, normalize

_TOKEN = re.compile(
    r"[\u3400-\u9fff]"
    r"|[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?(?![0-9])"
    r"|[0-9]+,[0-9]{1,2}(?=[a-z€])"
    r"|[0-9]+(?:\.[0-9]+)?|(?<!\S)\.[0-9]+"
    r"|[^\W\d_\u3400-\u9fff]+"
    r"|[^\s_]|\n"
)
# Without its apostrophe this would be a shell.
_WILL = re.compile(r"(?<=\bshe)['’]ll\b|(?<=\bhe)['’]ll\b")
_APOSTROPHE = re.compile(r"(?<=[a-z])['’`](?=[a-z])|(?<=s)['’](?=\s)")
# A hyphen inside a word is a space. Between numbers, even after a unit, it makes a range.
_HYPHEN = re.compile(r"(?<=[a-z0-9])-(?=[a-z])|(?<=[a-z])(?<![0-9][a-z])(?<![0-9][a-z]{2})-(?=[0-9])")
_SIGNS = str.maketrans({"–": "-", "—": "-", "”": '"', "“": '"', "″": '"', "×": "x", "〜": "~"})


class Token(NamedTuple):
    text: str
    start: int
    end: int
    glued: bool  # no space before it

    @property
    def is_number(self) -> bool:
        return self.text[-1] in "0123456789"

    @property
    def is_han(self) -> bool:
        return is_han(self.text)

    @property
    def is_word(self) -> bool:
        return self.text.isalpha() and not is_han(self.text)

    @property
    def is_sign(self) -> bool:
        return not self.text[-1].isalnum()


def prepare(text: str) -> str:
    # A full-width comma never groups digits, so it must not look like one that does.
    text = normalize(text.encode(errors="ignore").decode().replace("\0", " ").replace("，", ", ").replace("″", '"'))
    return _HYPHEN.sub(" ", _APOSTROPHE.sub("", _WILL.sub(" will", text).translate(_SIGNS).replace("''", '"')))


def tokenize(prepared: str) -> list[Token]:
    tokens, end = [], -1
    for match in _TOKEN.finditer(prepared):
        tokens.append(Token(match[0], match.start(), match.end(), match.start() == end))
        end = match.end()
    return tokens


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(prepare(text)))
