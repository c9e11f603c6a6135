"""Adjectives -> which way to lean or sort: "something light", "the most RAM", 固态大一点."""

from collections.abc import Iterator
from dataclasses import dataclass

from agent.reading.cues import REFUSALS, WISHING, Cue
from agent.reading.draft import Aisle, Wish
from agent.reading.lexicon import Match, dimension_of
from agent.reading.packs import Degree, Form
from agent.reading.roles.labels import LIKELY, SURE, Role
from agent.reading.spans import NOTHING, Clause, Span, Stance
from catalog.criteria import PRICE, Criterion, Op
from catalog.models import Kind
from catalog.search.words import PAIR, singular

_INTENSIFIERS = (Cue.MOST, Cue.LEAST, Cue.MORE, Cue.LESS, Cue.TOO, Cue.NOT_ENOUGH)
_PASSED = (*_INTENSIFIERS, Cue.NOT, Cue.REFUSE, Cue.WANT, Cue.MUST, Cue.SOFT, Cue.SORT, Cue.IT)
# The share of the products that "a big SSD" prefers, where sizes are choices and cannot be sorted by.
_TOP = 0.25
_LEANS = (Role.HIGH, Role.LOW, Role.MOST, Role.LEAST)


@dataclass(frozen=True, slots=True)
class Leaning:
    slot: str
    up: bool
    form: Form
    spans: tuple[Span, ...]
    complaint: bool = False  # "too heavy"


def degree_wishes(clause: Clause, aisle: Aisle) -> Iterator[Wish]:
    for leaning in leanings(clause, aisle):
        span = leaning.spans[0]
        if clause.has(Cue.THAN) and not clause.has(*WISHING) and sum(other.is_word for other in clause.spans) > 1:
            continue  # "a cat costs more than a child"
        is_purpose = clause.at(clause.spans.index(span) - 1).has(Cue.FOR)
        if (
            span.stance != Stance.WISH
            and len(leaning.spans) == 1
            and not is_purpose
            and (leaning.slot != PRICE or leaning.up)
        ):
            continue
        if len(leaning.spans) == 1 and not leaning.form and leaning.slot != PRICE and _is_a_remark(clause):
            continue
        for used in leaning.spans:
            used.used = True
        if span.stance == Stance.OTHER:
            continue
        if leaning.slot == PRICE or aisle.kind(leaning.slot) == Kind.NUMBER:
            sorts = leaning.form == Form.SUPERLATIVE or clause.has(Cue.SORT, Cue.WHICH)
            yield Wish(Criterion(leaning.slot, Op.HIGH if leaning.up else Op.LOW), span, firm=sorts)
        elif len(leaning.spans) > 1 and (ids := _top_choices(leaning, aisle)):
            yield Wish(Criterion(leaning.slot, Op.ANY_OF, ids=ids), span, firm=False)
    if clause.has(Cue.SORT):
        for _, span in clause.unused():
            if slot := _likeliest(aisle.named_by(span), aisle):
                span.used = True
                yield Wish(Criterion(slot, Op.LOW if aisle.lexicon.trait(slot, "better") == "low" else Op.HIGH), span)


def _is_a_remark(clause: Clause) -> bool:
    """The 快 of 你回得还挺快 is not about products."""
    if clause.has(*WISHING, *REFUSALS, *_INTENSIFIERS, Cue.OF, Cue.ONE, Cue.WITH, Cue.FOR, Cue.IT):
        return False
    return (
        any(span.is_word for span in clause.spans)
        and not any(span.used or span.thing for span in clause.spans)
        and len(clause.spans) > 3
    )


def leanings(clause: Clause, aisle: Aisle) -> Iterator[Leaning]:
    seen, guessed = set(), []
    for place, span in clause.unused():
        leaning = None
        if span.degrees and not (span.has(Cue.WHAT) and clause.at(place + 1).degrees):
            leaning = _of_adjective(clause, place, aisle)
        elif span.has(Cue.MOST, Cue.LEAST, Cue.MORE, Cue.LESS, Cue.TOO, Cue.NOT_ENOUGH, Cue.RAISE, Cue.LOWER):
            leaning = _of_amount_word(clause, place, aisle)
        if (
            not leaning
            and span.odds.of(*_LEANS) > (SURE if clause.has(Cue.MUST) else LIKELY)
            and (slot := _likeliest(aisle.named_by(span), aisle))
        ):
            role = max(_LEANS, key=span.odds.of)
            form = Form.SUPERLATIVE if role in (Role.MOST, Role.LEAST) else Form.PLAIN
            guessed.append(Leaning(slot, role in (Role.MOST, Role.HIGH), form, (span, span)))
        if leaning and leaning.slot not in seen:
            seen.add(leaning.slot)
            yield leaning
    yield from () if seen else guessed[-1:]


def _of_adjective(clause: Clause, place: int, aisle: Aisle) -> Leaning | None:
    span, before = clause.at(place), clause.beside(place, -1)
    before = clause.at(place - 1) if clause.at(place - 1).has(*_INTENSIFIERS) else before
    if (
        before.has(Cue.WHAT)
        and not before.has(Cue.INSTEAD)
        and clause.at(place - 1) is before
        and span.degrees[0].form != Form.SUPERLATIVE
    ):
        return None
    form = Form.SUPERLATIVE if before.has(Cue.MOST, Cue.LEAST) else span.degrees[0].form
    form = Form.COMPARATIVE if before.has(Cue.MORE, Cue.LESS) and not form else form
    noun, found = _noun(clause, place, span.degrees, aisle)
    after = clause.at(place + 1)
    if (
        not found
        and len(span.text) == 1
        and (after.has(Cue.RELATIVE, Cue.DEMAND) or (after.is_word and not after.thing))
    ):
        return None  # 小同志, 重要
    if not found and not form and _opens_a_name(span, clause.at(place + 1), aisle):
        return None
    found = found or _by_concept(span.degrees, aisle, clause.at(place + 1))
    if (
        not found
        and form == Form.SUPERLATIVE
        and not span.has(Cue.SOFT)
        and span.degrees[0].up is None
        and not span.degrees[1:]
    ):
        found = _by_concept((Degree("rating", True, form),), aisle, NOTHING)
    if not found:
        return None
    slot, degree = found
    up = aisle.lexicon.trait(slot, "better") != "low" if degree.up is None else degree.up
    attribute = aisle.attribute(slot)
    if attribute and dimension_of(attribute) == "time" and (speed := [d for d in span.degrees if d.concept == "speed"]):
        up = not speed[0].up
    complains = before.has(Cue.TOO) and (
        not before.has(Cue.FILLER) or up == (aisle.lexicon.trait(slot, "better") == "low")
    )
    if span.negated and not (before.has(Cue.NOT_ENOUGH) or clause.at(place + 1).has(Cue.ENOUGH)):
        # "Not cheap" asks for nothing.
        if slot == PRICE and not up and not complains:
            return None
        up = not up
    elif complains or before.has(Cue.LESS, Cue.LEAST):
        up = not up
    return Leaning(slot, up, form, (span, noun) if noun else (span,), complains and not span.negated)


def _opens_a_name(span: Span, after: Span, aisle: Aisle) -> bool:
    """ "Mini LED" and "long sleeve" are in titles just so."""
    if not after.is_word or after.thing or not span.text.isascii():
        return False
    return len(aisle.catalog.index.postings(f"{PAIR}{span.text} {singular(after.text)}").rows) > 0


def _of_amount_word(clause: Clause, place: int, aisle: Aisle) -> Leaning | None:
    """ "More storage", "costs the least", 内存不够."""
    span = clause.at(place)
    if (
        any(after.degrees for after in clause.around(place, 1, 1 if span.text.isascii() else 2))
        or (clause.at(place + 1).is_word and not span.text.isascii())
        or any(other.amount and not other.cues and not other.used for other in clause.spans)
    ):
        return None
    noun, found = _noun(clause, place, (Degree("", True, Form.PLAIN),), aisle)
    if not found and span.has(Cue.MOST, Cue.LEAST):
        noun = next((other for other in clause.spans if PRICE in aisle.named_by(other) and not other.used), None)
        found = (PRICE, Degree("", True, Form.PLAIN))
    if (
        not (noun and found)
        or (span.has(Cue.RAISE) and (found[0] == PRICE or span.negated))
        or (span.has(Cue.LOWER) and clause.has(Cue.HEDGE, Cue.IF, Cue.NOT))
        or (span.has(Cue.TOO) and span.has(Cue.FILLER))
    ):
        return None
    if span.has(Cue.TOO) and clause.beside(place, 1) is not noun:
        return None
    up = span.has(Cue.MOST, Cue.MORE, Cue.NOT_ENOUGH, Cue.RAISE) != (span.negated and not span.has(Cue.TOO))
    form = Form.SUPERLATIVE if span.has(Cue.MOST, Cue.LEAST) else Form.COMPARATIVE
    return Leaning(found[0], up, form, (span, noun))


def _noun(
    clause: Clause, place: int, degrees: tuple[Degree, ...], aisle: Aisle
) -> tuple[Span | None, tuple[str, Degree] | None]:
    """The attribute that an adjective stands beside. English has it after, and Chinese mostly before."""
    for step in (1, -1) if clause.at(place).text.isascii() else (-1, 1):
        near = (s for s in clause.around(place, step) if s.slots or s.hints or not (s.is_filler or s.has(*_PASSED)))
        noun = next(near, NOTHING)
        named = {} if noun.used and step == -1 and not noun.value("category") else aisle.named_by(noun)
        for degree in sorted(degrees, key=lambda degree: bool(degree.concept)):
            fitting = {s: m for s, m in named.items() if not degree.concept or s in aisle.slots_of(degree.concept)}
            if slot := _likeliest(fitting, aisle):
                return noun, (slot, degree)
    return None, None


def _by_concept(degrees: tuple[Degree, ...], aisle: Aisle, after: Span) -> tuple[str, Degree] | None:
    # "A big battery" is not about the size of the product, even where no battery is listed.
    if (
        after.concepts
        and not after.cues
        and not after.used
        and not after.values
        and not after.thing
        and after.text.isascii()
    ):
        return None
    for degree in degrees:
        if degree.concept and (slot := _likeliest(aisle.slots_of(degree.concept), aisle)):
            return slot, degree
    return None


def _likeliest(named: dict[str, Match], aisle: Aisle) -> str | None:
    numeric = [
        slot for slot in named if slot == PRICE or aisle.kind(slot) == Kind.NUMBER or slot in aisle.lexicon.measures
    ]
    order = {slot: (aisle.coverage(slot) > 0.2, named[slot] - 2 * (slot in aisle.lexicon.measures)) for slot in numeric}
    return max(numeric, key=lambda slot: order[slot], default=None)


def _top_choices(leaning: Leaning, aisle: Aisle) -> tuple[int, ...]:
    measures = max(aisle.lexicon.measures[leaning.slot].values(), key=lambda measures: len(measures.choices))
    spread = aisle.spread(leaning.slot)
    counts = spread.by_id() if spread else {}
    parts = [value.part for span in leaning.spans if (value := span.value(leaning.slot)) and value.part]
    rows = zip(measures.values.tolist(), measures.choices.tolist(), measures.labels, strict=True)
    chosen, room = [], sum(counts.values()) * (_TOP if leaning.form != Form.SUPERLATIVE else 0.02)
    for _, choice, label in sorted(rows, reverse=leaning.up):
        if room > 0 and choice in counts and all(part in label for part in parts):
            chosen.append(choice)
            room -= counts[choice]
    return tuple(sorted(set(chosen)))
