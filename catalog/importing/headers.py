"""What a column's header says."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from catalog.importing.numbers import currencies_named, split_multiple, units_written
from catalog.importing.words import WORDS
from catalog.models import Kind
from catalog.text import BILINGUAL_SEPARATOR, HAN

_BRACKETS = re.compile(r"\s*[(\[【]([^()]*(?:\([^()]*\))?)[)\]】]")
_LANGUAGES = {word: language for language, words in WORDS["languages"].items() for word in words}
_LAST_WORD = re.compile(r"(.*?\S)(?:\s+in)?[\s/,]+(\S+)|(.*[\u3400-\u9fff])([A-Za-z%]+)")
_STATED_KIND = re.compile(rf"(.+) \[({'|'.join(Kind.values)})(?:, ?([^\]]{{1,20}}))?\]")
MAX_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Header:
    name: str  # for people, perhaps bilingual
    keys: tuple[str, ...]  # to look roles up by, the most exact first
    unit: str = ""  # as written
    currency: str = ""
    scale: str = ""  # of a price in cents, or of any number in ten thousands
    language: str = ""
    kind: str = ""  # if the header states it, as in "Weight [number, kg]"

    @property
    def asks(self) -> bool:
        return any(key.startswith(("has ", "is ", "是否")) for key in self.keys)

    def mentions(self, words: list[str]) -> bool:
        return any(word in key.split() if word.isascii() else word in key for key in self.keys for word in words)


def key_of(written: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", written).casefold()))


@lru_cache(maxsize=4096)
def read_header(written: str) -> Header:
    if stated := _STATED_KIND.fullmatch(written):
        return Header(stated[1], (), unit=stated[3] or "", kind=stated[2])
    sides = [_read_side(side) for side in written[:MAX_LENGTH].split(BILINGUAL_SEPARATOR, 1)]
    first, last = sides[0], sides[-1]
    return Header(
        name=f" {BILINGUAL_SEPARATOR} ".join(side.name for side in sides),
        keys=tuple(key for side in sides for key in side.keys),
        unit=first.unit or last.unit,
        currency=first.currency or last.currency,
        scale=first.scale or last.scale,
        language=first.language,
    )


def _read_side(written: str) -> Header:
    text = " ".join(unicodedata.normalize("NFKC", written).split()).strip("*: ")
    if from_code := " " not in text and bool(re.search(r"_|^[a-z]{2,}[A-Z]|^[A-Z][a-z]{2,}[A-Z][a-z]{2}", text)):
        text = text.replace("_", " ").strip() if "_" in text else re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text)
    notes: dict[str, str] = {}
    for match in _BRACKETS.finditer(text):
        if note := _note(match[1].strip().removeprefix("in ").removeprefix("单位:")):
            notes |= note
            text = text.replace(match[0], "")
    whole = text
    if not notes and (ending := _LAST_WORD.fullmatch(text)):
        stem, word = ending[1] or ending[3], ending[2] or ending[4]
        # "Top" and "cup" are currency codes too, and "Type S" is not measured in seconds.
        notes = _note(word)
        if (
            notes.keys() & {"currency", "scale"}
            and "unit" not in notes
            and not re.search(r"price|cost|价", stem, re.IGNORECASE)
        ):
            notes = {}
        ordinary = WORDS["not_units_in_code" if from_code else "not_units"]
        if "unit" in notes and (word in WORDS["doubtful_units"] or word.casefold() in ordinary):
            notes = {}
        text = stem if notes and stem.casefold().split()[-1] not in WORDS["qualifiers"] else text
    if language := re.search(r"^(english|chinese) |中文|英文", text, re.IGNORECASE):
        notes["language"] = _LANGUAGES[language[0].strip().casefold()]
        text = text.replace(language[0], "") or text
    keys = [key_of(form.replace("#", " no ")) for form in (whole, text, _BRACKETS.sub("", text))]
    keys += [key.removeprefix(prefix).strip() for key in keys for prefix in WORDS["prefixes"]]
    return Header(_readable(text, from_code), tuple(dict.fromkeys(filter(None, keys))), **notes)


def _note(written: str) -> dict[str, str]:
    if written.casefold() in _LANGUAGES:
        return {"language": _LANGUAGES[written.casefold()]}
    if written.casefold() in WORDS["price_scales"]:
        return {"scale": WORDS["price_scales"][written.casefold()]}
    multiple, unit = split_multiple(written)
    if units_written(unit):
        return {"unit": unit} | ({"scale": str(multiple)} if multiple > 1 else {})
    return {"currency": written} if currencies_named(written) else {}


def _readable(text: str, from_code: bool) -> str:
    """has_wifi -> Wifi, MAX LOAD -> Max load, ram -> RAM."""
    if from_code or (text.isupper() and len(text) > 3 and text.replace(" ", "").isalpha() and not HAN.search(text)):
        text = text.lower()
    text = re.sub(r"^(?:(?:has|is|product|item) |是否(?:支持|有|带)?)(?=.{2})", "", text, flags=re.IGNORECASE).rstrip(
        "?"
    )
    text = " ".join(word.upper() if word in WORDS["acronyms"] else word for word in text.split())
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text
