"""Which of the products that the shopper saw a clause means: "the second one", "it", "the Asus from earlier"."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from agent.reading.cues import BOUNDS, Cue
from agent.reading.degrees import leanings
from agent.reading.draft import Aisle, Draft
from agent.reading.packs import Form
from agent.reading.spans import Clause, Span, Stance
from agent.reading.thesaurus import equivalents
from agent.situation import Shown, Situation
from catalog.criteria import BRAND, CATEGORY, PRICE
from catalog.money import to_major
from catalog.search.text import find
from catalog.search.words import terms

_LONGEST_DESCRIPTION, _PAGE = 6, 5
_ACTS = (Cue.ADD, Cue.CART, Cue.COMPARE, Cue.EARLIER, Cue.DETAILS, Cue.TAKE, Cue.REMOVE, Cue.LIKE, Cue.STOCK)


@dataclass(frozen=True, slots=True)
class Reference:
    products: tuple[Shown, ...]  # empty if it fits none
    spans: tuple[Span, ...]
    places: tuple[int, ...] = ()
    pronoun: bool = False
    described: bool = False
    ambiguous: bool = False  # it fits all of `products` but means one

    @property
    def refused(self) -> bool:
        return bool(self.spans) and self.spans[0].negated

    @property
    def chosen(self) -> tuple[Shown, ...]:
        return self.products[:1] if self.ambiguous else self.products

    @property
    def is_pointed(self) -> bool:
        """ "This one" can only be a product, but "it" and "that" may be anything."""
        first = self.spans[0]
        return not self.pronoun or first.has(Cue.THIS, Cue.BOTH, Cue.OTHER) or first.cues == {Cue.THAT}


References: TypeAlias = dict[Clause, list[Reference]]


def find_references(draft: Draft) -> References:
    found: References = {}
    earlier: list[Reference] = []
    for clause in draft.clauses:
        found[clause] = [] if clause.done else _references_in(clause, draft, earlier)
        earlier += [reference for reference in found[clause] if not reference.pronoun and not reference.refused]
    return found


def lender_of(clause: Clause, draft: Draft, references: References) -> Clause | None:
    """The clause that says which product: "The third one. Add that.", 买了，第一台."""
    following = [other for other in draft.after(clause, 1) if not other.has(Cue.ADD, Cue.TAKE, Cue.CART, Cue.BUY)]
    for other in (*draft.before(clause, 3)[::-1], *following):
        if not other.done and any(not (reference.pronoun or reference.refused) for reference in references[other]):
            return other
    return None


def distinct(products: Iterable[Shown]) -> list[Shown]:
    return list({shown.listing.id: shown for shown in products}.values())


def _references_in(clause: Clause, draft: Draft, earlier: Sequence[Reference]) -> list[Reference]:
    """`earlier` are those of this message's earlier clauses."""
    found = list(_positions(clause, draft))
    joins = not found or clause.has(Cue.AND, Cue.OR, Cue.COMPARE, Cue.THAN, Cue.INSTEAD, Cue.RATHER_THAN)
    if joins and (
        clause.has(*_ACTS)
        or any(other.has(Cue.ADD, Cue.CART) for other in draft.after(clause, 1))
        or clause.asks
        or clause.has(Cue.REFUSE, Cue.NOT, Cue.THAN, Cue.SET, Cue.INSTEAD)
    ):
        found += _descriptions(clause, draft, {span for reference in found for span in reference.spans})
    taken = {span for reference in found for span in reference.spans}
    for place, span in clause.unused():
        if span not in taken and (reference := _pronoun(clause, place, draft, found, earlier)):
            found.append(reference)
    return sorted(found, key=lambda reference: reference.spans[0].start)


def at_places(shown: Sequence[Shown], places: tuple[int, ...]) -> tuple[Shown, ...]:
    indexes = [place - 1 if place > 0 else len(shown) + place if place else len(shown) // 2 for place in places]
    return tuple(shown[index] for index in indexes if 0 <= index < len(shown))


def _positions(clause: Clause, draft: Draft) -> Iterator[Reference]:
    page = draft.situation.page
    numbers = [span for span in clause.spans if _is_small_number(span)]
    listed = clause.has(Cue.COMPARE, Cue.WHICH) or any(span.position for span in clause.spans)
    for place, span in clause.unused():
        places: tuple[int, ...] = ()
        if span.position and _is_position(clause, place, draft):
            places = span.position.places
        elif span in numbers and span.amount and _is_listed_number(clause, place, listed and len(numbers) > 0):
            places = (int(span.amount.value),)
        elif span in numbers and span.amount and _is_lone_number(clause, place, draft):
            places = (int(span.amount.value),)
        if places:
            after = clause.at(place + 1)
            spans = (span, after) if after.has(Cue.ONE) or after.value(CATEGORY) else (span,)
            yield Reference(at_places(page, places), spans, places)


def _is_small_number(span: Span) -> bool:
    return span.amount is not None and span.amount.is_bare and span.amount.value in range(1, 10) and not span.position


def _is_lone_number(clause: Clause, place: int, draft: Draft) -> bool:
    """ "Pass on 3", "4 is ugly". After an addition, or with a product in focus, "add 2" is a quantity."""
    span = clause.at(place)
    if not span.amount or span.amount.spelled or span.amount.value > len(draft.situation.page) or draft.just_carted:
        return False
    if any(other.is_content and other is not span and not other.cues for other in clause.spans) or clause.has(
        *BOUNDS, Cue.TO, Cue.THIS, Cue.IT, Cue.THEM, Cue.THAT
    ):
        return False
    return clause.has(Cue.REFUSE, Cue.REMOVE, Cue.DETAILS) or (
        clause.has(Cue.ADD, Cue.BUY, Cue.TAKE, Cue.CART) and not draft.it
    )


def _is_listed_number(clause: Clause, place: int, listed: bool) -> bool:
    """ "Compare 1, 2 and 4"."""
    sides = [clause.beside(place, step) for step in (-1, 1)]
    if clause.at(place - 1).position or (clause.at(place).has(Cue.ONE) and not sides[1].has(Cue.AND, Cue.COMPARE)):
        return False
    others = [clause.beside(place, step, (Cue.AND, Cue.OR, Cue.COMPARE)) for step in (-1, 1)]
    joined = any(side.has(Cue.AND, Cue.OR, Cue.COMPARE) or _is_small_number(side) for side in sides)
    in_list = joined and any(_is_small_number(other) or other.position for other in others)
    return (
        in_list
        and not sides[1].slots
        and (listed or clause.has(Cue.ADD, Cue.CART, Cue.REMOVE, Cue.REFUSE, Cue.NOT, Cue.EACH, Cue.TAKE, Cue.DEMAND))
        and not clause.at(place + 1).has(Cue.OF)
    )


def _is_position(clause: Clause, place: int, draft: Draft) -> bool:
    span, before, after = clause.at(place), clause.at(place - 1), clause.at(place + 1)
    page = draft.situation.page
    if not span.position or max(span.position.places) > max(len(page), _PAGE) + 1 or before.has(Cue.MINE):
        return False
    if after.has(Cue.FILTER) or (span.degrees and before.slots):
        return False
    if span.position.sure:
        return True
    if not span.text.isascii():
        # 3号 is also a date, a size and a kind of battery.
        return not (after.thing or before.slots or before.amount or before.is_word or before.has(Cue.NARRATION))
    if (
        before.has(Cue.A)
        or before.degrees
        or span.stance == Stance.OTHER
        or (after.amount and not after.amount.is_count)
    ):
        return False
    if after.has(Cue.ONE):
        return True
    if after.is_word or after.thing or after.value(CATEGORY):
        is_product = any(_is_described(shown, [after], draft.aisle) for shown in page)
        return before.has(Cue.THE) and (is_product or (after.is_word and not after.thing and clause.asks))
    if before.has(Cue.THE) or clause.has(Cue.COMPARE, Cue.ADD, Cue.CART):
        return True
    if (
        not place
        and page
        and after.is_filler
        and after.has(Cue.FILLER)
        and len(span.text) > 4
        and span.position.places[0] > 1
    ):
        return True
    if after.is_content or any(other.is_word for other in clause.spans) or clause.has(Cue.WANT, Cue.SEE, Cue.SORT):
        return False
    return bool(page) and (len(draft.clauses) == 1 or draft.has(*_ACTS))


def _pronoun(
    clause: Clause, place: int, draft: Draft, own: list[Reference], earlier: Sequence[Reference]
) -> Reference | None:
    span, after = clause.at(place), clause.at(place + 1)
    situation = draft.situation
    said = next((reference.products for reference in reversed(earlier) if not reference.ambiguous), ())
    several = tuple(shown for reference in earlier for shown in reference.products if not reference.ambiguous)
    if span.has(Cue.ALL):
        return Reference(situation.compared or situation.page, (span,), pronoun=True)
    if span.has(Cue.BOTH) and not own:
        pair = next((group for group in (several, situation.compared, situation.page) if len(group) == 2), ())
        return Reference(pair or _recent(situation)[:2] * clause.has(Cue.COMPARE, Cue.WHICH), (span,), pronoun=True)
    if span.has(Cue.THEM) and not own:
        one = draft.it
        return Reference(several or situation.compared or ((one,) if one else ()), (span,), pronoun=True)
    if span.has(Cue.OTHER) or (span.has(Cue.THAT) and own and own[-1].pronoun and own[-1].spans[0].has(Cue.THIS)):
        mine = {shown.listing.id for reference in own for shown in reference.products} or {
            s.listing.id for s in _recent(situation)[:1]
        }
        other = [shown for shown in (*situation.compared, *_recent(situation)) if shown.listing.id not in mine]
        return Reference(tuple(other[:1]), (span,))
    if not span.has(Cue.THIS, Cue.THAT, Cue.IT) or (
        span.has(Cue.THE) and after.is_content and not after.value(CATEGORY)
    ):
        return None
    if (
        after.slots
        and span.text.isascii()
        and span.has(Cue.THIS, Cue.THAT)
        or (PRICE in after.slots and len(after.text) > 1 and not clause.asks)
    ):
        return None
    if after.concepts and clause.at(place - 1).is_content:
        return None
    if not (situation.page or draft.it) and (after.thing or after.values):
        return None
    if own and not (clause.has(Cue.COMPARE, Cue.WHICH) and (span.has(Cue.THIS) or span.start < own[0].spans[0].start)):
        return None
    one = situation.viewing if span.has(Cue.THIS) and situation.viewing else draft.it
    spans = (
        (span, after)
        if after.value(CATEGORY) or (after.thing and not after.slots and not span.has(Cue.IT))
        else (span,)
    )
    return Reference(said or ((one,) if one else ()), spans, pronoun=True)


def _recent(situation: Situation) -> tuple[Shown, ...]:
    """What has had the shopper's attention, most first."""
    ordered = (
        situation.viewing,
        situation.focus,
        situation.former_focus,
        *situation.compared,
        *situation.earlier,
        *situation.page,
    )
    return tuple({shown.listing.id: shown for shown in ordered if shown}.values())


def _descriptions(clause: Clause, draft: Draft, taken: set[Span]) -> Iterator[Reference]:
    situation, place = draft.situation, 0
    in_cart = tuple(Shown(line.listing, line.item) for line in reversed(situation.cart))
    near = (*situation.compared, *situation.page)
    groups = [
        situation.compared,
        situation.page,
        (situation.viewing,) if situation.viewing else (),
        situation.earlier,
        in_cart,
    ]
    if clause.has(Cue.EARLIER):
        groups.insert(0, tuple(shown for shown in situation.earlier if shown not in near))
    if clause.has(Cue.REMOVE, Cue.SET, Cue.ANOTHER):
        groups.insert(0, in_cart)
    while place < len(clause.spans):
        run = _run_at(clause, place, taken)
        if run and _is_definite(clause, place, run):
            if extreme := _extreme(clause, run, draft):
                yield extreme
            elif reference := _matching(clause, run, groups, draft):
                yield reference
        place += len(run) or 1


def _run_at(clause: Clause, place: int, taken: set[Span]) -> list[Span]:
    run: list[Span] = []
    for span in clause.spans[place : place + _LONGEST_DESCRIPTION]:
        describes = span.is_content and not span.position and not (span.cues and not span.degrees)
        names_attribute = (
            span.slots
            and (clause.asks or not span.values)
            and not span.value(CATEGORY)
            and not (run and run[-1].degrees)
        )
        is_count = span.amount and span.amount.is_count and (span.amount.counted or span.amount.spelled or not run)
        if (
            span in taken
            or span.used
            or names_attribute
            or is_count
            or not (describes or span.has(Cue.MOST, Cue.LEAST))
        ):
            break
        run.append(span)
    return run


def _is_definite(clause: Clause, place: int, run: list[Span]) -> bool:
    before, end = clause.at(place - 1), place + len(run)
    after = clause.at(end + clause.at(end).has(Cue.OF))
    if after.has(Cue.SEVERAL):
        return False
    # In "is this one quiet?" the adjective is what is asked.
    if before.has(Cue.THIS, Cue.THAT) and clause.asks and not any(span.value(BRAND) or span.thing for span in run):
        return False
    if after.has(Cue.THIS, Cue.THAT) and clause.at(end + 1).concepts and not clause.has(Cue.HOW_MUCH, Cue.WHAT):
        return False
    if (
        before.has(Cue.THE, Cue.THIS, Cue.THAT)
        or run[0].has(Cue.THE)
        or (after.has(Cue.THIS, Cue.THAT) and not after.text.isascii())
    ):
        return True
    acts = clause.has(Cue.COMPARE) or (clause.has(Cue.CART) and clause.has(Cue.ADD, Cue.REMOVE))
    return acts and not before.has(Cue.A)


def _extreme(clause: Clause, run: list[Span], draft: Draft) -> Reference | None:
    """ "Add the cheapest one". On its own, "the cheapest one" is a search."""
    leaning = next((found for found in leanings(clause, draft.aisle) if found.spans[0] in run and found.form), None)
    situation = draft.situation
    acts = (
        clause.has(Cue.ADD, Cue.CART, Cue.COMPARE)
        or any(c.has(Cue.ADD) and c.has(Cue.IT, Cue.CART) for c in draft.after(clause, 1))
        or (clause.has(Cue.TAKE) and not clause.has(Cue.WANT))
    )
    if not leaning or not acts or (leaning.form == Form.COMPARATIVE and not situation.compared):
        return None
    known = [
        (value, shown) for shown in situation.compared or situation.page if (value := number_of(shown, leaning.slot))
    ]
    best = (max if leaning.up else min)(known, key=lambda pair: pair[0], default=None)
    return Reference((best[1],) if best else (), (*run, *leaning.spans), described=True)


def number_of(shown: Shown, slot: str) -> float | None:
    value = shown.item.offer.price if slot == PRICE else shown.listing.specs_of(shown.item).get(slot)
    return value if isinstance(value, int | float) else None


def _matching(clause: Clause, run: list[Span], groups: list[tuple[Shown, ...]], draft: Draft) -> Reference | None:
    # The end of the run may be the rest of the sentence: "is the Asus quiet?"
    for length in range(len(run), 0, -1):
        words = run[:length]
        if len(words) > 1 and clause.asks and words is not run[:1] and length == len(run) and _ends_clause(clause, run):
            continue
        for group in groups:
            fitting = {shown.listing.id: shown for shown in group if _is_described(shown, words, draft.aisle)}
            if fitting:
                return _chosen(clause, tuple(fitting.values()), words, draft.situation)
        if length == len(run) and (shown := _in_catalog(words, draft)):
            return Reference((shown,), tuple(words), described=True)
    return None


def _ends_clause(clause: Clause, run: list[Span]) -> bool:
    last = run[-1]
    return (
        clause.at(0).has(Cue.OPENS_QUESTION)
        and last is clause.spans[-1]
        and bool(last.values or last.degrees)
        and not last.value(CATEGORY)
    )


def _chosen(clause: Clause, fitting: tuple[Shown, ...], words: list[Span], situation: Situation) -> Reference:
    reference = Reference(fitting, tuple(words), described=True, ambiguous=len(fitting) > 1)
    focus = [shown for shown in fitting if situation.focus and shown.listing.id == situation.focus.listing.id]
    if len(fitting) > 1 and (focus or clause.has(Cue.EARLIER, Cue.COMPARE)):
        return replace(reference, products=tuple(focus or fitting[:1]), ambiguous=False)
    return reference


def _is_described(shown: Shown, words: Sequence[Span], aisle: Aisle) -> bool:
    listing, vocabulary = shown.listing, aisle.catalog.vocabulary
    title = set(terms(" ".join((*listing.name.forms, shown.item.sku)), single_characters=True))
    specs = listing.specs_of(shown.item)

    def holds(span: Span) -> bool:
        for value in span.values:
            own = specs.get(value.slot)
            if (
                (value.slot == BRAND and listing.brand_id in value.ids)
                or (value.slot == CATEGORY and listing.category_id in vocabulary.family(tuple(value.ids)))
                or (isinstance(own, list) and not value.ids.isdisjoint(own))
                or (isinstance(own, bool) and own in value.ids)
            ):
                return True
        if span.amount and span.amount.money:
            return abs(float(to_major(shown.item.offer.price)) - span.amount.value) < 1
        return any((wanted := set(terms(name))) and wanted <= title for name in (span.text, *equivalents(span.text)))

    return all(map(holds, words))


def _in_catalog(words: list[Span], draft: Draft) -> Shown | None:
    """A product that was never shown, if these words name only one."""
    catalog = draft.situation.catalog
    if not any(span.is_word and not span.thing for span in words) or len(words) < 2:
        return None
    rows = find(catalog.index, draft.text[words[0].start : words[-1].end], in_title=True).rows
    products = np.unique(catalog.index.product[rows[catalog.index.alive[rows]]])
    listing = catalog.listing(int(products[0])) if len(products) == 1 else None
    return Shown(listing, listing.items[0]) if listing and listing.items else None
