"""Products that a clause points at by what they are: "the Asus from earlier", "the cheapest one"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from agent.reading.cues import Cue
from agent.reading.degrees import leanings
from agent.reading.draft import Aisle, Draft
from agent.reading.packs import WORDS, Form
from agent.reading.references import Reference
from agent.reading.spans import Clause, Span
from agent.reading.thesaurus import equivalents
from agent.situation import Shown, Situation
from catalog.criteria import BRAND, CATEGORY, PRICE
from catalog.money import to_major
from catalog.search.text import find
from catalog.search.words import terms

_LONGEST_DESCRIPTION = 6


def descriptions(clause: Clause, draft: Draft, taken: set[Span]) -> Iterator[Reference]:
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
    if (
        not leaning
        or not acts
        or clause.spans[-1].text in WORDS["first_place"]
        or (leaning.form == Form.COMPARATIVE and not situation.compared)
    ):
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
            fitting = {shown.listing.id: shown for shown in group if is_described(shown, words, draft.aisle)}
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


def is_described(shown: Shown, words: Sequence[Span], aisle: Aisle) -> bool:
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
