"""The words of a wish that name no category, brand or attribute -> commands that find products by them."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.commands import Command, Want
from agent.constraints import UNSOLD
from agent.reading.thesaurus import equivalents, is_thing
from agent.situation import Situation
from catalog.criteria import TEXT, THING, Criterion, Op
from catalog.search.text import mentions
from catalog.search.words import normalize


@dataclass(frozen=True, slots=True)
class Fragment:
    """A run of words that nothing else consumed, in a clause that states a wish."""

    text: str
    negated: bool = False
    soft: bool = False
    required: bool = False  # said as a must


@dataclass(frozen=True, slots=True)
class Keywords:
    commands: tuple[Command, ...] = ()
    unknown: tuple[str, ...] = ()  # as typed; never stored


def read_keywords(fragments: Sequence[Fragment], situation: Situation, category_ids: tuple[int, ...]) -> Keywords:
    commands: list[Command] = []
    unknown = []
    for fragment in fragments:
        for word in normalize(fragment.text).split():
            words = tuple(w for w in (word, *equivalents(word)) if mentions(situation.catalog.index, (w,)).any())
            thing = is_thing(word) and not category_ids and not fragment.negated
            if words:
                criterion = Criterion(
                    THING if thing else TEXT, Op.NONE_OF if fragment.negated else Op.ANY_OF, words=words
                )
                commands.append(Want(criterion, firm=thing or fragment.negated or fragment.required))
            elif thing:
                commands.append(Want(Criterion(UNSOLD, Op.ANY_OF)))
            else:
                unknown.append(word)
    return Keywords(tuple(commands), tuple(unknown))
