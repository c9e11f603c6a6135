"""Other names for things, qualities and brands, in English and Chinese. The data is in catalog/search/lexicon/."""

from collections import defaultdict
from collections.abc import Iterable

from catalog.search.names import GROUPS, GROUPS_BY_KEY, THING_KEYS, Group, Sort, key_of, lineage
from catalog.search.words import normalize

THINGS = frozenset(name for group in GROUPS if group.sort == Sort.THING for name in group.names)


def _kinds() -> dict[Group, list[Group]]:
    found = defaultdict(list)
    for group in GROUPS:
        if group.parent:
            for above in lineage(key_of(group.parent)):
                found[above].append(group)
    return found


_KINDS = _kinds()


def equivalents(phrase: str) -> tuple[str, ...]:
    """The other names of a thing, colour, material or brand, normalized. Empty if it is unknown."""
    own = normalize(phrase)
    return tuple(name for name in _names(groups_of(phrase)) if name != own)


def narrower(phrase: str) -> tuple[str, ...]:
    """The names of its kinds: sneakers and boots for shoes."""
    return _names(kind for group in groups_of(phrase) for kind in _KINDS.get(group, ()))


def broader(phrase: str) -> tuple[str, ...]:
    """What it is a kind of: shoes for boots."""
    return tuple(dict.fromkeys(group.parent for group in groups_of(phrase) if group.parent))


def is_thing(phrase: str) -> bool:
    return key_of(phrase) in THING_KEYS


def is_kind_of(phrase: str, other: str) -> bool:
    """Also true of two names for one thing."""
    return not lineage(key_of(phrase)).isdisjoint(groups_of(other))


def groups_of(phrase: str) -> tuple[Group, ...]:
    return GROUPS_BY_KEY.get(key_of(phrase), ())


def _names(groups: Iterable[Group]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for group in groups for name in group.names))
