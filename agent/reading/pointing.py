"""Which of the products that the shopper saw a clause means: "the second one", "it", "the Asus from earlier"."""

from collections.abc import Iterable, Iterator, Sequence

from agent.reading.cues import BOUNDS, Cue
from agent.reading.descriptions import descriptions, is_described
from agent.reading.draft import Draft
from agent.reading.packs import Form
from agent.reading.references import Reference, References
from agent.reading.roles.labels import CERTAIN, LIKELY, Role
from agent.reading.spans import Clause, Span, Stance
from agent.situation import Shown, Situation
from catalog.criteria import CATEGORY, PRICE

_PAGE = 5
_ACTS = (Cue.ADD, Cue.CART, Cue.COMPARE, Cue.EARLIER, Cue.DETAILS, Cue.TAKE, Cue.REMOVE, Cue.LIKE, Cue.STOCK)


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
        placed = {span for reference in found for span in reference.spans}
        found += descriptions(clause, draft, placed | _this_thing(clause))
    taken = {span for reference in found for span in reference.spans}
    for place, span in clause.unused():
        if span not in taken and (reference := _pronoun(clause, place, draft, found, earlier)):
            found.append(reference)
    return sorted(found, key=lambda reference: reference.spans[0].start)


def _this_thing(clause: Clause) -> set[Span]:
    """In "I don't like this wallet" the noun belongs to "this". It does not pick out every wallet on the page."""
    after_this = (clause.at(place + 1) for place, span in clause.unused() if span.has(Cue.THIS))
    return {span for span in after_this if span.thing and clause.has(Cue.REFUSE)}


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
        elif span in numbers and span.amount:
            is_place = _is_listed_number(clause, place, listed) or _is_lone_number(clause, place, draft)
            places = (int(span.amount.value),) if is_place else ()
        if places:
            after = clause.at(place + 1)
            spans = (span, after) if after.has(Cue.ONE) or after.value(CATEGORY) or after.is_packaging else (span,)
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
    if after.has(Cue.FILTER) or (before.slots and (span.degrees or before.odds.of(Role.MOST) > LIKELY)):
        return False
    if span.has(Cue.MOST) and (after.slots or before.values):
        return False  # "the top score", "a cedar top"
    if span.hints and before.has(Cue.ONE):
        return False  # "how long does the first one last?"
    if span.position.sure or len(span.position.places) > 1:
        return True
    if not after.has(Cue.ONE) and any(d.form == Form.SUPERLATIVE for s in clause.spans[:place] for d in s.degrees):
        return False  # "the tallest at the top"
    if page and span.odds.of(Role.TOLD, Role.MENTION) < 1 - CERTAIN and (not before.is_content or before.has(Cue.THE)):
        return True
    if not span.text.isascii():
        # 3号 is also a date, a size and a kind of battery.
        is_led = before.amount or before.is_word or before.has(Cue.NARRATION)
        return not (after.thing or before.slots or (is_led and span.odds.of(Role.TOLD) > 1 - CERTAIN))
    if (
        before.has(Cue.A)
        or before.degrees
        or span.stance == Stance.OTHER
        or (after.amount and not after.amount.is_count)
    ):
        return False
    if after.has(Cue.ONE) or (after.is_packaging and before.has(Cue.THE)):
        return True
    if after.is_word or after.thing or after.value(CATEGORY):
        is_product = any(is_described(shown, [after], draft.aisle) for shown in page)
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
    if (after.slots and span.text.isascii() and span.has(Cue.THIS, Cue.THAT)) or (
        PRICE in after.slots and len(after.text) > 1 and not clause.asks
    ):
        return None
    if after.has(Cue.FILTER) or (after.concepts and clause.at(place - 1).is_content):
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
