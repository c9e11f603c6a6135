"""Questions about a product that was shown: "how heavy is the second one?", "does it come in 512 GB?"."""

from collections import Counter
from dataclasses import replace

from agent.commands import STOCK, UNLISTED, Ask, Subject, Talk
from agent.constraints import ARRIVAL, SCENARIO
from agent.reading.binding import measured_in
from agent.reading.comparing import MOST_COMPARED
from agent.reading.cues import Cue
from agent.reading.draft import Aisle, Draft
from agent.reading.lexicon import Match
from agent.reading.numbers import unit_at
from agent.reading.packs import WORDS, Form
from agent.reading.pointing import distinct
from agent.reading.references import Reference, References
from agent.reading.roles.labels import LIKELY, Role
from agent.reading.spans import Clause, Span
from agent.reading.tokens import tokenize
from agent.reading.wishes import wishes_in
from agent.situation import Shown
from catalog.criteria import CATEGORY, PRICE, TEXT, Criterion, Op
from catalog.models import Kind
from catalog.search.text import mentions

_MOST_FACTS = 12
_OPEN = (Cue.WHAT, Cue.HOW_MUCH, Cue.WHEN, Cue.DETAILS)
_SEARCHES = (
    Cue.WHICH,
    Cue.MOST,
    Cue.LEAST,
    Cue.NEXT,
    Cue.SET,
    Cue.BACK,
    Cue.IF,
    Cue.SORT,
    Cue.NEEDLESS,
    Cue.INDIFFERENT,
    Cue.FINE,
)
_OF_A_PRODUCT = (None, Subject.THANKS, Subject.GREETING, Subject.WARRANTY, Subject.DELIVERY)


def read_question(clause: Clause, draft: Draft, references: References) -> None:
    own = references[clause]
    names_a_fact = any(r.places for r in own) and any(s.slots for s in clause.spans) and not clause.has(Cue.PERSON)
    if not (clause.asks or clause.has(Cue.DETAILS) or names_a_fact):
        return
    if any(span.subject not in _OF_A_PRODUCT for span in clause.spans):
        return
    vague = not clause.has(*_OPEN) or clause.has(Cue.INSTEAD)
    pointed = [r for r in own if not r.pronoun and not (r.ambiguous and vague)]
    if not pointed and (_is_a_search(clause, own) or (clause.wishes and not draft.it)):
        return
    lender = next(
        (
            c
            for c in (
                *draft.before(clause, 2)[::-1],
                *(
                    c
                    for c in draft.after(clause, 1)
                    if not (c.asks and len(c.spans) > 4) and not c.has(Cue.ADD, Cue.CART, Cue.REFUSE)
                ),
            )
            if any(r.places for r in references[c])
        ),
        None,
    )
    named = pointed or (references[lender] if lender and not lender.done else [r for r in own if r.pronoun])
    products = distinct(shown for reference in named for shown in reference.chosen)
    if not products and not pointed and not (products := _in_focus(clause, named, draft)):
        return
    for span in (span for reference in named for span in reference.spans):
        span.used = True
    if not products:
        draft.emit(Talk(Subject.WHICH_ONE))
    elif asked := _ask(clause, products[0], draft, pointed=any(reference.places for reference in named)):
        draft.emit(*(replace(asked, product=shown.listing.id) for shown in products[:MOST_COMPARED]))
    else:
        return
    clause.done = True
    if lender and not pointed:
        lender.done = True


def read_mention(clause: Clause, own: list[Reference], draft: Draft) -> None:
    """ "The second one looks nice" turns to that product and asks nothing of the search."""
    pointed = [reference for reference in own if reference.places]
    if not pointed or _seeks_another_kind(clause, draft):
        return
    clause.done = True
    if not draft.commands and not any(other.has(Cue.WANT, Cue.SEE, Cue.NEXT) for other in draft.open_clauses()):
        products = [shown for reference in pointed for shown in reference.products]
        draft.emit(Ask(products[0].listing.id) if products else Talk(Subject.WHICH_ONE))


def _seeks_another_kind(clause: Clause, draft: Draft) -> bool:
    present = draft.situation.catalog.vocabulary.family(draft.aisle.category_ids)
    kinds = (value for span in clause.spans if span.is_wished and (value := span.value(CATEGORY)))
    return any(kind.ids.isdisjoint(present) for kind in kinds) and bool(present or not draft.situation.page)


def _is_a_search(clause: Clause, own: list[Reference]) -> bool:
    """ "Which is the lightest?", "do you have any in white?", "can it be under 500?"."""
    if clause.has(*_SEARCHES) or any(d.form == Form.SUPERLATIVE for span in clause.spans for d in span.degrees):
        return True
    # In 这个有没有白色的 the product leads.
    leads = any(reference.spans[0] is clause.beside(-1, 1) for reference in own)
    if clause.spans[0].is_wished or any(span.odds.of(Role.MOST, Role.LEAST) > LIKELY for span in clause.spans):
        return True
    wishes = any(span.has(Cue.WANT, Cue.SEE, Cue.MUST, Cue.TO_BE) and not span.has(Cue.POLITE) for span in clause.spans)
    return wishes and not leads


def _in_focus(clause: Clause, named: list[Reference], draft: Draft) -> list[Shown]:
    situation = draft.situation
    one = situation.viewing or draft.it
    if any(reference.spans[0].has(Cue.IT, Cue.THIS, Cue.THAT) for reference in named):
        return [one] if one else list(situation.page[:1])
    if named or not one:
        return []
    said = [span for span in clause.spans if span.is_content and not span.cues]
    if clause.has(*_OPEN) and not clause.has(Cue.INSTEAD):
        return [one] if all(span.slots or span.degrees or unit_at(tokenize(span.text), 0) for span in said) else []
    # Chinese leaves "it" out: on a product's page, 防水吗 is about that product.
    about_page = situation.viewing and not clause.at(0).text.isascii() and not any(span.thing for span in said)
    return [one] if about_page and not clause.has(Cue.INSTEAD) else []


def _ask(clause: Clause, shown: Shown, draft: Draft, *, pointed: bool) -> Ask | None:
    aisle, product = draft.aisle_of(shown), shown.listing.id
    subjects = {span.subject for span in clause.spans} - {None, Subject.THANKS, Subject.GREETING}
    arrives = any(span.day for span in clause.spans) or (Subject.DELIVERY in subjects and not clause.has(Cue.HOW_MUCH))
    lasts = any(aisle.named_by(span) and span.hints and not span.has(Cue.ARRIVE) for span in clause.spans)
    if (clause.has(Cue.WHEN) and not lasts) or arrives:
        return Ask(product, (ARRIVAL,))
    slots = _slots_asked(clause, shown, aisle)
    if not (slots and (clause.has(*_OPEN) or any(map(_asks_a_number, clause.spans)))):
        criteria = [wish.criterion for wish in wishes_in(clause, aisle) if wish.criterion.slot != SCENARIO]
        if tests := [criterion for criterion in criteria if not criterion.orders]:
            return Ask(product, criteria=tuple(tests))
        slots = slots or [criterion.slot for criterion in criteria]
    if slots or clause.has(Cue.STOCK):
        return Ask(product, tuple(dict.fromkeys(slots)) or (STOCK,))
    return None if subjects else _ask_beyond_attributes(clause, shown, draft, pointed)


def _ask_beyond_attributes(clause: Clause, shown: Shown, draft: Draft, pointed: bool) -> Ask | None:
    product = shown.listing.id
    unknown = [span for _, span in clause.unused() if span.is_content and not span.cues and not span.value(CATEGORY)]
    unknown = [span for span in unknown if not (span.degrees and span.degrees[0].up is None)]
    if unknown and not clause.has(Cue.DETAILS):
        if not (pointed or draft.it):
            return None
        words = draft.text[unknown[0].start : unknown[-1].end]
        is_open = clause.has(*_OPEN) or any(map(_asks_a_number, clause.spans))
        if not is_open and mentions(draft.situation.catalog.index, (words,)).any():
            return Ask(product, criteria=(Criterion(TEXT, Op.ANY_OF, words=(words,)),))
        return _all_facts(shown, draft) if is_open else Ask(product, (UNLISTED,))
    if any(
        span.text in WORDS["count_questions"] or (span.has(Cue.A) and not span.text.isascii()) for span in clause.spans
    ):
        return _all_facts(shown, draft) if pointed else None
    if clause.has(Cue.HOW_MUCH):
        return Ask(product, (PRICE,))
    previous = next((command for command in draft.situation.last if isinstance(command, Ask)), None)
    if previous and pointed and clause.has(Cue.AND, Cue.INSTEAD):
        return replace(previous, product=product)
    return Ask(product) if pointed or clause.has(Cue.DETAILS) else None


def _all_facts(shown: Shown, draft: Draft) -> Ask:
    """The words may be another name for something that is listed, so the answer gives what is."""
    facts = [slot for slot in shown.listing.specs_of(shown.item) if draft.aisle.kind(slot) != Kind.TEXT]
    return Ask(shown.listing.id, (*facts[:_MOST_FACTS], PRICE) if facts else (UNLISTED,))


def _asks_a_number(span: Span) -> bool:
    return span.text.startswith(WORDS["how_many"])


def _slots_asked(clause: Clause, shown: Shown, aisle: Aisle) -> list[str]:
    """Nouns, adjectives and units each vote: "what size is the screen?", "how many watts?"."""
    nouns, others = [], []
    for place, span in clause.unused():
        labelled = {value.slot: Match.SYNONYM for value in span.values if span.slots and aisle.spread(value.slot)}
        if named := aisle.named_by(span) | labelled:
            nouns.append(named)
        others += [found for degree in span.degrees if degree.concept and (found := aisle.slots_of(degree.concept))]
        unit = span.text.lstrip("".join(WORDS["how_many"]))
        if (span.is_word or clause.at(place - 1).has(Cue.HOW_MUCH, Cue.WHAT)) and (
            measured := measured_in(unit, aisle)
        ):
            others.insert(0, measured)
    votes: Counter[str] = Counter()
    for named in (*nouns, *others):
        votes.update({slot: 1 + (match > Match.KIN) for slot, match in named.items()})
    specs = shown.listing.specs_of(shown.item)
    numeric = bool(others) or any(span.degrees or span.has(Cue.HOW_MUCH) for span in clause.spans)
    merged = {slot: match for named in (*others[::-1], *nouns) for slot, match in named.items()}
    groups = nouns if len(nouns) > 1 and clause.has(Cue.AND) else [merged] if merged else []
    slots = []
    for named in groups:
        rank = {
            slot: (
                votes[slot] + any(slot in noun for noun in nouns),
                slot in specs or slot == PRICE,
                numeric and aisle.kind(slot) == Kind.NUMBER and match > Match.KIN,
                match,
            )
            for slot, match in named.items()
        }
        slots += [slot for slot in rank if rank[slot] == max(rank.values())][:3]
    return slots
