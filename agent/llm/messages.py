"""What goes to the endpoint and what comes back, free of the client library."""

import json
import math
from dataclasses import dataclass
from typing import Any, TypeAlias

from agent.models.model_use import Outcome

Message: TypeAlias = dict[str, Any]

# The endpoint's tokenizer is unknown. JSON and figures take more tokens than the four characters of prose.
_ASCII_PER_TOKEN = 3.1


class Fault(Exception):
    """The model is of no use for this turn. `detail` is the endpoint's own text: it may quote the prompt."""

    def __init__(self, outcome: Outcome, detail: str = "") -> None:
        super().__init__(outcome.value)
        self.outcome, self.detail = outcome, detail


class ToolError(Exception):
    """The message goes back to the model, which may try again."""


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: str


@dataclass(frozen=True, slots=True)
class Usage:
    prompt: int
    completion: int
    cached: int = 0


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    calls: tuple[ToolCall, ...]
    reasoning: str
    usage: Usage | None


@dataclass(frozen=True, slots=True)
class Exchange:
    """The model's tool calls with their results. They are sent together or not at all."""

    completion: Completion
    results: tuple[str, ...]

    @property
    def messages(self) -> list[Message]:
        calls, reasoning = self.completion.calls, self.completion.reasoning
        asked: Message = {
            "role": "assistant",
            "content": "",
            "tool_calls": [
                {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
                for call in calls
            ],
        }
        answers = zip(calls, self.results, strict=True)
        return [
            # DeepSeek's thinking mode refuses a tool result that comes without the reasoning that asked for it.
            asked | ({"reasoning_content": reasoning} if reasoning else {}),
            *({"role": "tool", "tool_call_id": call.id, "content": result} for call, result in answers),
        ]


def quoted(value: object) -> str:
    """As JSON, so that no text can end its own line or pass for a heading."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace").decode()


def tokens_in(text: str) -> int:
    plain = len(text.encode("ascii", "ignore"))
    return math.ceil(plain / _ASCII_PER_TOKEN) + len(text) - plain


def clipped(text: str, tokens: int) -> str:
    if tokens_in(text) <= tokens:
        return text
    while tokens_in(text) >= tokens:
        text = text[: len(text) * 9 // 10]
    # Half a number would be a wrong one.
    return text.rstrip("0123456789.,") + "…"
