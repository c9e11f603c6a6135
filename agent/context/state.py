"""What the shopper needs. Commands alone make it, so a conversation's commands replay to the same context."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from agent.constraints import SHOPPER, Constraint, names_the_thing


@dataclass(frozen=True, slots=True)
class Context:
    constraints: tuple[Constraint, ...] = ()  # in force, in every topic, oldest first
    ended: tuple[Constraint, ...] = ()
    topic: int = 1
    next_id: int = 2  # of constraints and topics alike
    rejected: tuple[int, ...] = ()
    viewed: tuple[int, ...] = ()  # latest first
    # Topics and slots whose chip was removed or faded: nothing is guessed or asked about them again.
    closed: tuple[tuple[int, str], ...] = ()
    confirmed: Mapping[int, int] = field(default_factory=dict)  # a guess's id -> the turn that last bore it out
    undo_to: int | None = None

    @property
    def in_force(self) -> tuple[Constraint, ...]:
        return tuple(c for c in self.constraints if c.topic in (self.topic, SHOPPER))

    @property
    def trail(self) -> tuple[Constraint, ...]:
        return tuple(c for c in self.ended if c.topic in (self.topic, SHOPPER))

    @property
    def things(self) -> tuple[Constraint, ...]:
        return tuple(c for c in self.in_force if names_the_thing(c.criterion))

    def constraint(self, constraint_id: int) -> Constraint | None:
        return next((c for c in self.in_force if c.id == constraint_id), None)

    def other_topics(self) -> dict[int, list[Constraint]]:
        """The searches put aside, latest first."""
        topics: dict[int, list[Constraint]] = {}
        for constraint in self.constraints:
            if constraint.topic not in (self.topic, SHOPPER):
                topics[constraint.topic] = [*topics.pop(constraint.topic, []), constraint]
        return dict(reversed(topics.items()))
