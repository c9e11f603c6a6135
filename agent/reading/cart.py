"""Requests to change the cart. Anything short of a plain request leaves it as it is."""

from collections.abc import Sequence
from dataclasses import replace

from agent.commands import MOST_OF_ONE_ITEM, AddToCart, ChangeVariant, Checkout, SetQuantity, Subject, Talk
from agent.reading.cues import BOUNDS, Cue
from agent.reading.draft import Aisle, Draft
from agent.reading.packs import WORDS
from agent.reading.references import Reference, at_places
from agent.reading.spans import Clause, Span, Stance
from agent.reading.wishes import peek
from agent.situation import InCart, Question, Shown, Situation
from catalog.criteria import CATEGORY, Criterion
from catalog.listings import Listing, open_options

References = dict[Clause, list[Reference]]

_NOT_A_PURCHASE = (Cue.COMPARE, Cue.LIKE, Cue.SEE, Cue.DETAILS, Cue.THAN, Cue.WHICH, Cue.HOW_MUCH, Cue.WHEN, Cue.NEXT)


def read_cart(draft: Draft, references: References) -> None:
    for clause in draft.open_clauses():
        if clause.has(Cue.CHECKOUT) and not references[clause] and not any(span.is_content for span in clause.spans):
            draft.emit(
                Talk(Subject.NOT_YET)
                if _is_held_back(clause, draft, Cue.CHECKOUT) and clause.has(Cue.NOT)
                else Checkout()
            )
            clause.done = True
        elif not (_change_line(clause, draft, references) or _add(clause, draft, references)) and clause.has(Cue.CART):
            draft.emit(Talk(Subject.CART))
            clause.done = True


def _is_held_back(clause: Clause, draft: Draft, *verbs: Cue) -> bool:
    """Whether it is refused, put off, wondered about or told of, rather than asked for."""
    verb = clause.at(clause.find(*verbs) or 0)
    if verb.negated or verb.stance == Stance.OTHER or clause.has(Cue.HEDGE, Cue.IF, Cue.NEEDLESS, Cue.DISMISS):
        return True
    if any(
        span.day or (span.has(Cue.REFUSE) and not span.has(Cue.REMOVE) and Cue.REMOVE not in verbs)
        for span in clause.spans
    ):
        return True
    if clause.asks and not (clause.has(Cue.POLITE) and not clause.has(Cue.WHAT, Cue.WHICH, Cue.HOW_MUCH)):
        return True
    at = draft.clauses.index(clause)
    if any(other.has(Cue.IF) and other.sentence == clause.sentence for other in draft.clauses[max(at - 2, 0) : at + 2]):
        return True
    return any(map(_takes_back, draft.clauses[at + 1 : at + 4]))


def _takes_back(clause: Clause) -> bool:
    """ "… actually no, wait"."""
    if any(span.is_content and not span.is_word for span in clause.spans):
        return False
    refuses = any(span.negated and span.has(Cue.ADD, Cue.TAKE, Cue.BUY) for span in clause.spans)
    bare = not any(span.is_word for span in clause.spans)
    return refuses or (bare and clause.has(Cue.HEDGE, Cue.NO, Cue.UNDO, Cue.DISMISS))


def just_carted(situation: Situation) -> InCart | None:
    if situation.cart and any(isinstance(c, AddToCart | SetQuantity | ChangeVariant) for c in situation.last):
        return situation.cart[-1]
    return None


def _add(clause: Clause, draft: Draft, references: References) -> bool:
    own, verbs = references[clause], (Cue.ADD, Cue.TAKE, Cue.BUY, Cue.CART, Cue.WANT, Cue.ANOTHER)
    if not clause.has(*verbs) or clause.has(Cue.REMOVE) and not _moves_in(clause):
        return False
    into_cart = clause.has(Cue.CART) and (
        clause.has(Cue.ADD, Cue.TAKE) or bool(own) or not _is_about_cart(clause, draft)
    )
    if not into_cart and (
        clause.has(*_NOT_A_PURCHASE, Cue.BACK, Cue.SORT, Cue.UNREJECT) or not _is_plain(clause, own, draft)
    ):
        return False
    source = clause if own and not all(reference.pronoun for reference in own) else _lender(clause, draft, references)
    wanted = references[source or clause]
    if not wanted and not _may_mean_focus(clause, draft, into_cart):
        return False
    if _is_held_back(clause, draft, *verbs) or any(
        span.negated for reference in wanted for span in reference.spans[:1] if len(wanted) == 1
    ):
        if not (into_cart or clause.has(Cue.ADD, Cue.TAKE, Cue.BUY)) or (clause.has(Cue.REFUSE) and not into_cart):
            return False
        if clause.has(Cue.HOW_MUCH, Cue.WHEN, Cue.WHICH) or any(span.subject for span in clause.spans):
            return False
        draft.emit(Talk(Subject.NOT_YET))
        clause.done = True
        return True
    wanted = [reference for reference in wanted if not reference.spans[0].negated] or [_implied(draft, clause)]
    read = [clause, *([source] if source and source is not clause else []), *_only_counts(clause, draft)]
    if any(reference.ambiguous or not reference.products for reference in wanted):
        draft.emit(Talk(Subject.WHICH_ONE))
    else:
        _add_products(wanted, read, draft)
    for each in read:
        each.done = True
    return True


def _is_about_cart(clause: Clause, draft: Draft) -> bool:
    """ "Show my cart", against "the third one, in the cart"."""
    if clause.asks or clause.has(Cue.SEE, Cue.WHAT, Cue.BACK, Cue.EMPTY) or any(span.is_word for span in clause.spans):
        return True
    return not any(span.position for other in draft.clauses for span in other.spans) and not clause.has(Cue.TO)


def _is_plain(clause: Clause, own: list[Reference], draft: Draft) -> bool:
    """With no cart named, the clause may hold little besides the products: "I want it light" is a search."""
    named = {span for reference in own for span in reference.spans}
    rest = [span for span in clause.spans if span.is_content and span not in named and not span.stance]
    rest = [span for span in rest if not _is_count(span) and not span.value(CATEGORY) and not span.cues]
    pointed = any(
        not reference.pronoun or reference.spans[0].has(Cue.THIS, Cue.BOTH) or " " in reference.spans[0].text
        for reference in own
    )
    if any(span.has(*BOUNDS) and clause.at(place + 1).amount for place, span in enumerate(clause.spans)):
        return False
    listing = next((shown.listing for reference in own for shown in reference.products), None)
    options = _option_spans(clause, listing, draft) if listing else []
    rest = [span for span in rest if span not in options and not (options and span.slots)]
    firmly = any(span.has(Cue.ADD, Cue.TAKE) and not span.has(Cue.WANT) for span in clause.spans)
    if firmly or clause.has(Cue.BUY, Cue.ANOTHER):
        return not rest or (
            pointed and firmly and all(span.is_word or span.degrees for span in rest) and _verb_governs(clause, own)
        )
    wants = [span for span in clause.spans if span.has(Cue.WANT) and not span.has(Cue.POLITE)]
    asks_for = any(span.text.split()[-1] in WORDS["demands"] or span.text in WORDS["demands"] for span in wants)
    counted = any(_is_count(span) and span not in named and not span.has(Cue.ONE) for span in clause.spans)
    described = any(reference.described for reference in own)
    return not rest and (asks_for or counted) and (counted and bool(own) or pointed and not described)


def _verb_governs(clause: Clause, own: list[Reference]) -> bool:
    first = clause.spans.index(own[0].spans[0])
    return any(
        clause.beside(first, step, (Cue.ONE,)).has(Cue.ADD, Cue.TAKE) or _is_count(clause.beside(first, step))
        for step in (-1, 1)
    )


def _lender(clause: Clause, draft: Draft, references: References) -> Clause | None:
    """The clause that says what to add: "The third one. Add that.", 买了，第一台."""
    at = draft.clauses.index(clause)
    for other in (*draft.clauses[max(at - 3, 0) : at][::-1], *draft.clauses[at + 1 : at + 2]):
        named = [reference for reference in references.get(other, ()) if not reference.spans[0].negated]
        if not other.done and any(not reference.pronoun for reference in named):
            later_request = draft.clauses.index(other) > at and other.has(Cue.ADD, Cue.TAKE, Cue.CART, Cue.BUY)
            return None if later_request else other
    return None


def _may_mean_focus(clause: Clause, draft: Draft, into_cart: bool) -> bool:
    """ "Add to cart", "one more", 来两瓶: no product is named at all."""
    if any(span.is_content and not _is_count(span) and not span.cues and not span.slots for span in clause.spans):
        return into_cart
    if into_cart:
        return True
    situation = draft.situation
    counted = any(_is_count(span) and not span.has(Cue.A) for span in clause.spans)
    others = [other for other in draft.clauses if other is not clause]
    if any(span.slots for span in clause.spans) or any(
        span.values or span.thing or span.position for c in others for span in c.spans
    ):
        return False
    if clause.has(Cue.ANOTHER) and (
        counted or clause.has(Cue.ADD, Cue.TAKE, Cue.BUY, Cue.SAME, Cue.A) or just_carted(situation)
    ):
        return bool(situation.cart) and (just_carted(situation) is not None or clause.has(Cue.SAME, Cue.ADD))
    return bool(situation.focus or situation.viewing) and counted and clause.has(Cue.ADD, Cue.TAKE, Cue.BUY)


def _implied(draft: Draft, clause: Clause) -> Reference:
    situation = draft.situation
    if any((span.values or span.thing) and not span.cues and not span.value(CATEGORY) for span in clause.spans):
        viewed = situation.focus or situation.viewing
        options = _option_spans(clause, viewed.listing, draft) if viewed else []
        if any((span.values or span.thing) and not span.cues and span not in options for span in clause.spans):
            return Reference((), ())
    if clause.has(Cue.ANOTHER, Cue.SAME) and situation.cart:
        return Reference((Shown(situation.cart[-1].listing, situation.cart[-1].item),), ())
    one = situation.focus or situation.viewing or (situation.page[0] if len(situation.page) == 1 else None)
    named = [value for span in clause.spans if (value := span.value(CATEGORY))]
    vocabulary = situation.catalog.vocabulary
    fits = one and all(one.listing.category_id in vocabulary.family(tuple(value.ids)) for value in named)
    return Reference((one,) if one and fits else (), ())


def _only_counts(clause: Clause, draft: Draft) -> list[Clause]:
    """The 一瓶 of 就买第一款，一瓶."""
    at = draft.clauses.index(clause)
    return [
        other
        for other in draft.clauses[at + 1 : at + 2]
        if any(map(_is_count, other.spans))
        and all(_is_count(s) or s.is_filler or s.has(Cue.WANT, Cue.TAKE, Cue.EACH, Cue.SET) for s in other.spans)
    ]


def _is_count(span: Span) -> bool:
    amount = span.amount
    return amount is not None and amount.is_count and amount.value <= (MOST_OF_ONE_ITEM if amount.counted else 99)


def _counts(clauses: Sequence[Clause], skipped: set[Span]) -> list[int]:
    found = []
    for clause in clauses:
        for place, span in enumerate(clause.spans):
            before, after = clause.at(place - 1), clause.at(place + 1)
            is_pronoun = span.has(Cue.ONE) and (before.is_content or before.has(Cue.THE))
            is_life = (
                span.stance != Stance.WISH
                and before.has(Cue.FOR, Cue.MINE)
                or after.is_word
                and not after.thing
                and span.text.isascii()
            )
            if span.amount and _is_count(span) and span not in skipped and not (is_pronoun or is_life):
                found.append(int(span.amount.value))
    return found


def _add_products(wanted: list[Reference], read: list[Clause], draft: Draft) -> None:
    skipped = {span for reference in wanted for span in reference.spans}
    listing = wanted[0].products[0].listing
    counts = _counts(
        sorted(read, key=draft.clauses.index), skipped | {s for c in read for s in _option_spans(c, listing, draft)}
    )
    counts = counts if len(counts) == len(wanted) else [max(counts, default=1)] * len(wanted)
    cart = {line.listing.id: line for line in draft.situation.cart}
    if (
        (line := just_carted(draft.situation))
        and any(s.text == "instead" for c in read for s in c.spans)
        and listing.id not in cart
    ):
        draft.emit(SetQuantity(line.item.id, 0))
    for reference, count in zip(wanted, counts, strict=True):
        for shown in reference.products:
            options = tuple(option for clause in read for option in options_in(clause, shown.listing, draft))
            again = read[0].has(Cue.ANOTHER, Cue.SAME) and not options and cart.get(shown.listing.id)
            if count:
                draft.emit(AddToCart(shown.listing.id, count, again.item.id if again else None, options))


def _option_aisle(listing: Listing, draft: Draft, asked: Question | None = None) -> Aisle:
    slots = open_options(listing.items)
    aisle = replace(draft.aisle, category_ids=(listing.category_id,) if listing.category_id else (), constraints=())
    sized = [slot for slot in slots if "size" in aisle.lexicon.concepts.get(slot, ())]
    return replace(aisle, question=asked or (Question(sized[0], ()) if sized else None))


def options_in(clause: Clause, listing: Listing, draft: Draft, asked: Question | None = None) -> list[Criterion]:
    """The size, colour or other variant that a clause asks for."""
    if not (slots := open_options(listing.items)):
        return []
    return [
        w.criterion
        for w in peek(clause, _option_aisle(listing, draft, asked))
        if w.criterion.slot in slots and not w.criterion.excludes and not w.criterion.orders
    ]


def _option_spans(clause: Clause, listing: Listing, draft: Draft) -> list[Span]:
    slots = open_options(listing.items)
    return (
        [wish.span for wish in peek(clause, _option_aisle(listing, draft)) if wish.criterion.slot in slots]
        if slots
        else []
    )


def _change_line(clause: Clause, draft: Draft, references: References) -> bool:
    situation, own = draft.situation, references[clause]
    in_cart, recent = draft.has(Cue.CART), just_carted(situation)
    removes = clause.has(Cue.REMOVE) and not _moves_in(clause)
    if not situation.cart:
        return False
    if clause.has(Cue.CART) and clause.has(Cue.EMPTY, Cue.FRESH) and not own:
        held = _is_held_back(clause, draft, Cue.EMPTY, Cue.FRESH)
        draft.emit(*([Talk(Subject.NOT_YET)] if held else (SetQuantity(line.item.id, 0) for line in situation.cart)))
        clause.done = True
        return True
    regrets = clause.has(Cue.REFUSE, Cue.NEEDLESS, Cue.UNDO, Cue.DISMISS) and not clause.has(Cue.ADD, Cue.HEDGE)
    regrets = regrets and (
        clause.has(Cue.CART)
        or (recent is not None and (clause.has(Cue.UNDO, Cue.EARLIER) or any(r.pronoun for r in own)))
    )
    changes = clause.has(Cue.SET, Cue.INSTEAD, Cue.LOWER, Cue.ONLY) or (clause.has(Cue.RAISE) and clause.has(Cue.TO))
    corrects = (
        recent is not None
        and not own
        and len([s for s in clause.spans if s.is_content]) == 1
        and not clause.has(Cue.ANOTHER, Cue.ADD, Cue.TOO, Cue.OWN, Cue.PERSON)
        and draft.has(Cue.NO, Cue.INSTEAD, Cue.SET)
        and not clause.has(Cue.NOT)
    )
    if not (removes or regrets or changes or corrects):
        return False
    source = clause if own else _lender(clause, draft, references)
    named = references[source] if source else []
    lines = [line for reference in named for line in _lines(reference, situation, in_cart)]
    if not named and (in_cart or recent or clause.has(Cue.EARLIER) and removes) and not _is_about_search(clause, draft):
        lines = [situation.cart[-1]]
    elif named and all(r.pronoun for r in named) and not (in_cart or recent or removes):
        lines = []
    if not lines:
        if clause.has(Cue.CART) and removes:
            draft.emit(Talk(Subject.WHICH_ONE))
            clause.done = True
        return clause.done
    commands = _changes(clause, lines, named, draft, removes or regrets)
    if commands:
        held = _is_held_back(clause, draft, Cue.REMOVE, Cue.SET, Cue.LOWER, Cue.INSTEAD) and not (
            regrets and not clause.asks
        )
        draft.emit(*([Talk(Subject.NOT_YET)] if held else commands))
        clause.done = (source or clause).done = True
    return bool(commands)


def _moves_in(clause: Clause) -> bool:
    """ "Drop it in my cart", against "drop it from my cart" and "remove the one in my cart"."""
    at = clause.find(Cue.CART)
    if at is None or not any(span.text in WORDS["either_way"] for span in clause.spans):
        return False
    words = " ".join(span.text for span in clause.spans[max(at - 2, 0) : at + 1]).split()
    return not set(words).isdisjoint(WORDS["into"])


def _is_about_search(clause: Clause, draft: Draft) -> bool:
    listing = draft.situation.cart[-1].listing
    options = _option_spans(clause, listing, draft)
    said = (span for span in clause.spans if not span.cues and span not in options and not span.stance)
    return any(
        span.values or span.thing or (span.slots and not options) or (span.amount and not _is_count(span))
        for span in said
    )


def _lines(reference: Reference, situation: Situation, in_cart: bool) -> list[InCart]:
    products = {shown.listing.id: shown.item.id for shown in reference.products}
    lines = [line for line in situation.cart if line.listing.id in products]
    exact = [line for line in lines if products[line.listing.id] == line.item.id]
    if reference.spans[0].has(Cue.ALL) and in_cart:
        return list(situation.cart)
    if not lines and in_cart and reference.pronoun:
        return list(situation.cart[-1:])
    if not lines and in_cart and reference.places:
        ordered = [Shown(line.listing, line.item) for line in situation.cart]
        chosen = {shown.item.id for shown in at_places(ordered, reference.places)}
        return [line for line in situation.cart if line.item.id in chosen]
    return [] if reference.ambiguous and len(lines) > 1 else exact or lines[-len(products) :]


def _changes(
    clause: Clause, lines: list[InCart], named: list[Reference], draft: Draft, removes: bool
) -> list[SetQuantity | ChangeVariant | AddToCart]:
    listing, skipped = lines[0].listing, {span for reference in named for span in reference.spans}
    carted = {line.listing.id for line in draft.situation.cart}
    others = [
        shown
        for reference in named
        if not reference.ambiguous
        for shown in reference.products
        if shown.listing.id not in carted
    ]
    if others and clause.has(Cue.INSTEAD) and len(lines) == 1 and len(named) == 2:
        return [SetQuantity(lines[0].item.id, 0), AddToCart(others[0].listing.id, lines[0].quantity)]
    if not removes and (options := options_in(clause, listing, draft)):
        return [ChangeVariant(lines[0].item.id, tuple(options))]
    counts = _counts([clause], skipped)
    if not counts:
        return [SetQuantity(line.item.id, 0) for line in lines] if removes else []
    to = any(
        clause.beside(place, -1, (Cue.ONLY,)).has(Cue.SET) or clause.at(place - 1).has(Cue.TO)
        for place, s in enumerate(clause.spans)
        if _is_count(s)
    )
    if (removes or clause.has(Cue.LOWER)) and not to:
        return [SetQuantity(line.item.id, max(line.quantity - counts[-1], 0)) for line in lines]
    return [] if clause.has(Cue.ANOTHER, Cue.MORE) else [SetQuantity(line.item.id, counts[-1]) for line in lines]
