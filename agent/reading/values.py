"""Brands, choices and features in a clause -> wishes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from agent.constraints import SCENARIO, Source
from agent.reading.choice_names import name_for
from agent.reading.cues import BOUNDS, REFUSALS, WISHING, Cue
from agent.reading.draft import Aisle, Wish
from agent.reading.lexicon import Match, Value
from agent.reading.numbered import numbered_choices
from agent.reading.packs import WORDS
from agent.reading.roles.labels import CERTAIN, WANTED, Role
from agent.reading.spans import Clause, Span, Stance
from agent.reading.thesaurus import groups_of
from catalog.criteria import BRAND, CATEGORY, NO, PRICE, YES, Criterion, Op
from catalog.models import Kind
from catalog.search.live import Catalog, per_catalog
from catalog.search.matching import MEETS, MISSES, UNKNOWN, judge
from catalog.search.profiles import exact
from catalog.search.spelling import commonness
from catalog.search.text import find, mentions
from catalog.search.words import normalize
from catalog.text import Text

# Uses in the dictionary's corpus: about the thousand commonest words, and words that everyone knows.
_EVERYDAY, _ORDINARY = 100_000, 1000
_SPARSE, _DISAGREEING = 0.3, 0.03
_USUAL = 0.05
_IN_PASSING = 0.4


def value_wishes(clause: Clause, aisle: Aisle) -> Iterator[Wish]:
    groups: dict[tuple[str, bool], list[tuple[int, Value]]] = {}
    for place, span in clause.unused():
        if span.values and span.stance != Stance.OTHER and (value := _meant(clause, place, aisle)):
            span.used = True
            groups.setdefault((value.slot, span.negated), []).append((place, value))
    for (slot, negated), members in groups.items():
        if clause.has(Cue.SWAP) and len(members) > 1 and not clause.has(Cue.OR, Cue.AND):
            # "Swap the red for blue": the first is what goes.
            present = aisle.latest(slot, Op.ANY_OF)
            new = [(at, value) for at, value in members if not present or value.ids.isdisjoint(present.criterion.ids)]
            members = new or members
        # In "koa wood" the second word only names the attribute.
        members = [
            (at, value) for at, value in members if value.match > Match.PART or slot not in clause.at(at).slots
        ] or members
        for place, _ in members:
            for near in _neighbours(clause, place):
                near.used = near.used or slot in aisle.named_by(near) or bool(near.slots.keys() & {slot})
        yield from _combined(clause, aisle, members, negated)


def feature_wishes(clause: Clause, aisle: Aisle) -> Iterator[Wish]:
    """An attribute named with no value asks for any: "backlit", "it must have an SSD"."""
    for place, span in clause.unused():
        named = {slot: match for slot, match in aisle.named_by(span).items() if match >= Match.SYNONYM}
        if not named or span.stance != Stance.WISH or span.cues:
            continue
        slot = max(named, key=lambda slot: named[slot])
        spread, absent = aisle.spread(slot), aisle.lexicon.absent.get(slot, set())
        demanded = span.negated or any(before.has(Cue.WITH, Cue.MUST) for before in clause.around(place, -1, 2))
        if not spread or slot in (PRICE, BRAND, CATEGORY):
            continue
        op = Op.NONE_OF if span.negated else Op.ANY_OF
        if aisle.kind(slot) in (Kind.CHOICE, Kind.CHOICES) and (absent or aisle.lexicon.trait(slot, "feature")):
            span.used = True
            ids = tuple(pk for pk in sorted(spread.by_id()) if pk not in absent)
            yield Wish(Criterion(slot, op, ids=ids), span, aisle.catalog.vocabulary.attributes[slot].name)
        elif aisle.kind(slot) == Kind.NUMBER and demanded and (spread.lowest == 0 or aisle.coverage(slot) < 0.9):
            positive = spread.values[spread.values > 0]
            if len(positive) and not clause.at(place - 1).is_word:
                span.used = True
                yield Wish(Criterion(slot, Op.OUTSIDE if span.negated else Op.BETWEEN, low=exact(positive[0])), span)


def share_of(value: Value, aisle: Aisle) -> float:
    """Of the products at hand, how many have the value."""
    spread = aisle.spread(value.slot)
    if not spread:
        return 0
    having = spread.values == min(value.ids) if len(value.ids) == 1 else np.isin(spread.values, list(value.ids))
    return min(float(spread.counts[having].sum()) / aisle.profile.products, 1)


def _neighbours(clause: Clause, place: int) -> list[Span]:
    skipped = (Cue.MUST, Cue.WANT, Cue.NOT, Cue.SET, Cue.INSTEAD, Cue.PERSON, Cue.ONLY, Cue.SOFT, Cue.REFUSE)
    found = []
    for step in (-1, 1):
        for span in clause.around(place, step):
            if span.slots or span.hints or not (span.is_filler or span.has(*skipped, Cue.OR) or span.values):
                found.append(span)
                break
    return found


def _meant(clause: Clause, place: int, aisle: Aisle) -> Value | None:
    span = clause.at(place)
    named = {slot: match for near in _neighbours(clause, place) for slot, match in aisle.named_by(near).items()}
    if aisle.question:
        named.setdefault(aisle.question.slot, Match.PART)
    own = aisle.named_by(span)
    scores = {}
    for number, value in enumerate(span.values):
        if value.slot in (CATEGORY, SCENARIO) or not aisle.spread(value.slot):
            continue
        if span.amount and value.slot in aisle.lexicon.measures and _is_a_limit(clause, place):
            continue
        share = share_of(value, aisle)
        if value.match <= Match.PART and span.slots and value.slot not in span.slots and not span.concepts:
            continue
        is_allergen = "allergens" in aisle.lexicon.concepts.get(value.slot, ())
        if is_allergen and not (span.negated or clause.asks):
            continue
        if value.match <= Match.PART and value.slot not in own and max(own.values(), default=0) >= Match.SYNONYM:
            continue
        if named.get(value.slot, Match.KIN) > Match.KIN or _stands_alone(clause, place, value, share, aisle):
            beside = any(near.used and near.value(value.slot) for near in clause.around(place, -1, 2))
            scores[number] = (
                4 * bool(share)
                + (3 + named[value.slot] if value.slot in named else 0)
                + 3 * (beside or is_allergen)
                + min(value.match, Match.SYNONYM) * 1.2
                + bool(share and value.match == Match.WHOLE)
                + aisle.coverage(value.slot)
                + share
                + (0.8 if "colour" in aisle.lexicon.concepts.get(value.slot, ()) else 0)
                + 0.5 * bool(aisle.latest(value.slot, Op.ANY_OF, Op.NONE_OF))
            )
    return span.values[max(scores, key=lambda number: scores[number])] if scores else None


def _is_a_limit(clause: Clause, place: int) -> bool:
    """150度起 takes in every choice from 150° up."""
    after = clause.at(place + 1 + (clause.at(place + 1).text in WORDS["degrees"]))
    return after.has(Cue.OR_MORE, Cue.OR_LESS) or clause.at(place - 1).has(Cue.AT_LEAST, Cue.AT_MOST)


def _stands_alone(clause: Clause, place: int, value: Value, share: float, aisle: Aisle) -> bool:
    """Whether words mean the value even though its attribute is not named."""
    span, before, after = clause.at(place), clause.at(place - 1), clause.at(place + 1)
    personal = bool(aisle.lexicon.trait(value.slot, "personal"))
    # The grades in "A or B" are no articles.
    listed = after.has(Cue.OR) and clause.at(place + 2).value(value.slot)
    listed = listed or (before.has(Cue.OR) and clause.at(place - 2).value(value.slot))
    if listed and value.match == Match.WHOLE and len(span.text) == 1 and not span.amount:
        return True
    # A small word is the choice of that name where it describes a thing: "a down jacket".
    if span.cues and span.is_filler and after.thing and value.match == Match.WHOLE and len(span.text) > 3:
        return bool(share) and not span.stance
    if span.text.isdigit() and not span.amount:
        return False  # "14 June"
    if span.cues or span.position or (span.subject and not clause.at(place + 1).is_content):
        return False
    worn = personal and bool(share) and value.match >= Match.SYNONYM and before.has(Cue.A) and not after.is_content
    if worn:
        return True
    if span.amount:
        bounded = any(near.has(*BOUNDS, Cue.THAN, Cue.TO) or PRICE in near.slots for near in _neighbours(clause, place))
        return bool(share) and not bounded and (len(span.text) > 2 or not span.text.isdigit()) and not span.stance
    if (
        span.degrees
        and (not share or any(aisle.kind(slot) == Kind.NUMBER for slot in (*after.slots, *before.slots)))
        and not (share and after.value(CATEGORY))
    ):
        return False
    if span.degrees and (
        span.stance or value.match < Match.SYNONYM or before.has(Cue.TOO, Cue.MOST, Cue.MORE, Cue.LESS)
    ):
        return False
    if span.stance != Stance.WISH and not personal:
        if before.has(Cue.MINE) or clause.has(Cue.OWN) or value.match < Match.SYNONYM:
            return False
        if value.slot == BRAND and span.stance == Stance.PURPOSE:
            return False
    if len(span.text) == 1 and not span.text.isascii() and after.is_word and not after.thing:
        return False  # 白忙活
    if len(span.text) == 1 and not span.text.isascii() and before.has(Cue.EACH, Cue.HOW_MUCH, Cue.THAT, Cue.THIS):
        return False  # the 盆 of 每盆 counts
    if len(span.text) == 1 and span.text.isascii() and not (personal and share):
        return False
    if _is_stray_word(clause, place, value, share) and not (personal and before.has(Cue.FOR)):
        return False
    if span.value(CATEGORY) and value.match < Match.WHOLE:
        return False
    if value.slot == BRAND:
        ordinary = commonness(span.text) > _ORDINARY or span.thing
        return bool(share) and (value.match > Match.KIN or not ordinary) if ordinary or not value.match else True
    if value.match == Match.PART and value.part == span.text:
        return (
            bool(share)
            and (commonness(span.text) < _EVERYDAY or bool(groups_of(span.text)))
            and not (span.thing and after.thing)
        )
    # "Bar" may be a type of phone, which is nothing to a shopper for kettles.
    return (
        bool(share) or aisle.kind(value.slot) == Kind.BOOLEAN or (not _is_mixed(value.slot, aisle) and not (span.thing))
    )


def _is_stray_word(clause: Clause, place: int, value: Value, share: float) -> bool:
    """ "Check", "wash" and "evening" may be in the names of colours, but in a sentence they are just words."""
    span = clause.at(place)
    if (
        not span.text.isascii()
        or commonness(span.text) < _ORDINARY
        or share > _USUAL
        or span.odds.of(*WANTED, Role.NOT) > CERTAIN
    ):
        return False
    if groups_of(span.text) and (value.match == Match.WHOLE or clause.has(*WISHING, *REFUSALS, Cue.WITH)):
        return False
    if value.match == Match.SYNONYM and clause.has(*WISHING):
        return False
    if span.degrees or span.hints:
        return not span.degrees or value.slot == BRAND
    near = (clause.at(place - 1), clause.at(place + 1))
    return any(other.is_word for other in clause.spans) and not any(other.values or other.thing for other in near)


def _is_mixed(slot: str, aisle: Aisle) -> bool:
    return "type" in aisle.lexicon.concepts.get(slot, ()) or not aisle.lexicon.concepts.get(slot)


def _combined(clause: Clause, aisle: Aisle, members: list[tuple[int, Value]], negated: bool) -> Iterator[Wish]:
    """Values of one attribute: "Core i7" is one, "i5 or i7" either, and 去屑控油 both."""
    slot, span = members[0][1].slot, min((clause.at(place) for place, _ in members), key=lambda span: span.stance)
    personal = aisle.lexicon.trait(slot, "personal") and (aisle.coverage(slot) > _SPARSE or not clause.has(Cue.OWN))
    named = any(slot in near.slots for near in _neighbours(clause, members[0][0]))
    # Stories are full of brands, colours and materials, but a theme or a flavour comes up for a reason.
    telling = (
        slot != BRAND
        and not aisle.lexicon.concepts.get(slot)
        and members[0][1].match == Match.WHOLE
        and not clause.has(Cue.OWN, Cue.BECAUSE)
        and clause.has(Cue.RELATIVE)
    )
    if span.stance == Stance.STORY and not (
        personal or named or telling or negated or (span.thing and not aisle.constraints)
    ):
        # What is only mentioned in passing is a guess, which fades unless something bears it out.
        for wish in _stated(clause, aisle, members, negated):
            yield replace(wish, firm=False, confidence=_IN_PASSING, source=Source.INFERRED)
    else:
        yield from _stated(clause, aisle, members, negated)


def _stated(clause: Clause, aisle: Aisle, members: list[tuple[int, Value]], negated: bool) -> Iterator[Wish]:
    slot, span = members[0][1].slot, clause.at(members[0][0])
    if len(members) == 1 and (ids := numbered_choices(clause, *members[0], aisle)):
        yield Wish(Criterion(slot, Op.ANY_OF, ids=ids), span)
        return
    if aisle.kind(slot) == Kind.BOOLEAN:
        has = (YES in members[-1][1].ids) != negated
        # Not wanting a thing is met where it goes unmentioned; wanting its opposite is not.
        op, answer = (Op.NONE_OF, YES) if negated and not has else (Op.ANY_OF, YES if has else NO)
        if len({frozenset(value.ids) for _, value in members}) == 1:
            yield Wish(_with_titles(Criterion(slot, op, ids=(answer,)), span, aisle), span)
        return
    runs: list[tuple[set[int], list[Value]]] = []
    last = -1
    for place, value in members:
        listed = any(between.has(Cue.OR, Cue.AND) for between in clause.spans[last + 1 : place])
        narrows = runs and not listed and value.match <= Match.SYNONYM + (runs[-1][1][0].match < Match.WHOLE)
        if narrows and (common := runs[-1][0] & value.ids):
            runs[-1] = (common, [*runs[-1][1], value])
        else:
            runs.append((set(value.ids), [value]))
        last = place
    either = negated or clause.has(Cue.OR, Cue.FINE) or not can_have_several(slot, aisle)
    op = Op.NONE_OF if negated else Op.ANY_OF
    for number, group in enumerate([runs] if either else [[run] for run in runs]):
        ids = tuple(sorted(set().union(*(ids for ids, _ in group))))
        criterion = Criterion(slot, op, ids=ids)
        criterion = _with_titles(criterion, span, aisle) if len(members) == 1 else criterion
        yield Wish(criterion, span, name_for(aisle, group) if len(ids) > len(group) else None, also=number > 0)


def can_have_several(slot: str, aisle: Aisle) -> bool:
    return aisle.kind(slot) == Kind.CHOICES and not aisle.lexicon.trait(slot, "single")


def _with_titles(criterion: Criterion, span: Span, aisle: Aisle) -> Criterion:
    """Where a cell is empty the title may say it, provided that titles agree with the cells that are filled."""
    if aisle.coverage(criterion.slot) >= 1 or criterion.ids == (NO,) or len(span.text.encode()) < 2:
        return criterion
    attribute = aisle.attribute(criterion.slot)
    names = attribute.choices.get(criterion.ids[0], Text()).forms if attribute and len(criterion.ids) == 1 else ()
    words = tuple(word for word in dict.fromkeys((span.text, *map(normalize, names))) if len(word.encode()) > 1)
    words = tuple(word for word in words if find(aisle.catalog.index, word).rows.size)
    said = Criterion(criterion.slot, Op.ANY_OF, ids=criterion.ids)
    agrees = words and _titles_agree(aisle.catalog, said, words, aisle.category_ids)
    return replace(criterion, words=words) if agrees else criterion


@per_catalog
def _titles_agree(catalog: Catalog, criterion: Criterion, words: tuple[str, ...], categories: tuple[int, ...]) -> bool:
    rows = catalog.index.rows_in(catalog.vocabulary.family(categories) if categories else None)
    said = rows[mentions(catalog.index, words, in_title=criterion.slot == BRAND)[rows]]
    verdicts = judge(catalog, criterion, said)
    meets, misses, silent = (int((verdicts == verdict).sum()) for verdict in (MEETS, MISSES, UNKNOWN))
    return silent > 0 and misses <= _DISAGREEING * meets
