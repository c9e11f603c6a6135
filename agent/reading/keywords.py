"""The words of a wish that name no category, brand or attribute -> commands that find products by them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from agent.commands import Command, Want
from agent.constraints import UNSOLD
from agent.reading.keyword_splitting import Idea, split_ideas
from agent.reading.keyword_things import Finding, Search, find_thing, widen
from agent.reading.keyword_wording import PAGE, Wording, denials_of, wording_of
from agent.reading.thesaurus import is_kind_of
from agent.situation import Situation
from catalog.criteria import CATEGORY, TEXT, THING, Criterion, Op
from catalog.search.names import Sort
from catalog.search.spelling import EVERYDAY, PROPER_NAME, commonness
from catalog.search.text import mentions
from catalog.text import Text

MOST_FRAGMENTS, MOST_IDEAS = 8, 10


@dataclass(frozen=True, slots=True)
class Fragment:
    """A run of words that nothing else consumed, in a clause that states a wish."""

    text: str
    negated: bool = False
    soft: bool = False
    required: bool = False  # said as a must
    sought: bool = False  # asked for as a product: "do you sell …", "I also need a …", "有…吗"
    describes: bool = False  # says what the thing is like, and so does not name it


@dataclass(frozen=True, slots=True)
class Keywords:
    commands: tuple[Command, ...] = ()
    unknown: tuple[str, ...] = ()  # typed, and never stored


def read_keywords(fragments: Sequence[Fragment], situation: Situation, category_ids: tuple[int, ...]) -> Keywords:
    """`category_ids` are the categories in force after this sentence."""
    index = situation.catalog.index
    split = [(fragment, split_ideas(index, fragment.text)) for fragment in fragments[:MOST_FRAGMENTS]]
    split = [(fragment, ideas[:MOST_IDEAS]) for fragment, ideas in split if ideas]
    if not split:
        return Keywords()
    finding = _finding(_search(situation, category_ids), split)
    commands: list[Command] = [finding.command] if finding.command else []
    if finding.unsold:
        return Keywords(tuple(commands), (" ".join(idea.text for idea in finding.used),))

    search = finding.search
    others = {
        idea.key: (fragment, idea)
        for fragment, ideas in split
        for idea in ideas
        if idea not in finding.used and not _is_noise(search, fragment, idea, alone=len(ideas) == 1)
    }
    described = [
        (fragment, idea, wording_of(index, idea, exact=fragment.negated or fragment.required))
        for fragment, idea in list(others.values())[:MOST_IDEAS]
    ]
    found = [entry for entry in described if (entry[2].rows & search.rows).any()]
    firm = _firm_ideas(search, [entry for entry in found if not entry[0].negated])
    for fragment, idea, wording in found:
        unless = denials_of(index, wording.words)
        if not fragment.negated:
            criterion = Criterion(TEXT, Op.ANY_OF, words=wording.words, unless=unless)
            commands.append(Want(criterion, firm=idea in firm, name=wording.name))
            continue
        criterion = Criterion(TEXT, Op.NONE_OF, words=wording.words, unless=unless)
        commands.append(Want(criterion, firm=not fragment.soft, name=wording.name))
        if unless:
            # Products that say so come before those that are silent.
            commands.append(Want(Criterion(TEXT, Op.ANY_OF, words=unless), firm=False))
    unknown = tuple(entry[1].text for entry in described if entry not in found)
    return Keywords(tuple(commands), unknown)


def _search(situation: Situation, category_ids: tuple[int, ...]) -> Search:
    index, vocabulary = situation.catalog.index, situation.catalog.vocabulary
    wanted = {c.criterion.slot: c.criterion for c in situation.constraints if c.criterion.op == Op.ANY_OF and c.firm}
    just_named = bool(category_ids) and (CATEGORY not in wanted or set(wanted[CATEGORY].ids) != set(category_ids))
    if UNSOLD in wanted and not just_named:
        return Search(index, index.alive)
    rows, names = index.alive, []
    if category_ids:
        rows = np.zeros(index.size, bool)
        rows[index.rows_in(vocabulary.family(category_ids))] = True
        known = (vocabulary.categories[category] for category in category_ids if category in vocabulary.categories)
        names = [form for category in known for form in category.name.forms]
    thing = None
    if THING in wanted and not just_named:
        words = wanted[THING].words
        name = next(c.name for c in situation.constraints if c.criterion == wanted[THING]) or Text.parse(
            " ".join(words[:1])
        )
        thing = Wording(words, mentions(index, words, in_title=True), name)
        rows, names = rows & thing.rows, [*names, *name.forms]
    return Search(index, rows, tuple(names), bool(category_ids), just_named, thing)


def _finding(search: Search, split: list[tuple[Fragment, list[Idea]]]) -> Finding:
    """The thing is in the fragment that asks for a product, or else in the first that names one."""

    def rank(entry: tuple[Fragment, list[Idea]]) -> tuple[bool, bool]:
        fragment, ideas = entry
        return not any(idea.sort == Sort.THING and not idea.aside for idea in ideas), not fragment.sought

    wanted = [idea for fragment, ideas in split if not fragment.negated for idea in ideas]
    for fragment, ideas in sorted(split, key=rank):
        if not (fragment.negated or fragment.describes) and (
            finding := find_thing(search, ideas, sought=fragment.sought)
        ):
            return finding if finding.command else replace(widen(search, wanted), used=finding.used)
    return widen(search, wanted)


def _is_noise(search: Search, fragment: Fragment, idea: Idea, *, alone: bool) -> bool:
    if any(is_kind_of(name, idea.text) for name in search.names):
        return True
    if idea.sort:
        return False
    if idea.key.isdigit():
        return alone and len(idea.key) < 3
    # Excluding every product whose text happens to have an everyday word would hide much for nothing.
    return (len(idea.text) < 2 and (alone or idea.text.isascii())) or (
        fragment.negated and commonness(idea.text) > EVERYDAY
    )


def _firm_ideas(search: Search, found: list[tuple[Fragment, Idea, Wording]]) -> set[Idea]:
    """
    What was said as a must, and what a product plainly has or lacks, provided that some product has it all.

    Where there is no category, titles are all that is known and they leave much out, so a page of them must remain.
    """
    firm = {idea for fragment, idea, _ in found if fragment.required and not fragment.soft}
    plain = {
        idea
        for fragment, idea, _ in found
        if not fragment.soft and (_is_fact(idea) or (idea.guessed and search.in_category))
    }
    rows = search.rows
    for _, idea, wording in found:
        if idea in firm | plain:
            rows = rows & wording.rows
    if search.count(rows) >= (1 if search.in_category else PAGE):
        firm |= plain
    if found and not firm and not search.names:
        # With nothing firm, every product in the shop would count as a match.
        firm = {min(found, key=lambda entry: np.count_nonzero(entry[2].rows))[1]}
    return firm


def _is_fact(idea: Idea) -> bool:
    if idea.sort:
        return idea.sort in (Sort.FEATURE, Sort.BRAND)
    is_name = idea.text.isascii() and not idea.key.isdigit() and commonness(idea.text) < PROPER_NAME
    return idea.is_model or is_name
