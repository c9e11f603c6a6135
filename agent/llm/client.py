"""One streamed call to the endpoint. No other module imports openai, and this one is loaded only if a model is set."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, TypeAlias

import openai
from django.conf import settings
from openai.resources.chat import AsyncCompletions
from pydantic import BaseModel, Field

from agent.llm.messages import Completion, Fault, Message, ToolCall, Usage
from agent.models.model_use import Outcome

# Room for a model that reasons first. A reply itself is a few sentences.
MOST_ANSWER_TOKENS = 1500
LONGEST_ANSWER = 20_000  # characters, for an endpoint that ignores the limit
MOST_TOOL_CALLS = 4

_STATUSES = {
    401: Outcome.UNAUTHORIZED,
    402: Outcome.UNAUTHORIZED,
    403: Outcome.UNAUTHORIZED,
    404: Outcome.NOT_FOUND,
    429: Outcome.RATE_LIMITED,
}

_Count: TypeAlias = Annotated[int | None, Field(ge=0, lt=2**31)]


# The library builds its chunks without validating them, so what is read of one is validated here.
class _Function(BaseModel):
    name: str | None = None
    arguments: str | None = None


class _CallPiece(BaseModel):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None


class _Delta(BaseModel):
    content: str | None = None
    reasoning_content: str | None = None
    refusal: str | None = None
    tool_calls: list[_CallPiece] | None = None


class _Choice(BaseModel):
    delta: _Delta | None = None
    finish_reason: str | None = None


class _Details(BaseModel):
    cached_tokens: _Count = None


class _Usage(BaseModel):
    prompt_tokens: _Count = None
    completion_tokens: _Count = None
    prompt_tokens_details: _Details | None = None
    prompt_cache_hit_tokens: _Count = None  # DeepSeek's name


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None


@dataclass
class _Answer:
    text: str = ""
    reasoning: str = ""
    calls: list[ToolCall] = field(default_factory=list)
    places: dict[int | None, int] = field(default_factory=dict)  # a piece's index -> its call
    usage: Usage | None = None
    finish: str | None = None
    chunks: int = 0

    def add(self, chunk: _Chunk) -> str:
        """Returns the text that is new."""
        self.chunks += 1
        if (usage := chunk.usage) and usage.prompt_tokens:
            cached = (usage.prompt_tokens_details or _Details()).cached_tokens or usage.prompt_cache_hit_tokens
            self.usage = Usage(usage.prompt_tokens, usage.completion_tokens or 0, cached or 0)
        choice = chunk.choices[0] if chunk.choices else _Choice()
        delta = choice.delta or _Delta()
        self.finish = choice.finish_reason or self.finish
        if delta.refusal or self.finish == "content_filter":
            raise Fault(Outcome.REFUSED)
        self.text += delta.content or ""
        self.reasoning += delta.reasoning_content or ""
        for piece in delta.tool_calls or ():
            self._add_to_call(piece)
        if len(self.text) + len(self.reasoning) + sum(len(call.arguments) for call in self.calls) > LONGEST_ANSWER:
            raise Fault(Outcome.CUT_OFF)
        return delta.content or ""

    def _add_to_call(self, piece: _CallPiece) -> None:
        function, place = piece.function or _Function(), self.places.get(piece.index)
        # Some servers give every call the index 0, and tell them apart by id.
        if place is None or (piece.id and function.name and piece.id != self.calls[place].id):
            place = self.places[piece.index] = len(self.calls)
            self.calls.append(ToolCall(piece.id or f"call_{place}", "", ""))
        call = self.calls[place]
        arguments = call.arguments + (function.arguments or "")
        self.calls[place] = ToolCall(call.id, call.name or function.name or "", arguments)

    def whole(self) -> Completion:
        if not self.chunks:
            # A web page, or any other body that is no event stream, yields nothing and raises nothing.
            raise Fault(Outcome.MALFORMED)
        if self.finish in (None, "length", "abort", "error", "insufficient_system_resource"):
            raise Fault(Outcome.CUT_OFF)
        return Completion(self.text, tuple(self.calls[:MOST_TOOL_CALLS]), self.reasoning, self.usage)


async def complete(
    messages: Sequence[Message],
    tools: Sequence[Message],
    deadline: float,
    hear: Callable[[str], Awaitable[bool]] | None = None,
    *,
    may_call: bool = True,
) -> Completion:
    """`hear` gets the text as it arrives, and returns False once it has enough. Raises Fault."""
    answer, completions = _Answer(), _completions(settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY)
    body = _options() | {"messages": messages, "tools": tools} | ({} if may_call else {"tool_choice": "none"})
    try:
        async with (
            asyncio.timeout_at(deadline),
            # Through `extra_body`, the library sends the prompt as it is, without first walking it for types.
            await completions.create(model=settings.AGENT_MODEL, messages=[], stream=True, extra_body=body) as stream,
        ):
            async for chunk in stream:
                text = answer.add(_Chunk.model_validate(chunk, from_attributes=True))
                if text and hear and not await hear(text):
                    return Completion(answer.text, (), answer.reasoning, None)
    except (TimeoutError, openai.APITimeoutError):
        raise Fault(Outcome.TIMED_OUT) from None
    except openai.APIConnectionError as error:
        raise Fault(Outcome.CUT_OFF if answer.chunks else Outcome.UNREACHABLE, str(error.__cause__ or "")) from None
    except openai.APIStatusError as error:
        otherwise = Outcome.SERVER_ERROR if error.status_code >= 500 else Outcome.REJECTED
        raise Fault(_STATUSES.get(error.status_code, otherwise), error.message) from None
    except openai.APIError as error:
        raise Fault(Outcome.SERVER_ERROR, error.message) from None
    except ValueError:  # not JSON, or not a chunk
        raise Fault(Outcome.MALFORMED) from None
    return answer.whole()


def warm_up() -> None:
    _completions(settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY)


@lru_cache(maxsize=1)
def _completions(base_url: str, key: str) -> AsyncCompletions:
    # A local server needs no key, but the library does. A retry would only spend the shopper's time.
    return openai.AsyncOpenAI(base_url=base_url, api_key=key or "none", max_retries=0).chat.completions


def _options() -> dict[str, Any]:
    # OpenAI's reasoning models refuse `max_tokens`, which is the only name that some other servers know.
    own = settings.OPENAI_BASE_URL.startswith("https://api.openai.com/")
    defaults = {
        "max_completion_tokens" if own else "max_tokens": MOST_ANSWER_TOKENS,
        "parallel_tool_calls": False,
        "stream_options": {"include_usage": True},
    }
    return {name: value for name, value in (defaults | settings.AGENT_MODEL_OPTIONS).items() if value is not None}
