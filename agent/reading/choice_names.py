"""What a chip calls a wish for many choices at once."""

from agent.labels import MOST_VALUES_NAMED
from agent.reading.draft import Aisle
from agent.reading.lexicon import Value
from catalog.text import Text


def name_for(aisle: Aisle, runs: list[tuple[set[int], list[Value]]]) -> Text | None:
    """One short name for many choices, in the catalog's own spelling."""
    attribute = aisle.attribute(runs[0][1][0].slot)
    if not attribute:
        return None
    names = []
    for ids, values in runs:
        shortest = min((attribute.choices[pk] for pk in ids), key=lambda name: len(name.en or name.zh))
        if not all(value.part for value in values):
            if 1 < len(ids) <= MOST_VALUES_NAMED:
                return None  # the chip lists them all, since the shortest may be the narrowest
            names.append(shortest)
            continue
        spelled = [_spelled(value.part, [attribute.choices[pk] for pk in sorted(ids)[:50]]) for value in values]
        if not all(spelled):
            return None
        names.append(Text.parse(" ".join(dict.fromkeys(spelled))))
    english, chinese = (
        " / ".join(name.en or name.zh for name in names),
        " / ".join(name.zh or name.en for name in names),
    )
    return Text(english, chinese)


def _spelled(part: str, names: list[Text]) -> str:
    forms = [(form, form.lower().replace("-", " ").find(part)) for name in names for form in name.forms]
    having = [form[at : at + len(part)] for form, at in forms if at >= 0]
    return having[0] if 2 * len(having) >= len(names) else ""
