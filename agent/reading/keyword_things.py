"""Which of a sentence's ideas names the thing wanted, and what that does to the search in progress."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from agent.commands import Command, Want
from agent.constraints import UNSOLD
from agent.reading.keyword_splitting import Idea
from agent.reading.keyword_wording import PAGE, Wording, compound_wording, wording_of
from agent.reading.thesaurus import broader, equivalents, is_kind_of, is_thing
from catalog.criteria import THING, Criterion, Op
from catalog.search.index import Index
from catalog.search.names import ACCESSORY_KEYS, DOUBTFUL_KEYS, GRAMMAR, Sort, key_of
from catalog.search.segment import Mask
from catalog.search.spelling import PROPER_NAME, commonness
from catalog.search.text import find, mentions, relevance
from catalog.search.titles import UNNAMED
from catalog.search.words import NAME, is_han, singular


@dataclass(frozen=True, eq=False)
class Search:
    """The search that a sentence meets."""

    index: Index
    rows: Mask  # of its categories and its thing; all rows when it has neither
    names: tuple[str, ...] = ()  # what those are called
    in_category: bool = False
    just_named: bool = False  # this very sentence named the category
    thing: Wording | None = None

    def count(self, rows: Mask) -> int:
        return self.index.count_products(np.flatnonzero(rows))


@dataclass(frozen=True, eq=False)
class Finding:
    """`used` are the ideas that this accounts for, and `search` is what the others apply to."""

    search: Search
    command: Command | None = None
    used: tuple[Idea, ...] = ()
    unsold: bool = False


def find_thing(search: Search, ideas: Sequence[Idea], *, sought: bool) -> Finding | None:
    """None if these ideas only describe what is being looked for."""
    candidates = [idea for idea in ideas if not idea.aside or (not search.names and not sought and idea.is_noun)]
    heads = _head([idea for idea in candidates if not idea.aside]) or _head(candidates)
    unnamed = [idea for idea in candidates if idea.sort is None]
    if heads and not (unnamed and heads[-1].key in DOUBTFUL_KEYS and not wording_of(search.index, heads[-1]).words):
        finding = _known_thing(search, heads, ideas, sought)
        # The bread in "something to cut bread" is worth looking for, but not worth saying that it is not sold.
        return None if finding and finding.unsold and heads[-1].aside else finding
    if search.just_named or (search.names and not sought):
        return None
    if search.names and len(ideas) > 1:
        # A guess at one word among several is too little to leave a search for.
        unnamed = [idea for idea in unnamed if not idea.guessed]
    finding = _unknown_thing(search, unnamed)
    if not finding and sought and len(unnamed) == len(ideas) == 1 and not wording_of(search.index, ideas[0]).words:
        return _unsold(search, ideas[0])
    return finding


def _head(ideas: Sequence[Idea]) -> tuple[Idea, ...]:
    """The last noun of the first compound, after the noun that gives an accessory its meaning: "laptop stand"."""
    found: tuple[Idea, ...] = ()
    for n, idea in enumerate(ideas):
        if not idea.is_noun:
            continue
        touching = bool(found) and found[-1].touches(idea) and ideas[n - 1] == found[-1]
        if not found:
            found = (idea,) if idea.sort == Sort.THING else ()
        elif is_kind_of(found[-1].text, idea.text):
            continue
        elif found[-1].key in GRAMMAR["accessory"] and len(found) == 1 and idea.key not in ACCESSORY_KEYS:
            found = (idea, found[0])  # keywords come in any order: "case iphone"
        elif idea.key in GRAMMAR["accessory"] | GRAMMAR["companion"] or (touching and idea.key in ACCESSORY_KEYS):
            found = (found[0], idea)
        elif _is_minor(idea) == _is_minor(found[-1]):
            found = (idea,) if touching or is_han(idea.text) else found
        elif not _is_minor(idea) or (touching and n == len(ideas) - 1):
            # A "laptop keyboard" is a keyboard, but a "laptop, backlit keyboard" is a laptop.
            found = (idea,)
    return found


def _is_minor(idea: Idea) -> bool:
    return idea.key in GRAMMAR["part"] or idea.key in DOUBTFUL_KEYS


def _known_thing(search: Search, heads: tuple[Idea, ...], ideas: Sequence[Idea], sought: bool) -> Finding | None:
    index, head = search.index, heads[-1]
    narrows = len(heads) == 1 and any(is_kind_of(head.text, name) for name in search.names)
    widens = len(heads) == 1 and any(is_kind_of(name, head.text) for name in search.names)
    # "Glass bottles" after "baby bottles" are still baby bottles.
    shortened = any(key_of(name) != head.key and key_of(name).endswith(head.key) for name in search.names)
    wording, used = _thing_wording(search, heads, ideas)
    if len(used) < 2 and (
        (shortened and _is_minor(head)) or (widens and (narrows or search.in_category or not sought))
    ):
        return Finding(search, used=heads)
    inside = int(np.count_nonzero(wording.rows & search.rows)) if wording.proper else 0
    if search.names and len(heads) == 1 and not narrows and not widens:
        described = bool((wording_of(index, head).rows & search.rows).any())
        part = _is_minor(head) or head.guessed
        belongs = not part and 2 * inside > int(np.count_nonzero(wording.rows))
        if not belongs and (search.just_named or (not sought and (part or described))):
            return None
        narrows = belongs
    if narrows and not inside:
        if search.in_category or not wording.words:
            return None
    elif not wording.words or (search.in_category and not wording.proper):
        return _not_in_titles(search, heads, ideas)
    wording = _widened(index, wording, [idea for idea in ideas if idea not in heads])
    stays = narrows and search.in_category
    rows = wording.rows & search.rows if stays else wording.rows
    also = narrows and not stays and not any(map(is_thing, search.names))
    want = _want(wording, same_search=narrows or widens, also=also)
    return Finding(Search(index, rows, wording.words[:1], stays), want, used)


def _thing_wording(search: Search, heads: tuple[Idea, ...], ideas: Sequence[Idea]) -> tuple[Wording, tuple[Idea, ...]]:
    index = search.index
    head = heads[-1]
    if len(heads) > 1:
        compound = compound_wording(index, *heads)
        # Any backpack is an answer to "laptop backpack", but not any filter to "kettle filter".
        generic = _is_minor(head) or head.sort != Sort.THING or len(head.key) == 1
        described = wording_of(index, head, as_thing=True).rows & wording_of(index, heads[0]).rows
        if compound.words or (generic and not described.any()):
            return compound, heads
    wording = wording_of(index, head, as_thing=True)
    for after in ideas:
        # A next word that only its accessories have is what is wanted: "air fryer parchment".
        if after.start >= head.end and head.touches(after) and not (after.sort or after.aside):
            compound = compound_wording(index, head, after)
            if compound.words and not (compound.rows & wording.rows).any():
                return compound, (head, after)
    if not wording.proper or (not search.in_category and search.count(wording.rows) < PAGE):
        # Few titles say "office chair", though more are one: look among the chairs, and prefer those that say it.
        for parent in broader(head.text):
            wider = wording_of(index, replace(head, text=parent, key=key_of(parent)), as_thing=True)
            if wider.proper and _is_named_after(head, parent):
                return wider, ()
    return wording, (head,)


def _is_named_after(idea: Idea, parent: str) -> bool:
    """True of an office chair and of 皮鞋, but not of an iPhone or a lipstick."""
    endings = (name[-1] if is_han(name) else f" {name}" for name in (parent, *equivalents(parent)))
    return any(singular(idea.text).endswith(singular(ending)) for ending in endings)


def _not_in_titles(search: Search, heads: tuple[Idea, ...], ideas: Sequence[Idea]) -> Finding | None:
    """Titles such as "Aeron" leave it to the description or the tags to say what a product is."""
    index, head = search.index, heads[-1]
    unnamed = _unnamed(index)
    for idea in ideas:
        if (
            (heads == (idea,) or (idea.sort is None and idea not in heads))
            and not search.names
            and (wording_of(index, idea).rows & unnamed).any()
        ):
            return None
    last = head.text[-2:] if is_han(head.text) else head.text.split()[-1]
    if not search.names and last != head.text and unnamed[find(index, last, in_title=True).rows].any():
        # No title says "printer paper", but some that name no other thing say "paper".
        return _unknown_thing(search, [replace(head, text=last, key=key_of(last))])
    return _unsold(search, *heads)


def _unsold(search: Search, *ideas: Idea) -> Finding:
    return Finding(search, Want(Criterion(UNSOLD, Op.ANY_OF)), ideas, unsold=True)


def _widened(index: Index, wording: Wording, others: Sequence[Idea]) -> Wording:
    """Add a word that only finds products which are not called by the thing's name, as "Aeron" is not called chair."""
    for idea in others:
        if idea.aside or idea.sort not in (None, Sort.BRAND) or len(idea.text) < 2:
            continue
        rows = find(index, idea.text, in_title=True).rows
        if 0 < len(rows) <= 2 * PAGE and not wording.rows[rows].any():
            near = _unnamed(index) | mentions(index, wording.words)
            if 2 * np.count_nonzero(near[rows]) >= len(rows):
                words = (*wording.words, idea.text)
                wording = replace(wording, words=words, rows=mentions(index, words, in_title=True))
    return wording


def widen(search: Search, ideas: Sequence[Idea]) -> Finding:
    """The same for a name that comes in a later sentence. There an everyday word is too likely to be mere talk."""
    names = [
        idea for idea in ideas if idea.text.isascii() and commonness(idea.text) < PROPER_NAME and not idea.quantity
    ]
    if not search.thing or search.in_category:
        return Finding(search)
    wording = _widened(search.index, search.thing, [idea for idea in names if not idea.key.isdigit()])
    if wording is search.thing:
        return Finding(search)
    return Finding(replace(search, rows=wording.rows), _want(wording, same_search=True))


def _want(wording: Wording, *, same_search: bool = False, also: bool = False) -> Want:
    return Want(Criterion(THING, Op.ANY_OF, words=wording.words), name=wording.name, same_search=same_search, also=also)


def _unnamed(index: Index) -> Mask:
    found = np.zeros(index.size, bool)
    found[index.postings(NAME + UNNAMED).rows] = True
    return found


def _unknown_thing(search: Search, ideas: Sequence[Idea]) -> Finding | None:
    """With no name from the lexicon, the thing is the last word that the best-matching title has."""
    index = search.index
    wordings = {idea: wording_of(index, idea, as_thing=True) for idea in ideas if not idea.key.isdigit()}
    wordings = {idea: wording for idea, wording in wordings.items() if wording.words}
    if not wordings or (search.names and any((wording.rows & search.rows).any() for wording in wordings.values())):
        return None
    rows = np.flatnonzero(np.any([wording.rows for wording in wordings.values()], axis=0))
    best = rows[np.argmax(np.sum([relevance(index, wording.words, rows) for wording in wordings.values()], axis=0))]
    idea, wording = [(idea, wording) for idea, wording in wordings.items() if wording.rows[best]][-1]
    want = _want(wording)
    return Finding(Search(index, wording.rows, wording.words[:1]), want, (idea,))
