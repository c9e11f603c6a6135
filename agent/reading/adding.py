"""Requests to put something into the cart."""

from agent.commands import AddToCart, SetQuantity, Subject, Talk
from agent.reading.cues import BOUNDS, REFUSALS, Cue
from agent.reading.draft import Draft
from agent.reading.options import counts_in, is_count, options_in
from agent.reading.packs import WORDS, Form
from agent.reading.pointing import lender_of
from agent.reading.references import Reference, References
from agent.reading.resolve import is_held_back
from agent.reading.roles.labels import CERTAIN, LIKELY, SURE, Role
from agent.reading.spans import Clause, Span
from agent.situation import Shown
from catalog.criteria import CATEGORY

_VERBS = (Cue.ADD, Cue.TAKE, Cue.BUY, Cue.CART, Cue.WANT, Cue.ANOTHER)
_OTHER_ACTS = (
    *(Cue.COMPARE, Cue.LIKE, Cue.SEE, Cue.DETAILS, Cue.THAN, Cue.WHICH, Cue.HOW_MUCH, Cue.WHEN),
    *(Cue.BACK, Cue.SORT, Cue.UNREJECT, Cue.STOCK),
)


def read_addition(clause: Clause, draft: Draft, references: References) -> bool:
    own = references[clause]
    picked = _is_picked(clause, own, draft)
    ordered = picked or _is_an_order(clause, own, draft)
    if not (clause.has(*_VERBS) or ordered) or (clause.has(Cue.REMOVE) and not moves_in(clause)):
        return False
    if is_a_sort(clause) or (_is_superlative(clause) and not clause.has(Cue.ADD, Cue.CART, Cue.TAKE, Cue.BUY)):
        return False
    into_cart = clause.has(Cue.CART) and _is_into_cart(clause, own, draft)
    if not into_cart and draft.has(Cue.COMPARE) and not clause.has(Cue.ADD, Cue.TAKE):
        return False
    if not into_cart and (clause.has(*_OTHER_ACTS) or not (ordered or _is_plain_request(clause, own, draft))):
        return False
    source = clause if any(not r.pronoun for r in own) else lender_of(clause, draft, references) or clause
    if not references[source] and not into_cart and not _means_the_focus(clause, draft):
        return False
    placed = [reference.odds for reference in references[source] if reference.odds]
    needed = 1 - CERTAIN if into_cart else 1 - SURE if clause.has(Cue.ADD, Cue.TAKE) or ordered else LIKELY
    if placed and all(odds.of(Role.ADD) < max(needed, odds.of(Role.HIDE, Role.REMOVE)) for odds in placed):
        return into_cart and clause.has(Cue.NOT, Cue.HEDGE, Cue.IF) and _not_yet(clause, draft, into_cart)
    wanted = [reference for reference in references[source] if not reference.refused]
    if any(reference.places for reference in wanted):
        # Not "the other" of "for the other twin".
        wanted = [reference for reference in wanted if reference.places or not reference.spans[0].stance]
        wanted = _added_before(source, draft, references) + wanted
    if is_held_back(clause, draft, *_VERBS) or (references[source] and not wanted):
        return _not_yet(clause, draft, into_cart)
    if not wanted and any(isinstance(command, AddToCart) for command in draft.commands):
        clause.done = True  # "The fourth it is. Into the cart."
        return True
    wanted = wanted or [_implied(clause, draft)]
    for other in draft.after(clause, 1):
        other.done = other.done or (other.has(Cue.SETTLE) and not any(span.is_content for span in other.spans))
    counts = [other for other in draft.after(clause, 1) if _is_only_a_count(other)]
    read = [other for other in draft.clauses if picked or other in (clause, source, *counts)]
    sought = any(
        span.value(CATEGORY) and clause.beside(at, -1).has(Cue.BUY, Cue.TAKE) for at, span in enumerate(clause.spans)
    )
    if sought and not into_cart and not any(reference.is_pointed for reference in own):
        return False
    if any(reference.ambiguous or not reference.products for reference in wanted):
        draft.emit(Talk(Subject.WHICH_ONE))
    else:
        add_products(wanted, read, draft)
    for other in read:
        other.done = True
    return True


def _added_before(clause: Clause, draft: Draft, references: References) -> list[Reference]:
    """ "The first for the bedroom, the fourth for the hall, one of each"."""
    earlier = (other for other in draft.before(clause, 2) if not other.done and draft.has(Cue.EACH, Cue.BOTH))
    return [reference for other in earlier for reference in references[other] if reference.odds.likeliest == Role.ADD]


def is_a_sort(clause: Clause) -> bool:
    """ "Put the tallest at the top"."""
    ends_in_a_place = clause.spans[-1].text in WORDS["first_place"]
    return not clause.has(Cue.CART) and (clause.has(Cue.SORT) or (ends_in_a_place and _is_superlative(clause)))


def _is_superlative(clause: Clause) -> bool:
    return any(degree.form == Form.SUPERLATIVE for span in clause.spans if not span.position for degree in span.degrees)


def _is_picked(clause: Clause, own: list[Reference], draft: Draft) -> bool:
    """The whole message is one product and a way to order it: "first one please", "2 of those, the top one"."""
    if len(own) != 1 or len(own[0].places) != 1 or any(other.asks for other in draft.clauses):
        return False
    # After "which one?" it may as well be the one to remove or to hear about.
    if Talk(Subject.WHICH_ONE) in draft.situation.last:
        return False
    rest = [s for other in draft.clauses for s in other.spans if s not in own[0].spans and not s.has(Cue.THE)]
    if len(rest) != 1 or not rest[0].text.isascii():
        return False
    word = rest[0]
    if word.start > own[0].spans[0].start:
        return word.cues >= {Cue.POLITE, Cue.FILLER}
    return word.has(Cue.TAKE) if word in clause.spans else bool(word.amount and word.amount.counted and is_count(word))


def _is_an_order(clause: Clause, own: list[Reference], draft: Draft) -> bool:
    """With no verb, only a quantity orders: "two of the first", "and the fifth as well" after an addition."""
    if clause.asks or clause.has(*REFUSALS, Cue.OWN, Cue.PAST):
        return False
    if not any(reference.places for reference in own):
        # "That one as well", with something in the cart.
        says_no_more = all(
            span.is_filler or span.has(Cue.ALSO, Cue.YES, Cue.THIS) or any(span in r.spans for r in own)
            for c in draft.clauses
            for span in c.spans
        )
        return bool(own and own[0].is_pointed and draft.situation.cart) and clause.has(Cue.ALSO) and says_no_more
    # Between the product and its count, a Chinese word can only be the verb: 第二个囤六份.
    verbs = [
        s
        for at, s in enumerate(clause.spans)
        if not s.text.isascii()
        and is_count(clause.at(at + 1))
        and clause.at(at - 1).position
        and at + 2 >= len(clause.spans) - 1
    ]
    if draft.has(Cue.COMPARE, Cue.HEDGE, Cue.REFUSE, Cue.REMOVE) or any(
        (span.is_word and span not in verbs) or (span.degrees and not span.position) or span.slots
        for span in clause.spans
    ):
        return False
    named = {span for reference in own for span in reference.spans}
    counts = [(at, s) for at, s in enumerate(clause.spans) if is_count(s) and s not in named and not s.has(Cue.THEM)]
    counted = any((s.amount and s.amount.counted) or clause.at(at + 1).has(Cue.OF) for at, s in counts)
    settled = any(
        other.has(Cue.SETTLE) and not any(s.is_word or s.values or s.slots for s in other.spans)
        for other in (clause, *draft.after(clause, 1), *(c for c in draft.before(clause, 1) if len(c.spans) == 1))
    )
    settled = settled and not (
        counts
        or clause.has(Cue.SEE, Cue.DETAILS, Cue.LIKE, Cue.ONLY, Cue.AND, Cue.OR)
        or any(other.asks for other in draft.clauses)
    )
    each = any(other.has(Cue.EACH) and any(map(is_count, other.spans)) for other in (clause, *draft.after(clause, 1)))
    each = each or (not counts and any(_is_only_a_count(other) and not other.asks for other in draft.after(clause, 1)))
    corrects = draft.just_carted is not None and draft.has(Cue.SWAP)
    return (
        settled
        or each
        or corrects
        or counted
        or (draft.just_carted is not None and clause.has(Cue.ALSO) and not any(s.slots for s in clause.spans))
    )


def moves_in(clause: Clause) -> bool:
    """ "Drop it in my cart", against "drop it from my cart" and "remove the one in my cart"."""
    at = clause.find(Cue.CART)
    return (
        at is not None and clause.has(Cue.TOSS) and any(s.has(Cue.INTO) for s in clause.spans[max(at - 2, 0) : at + 1])
    )


def _is_into_cart(clause: Clause, own: list[Reference], draft: Draft) -> bool:
    """ "The third one, in the cart", against "show my cart" and "it is in my cart"."""
    if clause.has(Cue.ADD, Cue.TAKE, Cue.TOSS):
        return True
    if draft.odds.of(Role.UNCART) > 1 - CERTAIN or clause.has(Cue.LOWER, Cue.OFF, Cue.FROM):
        return False
    if clause.asks or clause.has(Cue.SEE, Cue.BACK, Cue.EMPTY, Cue.NARRATION, Cue.OWN, Cue.COMPARE, Cue.DETAILS):
        return False
    if any(span.is_word for span in clause.spans) and not own:
        return False
    return bool(own) or clause.has(Cue.TO) or any(span.position for other in draft.clauses for span in other.spans)


def _not_yet(clause: Clause, draft: Draft, into_cart: bool) -> bool:
    """False where the clause is better read as a refusal or a question."""
    if not into_cart and (clause.has(Cue.REFUSE) or not clause.has(Cue.ADD, Cue.TAKE, Cue.BUY)):
        return False
    if (
        clause.has(Cue.HOW_MUCH, Cue.WHEN, Cue.WHICH)
        or any(other.has(Cue.REFUSE) for other in draft.before(clause, 1))
        or any(span.subject for span in clause.spans)
    ):
        return False
    draft.emit(Talk(Subject.NOT_YET))
    clause.done = True
    return True


def _is_plain_request(clause: Clause, own: list[Reference], draft: Draft) -> bool:
    """With no cart named, the clause may hold little besides the products: "I want it light" is a search."""
    if any(span.has(*BOUNDS) and clause.at(place + 1).amount for place, span in enumerate(clause.spans)):
        return False
    named = {span for reference in own for span in reference.spans}
    listing = next((shown.listing for reference in own for shown in reference.products), None)
    options = [wish.span for wish in options_in(clause, listing, draft)] if listing else []
    rest = [
        span
        for span in clause.spans
        if span.is_content and not (span.cues or span.stance or is_count(span) or span.value(CATEGORY))
        if span not in named and span not in options and not (options and span.slots)
    ]
    pointed = any(reference.is_pointed or (clause.has(Cue.ADD) and reference.products) for reference in own)
    pointed = pointed or (bool(own) and clause.has(Cue.ADD) and any(s.position for c in draft.clauses for s in c.spans))
    if any(span.has(Cue.ADD, Cue.TAKE) and not span.has(Cue.WANT) for span in clause.spans):
        if pointed and any(
            span.has(Cue.TAKE) and " " in span.text and span.start > own[0].spans[0].start for span in clause.spans
        ):
            return not any(span.values or span.amount or span.degrees for span in rest)
        return not rest or (pointed and all(span.is_word or span.degrees for span in rest) and _governs(clause, own[0]))
    if rest or clause.has(Cue.NEXT) > clause.has(Cue.ANOTHER):
        return False
    if any(span.has(Cue.BUY, Cue.ANOTHER) and not span.stance for span in clause.spans):
        return True
    if any(is_count(span) and span not in named and not span.has(Cue.ONE, Cue.THEM) for span in clause.spans):
        # Not "it's a 50 I need".
        counted = any(
            is_count(s) and ((s.amount and s.amount.counted) or clause.at(at + 1).has(Cue.OF))
            for at, s in enumerate(clause.spans)
        )
        return (bool(own) and (pointed or counted)) or clause.has(Cue.TAKE)
    return pointed and clause.has(Cue.DEMAND) and not any(reference.described for reference in own)


def _governs(clause: Clause, reference: Reference) -> bool:
    """Whether the verb is about this product, and not about something else in the clause."""
    first, last = (clause.spans.index(span) for span in (reference.spans[0], reference.spans[-1]))
    sides = (clause.beside(first, -1), clause.beside(last, 1))
    return any(side.has(Cue.ADD, Cue.TAKE) or is_count(side) for side in sides)


def _means_the_focus(clause: Clause, draft: Draft) -> bool:
    """ "One more", 来两瓶: no product is named at all."""
    if any(span.slots or (span.is_content and not (is_count(span) or span.cues)) for span in clause.spans):
        return False
    others = (span for other in draft.clauses if other is not clause for span in other.spans)
    if any(span.position or ((span.values or span.thing) and not span.stance) for span in others):
        return False
    if clause.has(Cue.ANOTHER):
        again = clause.has(Cue.SAME) or (clause.has(Cue.ADD) and any(map(is_count, clause.spans)))
        return bool(draft.just_carted or (draft.situation.cart and again)) and not clause.has(Cue.NEXT, Cue.OTHER)
    counts = (span for span in clause.spans if is_count(span) and span.odds.of(Role.TOLD) < SURE)
    counted = any(not span.has(Cue.A) or clause.has(Cue.TAKE) for span in counts)
    return counted and clause.has(Cue.ADD, Cue.TAKE, Cue.BUY) and bool(draft.it or clause.has(Cue.ADD))


def _implied(clause: Clause, draft: Draft) -> Reference:
    """The product in focus, unless the clause describes some other."""
    line = draft.situation.cart[-1] if draft.situation.cart and clause.has(Cue.ANOTHER, Cue.SAME) else None
    one = Shown(line.listing, line.item) if line else draft.it
    if not one:
        return Reference((), ())
    options = [wish.span for wish in options_in(clause, one.listing, draft)]
    vocabulary = draft.situation.catalog.vocabulary

    def fits(span: Span) -> bool:
        if value := span.value(CATEGORY):
            return one.listing.category_id in vocabulary.family(tuple(value.ids))
        return bool(span.cues or span.stance or span in options or not (span.values or span.thing or span.is_word))

    return Reference((one,) if all(map(fits, clause.spans)) else (), ())


def _is_only_a_count(clause: Clause) -> bool:
    """The 一瓶 of 就买第一款，一瓶."""
    small = (Cue.WANT, Cue.TAKE, Cue.EACH, Cue.SET, Cue.PERSON, Cue.THEM, Cue.ONLY)
    counts = [span for span in clause.spans if is_count(span)]
    return bool(counts) and all(
        span in counts or span.is_filler or span.is_packaging or span.has(*small) for span in clause.spans
    )


def _is_a_sure_count(span: Span) -> bool:
    return is_count(span) and span.odds.of(Role.COUNT, Role.TOTAL) > LIKELY


def add_products(wanted: list[Reference], read: list[Clause], draft: Draft) -> None:
    listing = wanted[0].products[0].listing
    read = [c for c in draft.clauses if c in read or (not c.done and any(map(_is_a_sure_count, c.spans)))]
    skipped = {span for reference in wanted for span in reference.spans}
    counts = counts_in(read, skipped | {wish.span for clause in read for wish in options_in(clause, listing, draft)})
    if len(counts) != len(wanted):
        counts = [max(counts, default=1)] * len(wanted)
    cart = {line.listing.id: line for line in draft.situation.cart}
    if (line := draft.just_carted) and listing.id not in cart and draft.has(Cue.SWAP):
        draft.emit(SetQuantity(line.item.id, 0))
        counts = counts if max(counts) > 1 else [line.quantity] * len(counts)
    again = any(clause.has(Cue.ANOTHER, Cue.SAME) for clause in read)
    for reference, count in zip(wanted, counts, strict=True):
        for shown in reference.products if count else ():
            options = tuple(wish.criterion for clause in read for wish in options_in(clause, shown.listing, draft))
            same = cart.get(shown.listing.id) if again and not options else None
            # "Two of the first. Add them." is one request.
            if reference.pronoun and any(
                isinstance(c, AddToCart) and c.product == shown.listing.id for c in draft.commands
            ):
                continue
            draft.emit(AddToCart(shown.listing.id, count, same.item.id if same else None, options))
