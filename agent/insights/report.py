"""The dashboard's figures: the stored counts, and the same counts drawn from conversations that are still open."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import F, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from agent import labels, retention, tallies, unknown_words
from agent.commands import UNLISTED
from agent.conditions import exists
from agent.conversations import live_conversations
from agent.insights.charts import Bar, Columns, bars, columns
from agent.models import Conversation, ModelUse, Tally
from agent.models.model_use import NOT_DEGRADED, Outcome
from agent.tallies import Counted, Kind, Mark
from agent.teaching.lessons import phrases_worded
from catalog.criteria import PRICE, Criterion, Op
from catalog.search.live import Catalog, current

MOST_OPEN_CONVERSATIONS = 200
MOST_BARS = 10
_MOST_READ = 200
FUNNEL = (Kind.CONVERSATION, Kind.CART, Kind.ORDER)


@dataclass(frozen=True, slots=True)
class ModelFigures:
    outcomes: list[Bar]
    turns: int
    degraded: int
    tokens: int


@dataclass(frozen=True, slots=True)
class Report:
    funnel: list[Bar]
    by_day: Columns
    not_yet_counted: int
    things: list[Bar]
    wanted: list[Bar]
    nothing_found: list[Bar]
    corrected: list[Bar]
    not_listed: list[Bar]
    words: list[Bar]
    model: ModelFigures


def report(days: int) -> Report:
    catalog, since = current(), timezone.localdate() - timedelta(days - 1)
    marks, not_yet_counted = _of_open_conversations(since)
    counts = _steps_by_day(since, marks)
    steps = [_("Conversations"), _("Filled a cart"), _("Ordered")]
    totals = [sum(count for (_day, kind), count in counts.items() if kind == step) for step in FUNNEL]
    daily = {day: [counts[day, step] for step in FUNNEL] for day in (since + timedelta(n) for n in range(days))}

    def commonest(kind: str) -> list[tuple[Counted, int]]:
        return tallies.commonest(kind, since, _MOST_READ, marks)

    wanted = commonest(Kind.WANTED)
    words = unknown_words.commonest(since, _MOST_READ)
    return Report(
        funnel=bars(list(zip(steps, totals, strict=True))),
        by_day=columns(daily),
        not_yet_counted=not_yet_counted,
        things=_ranking((entry for entry in wanted if not entry[0].criteria), catalog),
        wanted=_ranking((entry for entry in wanted if entry[0].criteria), catalog),
        nothing_found=_ranking(commonest(Kind.NOTHING_FOUND), catalog),
        corrected=_ranking(commonest(Kind.CORRECTED), catalog),
        not_listed=_ranking(commonest(Kind.NOT_LISTED), catalog),
        words=bars([entry for entry in words if not phrases_worded(entry[0], catalog)][:MOST_BARS]),
        model=_model_figures(since),
    )


def _of_open_conversations(since: date) -> tuple[list[Mark], int]:
    """Only the newest, so that a busy day does not slow the page; and how many that leaves out."""
    talked = live_conversations().filter(version__gt=0)
    newest = list(talked.order_by("-last_turn_at").values_list("id", flat=True)[:MOST_OPEN_CONVERSATIONS])
    by_conversation = retention.marks_of(Conversation.objects.filter(id__in=newest))
    marks = [mark for marks in by_conversation.values() for mark in marks if mark.day >= since]
    return marks, max(Conversation.objects.filter(version__gt=0).count() - len(newest), 0)


def _steps_by_day(since: date, marks: Sequence[Mark]) -> Counter[tuple[date, str]]:
    counts = Counter((mark.day, str(mark.kind)) for mark in marks if mark.kind in FUNNEL)
    for day, kind, count in Tally.objects.filter(day__gte=since, kind__in=FUNNEL).values_list("day", "kind", "count"):
        counts[day, kind] += count
    return counts


def _ranking(counted: Iterable[tuple[Counted, int]], catalog: Catalog) -> list[Bar]:
    totals: Counter[str] = Counter()
    for what, count in counted:
        if label := _label(what, catalog):
            totals[label] += count
    return bars(totals.most_common(MOST_BARS))


def _label(what: Counted, catalog: Catalog) -> str:
    """Empty if it speaks of an attribute that has since been deleted."""
    criteria, vocabulary = (*what.things, *what.criteria), catalog.vocabulary
    if not all(exists(criterion, vocabulary) for criterion in criteria):
        return ""
    parts = [_describe(criterion, catalog) for criterion in criteria]
    if what.slot == UNLISTED:
        parts.append(_("Something that has no attribute yet"))
    elif what.slot in vocabulary.attributes:
        parts.append(labels.slot_name(what.slot, vocabulary))
    elif what.slot:
        return ""
    return " · ".join(parts)


def _describe(criterion: Criterion, catalog: Catalog) -> str:
    """A count keeps no name, but the merchant's phrase that means just this has one."""
    phrases = (phrase for phrase in catalog.vocabulary.phrases.values() if not phrase.is_scenario)
    names = (meaning.name for phrase in phrases for meaning in phrase.meanings if meaning.criterion == criterion)
    # A round price is more often said than meant by a phrase.
    name = next(names, None) if criterion.op == Op.BETWEEN and criterion.slot != PRICE else None
    return labels.describe(criterion, catalog, firm=not criterion.orders, name=name)


def _model_figures(since: date) -> ModelFigures:
    used = ModelUse.objects.filter(day__gte=since)
    turns = list(used.values_list("outcome").annotate(total=Sum("turns")).order_by("-total", "outcome"))
    return ModelFigures(
        outcomes=bars([(str(Outcome(outcome).label), total) for outcome, total in turns]),
        turns=sum(total for _outcome, total in turns),
        degraded=sum(total for outcome, total in turns if outcome not in NOT_DEGRADED),
        tokens=used.aggregate(spent=Sum(F("prompt_tokens") + F("completion_tokens"), default=0))["spent"],
    )
