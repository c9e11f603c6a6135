"""An idea -> the words by which this catalog says it, and the name for its chip."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from agent.reading.keyword_splitting import Idea
from agent.reading.thesaurus import broader, equivalents, groups_of, is_thing, narrower
from catalog.search.index import Index
from catalog.search.names import DOUBTFUL_KEYS, GROUPS_BY_KEY, Sort, key_of
from catalog.search.segment import Mask
from catalog.search.spelling import other_forms
from catalog.search.text import find, mentions
from catalog.search.titles import IN_PASSING
from catalog.search.words import is_han
from catalog.text import Text

PAGE = 5
MOST_WORDS = 40
_DENIALS = ("{} free", "no {}", "non {}", "without {}", "zero {}")
_CHINESE_DENIALS = ("无{}", "不含{}", "0{}", "零{}", "非{}", "免{}", "不添加{}", "无添加{}")


@dataclass(frozen=True, eq=False)
class Wording:
    """`words` are all in the catalog, the shopper's own first. `rows` have one of them."""

    words: tuple[str, ...]
    rows: Mask
    name: Text
    proper: bool = False  # for a thing: some product is one, and does not only mention it


def wording_of(index: Index, idea: Idea, *, as_thing: bool = False, exact: bool = False) -> Wording:
    """`exact` leaves out the names that would match by accident, as 白 does in 美白."""
    if idea.alternatives:
        each = [replace(idea, alternatives=()), *idea.alternatives]
        return _either(index, [wording_of(index, one, as_thing=as_thing, exact=exact) for one in each], as_thing)
    names = [*equivalents(idea.text), *narrower(idea.text)]
    if as_thing:
        # The shopper's own words, even apart, are nearer to the wish than another name for it.
        names = [
            *_taken_apart(idea.text),
            *names,
            *(apart for name in equivalents(idea.text) for apart in _taken_apart(name)),
        ]
    if idea.quantity:
        number, units = idea.quantity
        spellings = (spelling.casefold() for unit in units for spelling in unit.spellings if spelling.isalpha())
        names += (f"{number} {spelling}" for spelling in spellings)
    elif not idea.sort:
        names += other_forms(index, idea.text)
    if " " in idea.text and idea.text.isascii():
        names.append(idea.text.replace(" ", ""))
    risky = [name for name in names if _is_ambiguous(name) or (len(name) == 1 and not as_thing)]
    words, covered = _contained(index, [idea.text, *(name for name in names if name not in risky)], as_thing)
    if risky and covered < (1 if exact else PAGE):
        words, covered = _contained(index, [*words, *risky], as_thing)
    return Wording(words, mentions(index, words, in_title=as_thing), _name(idea, words), covered > 0)


def _either(index: Index, wordings: list[Wording], as_thing: bool) -> Wording:
    found = [wording for wording in wordings if wording.words] or wordings[:1]
    words = tuple(dict.fromkeys(word for wording in found for word in wording.words))
    names = [wording.name for wording in found]
    name = Text(" or ".join(name.en or name.zh for name in names), "或".join(name.zh or name.en for name in names))
    return Wording(words, mentions(index, words, in_title=as_thing), name, any(wording.proper for wording in found))


def _taken_apart(name: str) -> Iterator[str]:
    """Titles put other words inside a compound, or end it otherwise: 帆布单肩包 for 帆布包, "canvas sneaker"."""
    for cut in range(2, len(name)):
        if is_han(name) and name[:cut] in GROUPS_BY_KEY and is_thing(name[cut:]):
            yield f"{name[:cut]} {name[cut:]}"
    front = name[:-1] if is_han(name) and len(name) == 3 else name.rpartition(" ")[0]
    for parent in broader(name) if len(front) > 1 else ():
        kinds = [kind for kind in (parent, *equivalents(parent)) if is_han(kind) == is_han(name)]
        yield from (f"{front} {kind}" for kind in kinds[:3])


def compound_wording(index: Index, modifier: Idea, head: Idea) -> Wording:
    """For "couch cover": titles with any name of the one and any of the other."""
    firsts, lasts = (
        [name for name in (idea.text, *equivalents(idea.text), *narrower(idea.text)) if find(index, name).rows.size][:6]
        for idea in (modifier, head)
    )
    pairs = [(first, last) for first in firsts for last in lasts]
    together = [first + last for first, last in pairs if is_han(first[-1]) and is_han(last)]
    words, covered = _contained(index, [*together, *(f"{first} {last}" for first, last in pairs)], True)
    return Wording(words, mentions(index, words, in_title=True), Text.parse(words[0] if words else ""), covered > 0)


def denials_of(index: Index, words: tuple[str, ...]) -> tuple[str, ...]:
    """How the catalog says that a product has none of this: "sugar free", "无硅油"."""
    forms = (form.format(word) for word in words[:PAGE] for form in (_CHINESE_DENIALS if is_han(word) else _DENIALS))
    return tuple(form for form in forms if find(index, form).rows.size)


def _is_ambiguous(name: str) -> bool:
    groups = groups_of(name)
    related = any(group.parent in other.names for group in groups for other in groups)
    return key_of(name) in DOUBTFUL_KEYS or (len(groups) > 1 and not related)


def _contained(index: Index, names: Iterable[str], in_title: bool) -> tuple[tuple[str, ...], int]:
    """The names that each find something new, and how many rows have one of them more than in passing."""
    best = np.zeros(index.size, np.float32)
    words: list[str] = []
    for name in dict.fromkeys(names):
        rows, strengths = find(index, name, in_title=in_title)
        if len(words) < MOST_WORDS and (strengths > best[rows] * 1.15).any():
            best[rows] = np.maximum(best[rows], strengths)
            words.append(name)
    return tuple(words), int(np.count_nonzero(best > IN_PASSING))


def _name(idea: Idea, words: tuple[str, ...]) -> Text:
    """The shopper's own word only if the catalog has it, since the name is stored."""
    groups = GROUPS_BY_KEY.get(idea.key, ())
    group = next((group for group in groups if not set(words).isdisjoint(group.names)), groups[0] if groups else None)
    names = [idea.text] if idea.text in words else []
    names += group.names if group else words
    texts = [Text.parse(name) for name in names]
    english, chinese = (next(filter(None, forms), "") for forms in ([t.en for t in texts], [t.zh for t in texts]))
    return Text(english.title() if idea.sort == Sort.BRAND else english, chinese)
