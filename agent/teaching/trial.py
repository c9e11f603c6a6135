"""A sentence's first turn, laid open for the merchant."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from agent import labels
from agent.constraints import Constraint
from agent.context.inference import categories_of
from agent.models.words import LONGEST_WORD
from agent.panel import Card, Panel
from agent.presenting import present
from agent.ranking import Ranked
from agent.reply import compose
from agent.reply.parts import Scene
from agent.turn import rehearse_turn
from catalog.vocabulary import CategoryInfo


class ScorePart(NamedTuple):
    label: str
    points: float
    percent: int  # of the largest part on the page


@dataclass(frozen=True, slots=True)
class Scored:
    card: Card
    parts: list[ScorePart]

    @property
    def total(self) -> float:
        return sum(part.points for part in self.parts)


@dataclass(frozen=True, slots=True)
class Trial:
    panel: Panel
    not_understood: tuple[str, ...]
    passed_over: bool  # words were left unread that the reply does not name
    to_teach: str
    products: list[Scored]
    sort: str
    things: tuple[Constraint, ...]
    category: CategoryInfo | None


def try_sentence(text: str) -> Trial:
    scene, reading = rehearse_turn(text)
    panel, findings, catalog = present(scene, compose(scene, reading.not_understood)), scene.findings, scene.catalog
    largest = max((abs(points) for ranked in findings.page for points in ranked.scores.values()), default=0) or 1
    categories = categories_of(scene.record.context)
    lost = findings.conditions.unsold or not panel.constraints
    return Trial(
        panel=panel,
        not_understood=reading.not_understood,
        passed_over=not (reading.complete or reading.not_understood),
        to_teach=next(iter(reading.not_understood), text if lost and len(text) <= LONGEST_WORD else ""),
        products=[
            Scored(card, _parts(ranked, scene, largest))
            for card, ranked in zip(panel.products, findings.page, strict=True)
        ],
        sort=labels.label(findings.conditions.sort.constraint, catalog) if findings.conditions.sort else "",
        things=tuple(scene.record.context.things),
        category=catalog.vocabulary.categories.get(categories[0]) if len(categories) == 1 else None,
    )


def _parts(ranked: Ranked, scene: Scene, largest: float) -> list[ScorePart]:
    names = {"same brand": _("A repeated brand"), "same family": _("Another listing of the same product")}
    for condition in scene.findings.conditions.all:
        label = labels.label(condition.constraint, scene.catalog)
        if condition.constraint.firm and not condition.criterion.orders:
            label = _("How well it fits “%(need)s”") % {"need": label}
        names[f"#{condition.constraint.id} {condition.criterion.slot}"] = label
    return [
        ScorePart(names.get(key, key), points, round(100 * abs(points) / largest))
        for key, points in ranked.scores.items()
    ]
