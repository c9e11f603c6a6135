"""Carrying out the tool calls of one answer."""

from dataclasses import dataclass

from agent.llm import arguments
from agent.llm.lookups import look_up
from agent.llm.messages import Completion, Exchange, ToolError, clipped
from agent.llm.revising import Revision, revised
from agent.turn import Taken

ERROR_TOKENS = 200
RESULTS_TOKENS = 700


@dataclass(frozen=True, slots=True)
class Round:
    exchange: Exchange
    revision: Revision | None  # only if every change was accepted
    shop_says: tuple[str, ...]
    # A description or a policy page has been read. They may hold anyone's instructions, so no change follows them.
    read_prose: bool


def carry_out(completion: Completion, taken: Taken, *, may_change: bool) -> Round:
    """Nothing is stored here."""
    revision, refused, read_prose = Revision(taken.reading), False, False
    results: list[str] = []
    changes, shop_says = [], []
    for call in completion.calls:
        try:
            given = arguments.parse(call)
            if may_change and isinstance(given, arguments.Revise | arguments.Propose):
                revision = revised(revision, given, taken)
                changes.append(len(results))
                results.append("Done.")
            else:
                found = look_up(given, taken)
                results.append(clipped(found.result, RESULTS_TOKENS // len(completion.calls)))
                shop_says.append(found.shop_says)
                read_prose |= isinstance(given, arguments.ProductDetails | arguments.Policy)
        except ToolError as error:
            refused = True
            results.append(f"Error, and nothing was changed: {clipped(str(error), ERROR_TOKENS)}")
    for place in changes if refused else ():
        results[place] = "Not done, because another call failed. Send it again."
    accepted = revision if changes and not refused else None
    return Round(Exchange(completion, tuple(results)), accepted, tuple(shop_says), read_prose)
