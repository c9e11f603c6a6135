"""Reading a sentence about an order, free delivery or an earlier purchase. Any other goes to the reader as it is."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agent import commands as do
from agent.constraints import names_the_thing
from agent.memory.facts import Memory
from agent.reading import read
from agent.reading.packs import wordings
from agent.reading.tokens import prepare, tokenize, words_of
from agent.situation import Reading, Situation
from agent.storefront import storefront
from agent.variants import items_meeting
from catalog.criteria import BRAND, TEXT

MOST_OFFERED = 4
_IDLE_TALK = {do.Subject.GREETING, do.Subject.THANKS, do.Subject.NOT_UNDERSTOOD}

_PACK = tomllib.loads((Path(__file__).parent / "wordings.toml").read_text(encoding="utf-8"))
_SENSES = {words_of(wording): sense for sense, written in _PACK.items() for wording in wordings(written)}
_PREFIXES = frozenset(words[:length] for words in _SENSES for length in range(1, len(words) + 1))


def read_for(cart: str, memory: Memory, text: str, situation: Situation) -> Reading:
    prepared = prepare(text)
    found = list(_wordings_in(prepared))
    senses = {sense for sense, _, _ in found}
    if ("again" in senses or {"earlier", "wanting"} <= senses) and "otherwise" not in senses:
        for _, start, end in found:
            prepared = prepared[:start] + " " * (end - start) + prepared[end:]
        if reading := _again(prepared, cart, memory, situation):
            return reading
    subjects = [subject for subject in (do.Subject.ORDER, do.Subject.FREE_DELIVERY) if subject.value in senses]
    return Reading(tuple(map(do.Talk, subjects))) if subjects else read(text, situation)


def _wordings_in(prepared: str) -> Iterator[tuple[str, int, int]]:
    tokens = tokenize(prepared)
    words = tuple(token.text for token in tokens)
    for start in range(len(words)):
        end = start + 1
        while end <= len(words) and words[start:end] in _PREFIXES:
            if sense := _SENSES.get(words[start:end]):
                yield sense, tokens[start].start, tokens[end - 1].end
            end += 1


def _again(rest: str, cart: str, memory: Memory, situation: Situation) -> Reading | None:
    """Offers what was bought and fits the rest of the sentence. None if the rest is about something else."""
    catalog, named = situation.catalog, any(sign.isalnum() for sign in rest)
    about = read(rest, Situation(catalog, situation.now)) if named else Reading(())
    wishes = [command.criterion for command in about.commands if isinstance(command, do.Want)]
    talks = {command.subject for command in about.commands if isinstance(command, do.Talk)}
    names_goods = any(names_the_thing(wish) or wish.slot in (BRAND, TEXT) for wish in wishes)
    if talks - _IDLE_TALK or (named and not names_goods and (wishes or talks - {do.Subject.GREETING})):
        return None
    safety = [held.criterion for held in situation.constraints if held.criterion.strict]
    purchases = storefront().purchases(cart) if memory.keeps_history else []
    listings = catalog.listings([purchase.product for purchase in purchases])
    fitting = [
        purchase
        for purchase in purchases
        if (listing := listings.get(purchase.product))
        and any(item.id == purchase.variant for item in items_meeting(listing, [*safety, *wishes], catalog))
    ]
    if latest := [purchase for purchase in fitting if purchase.order == fitting[0].order][:MOST_OFFERED]:
        return Reading(tuple(do.BuyAgain(one.product, one.variant, one.quantity) for one in latest))
    search = read(rest, situation) if wishes else Reading(())
    return replace(search, commands=(do.Talk(do.Subject.NOT_BOUGHT), *search.commands))
