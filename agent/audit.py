"""What staff can see of a turn, and replaying a conversation from its commands."""

from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter

from agent.context.applying import apply_turn, before_rereading, with_ids_of
from agent.context.state import Context
from agent.context.superseding import Moment
from agent.findings import Findings
from agent.record import Record
from catalog.criteria import Criterion
from catalog.vocabulary import Vocabulary

_CRITERION = TypeAdapter(Criterion)


def audit_of(findings: Findings) -> dict[str, Any]:
    conditions = findings.conditions
    return {
        "conditions": [
            {
                "constraint": c.constraint.id,
                "role": "must" if c in conditions.required else "sort" if c is conditions.sort else "prefer",
            }
            | _CRITERION.dump_python(c.criterion, mode="json", exclude_defaults=True)
            for c in conditions.all
        ],
        "total": findings.candidates.total,
        "page": [{"sku": ranked.shown.item.sku, "scores": ranked.scores} for ranked in findings.page],
    }


def replay(records: Iterable[Record], vocabulary: Vocabulary) -> Context:
    """The context that these turns' commands make, from nothing."""
    contexts = [Context()]
    for record in records:
        assert record.at is not None
        moment, last = Moment(record.version, record.at, vocabulary, record.refines), contexts[-1]
        start = before_rereading(contexts[-2], last) if record.refines else last
        context = apply_turn(start, record.commands, moment, contexts.__getitem__)
        contexts.append(with_ids_of(last, context) if record.refines else context)
    return contexts[-1]
