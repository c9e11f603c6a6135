"""When the model is not asked at all: the off switch, the day's budget and the circuit breaker."""

import logging
from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from agent.llm.messages import Fault, Usage
from agent.models import ModelSettings, ModelUse
from agent.models.model_use import Outcome
from catalog.breaker import Breaker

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
breaker = Breaker()


def admit() -> None:
    if not breaker.admits():
        raise Fault(Outcome.PAUSED)


def note(outcome: Outcome) -> None:
    if breaker.note(failed=outcome in _OUTAGES):
        logger.warning("The model is paused until its endpoint answers again (%s). Try check_model.", outcome.value)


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
    with transaction.atomic():
        row = ModelUse.objects.get_or_create(day=timezone.localdate(), outcome=outcome)[0]
        ModelUse.objects.filter(pk=row.pk).update(
            turns=F("turns") + 1,
            calls=F("calls") + len(calls),
            prompt_tokens=F("prompt_tokens") + sum(usage.prompt for usage in calls),
            cached_tokens=F("cached_tokens") + sum(usage.cached for usage in calls),
            completion_tokens=F("completion_tokens") + sum(usage.completion for usage in calls),
            withheld=F("withheld") + withheld,
        )
