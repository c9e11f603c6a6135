"""Comparing products that were shown, and searching by one of them: "like that but cheaper"."""

from dataclasses import replace

from agent.commands import Compare, Subject, Talk, Want
from agent.constraints import LIKE
from agent.reading.cues import Cue
from agent.reading.degrees import Leaning, leanings
from agent.reading.descriptions import number_of
from agent.reading.draft import Aisle, Draft
from agent.reading.packs import Form
from agent.reading.pointing import distinct
from agent.reading.references import Reference, References
from agent.reading.spans import Clause
from agent.situation import Shown
from catalog.criteria import CATEGORY, PRICE, Criterion, Op
from catalog.money import to_major
from catalog.search.profiles import exact

MOST_COMPARED = 5


def read_comparison(draft: Draft, references: References) -> None:
    if any(isinstance(command, Compare) for command in draft.commands):
        return
    clauses = list(draft.open_clauses())
    named = [
        reference
        for clause in clauses
        for reference in references[clause]
        if not reference.refused or clause.asks or clause.has(Cue.COMPARE)
    ]
    named = [reference for reference in named if reference.is_pointed] or named
    products = distinct(shown for reference in named for shown in reference.chosen)
    asked = [clause for clause in clauses if _compares(clause, references[clause], len(products), draft)]
    described = {span for reference in named for span in reference.spans}
    unresolved = [span for clause in asked for span in clause.spans if span not in described and not span.cues]
    # "Compare some laptops under 500" is a search, until there is a page to compare.
    if not asked or (not products and any(span.values or span.thing or span.amount for span in unresolved)):
        return
    if len(products) < 2:
        products = _completed(products, named, draft)
    ids = tuple(shown.listing.id for shown in products[:MOST_COMPARED])
    draft.emit(Compare(ids) if len(ids) > 1 else Talk(Subject.WHICH_ONE))
    for clause in clauses:
        clause.done = clause in asked or bool(references[clause])


def _completed(products: list[Shown], named: list[Reference], draft: Draft) -> list[Shown]:
    situation = draft.situation
    if products and situation.focus and len(pair := distinct([situation.focus, *products])) > 1:
        return pair
    if any(not reference.pronoun for reference in named):
        return products
    return list(situation.compared or situation.page)


def _compares(clause: Clause, own: list[Reference], products: int, draft: Draft) -> bool:
    """ "Which is better?", "is the first lighter than the second?", 第一个和第二个选哪个."""
    if clause.has(Cue.COMPARE):
        return not clause.at(clause.find(Cue.COMPARE) or 0).negated or clause.asks or len(own) > 1
    extreme = clause.has(Cue.MOST, Cue.LEAST) or any(
        d.form == Form.SUPERLATIVE and d.up is not None for s in clause.spans for d in s.degrees
    )
    if extreme and not any(reference.places for reference in own):
        return False
    if products > 1 and (clause.has(Cue.WHICH) or (len(own) > 1 and clause.has(Cue.THAN))):
        return True
    # Whatever else is said of several products at once, short of a fact or a verdict, is met by a comparison.
    placed = sum(len(reference.places) for reference in own if not reference.refused)
    if (
        placed > 1
        and not draft.has(Cue.REFUSE, Cue.REMOVE, Cue.NO, Cue.NOT, Cue.CART, Cue.HEDGE, Cue.SIMILAR)
        and not draft.commands
    ):
        return clause.has(Cue.OR) or not (
            clause.has(Cue.HOW_MUCH, Cue.STOCK, Cue.WHEN) or any(s.slots for s in clause.spans)
        )
    if len(own) == 1 and products > 1 and own[0].places and _only_points(draft):
        return True
    if len(own) > 1 and clause.asks and clause.has(Cue.OR):
        return True
    degrees = [degree for span in clause.spans for degree in span.degrees]
    if not clause.has(Cue.WHICH) or any(span.is_content and not (span.degrees or span.cues) for span in clause.spans):
        return False
    top = clause.has(Cue.MOST, Cue.LEAST) or any(degree.form == Form.SUPERLATIVE for degree in degrees)
    if degrees and all(degree.up is None for degree in degrees):
        return not (top and draft.aisle.slots_of("rating"))
    # While a comparison is open, "which is lighter?" is about that.
    return bool(draft.situation.compared) and not top


def _only_points(draft: Draft) -> bool:
    spans = (span for clause in draft.clauses for span in clause.spans)
    return draft.has(Cue.AND) and all(s.position or s.is_filler or s.has(Cue.AND, Cue.ONE) for s in spans)


def read_likeness(clause: Clause, own: list[Reference], draft: Draft) -> bool:
    """ "Like that but cheaper", "anything lighter than the second one?", "the first is too heavy"."""
    shown = own[0].products[0] if len(own) == 1 and own[0].products else None
    if not own and clause.has(Cue.SIMILAR):
        shown = draft.situation.viewing or draft.it
    if not shown:
        return False
    alike, than = _relation(clause, own[0]) if own else (True, False)
    aisle = draft.aisle_of(shown)
    found = [leaning for other in (clause, *draft.after(clause, 2 * alike)) for leaning in leanings(other, aisle)]
    if not alike:
        complains = not own[0].pronoun and not clause.asks and not draft.has(Cue.REFUSE, Cue.REMOVE)
        found = [leaning for leaning in found if than or (leaning.complaint and complains)]
    if alike and aisle.category_ids:
        draft.emit(Want(Criterion(CATEGORY, Op.ANY_OF, ids=aisle.category_ids)))
        draft.aisle = draft.aisle if aisle.category_ids == draft.aisle.category_ids else aisle
    if alike:
        draft.emit(Want(Criterion(LIKE, Op.ANY_OF, ids=(shown.listing.id,)), firm=False))
    for leaning in found:
        if criterion := _beyond(shown, leaning, replace(aisle, constraints=draft.aisle.constraints)):
            draft.emit(Want(criterion))
            for span in leaning.spans:
                span.used = True
    if alike or found:
        for span in own[0].spans if own else ():
            span.used = True
        own.clear()
    return bool(alike or found)


def _relation(clause: Clause, reference: Reference) -> tuple[bool, bool]:
    """Whether something like the product is wanted, and whether something more or less than it."""
    first, last = (clause.spans.index(span) for span in (reference.spans[0], reference.spans[-1]))
    before, after = clause.beside(first, -1), clause.beside(last, 1)
    if clause.has(Cue.SIMILAR):
        return True, False
    # "I like the second one" has the same word.
    liking = before.has(Cue.LIKE) and not before.has(Cue.WANT) and not before.negated and not before.stance
    liking = liking and not (clause.at(first - 2).has(Cue.PERSON) or clause.at(first - 3).has(Cue.PERSON))
    return liking or (after.has(Cue.LIKE) and not after.text.isascii()), before.has(Cue.THAN)


def _beyond(shown: Shown, leaning: Leaning, aisle: Aisle) -> Criterion | None:
    own, spread = number_of(shown, leaning.slot), aisle.spread(leaning.slot)
    if own is None or not spread:
        return None
    present = aisle.latest(leaning.slot, Op.BETWEEN)
    if leaning.slot == PRICE:
        limit = float(to_major(int(own) + (1 if leaning.up else -1)))
    else:
        further = spread.values[spread.values > own] if leaning.up else spread.values[spread.values < own][::-1]
        limit = exact(further[0]) if len(further) else own * (1.01 if leaning.up else 0.99)
    # Neither loosens what the shopper had asked for.
    low, high = (present.criterion.low, present.criterion.high) if present else (None, None)
    if leaning.up:
        return Criterion(leaning.slot, Op.BETWEEN, max(limit, low or 0), high if high and high > limit else None)
    return Criterion(leaning.slot, Op.BETWEEN, high=limit if high is None else min(limit, high))
