"""
A linear model that gives each span the odds of its roles. It catches wordings that no pack lists.

`make roles` trains it on the examples in the language packs.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agent.reading.roles.features import described
from agent.reading.roles.labels import Role, Target
from agent.reading.spans import Clause, Odds

WEIGHTS = Path(__file__).parent / "weights.npz"
# Weights are stored as bytes, in these steps.
STEP = 1 / 32


class Model(NamedTuple):
    roles: list[Role]
    rows: dict[str, int]  # by feature
    weights: np.ndarray

    def odds(self, features: Iterable[str]) -> Odds:
        rows = [row for row in map(self.rows.get, features) if row is not None]
        scores = self.weights[rows].sum(axis=0) * STEP
        shares = np.exp(scores - scores.max())
        return Odds(zip(self.roles, (shares / shares.sum()).tolist(), strict=True))


def mark_roles(clauses: Sequence[Clause]) -> dict[Target, Odds]:
    """Returns the odds of the message as a whole."""
    of_message = {}
    for span, target, features in described(clauses):
        odds = models()[target].odds(features)
        if span:
            span.odds = odds
        else:
            of_message[target] = odds
    return of_message


@cache
def models() -> dict[Target, Model]:
    with np.load(WEIGHTS) as stored:
        return {
            target: Model(
                [Role(name) for name in stored[f"{target}_roles"]],
                {name: row for row, name in enumerate(stored[f"{target}_features"].tobytes().decode().split("\n"))},
                stored[target],
            )
            for target in Target
        }
