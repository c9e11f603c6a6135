"""What a message does with products that were shown: compare them, ask about them, hide them, or ask for their like."""

from dataclasses import replace

from agent.commands import STOCK, UNLISTED, Ask, Compare, More, Reject, Subject, Talk, Unreject, Want
from agent.constraints import ARRIVAL, LIKE, SCENARIO
from agent.reading.cart import References
from agent.reading.cues import Cue
from agent.reading.degrees import Leaning, leanings
from agent.reading.draft import Aisle, Draft
from agent.reading.lexicon import Match, dimension_of
from agent.reading.numbers import unit_at
from agent.reading.packs import Form
from agent.reading.references import Reference, number_of
from agent.reading.spans import Clause
from agent.reading.tokens import tokenize
from agent.reading.wishes import wishes_in
from agent.situation import Shown
from catalog.criteria import CATEGORY, PRICE, TEXT, Criterion, Op
from catalog.models import Kind
from catalog.money import to_major
from catalog.search.text import mentions

MOST_COMPARED = 5


def read_products(draft: Draft, references: References) -> None:
    if _compare(draft, references):
        return
    for clause in draft.open_clauses():
        own = references[clause]
        if clause.has(Cue.UNREJECT) and not any(span.slots for span in clause.spans):
            draft.emit(Unreject())
            clause.done = True
        elif not (_relative_to(clause, own, draft) or _reject(clause, draft, references)):
            _ask(clause, draft, references)
    for clause in draft.open_clauses():
        _mention(clause, references[clause], draft)


def _compare(draft: Draft, references: References) -> bool:
    clauses, situation = list(draft.open_clauses()), draft.situation
    named = [r for clause in clauses for r in references[clause] if not r.spans[0].negated]
    named = [r for r in named if not r.pronoun or r.spans[0].has(Cue.THIS, Cue.THAT, Cue.OTHER, Cue.BOTH)] or named
    products = _distinct([shown for r in named for shown in (r.products[:1] if r.ambiguous else r.products)])
    asked = [
        clause for clause in clauses if clause.has(Cue.COMPARE) or _asks_which(clause, references[clause], products)
    ]
    if not asked:
        return False
    if len(products) < 2:
        searching = any(
            span.values or span.thing or (span.amount and not span.cues)
            for c in asked
            for span in c.spans
            if not any(span in r.spans for r in named)
        )
        if searching and not products:
            return False
        if products and situation.focus:
            products = _distinct([situation.focus, *products])
        if len(products) < 2 and not any(not r.pronoun for r in named):
            products = list(situation.compared or situation.page)
        if len(products) < 2 and any(r.pronoun for r in named):
            products = _distinct([*products, *situation.earlier[:1], *situation.page])[:2]
    ids = tuple(shown.listing.id for shown in products[:MOST_COMPARED])
    draft.emit(Compare(ids) if len(ids) > 1 else Talk(Subject.WHICH_ONE))
    for clause in clauses:
        clause.done = clause in asked or bool(references[clause])
    return True


def _asks_which(clause: Clause, own: list[Reference], products: list[Shown]) -> bool:
    """ "Which is better?", "is the first lighter than the second?", 第一个和第二个选哪个."""
    degrees = [degree for span in clause.spans for degree in span.degrees]
    if len(products) > 1 and any(
        not r.pronoun or r.spans[0].has(Cue.THIS, Cue.BOTH) for r in own or [Reference((), (clause.spans[0],))]
    ):
        if clause.has(Cue.WHICH) or (len(own) > 1 and (clause.has(Cue.THAN) or (clause.asks and clause.has(Cue.OR)))):
            return not any(degree.form == Form.SUPERLATIVE for degree in degrees) or len(own) > 1 or not own
    rest = [span for span in clause.spans if span.is_content and not span.degrees and not span.cues]
    judges = bool(degrees) and all(degree.up is None and degree.form != Form.SUPERLATIVE for degree in degrees)
    return clause.has(Cue.WHICH) and judges and not rest and not clause.has(Cue.MOST)


def _distinct(products: list[Shown]) -> list[Shown]:
    return list({shown.listing.id: shown for shown in products}.values())


def _aisle_of(shown: Shown, draft: Draft) -> Aisle:
    ids = (shown.listing.category_id,) if shown.listing.category_id else ()
    covered = ids and ids[0] in draft.situation.catalog.vocabulary.family(draft.aisle.category_ids)
    return replace(
        draft.aisle, category_ids=draft.aisle.category_ids if covered else ids, constraints=(), question=None
    )


def _relative_to(clause: Clause, own: list[Reference], draft: Draft) -> bool:
    """ "Like that but cheaper", "anything lighter than the second one?", "the first is too heavy"."""
    if len(own) != 1 or not own[0].products:
        return False
    place = clause.spans.index(own[0].spans[0])
    before, after = clause.beside(place, -1), clause.beside(place + len(own[0].spans) - 1, 1, (Cue.OF,))
    joins = before.has(Cue.AND) and clause.has(Cue.LIKE)
    liking = before.has(Cue.LIKE) and not before.has(Cue.WANT) and not clause.at(place - 2).has(Cue.NOT)
    alike = liking or joins or (after.has(Cue.LIKE) and not after.text.isascii())
    shown = own[0].products[0]
    aisle = _aisle_of(shown, draft)
    at = draft.clauses.index(clause)
    found = [leaning for other in draft.clauses[at : at + 1 + 2 * alike] for leaning in leanings(other, aisle)]
    if not alike:
        complains = not own[0].pronoun and not clause.asks and not draft.has(Cue.REFUSE, Cue.REMOVE)
        found = [leaning for leaning in found if before.has(Cue.THAN) or (leaning.complaint and complains)]
    if not (alike or found):
        return False
    if alike and shown.listing.category_id:
        draft.emit(Want(Criterion(CATEGORY, Op.ANY_OF, ids=aisle.category_ids)))
        draft.aisle = draft.aisle if aisle.category_ids == draft.aisle.category_ids else aisle
    if alike:
        draft.emit(Want(Criterion(LIKE, Op.ANY_OF, ids=(shown.listing.id,)), firm=False))
    for leaning in found:
        if criterion := _beyond(shown, leaning, aisle):
            draft.emit(Want(criterion))
            for span in leaning.spans:
                span.used = True
    _use(own)
    return True


def _beyond(shown: Shown, leaning: Leaning, aisle: Aisle) -> Criterion | None:
    own, spread = number_of(shown, leaning.slot), aisle.spread(leaning.slot)
    if own is None or not spread:
        return None
    if leaning.slot == PRICE:
        limit = float(to_major(int(own) + (1 if leaning.up else -1)))
    else:
        further = spread.values[spread.values > own] if leaning.up else spread.values[spread.values < own][::-1]
        limit = float(str(further[0])) if len(further) else own * (1.01 if leaning.up else 0.99)
    return Criterion(leaning.slot, Op.BETWEEN, *((limit, None) if leaning.up else (None, limit)))


def _use(references: list[Reference]) -> None:
    for span in (span for reference in references for span in reference.spans):
        span.used = True


def _reject(clause: Clause, draft: Draft, references: References) -> bool:
    own = references[clause]
    # A brand or a colour is refused as such, not product by product.
    own = [r for r in own if not r.described or (not r.ambiguous and clause.has(Cue.ONE, Cue.THAT))]
    refused = [r for r in own if r.spans[0].negated or clause.has(Cue.REMOVE)]
    content = [
        span for span in clause.spans if span.is_content and not span.cues and not any(span in r.spans for r in own)
    ]
    if own and not refused and not clause.asks and not all(r.pronoun for r in own):
        at = draft.clauses.index(clause)
        later = [c for c in draft.clauses[at : at + 4] if c is clause or all(r.pronoun for r in references.get(c, ()))]
        verdicts = [c for c in later if c.has(Cue.REFUSE, Cue.REMOVE) or (c.has(Cue.NO) and len(c.spans) == 1)]
        verdicts = [
            c
            for c in verdicts
            if c is clause or not any(s.values or s.slots or s.amount and not s.cues for s in c.spans)
        ]
        refused = own if verdicts else []
        for other in later[: later.index(verdicts[-1]) + 1] if verdicts else ():
            other.done = True
    elif refused and all(r.pronoun for r in refused):
        # "I don't want it heavy", "drop that", "that's not it".
        vague = not clause.has(Cue.REFUSE) and not any(
            r.spans[0].has(Cue.THIS, Cue.ALL) or len(r.spans[0].text) > 4 or not r.spans[0].text.isascii()
            for r in refused
        )
        if (
            content
            or clause.has(Cue.NEEDLESS, Cue.INDIFFERENT, Cue.UNDO)
            or (vague and not (clause.has(Cue.REMOVE) and refused[0].products))
        ):
            return False
    if (
        not refused
        or clause.has(Cue.HEDGE)
        or (clause.asks and not clause.has(Cue.POLITE) and not clause.has(Cue.REFUSE))
    ):
        return False
    if any(r.spans[0].has(Cue.THEM, Cue.ALL) for r in refused) and refused[0].pronoun and len(refused[0].products) != 1:
        draft.emit(More())
    else:
        products = [shown for r in refused for shown in r.products] or (
            draft.situation.page[:1] if refused[0].pronoun else ()
        )
        draft.emit(Reject(tuple(shown.listing.id for shown in products)) if products else Talk(Subject.WHICH_ONE))
    clause.done = True
    return True


def _ask(clause: Clause, draft: Draft, references: References) -> None:
    situation, own = draft.situation, references[clause]
    if not (
        clause.asks
        or clause.has(Cue.DETAILS)
        or (
            own
            and not all(r.pronoun for r in own)
            and any(s.slots for s in clause.spans)
            and not clause.has(Cue.PERSON)
        )
    ):
        return
    if any(
        span.subject and span.subject not in (Subject.THANKS, Subject.WARRANTY, Subject.DELIVERY)
        for span in clause.spans
    ):
        return
    wh = clause.has(Cue.WHAT, Cue.HOW_MUCH, Cue.WHEN, Cue.DETAILS)
    searches = clause.has(Cue.WHICH, Cue.MOST, Cue.LEAST, Cue.NEXT, Cue.SET, Cue.BACK, Cue.IF, Cue.SORT) or any(
        d.form == Form.SUPERLATIVE for s in clause.spans for d in s.degrees
    )
    pointed = [r for r in own if not r.pronoun and not (r.ambiguous and (not wh or clause.has(Cue.INSTEAD)))]
    if not pointed and (
        searches
        or (
            clause.has(Cue.WANT, Cue.SEE)
            and not any(r.spans[0].has(Cue.THIS, Cue.IT, Cue.THAT) and r.spans[0] is clause.beside(-1, 1) for r in own)
        )
    ):
        return
    at = draft.clauses.index(clause)
    lender = next(
        (c for c in draft.clauses[max(at - 2, 0) : at][::-1] if any(not r.pronoun for r in references.get(c, ()))), None
    )
    named = pointed or (references[lender] if lender and not lender.done else []) or [r for r in own if r.pronoun]
    products = [shown for r in named for shown in (r.products[:1] if r.ambiguous else r.products)]
    if not products and not pointed:
        about_it = any(r.spans[0].has(Cue.IT, Cue.THIS, Cue.THAT) for r in named)
        one = (
            situation.viewing
            or situation.focus
            or (situation.page[0] if situation.page and (about_it or len(situation.page) == 1) else None)
        )
        elliptic = (
            wh
            and not named
            and not any(
                s.values and not s.slots or s.thing or s.is_word or s.amount and not s.cues
                for s in clause.spans
                if not s.cues
            )
        )
        products = (
            [one]
            if one
            and (
                about_it
                or elliptic
                or (situation.viewing and clause.asks and not wh and not clause.at(0).text.isascii())
            )
            else []
        )
        if not products:
            return
    _use(named)
    if not products:
        draft.emit(Talk(Subject.WHICH_ONE))
    elif asked := _question(clause, products[0], draft, bool(pointed)):
        draft.emit(*(replace(asked, product=shown.listing.id) for shown in _distinct(products)[:MOST_COMPARED]))
    else:
        return
    clause.done = True
    if lender and not pointed:
        lender.done = True


def _question(clause: Clause, shown: Shown, draft: Draft, pointed: bool) -> Ask | None:
    aisle, product = _aisle_of(shown, draft), shown.listing.id
    wh = clause.has(Cue.WHAT, Cue.HOW_MUCH, Cue.DETAILS)
    if clause.has(Cue.WHEN) or any(
        span.day or (span.subject == Subject.DELIVERY and not clause.has(Cue.HOW_MUCH)) for span in clause.spans
    ):
        return Ask(product, (ARRIVAL,))
    slots = _slots_asked(clause, shown, aisle)
    criteria = (
        [] if wh and slots else [wish.criterion for wish in wishes_in(clause, aisle) if wish.criterion.slot != SCENARIO]
    )
    if tests := [replace(c, op=Op.ANY_OF) if c.op == Op.NONE_OF else c for c in criteria if not c.orders]:
        return Ask(product, criteria=tuple(tests))
    slots = slots or [criterion.slot for criterion in criteria]
    if clause.has(Cue.STOCK) and not slots:
        slots = [STOCK]
    if not slots and any(span.subject for span in clause.spans if span.subject != Subject.THANKS):
        return None
    unknown = [span for _, span in clause.unused() if span.is_content and not span.cues and not span.value(CATEGORY)]
    unknown = [span for span in unknown if not (span.degrees and span.degrees[0].up is None)]
    if not slots and unknown and not clause.has(Cue.DETAILS):
        if not (pointed or draft.situation.focus or draft.situation.viewing):
            return None
        words = draft.text[unknown[0].start : unknown[-1].end]
        if not wh and mentions(aisle.catalog.index, (words,)).any():
            return Ask(product, criteria=(Criterion(TEXT, Op.ANY_OF, words=(words,)),))
        slots = [UNLISTED]
    if not slots and clause.has(Cue.HOW_MUCH):
        slots = [PRICE]
    previous = next((command for command in draft.situation.last if isinstance(command, Ask)), None)
    if not slots and previous and clause.has(Cue.AND, Cue.INSTEAD):
        return replace(previous, product=product)
    return Ask(product, tuple(dict.fromkeys(slots))) if slots or pointed or clause.has(Cue.DETAILS) else None


def _slots_asked(clause: Clause, shown: Shown, aisle: Aisle) -> list[str]:
    specs = shown.listing.specs_of(shown.item)
    dimensions, nouns, adjectives = set[str](), [], []
    for place, span in clause.unused():
        if clause.at(place - 1).has(Cue.HOW_MUCH, Cue.WHAT) and (unit := unit_at(tokenize(span.text), 0)):
            dimensions |= {unit.dimension for unit in unit[1]}
        if named := aisle.named_by(span) | {
            v.slot: Match.SYNONYM for v in span.values if span.slots and aisle.spread(v.slot)
        }:
            nouns.append(named)
        adjectives += [found for degree in span.degrees if degree.concept and (found := aisle.slots_of(degree.concept))]
    measured = {
        slot: Match.SYNONYM
        for slot in aisle.profile.spreads
        if (a := aisle.attribute(slot)) and dimension_of(a) in dimensions
    }
    numeric = bool(dimensions) or any(span.degrees or span.has(Cue.HOW_MUCH) for span in clause.spans)
    votes = {
        slot: sum(1 + (named[slot] > 0) for named in (*nouns, *adjectives, measured) if slot in named)
        for named in (*nouns, *adjectives, measured)
        for slot in named
    }
    groups = (
        nouns
        if clause.has(Cue.AND)
        else [{slot: match for named in nouns for slot, match in named.items()}] * bool(nouns)
    )
    slots = []
    for named in groups or adjectives[:1] or [measured] * bool(measured):
        rank = {
            slot: (
                votes[slot],
                slot in specs or slot == PRICE,
                numeric and aisle.kind(slot) == Kind.NUMBER and match > 0,
                match,
            )
            for slot, match in named.items()
        }
        slots += [slot for slot in rank if rank[slot] == max(rank.values())][:2]
    return slots


def _mention(clause: Clause, own: list[Reference], draft: Draft) -> None:
    """ "The second one looks nice" turns to that product and asks nothing of the search."""
    pointed = [reference for reference in own if reference.places]
    if not pointed:
        return
    clause.done = True
    if not draft.commands and not any(other.has(Cue.WANT, Cue.SEE, Cue.NEXT) for other in draft.open_clauses()):
        products = [shown for reference in pointed for shown in reference.products]
        draft.emit(Ask(products[0].listing.id) if products else Talk(Subject.WHICH_ONE))
