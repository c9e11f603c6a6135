"""Requests about the cart: changing or removing what is in it, seeing it, and going to the checkout."""

from agent.commands import MOST_OF_ONE_ITEM, AddToCart, ChangeVariant, Checkout, Command, SetQuantity, Subject, Talk
from agent.reading.adding import moves_in, read_addition
from agent.reading.cues import BOUNDS, WISHING, Cue
from agent.reading.draft import Draft
from agent.reading.options import counts_in, is_count, options_in
from agent.reading.pointing import at_places, lender_of
from agent.reading.references import Reference, References
from agent.reading.resolve import is_held_back
from agent.reading.roles.labels import Role
from agent.reading.spans import Clause
from agent.situation import InCart, Shown


def read_cart(draft: Draft, references: References) -> None:
    for clause in draft.open_clauses():
        if clause.has(Cue.CHECKOUT) and not references[clause] and not any(span.is_content for span in clause.spans):
            draft.emit(
                Talk(Subject.NOT_YET)
                if clause.has(Cue.NOT, Cue.IF, Cue.CART) and (clause.asks or not clause.has(Cue.CART))
                else Checkout()
            )
            clause.done = True
        elif _empty(clause, draft, references) or _change(clause, draft, references):
            clause.done = True
        elif not read_addition(clause, draft, references) and clause.has(Cue.CART) and not references[clause]:
            draft.emit(Talk(Subject.CART))
            clause.done = True
    if any(isinstance(command, AddToCart | SetQuantity | ChangeVariant) for command in draft.commands):
        # What else such a message says, short of a wish, is the reason.
        for clause in draft.open_clauses():
            wishes = clause.has(*WISHING, Cue.ALSO) and any(s.values or s.is_wished for s in clause.spans)
            goes_on = wishes or clause.has(Cue.NEXT, Cue.CHECKOUT) or clause.asks or references[clause]
            clause.done = (
                not goes_on
                and not (clause.wishes and clause.is_plain)
                and any(s.is_content or s.hints for s in clause.spans)
            )


def _empty(clause: Clause, draft: Draft, references: References) -> bool:
    if not (
        draft.situation.cart
        and (
            (clause.has(Cue.CART) and clause.has(Cue.EMPTY, Cue.FRESH))
            or (draft.just_carted and clause.has(Cue.EMPTY) and len(clause.spans) == 1)
        )
    ):
        return False
    if clause.has(Cue.NARRATION, Cue.RATHER_THAN) or any(not reference.pronoun for reference in references[clause]):
        return False
    if is_held_back(clause, draft, Cue.EMPTY, Cue.FRESH):
        draft.emit(Talk(Subject.NOT_YET))
    else:
        draft.emit(*(SetQuantity(line.item.id, 0) for line in draft.situation.cart))
    return True


def _change(clause: Clause, draft: Draft, references: References) -> bool:
    own = references[clause]
    if not draft.situation.cart or (not own and any(isinstance(command, AddToCart) for command in draft.commands)):
        return False
    if not own and any(other.has(Cue.REMOVE) and references[other] for other in draft.after(clause, 2)):
        return False
    regrets = _regrets(clause, own, draft)
    removes = regrets or (clause.has(Cue.REMOVE) and not moves_in(clause))
    if not (removes or _corrects(clause, own, draft)):
        return False
    source = clause if own else lender_of(clause, draft, references) or clause
    lines = _lines_meant(clause, references[source], draft, removes)
    if not lines and removes and clause.has(Cue.CART):
        draft.emit(Talk(Subject.WHICH_ONE))
        return True
    commands = _changes(clause, lines, references[source], draft, removes) if lines else []
    if not commands:
        return False
    held = is_held_back(clause, draft, Cue.REMOVE, Cue.SET, Cue.LOWER, Cue.INSTEAD)
    held = held if not regrets else clause.asks or clause.has(Cue.HEDGE, Cue.IF)
    draft.emit(*([Talk(Subject.NOT_YET)] if held else commands))
    source.done = True
    return True


def _regrets(clause: Clause, own: list[Reference], draft: Draft) -> bool:
    """ "I don't want it after all", said of what was just added."""
    unwanted = clause.has(Cue.REFUSE, Cue.NEEDLESS, Cue.UNDO, Cue.DISMISS, Cue.UNREJECT)
    unwanted = unwanted or any(span.negated and span.has(Cue.DEMAND, Cue.BUY) for span in clause.spans)
    if any(
        is_count(span) and span.odds.likeliest != Role.TOLD for other in draft.after(clause, 2) for span in other.spans
    ):
        return False
    if not unwanted or clause.has(Cue.ADD, Cue.REMOVE, Cue.CHECKOUT) or any(map(is_count, clause.spans)) > bool(own):
        return False
    if clause.has(Cue.CART, Cue.ADDED):
        return True
    if not draft.just_carted or (clause.has(Cue.DISMISS) and not clause.has(Cue.BUY)):
        return False
    if own:
        return not any(span.is_word for span in clause.spans) and not clause.has(Cue.NEXT)
    alone = not any(
        span.is_content and not span.cues for other in draft.clauses for span in other.spans if not span.is_word
    )
    says_so = clause.has(Cue.UNDO, Cue.EARLIER, Cue.BUY, Cue.UNREJECT) or (
        clause.has(Cue.REFUSE)
        and clause.has(Cue.NO)
        and alone
        and not draft.has(Cue.THEM)
        and not any(s.subject for c in draft.clauses for s in c.spans)
        and not clause.spans[-1].text.isascii()
    )
    return says_so and not any(span.is_content for span in clause.spans)


def _corrects(clause: Clause, own: list[Reference], draft: Draft) -> bool:
    """ "Make it four", "only one", "no, the blue one"."""
    if any(span.has(*BOUNDS) and not span.has(Cue.TO) for span in clause.spans):
        return False
    if clause.has(Cue.SET, Cue.INSTEAD, Cue.LOWER, Cue.ONLY, Cue.LESS, Cue.DOUBLE) or (
        clause.has(Cue.RAISE) and clause.has(Cue.TO)
    ):
        return True
    content = [span for span in clause.spans if span.is_content and not span.slots]
    if own or len(content) != 1 or content[0].negated or clause.has(Cue.ANOTHER, Cue.ADD, Cue.TOO, Cue.OWN):
        return False
    bare = len(draft.clauses) == 1 and all(span is content[0] or span.is_filler for span in clause.spans)
    asks_for = (
        (bare or clause.has(Cue.DEMAND, Cue.FINE, Cue.ENOUGH))
        and is_count(content[0])
        and not content[0].has(Cue.A)
        and not clause.has(Cue.NOT_ENOUGH, Cue.MORE)
    )
    apologises = any(span.has(Cue.NO, Cue.INSTEAD, Cue.SET, Cue.OOPS) for c in draft.clauses for span in c.spans)
    return draft.just_carted is not None and (asks_for or (apologises and not content[0].stance))


def _lines_meant(clause: Clause, named: list[Reference], draft: Draft, removes: bool) -> list[InCart]:
    about_cart = draft.has(Cue.CART) or draft.just_carted is not None or Talk(Subject.CART) in draft.situation.last
    if not named:
        recalled = removes and clause.has(Cue.ADDED) and not clause.has(Cue.FILTER)
        return [draft.situation.cart[-1]] if (about_cart or recalled) and not _is_about_search(clause, draft) else []
    if all(reference.pronoun for reference in named) and not about_cart:
        return []
    if not removes and not about_cart and not any(map(is_count, clause.spans)) and not clause.has(Cue.SET, Cue.SWAP):
        return []
    return [line for reference in named for line in _lines(reference, draft)]


def _is_about_search(clause: Clause, draft: Draft) -> bool:
    options = [wish.span for wish in options_in(clause, draft.situation.cart[-1].listing, draft)]
    said = [span for span in clause.spans if not span.cues and span not in options and not span.stance]
    if not clause.has(Cue.CART) and any(span.thing and span.stance for span in clause.spans):
        return True  # "to get me out of the chair"
    if clause.has(Cue.SEE, Cue.WHAT) or (clause.asks and not clause.has(Cue.POLITE) and not clause.has(Cue.CART)):
        return True
    if any(other.wishes for other in draft.clauses) and not clause.has(Cue.CART) and not options:
        return True
    if not clause.has(Cue.CART) and clause.has(Cue.REMOVE) and any(span.is_word or span.degrees for span in said):
        return True
    return any(
        (span.values and not span.slots)
        or span.thing
        or (span.slots and not options)
        or (span.amount and not is_count(span))
        for span in said
    )


def _lines(reference: Reference, draft: Draft) -> list[InCart]:
    cart = draft.situation.cart
    variants = {shown.listing.id: shown.item.id for shown in reference.products}
    lines = [line for line in cart if line.listing.id in variants]
    if draft.has(Cue.CART) and reference.spans[0].has(Cue.ALL):
        return list(cart)
    if not lines and reference.pronoun and (draft.has(Cue.CART) or reference.spans[0].has(Cue.IT, Cue.BOTH)):
        return list(cart[-1:])
    if draft.has(Cue.CART) and not lines:
        # No product at that place on the page is in the cart, so the place is the cart's.
        placed = at_places([Shown(line.listing, line.item) for line in cart], reference.places)
        return [line for line in cart if any(shown.item.id == line.item.id for shown in placed)]
    if reference.ambiguous and len(lines) > 1:
        return []
    return [line for line in lines if variants[line.listing.id] == line.item.id] or lines[-len(variants) :]


def _changes(clause: Clause, lines: list[InCart], named: list[Reference], draft: Draft, removes: bool) -> list[Command]:
    first = lines[0]
    carted = {line.listing.id for line in draft.situation.cart}
    others = [s for r in named if not r.ambiguous for s in r.products if s.listing.id not in carted]
    if others and clause.has(Cue.SWAP) and len(lines) == 1 and len(named) == 2:
        return [SetQuantity(first.item.id, 0), AddToCart(others[0].listing.id, first.quantity)]
    if not removes and not clause.has(Cue.ADD, Cue.ANOTHER) and (options := options_in(clause, first.listing, draft)):
        return [ChangeVariant(first.item.id, tuple(wish.criterion for wish in options))]
    skipped = {span for reference in named for span in reference.spans}
    counts = counts_in([clause], skipped | {span for span in clause.spans if span.negated and not removes})
    if not counts and clause.has(Cue.DOUBLE):
        return [SetQuantity(first.item.id, min(2 * first.quantity, MOST_OF_ONE_ITEM))]
    if (
        not counts
        and clause.has(Cue.ONLY, Cue.SET)
        and any(span.has(Cue.ONE) and span.amount for span in clause.spans if span not in skipped)
        and not clause.has(Cue.OOPS)
    ):
        counts = [1]
    if not counts:
        return [SetQuantity(line.item.id, 0) for line in lines] if removes else []
    to = any(
        clause.beside(at, -1, (Cue.ONLY,)).has(Cue.SET, Cue.TO) for at, s in enumerate(clause.spans) if is_count(s)
    )
    if (removes or clause.has(Cue.LOWER, Cue.LESS)) and not to:
        return [SetQuantity(line.item.id, max(line.quantity - counts[-1], 0)) for line in lines]
    if clause.has(Cue.ANOTHER, Cue.MORE, Cue.ADD) and not to:
        return []
    return [SetQuantity(line.item.id, counts[-1]) for line in lines]
