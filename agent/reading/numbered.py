"""A limit on a choice that opens with a number: "at least 4 LAN ports" takes in "8 LAN ports"."""

import re

from agent.reading.cues import Cue
from agent.reading.draft import Aisle
from agent.reading.keys import name_key
from agent.reading.lexicon import Value
from agent.reading.spans import Clause

_NUMBERED = re.compile(r"([^0-9]*)([0-9]+(?:\.[0-9]+)?)([^0-9]+)")


def numbered_choices(clause: Clause, place: int, value: Value, aisle: Aisle) -> tuple[int, ...]:
    span, before, after = clause.at(place), clause.at(place - 1), clause.at(place + 1)
    upwards = before.has(Cue.AT_LEAST) or after.has(Cue.OR_MORE)
    attribute, said = aisle.attribute(value.slot), _parts(span.text)
    if span.negated or not (attribute and said and (upwards or before.has(Cue.AT_MOST) or after.has(Cue.OR_LESS))):
        return ()
    listed = ((pk, _parts(form)) for pk, name in attribute.choices.items() for form in name.forms)
    alike = ((pk, parts[1]) for pk, parts in listed if parts and parts[0] == said[0])
    return tuple(sorted({pk for pk, number in alike if (number >= said[1] if upwards else number <= said[1])}))


def _parts(name: str) -> tuple[str, float] | None:
    """The key of its words, and its number."""
    match = _NUMBERED.fullmatch(name)
    return (name_key(f"{match[1]} {match[3]}"), float(match[2])) if match else None
