"""Which category a message is about. Everything else is read against that category's products."""

from dataclasses import dataclass, replace

import numpy as np

from agent.commands import NewTopic, Want
from agent.reading.cues import Cue
from agent.reading.departments import are_departments, narrow_to_type, turn_to_another_type
from agent.reading.draft import Aisle, Draft
from agent.reading.keys import name_key
from agent.reading.lexicon import Match, Value
from agent.reading.packs import WORDS
from agent.reading.roles.labels import SURE, WANTED, Role
from agent.reading.spans import Clause, Span, Stance
from agent.reading.thesaurus import broader, is_kind_of, is_thing
from agent.reading.tokens import words_of
from agent.reading.values import share_of
from catalog.criteria import CATEGORY, TEXT, Criterion, Op
from catalog.search.names import GRAMMAR, key_of
from catalog.search.text import find
from catalog.search.text import mentions as mentioning
from catalog.vocabulary import Vocabulary

# A choice that more of a category's products have is no kind of them.
_SOME = 0.6
_FEW, _ENOUGH = 0.1, 10


@dataclass(frozen=True, slots=True)
class _Mention:
    span: Span
    place: int
    ids: frozenset[int]
    match: Match
    implied: bool = False  # by a choice such as "cardigan", which is still to be read


def read_category(draft: Draft) -> None:
    turn_to_another_type(draft)
    aisle, vocabulary = draft.aisle, draft.situation.catalog.vocabulary
    present = frozenset(aisle.category_ids)
    mentions = {clause: _mentions(clause, aisle) for clause in draft.open_clauses()}
    chosen: frozenset[int] = frozenset()
    for clause, found in mentions.items():
        if wanted := _wanted_in(clause, found, aisle, chosen):
            chosen = _narrowed(vocabulary, chosen, wanted) or wanted
            chosen = wanted if clause.has(Cue.INSTEAD) and not _covers(vocabulary, wanted, chosen) else chosen
    everything = [mention for found in mentions.values() for mention in found]
    if not (chosen or present or any(span.thing and not span.stance for c in mentions for span in c.spans)):
        # "My kettle broke" is about kettles, where nothing else is.
        told = [
            mention
            for mention in everything
            if mention.match >= Match.SYNONYM and (not mention.span.negated or mention.span.stance == Stance.OTHER)
        ]
        chosen = told[0].ids if told else chosen
    if (
        chosen
        and present
        and draft.has(Cue.FINE)
        and draft.has(Cue.ALSO)
        and _are_siblings(vocabulary, chosen | present)
    ):
        chosen |= present

    widens = any(clause.beside(m.place, -1).has(Cue.ANY) for clause, found in mentions.items() for m in found)
    if chosen and (widens or not _covers(vocabulary, chosen, present)):
        chosen = (not widens and _narrowed(vocabulary, present, chosen)) or chosen
        stays = _is_same_search(vocabulary, present, chosen, draft)
        related = stays or not present or bool(_narrowed(vocabulary, present, chosen))
        if related and _is_foreign_to(replace(aisle, category_ids=tuple(sorted(chosen)))):
            draft.emit(NewTopic())
            related = stays = False
        draft.emit(Want(Criterion(CATEGORY, Op.ANY_OF, ids=tuple(sorted(chosen))), same_search=stays))
        draft.aisle = replace(
            aisle, category_ids=tuple(sorted(chosen)), constraints=aisle.constraints if related else ()
        )
    elif chosen and not draft.commands:
        draft.emit(Want(Criterion(CATEGORY, Op.ANY_OF, ids=aisle.category_ids)))
    _settle(draft, everything, present)
    narrow_to_type(draft)


def _is_foreign_to(aisle: Aisle) -> bool:
    """Whether the search so far was for something else, though no category said so: a grape, and now rum."""
    held = [c.criterion for c in aisle.constraints if c.firm and not (c.criterion.excludes or c.criterion.strict)]
    index = aisle.catalog.index
    shelf = index.rows_in(aisle.catalog.vocabulary.family(aisle.category_ids))
    return any(aisle.attribute(criterion.slot) and not aisle.spread(criterion.slot) for criterion in held) or any(
        criterion.slot == TEXT and not mentioning(index, criterion.words)[shelf].any() for criterion in held
    )


def _settle(draft: Draft, mentions: list[_Mention], before: frozenset[int]) -> None:
    """Use up the words that named the category, and exclude those that were refused."""
    vocabulary, chosen = draft.situation.catalog.vocabulary, frozenset(draft.aisle.category_ids)
    refused: set[int] = set()
    for mention in mentions:
        # 短袖 may be the T-shirts, but among T-shirts it is their sleeves.
        is_choice = any(
            v.match == Match.WHOLE and v.slot != CATEGORY and share_of(v, draft.aisle) for v in mention.span.values
        )
        if mention.implied or (
            is_choice and mention.match < Match.WHOLE and (chosen == before or len(mention.span.text) > 2)
        ):
            continue
        if mention.match < Match.WHOLE and mention.ids & chosen and (kind := _kind_in(mention.span, draft.aisle)):
            mention.span.values, mention.span.thing = kind, False
            continue
        if mention.match == Match.SYNONYM and mention.ids == chosen and _is_a_kind_in_titles(mention.span, draft.aisle):
            mention.span.values, mention.span.in_titles = (), True
        elif _covers(vocabulary, mention.ids, chosen) or (chosen and chosen <= mention.ids):
            mention.span.used = True
        elif (
            mention.span.negated
            and mention.span.stance != Stance.OTHER
            and mention.match >= Match.PART
            and not _means_more(mention.span, draft.aisle)
        ):
            is_told = mention.span.odds.of(Role.TOLD) > SURE
            if not is_told and (not chosen or _narrowed(vocabulary, chosen, mention.ids)):
                refused |= mention.ids
            mention.span.used = True
        elif mention.ids & chosen:
            mention.span.used = True
    if refused:
        draft.emit(Want(Criterion(CATEGORY, Op.NONE_OF, ids=tuple(sorted(refused)))))


def _kind_in(span: Span, aisle: Aisle) -> tuple[Value, ...]:
    """ "Puppy food" is dog food, and "puppy" says which."""
    words = words_of(span.text)
    parts = (part for cut in range(len(words) - 1, 0, -1) for part in (words[:cut], words[cut:]))
    entries = (aisle.lexicon.entries.get(name_key(" ".join(part))) for part in parts)
    values = (value for entry in entries if entry for value in entry.values.values() if value.slot != CATEGORY)
    return tuple(value for value in values if value.match == Match.WHOLE and 0 < share_of(value, aisle) < _SOME)


def _is_a_kind_in_titles(span: Span, aisle: Aisle) -> bool:
    """Prosecco is sparkling wine, but where only some titles say it they are the ones meant."""
    index, vocabulary = aisle.catalog.index, aisle.catalog.vocabulary
    names = [form for pk in aisle.category_ids for form in vocabulary.categories[pk].name.forms]
    # Chinese titles pile up other names for one thing.
    if " " in span.meant or not span.meant.isascii() or any(name_key(span.meant) in name_key(name) for name in names):
        return False
    shelf = index.rows_in(vocabulary.family(aisle.category_ids))
    saying = np.isin(shelf, find(index, span.meant, in_title=True).rows)
    return saying.sum() >= _ENOUGH and _FEW < saying.mean() < _SOME


def _mentions(clause: Clause, aisle: Aisle) -> list[_Mention]:
    found = []
    for place, span in clause.unused():
        value = span.value(CATEGORY)
        if span.cues or (value and _only_modifies(clause, place, aisle)):
            continue
        if value and value.match >= Match.SYNONYM:
            found.append(_Mention(span, place, _narrowest(value, aisle), value.match))
        elif ids := _implied_by_type(span, aisle):
            found.append(_Mention(span, place, ids, Match.SYNONYM, implied=True))
        elif value := value or _by_last_word(span, found, aisle):
            found.append(_Mention(span, place, _broadest(value, aisle), value.match))
        elif ids := _implied_by_kind(span, aisle) or _implied_by_attribute(clause, place, aisle):
            found.append(_Mention(span, place, ids, Match.SYNONYM, implied=True))
    return found


def _narrowest(value: Value, aisle: Aisle) -> frozenset[int]:
    """ "Puzzles" is in "Games & Puzzles", and in "Jigsaw Puzzles" below it."""
    above = {pk for own in value.ids for pk in aisle.catalog.vocabulary.categories[own].path[:-1]}
    return frozenset(value.ids - above)


def _broadest(value: Value, aisle: Aisle) -> frozenset[int]:
    categories = aisle.catalog.vocabulary.categories
    return frozenset(pk for pk in value.ids if value.ids.isdisjoint(categories[pk].path[:-1]))


def _implied_by_kind(span: Span, aisle: Aisle) -> frozenset[int]:
    """An armchair is among the chairs. The keyword search narrows them down."""
    for name in broader(span.text) if span.thing else ():
        entry = aisle.lexicon.entries.get(name_key(name))
        if entry and (value := entry.values.get(CATEGORY)) and value.match >= Match.SYNONYM:
            rows = find(aisle.catalog.index, span.text, in_title=True).rows
            elsewhere = ~np.isin(
                aisle.catalog.index.category[rows], list(aisle.catalog.vocabulary.family(tuple(value.ids)))
            )
            return frozenset(() if 2 * elsewhere.sum() > len(rows) else value.ids)
    return frozenset()


def _implied_by_attribute(clause: Clause, place: int, aisle: Aisle) -> frozenset[int]:
    """ "A screen", where only monitors have one."""
    span = clause.at(place)
    if not span.slots or span.thing or (aisle.category_ids and aisle.named_by(span)) or span.values:
        return frozenset()
    index = aisle.catalog.index
    having = {pk for slot in span.slots for pk in np.unique(index.category[index.postings(slot).rows]).tolist()}
    return frozenset(
        having - {0} if len(having) == 1 and any(s.has(Cue.A) for s in clause.around(place, -1, 3)) else ()
    )


def _only_modifies(clause: Clause, place: int, aisle: Aisle) -> bool:
    """The laptop of "laptop bag"."""
    span, after = clause.at(place), clause.at(place + 1)
    if not (span.thing and after.thing) or after.value(CATEGORY) or after.slots or is_kind_of(after.text, span.text):
        return False
    return not is_kind_of(span.text, after.text) and not any(aisle.spread(value.slot) for value in after.values)


def _by_last_word(span: Span, before: list[_Mention], aisle: Aisle) -> Value | None:
    """ "External hard drive" has both words of "External drives"."""
    entry = aisle.lexicon.entries.get(name_key(span.text.split()[-1])) if span.thing else None
    value = entry.values.get(CATEGORY) if entry else None
    return value if value and before and before[-1].match <= Match.PART and before[-1].ids & value.ids else None


def _implied_by_type(span: Span, aisle: Aisle) -> frozenset[int]:
    """The categories that sell a kind of thing which the merchant lists as a type."""
    for value in span.values:
        is_type = "type" in aisle.lexicon.concepts.get(value.slot, ()) and value.match >= Match.SYNONYM
        if is_type and (span.thing or " " in span.text or (len(span.text) > 2 and not span.text.isascii())):
            index = aisle.catalog.index
            rows, choices = index.postings(value.slot)
            categories = np.unique(index.category[rows[np.isin(choices, list(value.ids))]])
            found = frozenset(categories[categories > 0].tolist())
            return frozenset() if are_departments(aisle.catalog.vocabulary, found) else found
    return frozenset()


def _wanted_in(clause: Clause, mentions: list[_Mention], aisle: Aisle, so_far: frozenset[int]) -> frozenset[int]:
    vocabulary = aisle.catalog.vocabulary
    context = so_far or frozenset(aisle.category_ids)
    usable = [m for m in mentions if not m.span.negated and m.span.stance != Stance.OTHER]
    wanted: frozenset[int] = frozenset()
    last = None
    for mention in usable:
        if not _may_lead(clause, mention, aisle, context, usable):
            continue
        joints = (Cue.OR, Cue.AND) if clause.has(Cue.FINE, Cue.SEE, Cue.BOTH) and aisle.constraints else (Cue.OR,)
        if last and any(span.has(*joints) for span in clause.spans[last.place : mention.place]):
            wanted |= mention.ids
        elif narrowed := _narrowed(vocabulary, wanted, mention.ids):
            wanted = narrowed
        elif not last or _is_head_of(clause, last, mention):
            wanted = mention.ids
        last = mention
    # Any other mention may still say which of them: "shoes for women", "a laptop for gaming".
    for mention in usable:
        within = wanted or context
        if mention.span.stance != Stance.STORY and (wanted or not _means_more(mention.span, aisle)):
            narrowed = _narrowed(vocabulary, within, mention.ids)
            wanted = narrowed if narrowed and narrowed != within and not clause.has(Cue.OR) else wanted
    return wanted


def _is_head_of(clause: Clause, first: _Mention, second: _Mention) -> bool:
    between = clause.spans[first.place + 1 : second.place]
    return not between or any(
        span.has(Cue.WANT, Cue.SEE, Cue.INSTEAD) or (span.has(Cue.OF) and not span.text.isascii()) for span in between
    )


def _may_lead(clause: Clause, mention: _Mention, aisle: Aisle, context: frozenset[int], all_: list[_Mention]) -> bool:
    span, vocabulary = mention.span, aisle.catalog.vocabulary
    if are_departments(vocabulary, mention.ids) and mention.match >= Match.SYNONYM:
        return span.stance != Stance.STORY or not clause.has(Cue.MINE, Cue.RELATIVE)
    if span.stance != Stance.WISH:
        return False
    if mention.match == Match.KIN and not span.text.isascii():
        # Chinese drops the last character of a name: 防晒 for 防晒霜.
        names = (vocabulary.categories[pk].name.zh for pk in mention.ids)
        return (
            not context
            and len(all_) == 1
            and all(name[:-1] == span.text for name in names)
            and not clause.at(mention.place + 1).is_content
        )
    if mention.match == Match.KIN and span.odds.of(*WANTED) > SURE and not (context or _means_more(span, aisle)):
        # "A Fender acoustic".
        return (
            len(all_) == 1
            and len(mention.ids) == 1
            and not any(other.thing and not other.values for other in clause.spans)
        )
    if mention.match == Match.KIN:
        return len(vocabulary.roots) == 1 and not _means_more(span, aisle) and len(span.text) > 4 and " " in span.text
    if mention.match == Match.PART:
        stronger = any(other.match > Match.PART and not other.span.stance for other in all_)
        described = clause.at(mention.place - 1).thing and not clause.at(mention.place - 1).value(CATEGORY)
        after = clause.at(mention.place + 1)
        modifies = after.thing or bool(context and after.is_word and span.text.isascii())  # "ball bearings"
        if (
            stronger
            or described
            or modifies
            or span.odds.of(Role.TOLD) > SURE
            or (context and _means_more(span, aisle))
        ):
            return False
    if not context or _narrowed(vocabulary, context, mention.ids):
        return True
    # A laptop's keyboard, or its graphics card, opens no new search.
    before = [earlier for earlier in clause.around(mention.place, -1, 4) if earlier.has(Cue.WITH, Cue.WANT, Cue.SEE)]
    is_part = bool(before and before[0].has(Cue.WITH) and not clause.asks and not before[0].has(Cue.WANT))
    demands = any(other.has(Cue.MUST) and not other.has(Cue.WANT) for other in clause.spans[mention.place :])
    return not (
        is_part
        or demands
        or _is_built_in(clause, mention, aisle, context)
        or (aisle.category_ids and _means_more(span, aisle) and not _is_sought(clause, mention))
    )


def _is_built_in(clause: Clause, mention: _Mention, aisle: Aisle, context: frozenset[int]) -> bool:
    """ "A backlit keyboard", while the search is for a laptop."""
    if key_of(mention.span.text) not in GRAMMAR["part"] or clause.has(Cue.BUY, Cue.ALSO, Cue.SEE, Cue.FOR, Cue.NEXT):
        return False
    names = (
        form
        for pk in context
        for above in aisle.catalog.vocabulary.categories[pk].path
        for form in aisle.catalog.vocabulary.categories[above].name.forms
    )
    hosted = any(is_kind_of(name, host) for name in names for host in WORDS["hosts"])
    near = (clause.at(mention.place - 1), clause.beside(mention.place, 1, (Cue.WANT, Cue.MOST)))
    return hosted and any(span.degrees or _means_more(span, aisle) for span in near)


def _is_sought(clause: Clause, mention: _Mention) -> bool:
    """ "Now I need a monitor", as against "a bigger screen"."""
    before = clause.beside(mention.place, -1)
    if any(value.slot in mention.span.slots for span in clause.spans for value in span.values):
        return False  # 镜片要茶色
    return mention.match == Match.WHOLE and before.has(Cue.WANT, Cue.SEE, Cue.BUY, Cue.BACK, Cue.STOP)


def _means_more(span: Span, aisle: Aisle) -> bool:
    """Whether it is also an attribute or a choice of the products at hand."""
    named = any(match > Match.KIN and aisle.spread(slot) for slot, match in span.slots.items())
    spreads = ((aisle.spread(value.slot), value) for value in span.values if value.slot != CATEGORY)
    return named or any(spread and np.isin(spread.values, list(value.ids)).any() for spread, value in spreads)


def _is_same_search(vocabulary: Vocabulary, old: frozenset[int], new: frozenset[int], draft: Draft) -> bool:
    """From ultrabooks to gaming laptops the budget stays, and from kettles to toasters it does not."""
    if are_departments(vocabulary, new):
        return not old or are_departments(vocabulary, old)
    if not old or not _are_siblings(vocabulary, old | new) or draft.has(Cue.ALSO, Cue.DISMISS, Cue.NEXT, Cue.RELATIVE):
        return False
    parents = vocabulary.categories[min(new)].path[-2:-1]
    kinds = (form for pk in old | new for form in vocabulary.categories[pk].name.forms[:1])
    parent = vocabulary.categories[parents[0]].name.forms[0] if parents else ""
    return draft.has(Cue.INSTEAD) and is_thing(parent) and all(not is_thing(k) or is_kind_of(k, parent) for k in kinds)


def _covers(vocabulary: Vocabulary, wide: frozenset[int], narrow: frozenset[int]) -> bool:
    return bool(narrow) and narrow <= vocabulary.family(tuple(wide))


def _narrowed(vocabulary: Vocabulary, first: frozenset[int], second: frozenset[int]) -> frozenset[int]:
    """The categories of either that lie within the other."""
    return (first & vocabulary.family(tuple(second))) | (second & vocabulary.family(tuple(first)))


def _are_siblings(vocabulary: Vocabulary, ids: frozenset[int]) -> bool:
    return len({vocabulary.categories[pk].path[:-1] for pk in ids if pk in vocabulary.categories}) == 1
