"""Other names for things, qualities and brands, in English and Chinese. The data is in languages/names/."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from catalog.search.words import normalize, terms

Group: TypeAlias = tuple[str, ...]

_FOLDER = Path(__file__).parent / "languages" / "names"


def key_of(phrase: str) -> str:
    """The same for "T-Shirts" and "tshirt"."""
    return "".join(terms(phrase))


def _groups(paths: Iterable[Path]) -> Iterator[Group]:
    for path in sorted(paths):
        for line in normalize(path.read_text(encoding="utf-8")).splitlines():
            if line and not line.startswith("#"):
                yield tuple(name.strip() for name in line.partition("<")[0].split(","))


def _by_key(groups: Iterable[Group]) -> dict[str, Group]:
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for group in groups:
        for name in group:
            found[key_of(name)].update(dict.fromkeys(group))
    return {key: tuple(names) for key, names in found.items()}


_THING_GROUPS = list(_groups(_FOLDER.glob("things/*.txt")))
_THINGS = _by_key(_THING_GROUPS)
_ALL = _by_key([*_THING_GROUPS, *_groups(_FOLDER.glob("*.txt"))])

THINGS = frozenset(name for group in _THING_GROUPS for name in group)


def equivalents(phrase: str) -> tuple[str, ...]:
    """The other names of a thing, colour, material or brand, normalized. Empty if it is unknown."""
    own = normalize(phrase)
    return tuple(name for name in _ALL.get(key_of(phrase), ()) if name != own)


def is_thing(phrase: str) -> bool:
    return key_of(phrase) in _THINGS
