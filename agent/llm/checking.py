"""Trying the configured endpoint with the shop's own instructions and tools, on a made-up turn."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError
from django.utils.translation import gettext as _

from agent.llm import arguments
from agent.llm.guards import house_rules_if_allowed
from agent.llm.instructions import TOOLS, system_message
from agent.llm.loop import client
from agent.llm.messages import Completion, Exchange, Fault, ToolError
from agent.llm.prompt import Layer, Prompt, fitted
from agent.llm.running import submit
from agent.models.model_use import Outcome

BUDGET = 300
LONGEST_DETAIL = 300
_WORD = (Layer("Best of 1 matches", ('[p1] "Kettle" $20',)), Layer("Task", ("WORD, in English.",)))
_READ = (
    Layer("Attributes", ('category: ["Kettles"]', "price: 20–900")),
    Layer("Message", (f'"nothing over {BUDGET}, please"',)),
    Layer("Task", ("READ. Prices are in USD.",)),
)


class Finding(NamedTuple):
    text: str
    works: bool = True
    needed: bool = False


def try_endpoint() -> Iterator[Finding]:
    rules = ""
    try:
        with suppress(DatabaseError):  # not migrated yet
            rules = house_rules_if_allowed()
    except Fault as fault:
        yield Finding(_("%(reason)s. See Model settings in the admin.") % {"reason": fault.outcome.label}, False)
    system = system_message(rules)
    client().warm_up()
    try:
        started = time.monotonic()
        worded = _ask(fitted(system, _WORD))
        yield Finding(_("It streams an answer, in %(seconds).1f s.") % {"seconds": time.monotonic() - started})
        read = _ask(fitted(system, _READ))
        yield from _tool_use(read)
        if read.calls:
            read = _ask(fitted(system, _READ, [Exchange(read, ("Done.",) * len(read.calls))]))
            yield Finding(_("It accepts a tool's result."))
    except Fault as fault:
        yield Finding(_explained(fault), False, needed=True)
        return
    if not worded.usage:
        yield Finding(_("It reports no token counts, so the daily budget will count estimates."), False)
    elif read.usage and read.usage.cached:
        yield Finding(_("It counts tokens, and reused %(count)s from its cache.") % {"count": read.usage.cached})
    else:
        yield Finding(_("It counts tokens, and reported no cache hit on these short prompts."))


def _ask(prompt: Prompt) -> Completion:
    async def ask() -> Completion:
        deadline = asyncio.get_running_loop().time() + settings.AGENT_MODEL_SECONDS
        return await client().complete(prompt.messages, TOOLS, deadline)

    return submit(ask()).result()


def _tool_use(read: Completion) -> Iterator[Finding]:
    if not read.calls:
        advice = _(
            "It called no tool, so it cannot read sentences. Choose a model that can, and start llama.cpp with "
            "--jinja or vLLM with --enable-auto-tool-choice."
        )
        yield Finding(advice, False, needed=True)
        return
    yield Finding(_("It calls tools."))
    limits = []
    with suppress(ToolError):
        given = arguments.parse(read.calls[0])
        limits = [(w.attribute, w.max) for w in given.want] if isinstance(given, arguments.Revise) else []
    if ("price", BUDGET) in limits:
        yield Finding(_("It read a simple budget correctly."))
    else:
        yield Finding(_("It misread a simple budget, so it is probably too weak to be of help."), False)


def _explained(fault: Fault) -> str:
    advice = {
        Outcome.UNREACHABLE: _("Check OPENAI_BASE_URL, and that the server is running."),
        Outcome.UNAUTHORIZED: _("Check OPENAI_API_KEY, and the account's credit."),
        Outcome.NOT_FOUND: _("Check AGENT_MODEL and OPENAI_BASE_URL, which usually ends in /v1."),
        Outcome.MALFORMED: _("Check OPENAI_BASE_URL, which usually ends in /v1."),
        Outcome.TIMED_OUT: _("Choose a faster model, or raise AGENT_MODEL_SECONDS."),
        Outcome.REJECTED: _("AGENT_MODEL_OPTIONS can add a parameter to the request, or remove one."),
    }
    detail = fault.detail.replace(settings.OPENAI_API_KEY, "…") if settings.OPENAI_API_KEY else fault.detail
    lines = [f"{fault.outcome.label}.", advice.get(fault.outcome, ""), " ".join(detail.split())[:LONGEST_DETAIL]]
    return "\n  ".join(filter(None, lines))
