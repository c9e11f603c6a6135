"""The word lists of words.toml."""

import tomllib
import unicodedata
from importlib.resources import files

WORDS = tomllib.loads(files("catalog.importing").joinpath("words.toml").read_text(encoding="utf-8"))

UNKNOWN = frozenset(WORDS["unknown"])
NOTHING = frozenset(WORDS["nothing"])
TRUTH = dict.fromkeys([*WORDS["yes"], "1", "1.0"], True) | dict.fromkeys([*WORDS["no"], "0", "0.0"], False)
_OPENING_ANSWERS = dict.fromkeys(WORDS["having"], True) | dict.fromkeys(WORDS["lacking"], False)
IN_STOCK = TRUTH | dict.fromkeys(WORDS["in_stock"], True) | dict.fromkeys(WORDS["sold_out"], False)
PUBLISHED = TRUTH | dict.fromkeys(WORDS["published"], True) | dict.fromkeys(WORDS["draft"], False)
BACKORDERS = TRUTH | dict.fromkeys(WORDS["backorders"], True)


def fold(written: str) -> str:
    """The form in which names are compared: letter case, width, spacing and a full stop do not count."""
    return " ".join(unicodedata.normalize("NFKC", written).casefold().split()).rstrip(".。") or written


def truth_of(cell: str, header: str) -> bool | None:
    """Under 是否带盆 a yes may be 是 or 带盆, and under "Lid" a no may be "no lid"."""
    said, asked = fold(cell), fold(header)
    if said in TRUTH:
        return TRUTH[said]
    for answer, truth in _OPENING_ANSWERS.items():
        if said.startswith(answer) and (rest := said.removeprefix(answer).strip()) and asked.endswith(rest):
            return truth
    return True if said and asked.endswith(said) else None


def is_unknown(cell: str) -> bool:
    return not cell or cell.casefold() in UNKNOWN
