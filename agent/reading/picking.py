"""What to do with the products that a message points at, by the tagger's word."""

from agent.commands import MOST_OF_ONE_ITEM, AddToCart, Compare, Reject, SetQuantity, Subject, Talk
from agent.reading.adding import add_products, is_a_sort
from agent.reading.comparing import MOST_COMPARED
from agent.reading.cues import BOUNDS, Cue
from agent.reading.draft import Draft
from agent.reading.options import is_count
from agent.reading.packs import WORDS
from agent.reading.pointing import distinct
from agent.reading.references import Reference, References
from agent.reading.resolve import is_in_doubt
from agent.reading.roles.labels import LIKELY, SURE, WANTED, Role
from agent.reading.spans import Clause, Span
from catalog.criteria import CATEGORY

_CHOOSING = (Cue.CART, Cue.ADD, Cue.TAKE, Cue.BUY, Cue.SETTLE, Cue.DEMAND, Cue.SPACE)
_BEYOND_DOUBT, _WITH_A_CORRECTION = 0.93, 0.2
_RECOUNTS = (Role.TOTAL, Role.FEWER, Role.EXTRA)


def read_cart_by_role(draft: Draft, references: References) -> None:
    """For the requests that the rules of the cart did not know."""
    if draft.commands:
        return
    if (added := _added(draft, references)) and not any(is_in_doubt(clause, draft) for clause, _ in added):
        add_products([reference for _, reference in added], list(dict.fromkeys(c for c, _ in added)), draft)
    elif removed := _in_role(Role.REMOVE, SURE, draft, references):
        products = {shown.listing.id for _, reference in removed for shown in reference.products}
        lines = (line for line in draft.situation.cart if line.listing.id in products)
        draft.emit(*(SetQuantity(line.item.id, 0) for line in lines if not is_in_doubt(removed[0][0], draft)))
    elif (line := draft.just_carted) and draft.odds.of(Role.UNCART) > LIKELY:
        if not draft.has(Cue.HEDGE, Cue.IF) and not any(clause.wishes for clause in draft.clauses):
            latest = draft.situation.cart[-2:] if draft.has(Cue.BOTH) else (line,)
            draft.emit(*(SetQuantity(line.item.id, 0) for line in latest))
    else:
        _recount(draft)
    if draft.commands:
        _finish(draft, references)


def read_picks(draft: Draft, references: References, at_least: float) -> None:
    if any(isinstance(command, SetQuantity) for command in draft.commands):
        return
    compared = _in_role(Role.COMPARE, at_least, draft, references)
    placed = [reference for clause in draft.open_clauses() for reference in references[clause] if reference.places]
    meant = (
        r for r in placed if r.odds.likeliest == Role.COMPARE or (draft.has(Cue.COMPARE, Cue.THAN) and not r.refused)
    )
    products = distinct(shown for reference in meant for shown in reference.products)
    if compared and len(products) > 1:
        draft.emit(Compare(tuple(shown.listing.id for shown in products[:MOST_COMPARED])))
        _finish(draft, references)
    elif (hidden := _in_role(Role.HIDE, at_least, draft, references)) and not draft.has(Cue.CART):
        draft.emit(Reject(tuple(shown.listing.id for _, reference in hidden for shown in reference.products)))
        for clause, reference in hidden:
            references[clause].remove(reference)
            for span in reference.spans:
                span.used = True
        _finish(draft, references)
    for clause, _ in _in_role(Role.ASK, at_least, draft, references):
        clause.asks = clause.asks or not any(other.asks for other in draft.clauses)


def _added(draft: Draft, references: References) -> list[tuple[Clause, Reference]]:
    """For the cart the tagger has to be all but certain, or borne out by a quantity or a word of choosing."""
    added = [(c, r) for c, r in _in_role(Role.ADD, 0, draft, references) if r.odds.likeliest == Role.ADD]
    named = {span for _, reference in added for span in reference.spans}
    rest = [span for clause in draft.open_clauses() for span in clause.spans if span not in named]
    counted = any(is_count(span) and span.odds.of(Role.COUNT) > SURE for span in rest)
    chosen = counted or draft.has(*_CHOOSING)
    if not draft.has(Cue.CART) and any(_is_another_matter(span, draft) for span in rest):
        return []
    # "The top three" may ask to see them, "the second" may answer "which one?", and a bare place says nothing.
    is_open = Talk(Subject.WHICH_ONE) in draft.situation.last or any(len(r.places) > 1 for _, r in added)
    is_bare = all(span in named or span.is_filler for clause, _ in added for span in clause.spans)
    if any(map(is_a_sort, draft.clauses)) or ((is_open or is_bare) and not chosen):
        return []
    needed = LIKELY if counted else SURE if chosen else _BEYOND_DOUBT
    return added if any(reference.odds.of(Role.ADD) > needed for _, reference in added) else []


def _is_another_matter(span: Span, draft: Draft) -> bool:
    """A wish, an attribute's name or a "how many" makes it a search or a question."""
    kind = span.value(CATEGORY)
    if span.is_packaging or (kind and kind.ids & draft.situation.catalog.vocabulary.family(draft.aisle.category_ids)):
        return False
    return span.is_wished or bool(span.slots and not span.cues) or span.text.startswith(WORDS["how_many"][:1])


def _in_role(role: Role, at_least: float, draft: Draft, references: References) -> list[tuple[Clause, Reference]]:
    return [
        (clause, reference)
        for clause in draft.open_clauses()
        for reference in references[clause]
        if reference.products and reference.odds.of(role) > at_least
    ]


def _recount(draft: Draft) -> None:
    line = draft.just_carted
    counts = [
        (c, span) for c in draft.open_clauses() for span in c.spans if is_count(span) and span.odds and not span.negated
    ]
    spans = (span for clause in draft.clauses for span in clause.spans)
    if not (line and counts) or draft.has(Cue.SEE) or any(s.values and s.odds.of(*WANTED) > SURE for s in spans):
        return
    clause, span = max(counts, key=lambda found: found[1].odds.of(*_RECOUNTS))
    corrects = draft.has(Cue.SET, Cue.OOPS, Cue.ENOUGH) and not (
        clause.has(*BOUNDS) or any(s.slots for s in clause.spans)
    )
    role, count = max(_RECOUNTS, key=span.odds.of), int(span.amount.value) if span.amount else 0
    if span.odds.of(role) < (_WITH_A_CORRECTION if corrects else LIKELY) or is_in_doubt(clause, draft):
        return
    if role != Role.EXTRA:
        total = count if role == Role.TOTAL else max(line.quantity - count, 0)
        draft.emit(SetQuantity(line.item.id, min(total, MOST_OF_ONE_ITEM)))
    elif count:
        draft.emit(AddToCart(line.listing.id, count, line.item.id))


def _finish(draft: Draft, references: References) -> None:
    """What else the message says is the reason, unless it is a wish or about another product."""
    handled = (Role.ADD, Role.REMOVE, Role.COMPARE)
    for clause in draft.open_clauses():
        others = any(r.places and r.odds.likeliest not in handled for r in references[clause])
        clause.done = not (clause.wishes or others or clause.has(Cue.NEXT, Cue.CHECKOUT))
