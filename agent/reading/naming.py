"""The attributes that the words near a number name."""

from collections.abc import Iterable
from dataclasses import replace

from django.conf import settings

from agent.reading.cues import Cue
from agent.reading.draft import Aisle
from agent.reading.keys import name_key
from agent.reading.lexicon import Match
from agent.reading.packs import WORDS, Degree
from agent.reading.quantity import PREFIXES, SUFFIXES, Bound, Quantity
from agent.reading.roles.labels import SURE, Role
from agent.reading.spans import Clause, Span
from agent.reading.tokens import words_of
from catalog.criteria import CATEGORY, PRICE
from catalog.models import Kind
from catalog.search.words import singular

_HANDFUL, _A_TABLEFUL = 9, 12


def read_names(clause: Clause, first: int, last: int, quantity: Quantity, aisle: Aisle) -> None:
    for place, step in ((first, -1), (last, 1)):
        nearness = 1.0
        for at, span in enumerate(clause.around(place, step, 8), 1):
            if (span.amount and not span.cues) or (span.has(Cue.AND) and step == 1):
                break
            is_the_thing = (kind := span.value(CATEGORY)) is not None and not kind.ids.isdisjoint(aisle.category_ids)
            named = {} if span.has(Cue.EACH) or is_the_thing else aisle.named_by(span)
            if span in quantity.spans or (
                span.degrees and (at == 1 or quantity.bound != Bound.PLAIN or quantity.amount.units)
            ):
                named |= _described(span.degrees, aisle)
            named |= {value.slot: Match.SYNONYM for value in span.values if value.slot in aisle.lexicon.measures}
            # In "RAM 16 GB storage 512 GB" the second name is the next number's.
            taken = (span.used and step == -1) or (step == 1 and _names_next_number(clause, place + at, quantity))
            for slot, match in named.items():
                quantity.names[slot] = max(
                    quantity.names[slot], nearness * (0.55 + 0.15 * match) * (0.5 if taken else 1)
                )
            if named and not taken:
                quantity.naming.append(span)
            elif at <= 2 and span.concepts and not (named or span.used or span.values or span.cues):
                quantity.foreign = True
            nearness *= 0.7 if span.is_content and span not in quantity.spans else 0.97
    quantity.names.update(dict.fromkeys(_implied(clause, first, last, quantity, aisle), 1))
    if quantity.amount.money and _is_no_money(quantity, clause.at(last + 1)):
        quantity.amount = replace(quantity.amount, money=False)
    if quantity.amount.money:
        quantity.names[PRICE] += 0.5


def _implied(clause: Clause, first: int, last: int, quantity: Quantity, aisle: Aisle) -> Iterable[str]:
    """The attributes that the form of a number stands for, though no word names them."""
    amount, after = quantity.amount, clause.at(last + 1)
    if quantity.span.text.endswith(WORDS["years_old"]):
        return aisle.slots_of("age")  # 7岁, as "7 years old"
    if clause.at(last).text.endswith(WORDS["packed"]) and (packs := aisle.slots_of("count")):
        return packs  # 三条装
    if amount.counted or (clause.at(last).amount or amount).counted:
        return _counted_in(clause.at(last), quantity, aisle)
    if quantity.names:
        return ()
    if after.text in WORDS["degrees"]:
        return [value.slot for value in quantity.span.values if value.slot in aisle.lexicon.measures]  # 140度以上
    is_packed = singular(after.text) in WORDS["packaging"] or clause.beside(last, 1, SUFFIXES).text in WORDS["holders"]
    is_packed = is_packed or (clause.at(first - 1).has(Cue.OF) and clause.at(first - 2).text in WORDS["holders"])
    if amount.is_bare and is_packed and not after.has(Cue.A):
        return aisle.slots_of("count")  # "24 cans"
    if amount.is_bare and amount.value <= _A_TABLEFUL and clause.beside(first, -1, PREFIXES).has(Cue.FOR):
        return aisle.slots_of("people")  # "a table for six"
    return ()


def _is_no_money(quantity: Quantity, after: Span) -> bool:
    """Pounds of weight, and the 块 of 两块电池."""
    if quantity.amount.units:
        is_other_named = max(quantity.names.values(), default=0) > max(quantity.names.get(PRICE, 0), 0.6)
        return is_other_named or settings.SHOP_CURRENCY != "GBP"
    counts = quantity.span.text.endswith(WORDS["money_or_counter"]) and quantity.amount.value <= _HANDFUL
    return counts and bool(after.slots) and PRICE not in after.slots


def _counted_in(span: Span, quantity: Quantity, aisle: Aisle) -> list[str]:
    """The attributes that count what "1000 pieces" or 十支 does."""
    entry = aisle.lexicon.entries.get(name_key(words_of(span.text)[-1]))
    named = [slot for slot in (entry.slots if entry else ()) if aisle.kind(slot) == Kind.NUMBER and aisle.spread(slot)]
    if not (named or span.text.isascii()):
        # 三口 is a 接口数量.
        numbers = (aisle.attribute(slot) for slot in aisle.profile.spreads if aisle.kind(slot) == Kind.NUMBER)
        tallies = [span.text[-1] + word for word in WORDS["tally"]]
        named = [one.slot for one in numbers if one and any(tally in one.name.zh for tally in tallies)]
    if quantity.bound == Bound.PLAIN and not quantity.amount.upper and quantity.amount.value <= _HANDFUL:
        return named if quantity.span.odds.of(Role.COUNT) < 1 - SURE else []
    return named or ([] if quantity.names else list(aisle.slots_of("count")))


def _names_next_number(clause: Clause, at: int, quantity: Quantity) -> bool:
    return bool(quantity.naming) and clause.beside(at, 1, PREFIXES).amount is not None


def _described(degrees: tuple[Degree, ...], aisle: Aisle) -> dict[str, Match]:
    return {
        slot: match for degree in degrees if degree.concept for slot, match in aisle.slots_of(degree.concept).items()
    }
