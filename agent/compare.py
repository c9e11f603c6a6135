"""The differences between products, ordered by what this shopper cares about, and a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _

from agent import labels
from agent.conditions import Condition, Conditions
from agent.constraints import LIKE
from agent.panel import Difference
from agent.reasons import direction, number_of
from agent.situation import Shown
from catalog.criteria import BRAND, CATEGORY, PRICE, Criterion
from catalog.money import format_money
from catalog.search.live import Catalog
from catalog.search.matching import meets

MOST_ROWS = 14
# Breaking a firm constraint outweighs any number of small advantages.
_FIRM, _STATED, _BUDGET = 100.0, 1.0, 0.5


@dataclass(frozen=True, slots=True)
class Weighing:
    rows: tuple[Difference, ...]
    winner: Shown | None
    verdict: str


def weigh(products: Sequence[Shown], conditions: Conditions, catalog: Catalog) -> Weighing:
    vocabulary = catalog.vocabulary
    stated = [c for c in conditions.all if c.constraint.criterion.slot != LIKE]
    cares = sorted(stated, key=lambda c: (c is not conditions.sort, c.criterion.slot == PRICE, -c.weight))
    totals = np.zeros(len(products))
    bests: dict[str, np.ndarray] = {}
    for condition in cares:
        met, merits = _merits(condition, products, catalog)
        totals += _FIRM * met if condition in conditions.required else 0
        if merits.min() < merits.max():
            best = bests.setdefault(condition.criterion.slot, merits == merits.max())
            is_budget = condition.criterion.slot == PRICE and not condition.criterion.orders
            totals += (
                best * condition.weight * (_BUDGET if is_budget else _STATED * (1 + (condition is conditions.sort)))
            )

    prices = np.array([product.item.offer.price for product in products])
    cared = dict.fromkeys(condition.criterion.slot for condition in cares)
    rows = {}
    for slot in dict.fromkeys([*cared, PRICE, BRAND, CATEGORY, *vocabulary.attributes]):
        cells = [labels.value_of(slot, product.listing, product.item, vocabulary) for product in products]
        if len(set(cells)) > 1:
            best = bests.get(slot, prices == prices.min() if slot == PRICE else np.zeros(len(products), bool))
            shown = tuple(cell or _("not listed") for cell in cells)
            rows[slot] = Difference(labels.slot_name(slot, vocabulary), shown, tuple(best.tolist()), slot in cared)

    leaders = np.flatnonzero(totals == totals.max())
    place = int(leaders[prices[leaders].argmin()])
    advantages = [row for slot, row in rows.items() if slot in bests and row.best[place]]
    winner, verdict = _verdict(products, place, advantages, decided=len(leaders) < len(products))
    return Weighing(tuple(rows.values())[:MOST_ROWS], winner, verdict)


def _merits(condition: Condition, products: Sequence[Shown], catalog: Catalog) -> tuple[np.ndarray, np.ndarray]:
    """Whether each product meets the condition, and how well it does on it."""
    criterion, sign = condition.criterion, direction(condition.criterion)
    met = np.array([criterion.orders or _meets(product, criterion, catalog) for product in products], float)
    if not sign:
        return met, met
    numbers = [number_of(criterion.slot, product) for product in products]
    return met, np.array([-np.inf if number is None else sign * number for number in numbers])


def _meets(product: Shown, criterion: Criterion, catalog: Catalog) -> bool:
    rows = catalog.index.rows_of([product.listing.id])
    return bool(meets(catalog, criterion, rows[catalog.index.variants_at(rows) == product.item.id]).any())


def _verdict(
    products: Sequence[Shown], place: int, advantages: list[Difference], *, decided: bool
) -> tuple[Shown | None, str]:
    winner = products[place]
    name = labels.title(winner.listing)
    if advantages:
        points = (
            _("%(name)s (%(value)s against %(others)s)")
            % {
                "name": labels.in_sentence(row.name),
                "value": row.values[place],
                "others": labels.listed(value for n, value in enumerate(row.values) if n != place),
            }
            for row in advantages[:2]
        )
        return winner, _("For what you asked, I'd take %(product)s. It does best on %(points)s.") % {
            "product": name,
            "points": _(" and ").join(points),
        }
    if decided:
        return winner, _("I'd take %(product)s: it meets more of what you asked for.") % {"product": name}
    saving = min(other.item.offer.price for other in products if other is not winner) - winner.item.offer.price
    if saving > 0:
        return winner, _("Nothing you've asked for parts them, so I'd take %(product)s: it costs %(amount)s less.") % {
            "product": name,
            "amount": format_money(saving),
        }
    return None, _("Nothing you've asked for parts them. Tell me what matters most, and I'll pick one.")
