"""A turn's requests, layer by layer, for a member of staff in their own conversation. Nothing of it is stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import zip_longest

from django.conf import settings
from django.contrib.auth import SESSION_KEY, get_user
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from agent.llm.instructions import TOOLS
from agent.llm.messages import Exchange, quoted, tokens_in
from agent.llm.prompt import MOST_PROMPT_TOKENS, Prompt
from agent.llm.trace import Call, Trace
from agent.models.model_use import NOT_DEGRADED


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    text: str
    kind: str  # "prefix", "turn" or "tool"
    dropped: tuple[str, ...] = ()

    @property
    def tokens(self) -> int:
        return tokens_in(self.text)


def is_staff(session: SessionBase) -> bool:
    """Read afresh, since a socket can outlive a member's rights."""
    if SESSION_KEY not in session:
        return False
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session.session_key)
    return bool(getattr(get_user(request), "is_staff", False))


def inspection(trace: Trace) -> str:
    facts = {
        "trace": trace,
        "degraded": trace.outcome not in NOT_DEGRADED,
        "calls": [_described(call) for call in trace.calls],
        "tokens": sum(call.usage.prompt for call in trace.calls),
        "seconds": sum(call.seconds for call in trace.calls),
        "budget": MOST_PROMPT_TOKENS,
    }
    return render_to_string("chat/inspector.html", facts)


def _described(call: Call) -> dict[str, object]:
    asked = call.completion.calls if call.completion else ()
    return {"call": call, "rows": list(_rows(call.prompt)), "tools": list(zip_longest(asked, call.results))}


def _rows(prompt: Prompt) -> Iterator[Row]:
    yield Row(_("Instructions"), prompt.system["content"], "prefix")
    yield Row(_("Tools"), quoted(TOOLS), "prefix")
    for layer in prompt.layers:
        if layer.lines or layer.dropped:
            yield Row(layer.heading, "\n".join(layer.lines), "turn", layer.dropped)
    if prompt.exchanges:
        sent, dropped = map(_exchanged, prompt.exchanges), map(_exchanged, prompt.dropped_exchanges)
        yield Row(_("Tool calls and results"), "\n".join(sent), "tool", tuple(dropped))


def _exchanged(exchange: Exchange) -> str:
    answered = zip(exchange.completion.calls, exchange.results, strict=True)
    return "\n".join(f"{call.name} {call.arguments}\n→ {result}" for call, result in answered)
