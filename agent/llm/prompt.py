"""Layers and tool exchanges -> one request within the token budget."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent.llm.instructions import TOOLS
from agent.llm.messages import Exchange, Message, quoted, tokens_in

MOST_PROMPT_TOKENS = 2400
_TOOL_TOKENS = tokens_in(quoted(TOOLS))


@dataclass(frozen=True, slots=True)
class Layer:
    """
    A heading and its lines. Over the budget, the layers with the lowest `worth` give up lines first, down to `least`.
    Only then do the oldest tool exchanges go, and after them any other line. A layer with no `worth` is never cut.
    """

    heading: str
    lines: tuple[str, ...]
    worth: int | None = None
    least: int = 0
    oldest_first: bool = False  # it loses its first lines, not its last
    dropped: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "\n".join([f"## {self.heading}", *self.lines]) if self.lines else ""

    def shorter(self) -> "Layer":
        lines = list(self.lines)
        gone = lines.pop(0 if self.oldest_first else -1)
        return replace(self, lines=tuple(lines), dropped=(*self.dropped, gone))


@dataclass(frozen=True, slots=True)
class Prompt:
    system: Message
    layers: tuple[Layer, ...]
    exchanges: tuple[Exchange, ...]
    dropped_exchanges: tuple[Exchange, ...] = ()

    @property
    def messages(self) -> list[Message]:
        turn = {"role": "user", "content": "\n".join(layer.text for layer in self.layers if layer.lines)}
        return [self.system, turn, *(message for exchange in self.exchanges for message in exchange.messages)]

    @property
    def tokens(self) -> int:
        return _TOOL_TOKENS + tokens_in(quoted(self.messages))


def fitted(system: Message, layers: Sequence[Layer], exchanges: Sequence[Exchange] = ()) -> Prompt:
    prompt = Prompt(system, tuple(layers), tuple(exchanges))
    while prompt.tokens > MOST_PROMPT_TOKENS and (smaller := _smaller(prompt)):
        prompt = smaller
    return prompt


def _smaller(prompt: Prompt) -> Prompt | None:
    layers, exchanges = list(prompt.layers), prompt.exchanges
    cuttable = [place for place, layer in enumerate(layers) if layer.worth is not None and layer.lines]
    spare = [place for place in cuttable if len(layers[place].lines) > layers[place].least]
    if not spare and len(exchanges) > 1:
        return replace(prompt, exchanges=exchanges[1:], dropped_exchanges=(*prompt.dropped_exchanges, exchanges[0]))
    if not cuttable:
        return None
    place = min(spare or cuttable, key=lambda place: layers[place].worth or 0)
    layers[place] = layers[place].shorter()
    return replace(prompt, layers=tuple(layers))
