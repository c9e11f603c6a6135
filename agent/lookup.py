"""The search box: one sentence, read as the chat reads it, with no conversation and nothing stored."""

from dataclasses import dataclass
from datetime import datetime

from agent import labels
from agent.conditions import conditions_of
from agent.context.applying import apply_turn
from agent.context.inference import infer
from agent.context.state import Context
from agent.context.superseding import Moment
from agent.interpreting import things_first
from agent.reading import read
from agent.requests import MAX_TEXT_LENGTH
from agent.situation import Situation
from catalog.criteria import TEXT, THING, Criterion, Op
from catalog.search.live import Catalog


@dataclass(frozen=True, slots=True)
class Lookup:
    required: tuple[Criterion, ...]
    preferred: tuple[Criterion, ...]
    sort: Criterion | None
    labels: tuple[str, ...]
    not_understood: tuple[str, ...]
    understood: bool


def look_up(text: str, catalog: Catalog, now: datetime) -> Lookup:
    reading = read(text[:MAX_TEXT_LENGTH], Situation(catalog, now))
    moment = Moment(1, now, catalog.vocabulary)
    context = apply_turn(Context(), things_first(reading.commands), moment, lambda _: Context())
    context = apply_turn(context, infer(context, (), catalog, 1), moment, lambda _: Context())
    conditions = conditions_of(context, catalog, now)

    required = [condition.criterion for condition in conditions.required]
    preferred = [condition.criterion for condition in conditions.preferred]
    preferred += [criterion for criterion in required if criterion.slot in (TEXT, THING) and not criterion.excludes]
    if not required and (words := [word for c in preferred if c.op == Op.ANY_OF for word in c.words]):
        # In the chat a loose word only ranks. A search page that lists the whole shop would look broken.
        required.append(Criterion(TEXT, Op.ANY_OF, words=tuple(words)))
    return Lookup(
        required=tuple(required),
        preferred=tuple(preferred),
        sort=conditions.sort.criterion if conditions.sort else None,
        labels=tuple(labels.label(held, catalog) for held in context.in_force),
        not_understood=reading.not_understood,
        understood=conditions.searchable,
    )
