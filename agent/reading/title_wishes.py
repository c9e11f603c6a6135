"""Wishes for what no attribute has but the titles at hand state, such as "cordless"."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from agent.commands import DropConstraint, Want
from agent.constraints import Constraint
from agent.reading.bounds import quantities_in
from agent.reading.cues import WISHING, Cue
from agent.reading.draft import Draft
from agent.reading.keyword_wording import denials_of
from agent.reading.roles.labels import CERTAIN, LIKELY, WANTED, Role
from agent.reading.spans import Clause, Span, Stance
from agent.reading.thesaurus import equivalents, groups_of, is_kind_of
from agent.reading.title_numbers import read_title_number
from agent.reading.titles import is_in_titles, may_be_in_titles
from agent.reading.tokens import prepare
from catalog.criteria import BRAND, CATEGORY, TEXT, THING, Criterion, Op
from catalog.search.index import Mask
from catalog.search.live import Catalog
from catalog.search.names import Sort
from catalog.search.text import find, mentions
from catalog.text import Text

# The share of titles that must call a product "ergonomic" for the rest to be taken not to be.
TELLING = 0.1


def read_title_wishes(draft: Draft) -> None:
    vocabulary = draft.situation.catalog.vocabulary
    if not (draft.aisle.shelf or (vocabulary.categories and draft.aisle.constraints)):
        return
    family = vocabulary.family(draft.aisle.shelf)
    for clause in draft.open_clauses():
        for quantity in quantities_in(clause, draft.aisle):
            read_title_number(quantity, clause, draft, family)
        stated = [span for _, span in clause.unused() if _is_stated(span, clause, draft, family)]
        for group in _alternatives(stated, clause):
            _read_words(group, clause, draft, family)


def is_praise(text: str) -> bool:
    return any(group.sort == Sort.QUALITY for group in groups_of(text))


def _is_stated(span: Span, clause: Clause, draft: Draft, family: frozenset[int]) -> bool:
    place = clause.spans.index(span)
    near = (clause.at(place - 1 - clause.at(place - 1).has(Cue.A)), clause.at(place + 1))
    is_attached = any(other.has(Cue.OR, Cue.WITH, Cue.OF, Cue.NO) or other.value(CATEGORY) for other in near)
    is_before_a_kind = any(other.value(CATEGORY) for other in clause.around(place, 1, 2))  # "lever style locks"
    is_attached = is_attached or (span.is_wished and (span.thing or is_before_a_kind))
    is_told = span.odds.of(Role.TOLD, Role.DROP) > (CERTAIN if clause.is_plain else LIKELY)
    describes = span.in_titles and clause.beside(place, 1).has(Cue.OF, Cue.WITH, Cue.ASKS) and clause.has(Cue.OF)
    if (span.stance != Stance.WISH and not (describes and len(draft.clauses) == 1)) or (span.thing and not family):
        return False
    is_alone = all(other is span or other.is_filler or other.used or other.in_titles for other in clause.spans)
    is_asked = len(draft.clauses) == 1 or is_alone or span.negated or clause.has(*WISHING, Cue.OF, Cue.ONE, Cue.ALSO)
    if not is_attached and (is_told or span.hints or not is_asked) and not describes:
        span.used = span.in_titles and not span.thing and len(draft.clauses) > 1
        return False
    # The "built in" of "a built in grinder" went with the attribute.
    names = (draft.aisle.attribute(slot) for other in near if other.used for slot in other.slots)
    if any(span.text in prepare(form) for attribute in names if attribute for form in attribute.name.forms):
        span.used = True
        return False
    categories = draft.situation.catalog.vocabulary.categories
    if any(is_kind_of(form, span.meant) for pk in draft.aisle.category_ids for form in categories[pk].name.forms):
        span.used = True  # another name for the category
        return False
    if span.in_titles:
        # Beside a wish that is plain, a doubtful one is its reason.
        is_reason = any(
            other.wishes or any(s.used and s.is_wished for s in other.spans)
            for other in draft.clauses
            if other is not clause
        )
        span.used = (
            is_reason
            and span.odds.likeliest is not None
            and not (span.is_wished or span.negated or is_alone or near[1].value(CATEGORY) or clause.has(Cue.OR))
        )
        return not span.used
    is_meant = span.odds.likeliest in (*WANTED, Role.NOT) or (is_attached and bool(span.slots))
    return is_meant and may_be_in_titles(span) and is_in_titles(span.meant, draft.situation.catalog, family)


def _alternatives(stated: list[Span], clause: Clause) -> Iterator[list[Span]]:
    group: list[Span] = []
    for span in stated:
        either = clause.beside(clause.spans.index(span), -1).has(Cue.OR) or clause.has(Cue.FINE) or span.negated
        if group and not (either and span.negated == group[0].negated):
            yield group
            group = []
        group.append(span)
    if group:
        yield group


def _read_words(group: list[Span], clause: Clause, draft: Draft, family: frozenset[int]) -> None:
    index, first = draft.situation.catalog.index, group[0]
    # A merchant who uses two near synonyms mostly means two things by them, so only translations are added.
    names = (
        name
        for span in group
        for name in (span.meant, *equivalents(span.meant))
        if name == span.meant or name.isascii() != span.meant.isascii()
    )
    words = tuple(name for name in dict.fromkeys(names) if find(index, name).rows.size)
    if not words:
        return
    for span in group:
        span.used = True
    op = Op.NONE_OF if first.negated else Op.ANY_OF
    if len(group) == 1 and (brand := _brand_called(first.meant, draft.situation.catalog)):
        wish = Want(Criterion(BRAND, op, ids=(brand,)), firm=not clause.has(Cue.SOFT))
        if not any(isinstance(said, Want) and said.criterion == wish.criterion for said in draft.commands):
            draft.emit(wish)
        return
    is_rare_praise = is_praise(first.text) and mentions(index, words)[index.rows_in(family or None)].mean() < TELLING
    soft = clause.has(Cue.SOFT) or (is_rare_praise and not first.negated)
    name = Text.parse(" / ".join(dict.fromkeys(span.meant for span in group)))
    criterion = Criterion(TEXT, op, words=words, unless=denials_of(index, words))
    if first.negated or soft:
        draft.emit(Want(criterion, firm=not soft, name=name))
    else:
        _want(criterion, name, draft, widens=first.odds.of(Role.OR) > LIKELY)


def _brand_called(word: str, catalog: Catalog) -> int | None:
    """Titles give a brand's name in the other script right beside it: "斯伯丁（Spalding）", "Spalding/斯伯丁"."""
    rows = find(catalog.index, word, in_title=True).rows
    brands = np.unique(catalog.index.brand[rows]).tolist()
    name = catalog.vocabulary.brands.get(brands[0]) if len(brands) == 1 else None
    listing = catalog.listing(int(catalog.index.product[rows[0]])) if name else None
    if not (name and listing):
        return None
    titles = [prepare(form).replace(" ", "") for form in listing.name.forms]
    others = (prepare(form) for form in name.forms if form.isascii() != word.isascii())
    pairs = (pair for other in others for pair in permutations((other.replace(" ", ""), word.replace(" ", ""))))
    beside = (written for one, two in pairs for written in (f"{one}({two})", f"{one}/{two}"))
    return brands[0] if any(written in title for written in beside for title in titles) else None


def _want(criterion: Criterion, name: Text, draft: Draft, *, widens: bool = False) -> None:
    """Words that no title has together are kinds of one thing, so the new takes the place of the old."""
    rows = mentions(draft.situation.catalog.index, criterion.words)
    for old in filter(lambda held: _is_rival(held, rows, draft), draft.aisle.constraints):
        draft.emit(DropConstraint(old.id))
        if widens:
            criterion = Criterion(TEXT, Op.ANY_OF, words=(*old.criterion.words, *criterion.words))
            name = Text.parse(" / ".join((str(old.name or old.criterion.words[0]), str(name))))
    draft.emit(Want(criterion, name=name))


def _is_rival(held: Constraint, rows: Mask, draft: Draft) -> bool:
    old = held.criterion
    index = draft.situation.catalog.index
    if old.slot not in (TEXT, THING, BRAND) or old.op != Op.ANY_OF or not held.firm:
        return False
    if old.slot == BRAND:
        # Titles may give a brand by another name than its column does.
        return len(set(index.brand[rows].tolist())) == 1 and not np.isin(index.brand[rows], old.ids).any()
    return not (mentions(index, old.words) & rows).any()
