"""The audit: each turn's commands, conditions and scores. Nothing typed is stored, so none can be shown."""

import json
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter
from unfold.admin import ModelAdmin

from agent import labels
from agent.commands import TaggedCommand
from agent.conditions import exists
from agent.conversations import live_conversations
from agent.models import Conversation, Turn
from agent.record import load_record
from catalog.search.live import Catalog, current

MOST_TURNS_SHOWN = 200
_COMMAND: TypeAdapter[TaggedCommand] = TypeAdapter(TaggedCommand)


@admin.register(Conversation)
class ConversationAdmin(ModelAdmin):
    list_display = ("__str__", "last_turn_at", "version", "needs")
    fields = readonly_fields = ("last_turn_at", "language", "audit")
    ordering = ("-last_turn_at",)
    list_per_page = 50

    def get_queryset(self, request: HttpRequest) -> QuerySet[Conversation]:
        return live_conversations().filter(version__gt=0).order_by(*self.ordering)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("Needs"))
    def needs(self, conversation: Conversation) -> str:
        return " · ".join(_chips(conversation.record, current()))

    @admin.display(description=_("Turns"))
    def audit(self, conversation: Conversation) -> str:
        catalog = current()
        turns = reversed(conversation.turns.order_by("-version")[:MOST_TURNS_SHOWN])
        return render_to_string("admin/agent/audit.html", {"turns": [_row(turn, catalog) for turn in turns]})


def _chips(stored: str, catalog: Catalog) -> list[str]:
    held = load_record(stored).context.in_force
    return [
        labels.label(constraint, catalog) for constraint in held if exists(constraint.criterion, catalog.vocabulary)
    ]


def _row(turn: Turn, catalog: Catalog) -> dict[str, Any]:
    record = load_record(turn.record)
    commands = [
        (command.type, _compact(_COMMAND.dump_python(command, mode="json", exclude_defaults=True)))
        for command in record.commands
    ]
    return turn.audit | {
        "version": turn.version,
        "stage": record.session.stage,
        "chips": _chips(turn.record, catalog),
        "commands": commands,
        "conditions": [_compact(condition) for condition in turn.audit["conditions"]],
    }


def _compact(fields: dict[str, Any]) -> str:
    return " ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in fields.items())
