"""When the model is not asked at all: the off switch, the day's budget and the circuit breaker."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F, Sum
from django.utils import timezone

from agent.llm.messages import Fault, Usage
from agent.models import ModelSettings, ModelUse
from agent.models.model_use import Outcome

FAILURES_TO_PAUSE = 3
PAUSE_SECONDS = 30
# Not those that a shopper could bring about with what they type, and so switch the model off for everyone.
_OUTAGES = (
    Outcome.TIMED_OUT,
    Outcome.UNREACHABLE,
    Outcome.UNAUTHORIZED,
    Outcome.NOT_FOUND,
    Outcome.RATE_LIMITED,
    Outcome.SERVER_ERROR,
    Outcome.MALFORMED,
)

logger = logging.getLogger(__name__)


@dataclass
class Breaker:
    """One for each process, and used only on the model's event loop."""

    failures: int = 0
    next_try: float = 0

    def admit(self) -> None:
        """While paused, one turn in each pause is let through to try the endpoint."""
        if self.failures >= FAILURES_TO_PAUSE:
            if time.monotonic() < self.next_try:
                raise Fault(Outcome.PAUSED)
            self.next_try = time.monotonic() + PAUSE_SECONDS

    def note(self, outcome: Outcome) -> None:
        self.failures = self.failures + 1 if outcome in _OUTAGES else 0
        self.next_try = time.monotonic() + PAUSE_SECONDS
        if self.failures == FAILURES_TO_PAUSE:
            logger.warning("The model is paused until its endpoint answers again (%s). Try check_model.", outcome.value)


breaker = Breaker()


def house_rules_if_allowed() -> str:
    """Raises Fault if the merchant has switched the model off, or the day's tokens are spent."""
    chosen = ModelSettings.load()
    if not chosen.enabled:
        raise Fault(Outcome.SWITCHED_OFF)
    if tokens_today() >= chosen.daily_tokens:
        raise Fault(Outcome.OVER_BUDGET)
    return chosen.house_rules


def tokens_today() -> int:
    today = ModelUse.objects.filter(day=timezone.localdate())
    return today.aggregate(spent=Sum(F("prompt_tokens") + F("completion_tokens")))["spent"] or 0


def count(outcome: Outcome, calls: Sequence[Usage] = (), withheld: int = 0) -> None:
    if outcome == Outcome.SWITCHED_OFF:
        return
    row = ModelUse.objects.get_or_create(day=timezone.localdate(), outcome=outcome)[0]
    ModelUse.objects.filter(pk=row.pk).update(
        turns=F("turns") + 1,
        calls=F("calls") + len(calls),
        prompt_tokens=F("prompt_tokens") + sum(usage.prompt for usage in calls),
        cached_tokens=F("cached_tokens") + sum(usage.cached for usage in calls),
        completion_tokens=F("completion_tokens") + sum(usage.completion for usage in calls),
        withheld=F("withheld") + withheld,
    )
