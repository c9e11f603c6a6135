"""
One turn with the model, after the built-in answer has gone out.

    read (unless the sentence was understood) -> store the refinement -> word the reply
"""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import Any, TypeAlias, TypeVar

from django.conf import settings
from django.utils import translation

from agent.conversations import Overtaken
from agent.faults import log_without_message
from agent.llm import guards
from agent.llm.evidence import evidence_of
from agent.llm.instructions import TOOLS, system_message
from agent.llm.messages import Completion, Exchange, Fault, Message
from agent.llm.prompt import Layer, fitted
from agent.llm.revising import Revision
from agent.llm.slices import reading_slice, wording_slice
from agent.llm.tools import Round, carry_out
from agent.llm.trace import Call, Trace
from agent.llm.triage import needs_reading
from agent.llm.wording import Frame, Wording, frame_of
from agent.models.model_use import Outcome
from agent.panel import Panel
from agent.reply import compose
from agent.threads import in_thread
from agent.turn import Taken, refine_turn

MOST_CALLS = 4
MOST_READING_CALLS = 3
LONGEST_PREAMBLE = 500  # characters
_NOT_BILLED = (
    Outcome.UNREACHABLE,
    Outcome.UNAUTHORIZED,
    Outcome.NOT_FOUND,
    Outcome.RATE_LIMITED,
    Outcome.SERVER_ERROR,
    Outcome.REJECTED,
)

T = TypeVar("T")
# Hears of new cards as a panel, and of the reply so far as text.
Listener: TypeAlias = Callable[[Panel | str], Coroutine[Any, Any, None]]

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Refined:
    panel: Panel
    trace: Trace


def client() -> Any:
    """Importing openai takes most of a second, which a shop with no model does not pay."""
    return import_module("agent.llm.client")


async def refine(taken: Taken, first: Panel, listener: Listener | None = None) -> Refined:
    """Never fails: whatever goes wrong, the panel holds the built-in reply to the last reading that was stored."""
    turn = _Turn(taken, first, listener)
    trace = turn.trace
    try:
        await turn.run()
    except Fault as fault:
        trace.outcome = fault.outcome
    except Overtaken:
        trace.outcome = Outcome.OVERTAKEN
    except asyncio.CancelledError:
        trace.outcome = Outcome.OVERTAKEN
        raise
    except Exception as error:
        trace.outcome = Outcome.CRASHED
        log_without_message(logger, "A turn with the model", error)
    finally:
        try:
            await in_thread(guards.count, trace.outcome, [call.usage for call in trace.calls], len(trace.withheld))
        except Exception as error:
            log_without_message(logger, "Counting the model's use", error)
    return Refined(turn.panel, trace)


class _Turn:
    def __init__(self, taken: Taken, first: Panel, listener: Listener | None) -> None:
        self.taken, self.panel, self.listener = taken, first, listener
        self.trace = Trace(understood=not needs_reading(taken))
        self.deadline = asyncio.get_running_loop().time() + settings.AGENT_MODEL_SECONDS
        self.system: Message = {}
        self.shop_says: list[str] = []

    async def run(self) -> None:
        self.system = await self.step(lambda: system_message(guards.house_rules_if_allowed()))
        guards.admit()
        looked_up = [] if self.trace.understood else await self.read()
        if frame := await self.step(frame_of, self.taken):
            await self.word(frame, looked_up)

    async def read(self) -> list[Exchange]:
        """Returns what the model looked up for its answer, if it began on that."""
        layers = await self.step(reading_slice, self.taken)
        exchanges: list[Exchange] = []
        while len(self.trace.calls) < MOST_READING_CALLS:
            completion = await self.call(layers, exchanges)
            if not completion.calls:
                return []
            done = await self.use_tools(completion, may_change=True)
            if done.revision:
                await self.store(done.revision)
            if done.revision or done.read_prose:
                return [done.exchange] if done.read_prose else []
            exchanges.append(done.exchange)
        raise Fault(Outcome.NO_VALID_CALL)

    async def store(self, revision: Revision) -> None:
        taken, reading = self.taken, revision.reading
        if reading.commands == taken.reading.commands:
            taken = replace(taken, reading=reading)
        else:
            taken = await self.step(refine_turn, taken, reading)
        wishes = tuple(wish for wish in taken.recall.wishes if wish not in revision.settled_wishes)
        self.taken = replace(taken, recall=replace(taken.recall, wishes=wishes))
        self.panel = await self.step(_panel, self.taken)
        await self.tell(self.panel)

    async def word(self, frame: Frame, exchanges: list[Exchange]) -> None:
        layers = await self.step(wording_slice, self.taken, frame)
        while True:
            wording = Wording(frame, await self.step(evidence_of, self.taken, self.shop_says))
            completion = await self.call(layers, exchanges, wording)
            if not completion.calls:
                break
            if len(self.trace.calls) == MOST_CALLS:
                raise Fault(Outcome.NO_VALID_CALL)
            exchanges.append((await self.use_tools(completion, may_change=False)).exchange)
        wording.hear("", last=True)
        self.trace.withheld = wording.withheld
        if wording.reply:
            self.panel = await self.step(_panel, self.taken, wording.reply)
        elif wording.withheld or not frame.optional:
            raise Fault(Outcome.UNGROUNDED)

    async def call(
        self, layers: Sequence[Layer], exchanges: Sequence[Exchange], wording: Wording | None = None
    ) -> Completion:
        call, started = Call(wording is not None, fitted(self.system, layers, exchanges)), time.monotonic()
        self.trace.calls.append(call)
        hear = partial(self.hear, wording) if wording else _impatient()
        try:
            completion = await client().complete(
                call.prompt.messages, TOOLS, self.deadline, hear, may_call=len(self.trace.calls) < MOST_CALLS
            )
        except Fault as fault:
            call.billed = fault.outcome not in _NOT_BILLED
            guards.note(fault.outcome)
            raise
        finally:
            call.seconds = time.monotonic() - started
        guards.note(Outcome.ANSWERED)
        call.completion = completion
        return completion

    async def hear(self, wording: Wording, text: str) -> bool:
        shown = wording.reply
        wording.hear(text)
        if wording.reply != shown:
            await self.tell(wording.reply or self.panel.reply)
        return not wording.has_enough

    async def use_tools(self, completion: Completion, *, may_change: bool) -> Round:
        done = await self.step(partial(carry_out, completion, self.taken, may_change=may_change))
        self.trace.calls[-1].results = done.exchange.results
        self.shop_says += done.shop_says
        return done

    async def tell(self, news: Panel | str) -> None:
        if self.listener:
            await self.listener(news)

    async def step(self, function: Callable[..., T], *arguments: object) -> T:
        """Work that may touch the database. No connection is held between steps."""
        return await in_thread(translation.override(self.panel.language)(function), *arguments)


def _impatient() -> Callable[[str], Coroutine[Any, Any, bool]]:
    """A reading is a tool call. A model that talks at length instead, other than to reason, is not waited for."""
    heard = ""

    async def hear(text: str) -> bool:
        nonlocal heard
        heard += text
        return len(heard) <= LONGEST_PREAMBLE or "<think" in heard[:LONGEST_PREAMBLE]

    return hear


def _panel(taken: Taken, wording: str = "") -> Panel:
    reply = compose(taken.scene, taken.reading.not_understood)
    return taken.panel(replace(reply, text=wording or reply.text))
