from collections.abc import Iterable

from django import template
from pydantic_core import to_json

from agent.commands import Public
from agent.constraints import Source
from agent.panel import Chip, Difference

register = template.Library()


@register.filter
def as_json(command: Public) -> str:
    return to_json(command).decode()


@register.filter
def kind(chip: Chip) -> str:
    """Which of the three looks a chip has."""
    if chip.source == Source.INFERRED:
        return "guess"
    return "must" if chip.firm else "prefer"


@register.filter
def cells(row: Difference) -> Iterable[tuple[str, bool]]:
    return zip(row.values, row.best, strict=True)
