"""Guesses: what a scenario implies, what bears a guess out, and when one fades. Each is a recorded command."""

from collections.abc import Iterator, Sequence

from agent import commands as do
from agent.constraints import SCENARIO, Source
from agent.context.state import Context
from catalog.criteria import CATEGORY, Op
from catalog.search.live import Catalog
from catalog.search.matching import meets
from catalog.vocabulary import MeaningInfo

TURNS_UNTIL_A_GUESS_FADES = 12
GUESS_CONFIDENCE = 0.6


def infer(context: Context, commands: Sequence[do.Command], catalog: Catalog, turn: int) -> list[do.Command]:
    return [*_confirm_or_fade(context, commands, catalog, turn), *_implications(context, catalog)]


def categories_of(context: Context) -> tuple[int, ...]:
    return tuple(
        category for thing in context.things if thing.criterion.slot == CATEGORY for category in thing.criterion.ids
    )


def _implications(context: Context, catalog: Catalog) -> Iterator[do.Want]:
    taken = {held.criterion.slot for held in context.in_force}
    taken.update(slot for topic, slot in context.closed if topic == context.topic)
    for scenario in context.in_force:
        phrase = (
            catalog.vocabulary.phrases.get(scenario.criterion.ids[0]) if scenario.criterion.slot == SCENARIO else None
        )
        for meaning in phrase.meanings if phrase else ():
            if meaning.criterion.slot not in taken and _applies(meaning, categories_of(context), catalog):
                taken.add(meaning.criterion.slot)
                name = meaning.name if phrase and meaning.name != phrase.name else None
                yield do.Want(
                    meaning.criterion,
                    firm=meaning.criterion.slot == CATEGORY and meaning.criterion.op == Op.ANY_OF,
                    name=name,
                    source=Source.INFERRED,
                    confidence=GUESS_CONFIDENCE,
                    same_search=True,
                    implied_by=scenario.id,
                )


def _applies(meaning: MeaningInfo, categories: tuple[int, ...], catalog: Catalog) -> bool:
    vocabulary, criterion = catalog.vocabulary, meaning.criterion
    if meaning.only_in and not (categories and set(categories) <= vocabulary.family((meaning.only_in,))):
        return False
    if criterion.slot not in vocabulary.attributes:
        return True
    profile = catalog.profile(categories)
    spread = profile.spreads.get(criterion.slot)
    # Until the thing is known, "office" says nothing: it would mean one thing for chairs and another for kettles.
    if spread is None or spread.products * 2 < profile.products:
        return False
    return not criterion.ids or not set(criterion.ids).isdisjoint(spread.by_id())


def _confirm_or_fade(
    context: Context, commands: Sequence[do.Command], catalog: Catalog, turn: int
) -> Iterator[do.Command]:
    guesses = [held for held in context.in_force if held.source == Source.INFERRED and not held.firm]
    liked = [command.product for command in commands if isinstance(command, do.AddToCart | do.View | do.Ask)]
    for guess in guesses:
        testable = liked and not guess.criterion.orders
        if testable and meets(catalog, guess.criterion, catalog.index.rows_of(liked)).any():
            yield do.Confirm(guess.id)
        elif turn - context.confirmed.get(guess.id, guess.turn) >= TURNS_UNTIL_A_GUESS_FADES:
            yield do.Fade(guess.id)
