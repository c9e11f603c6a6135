"""What happened in one turn with the model. Only its counts are stored; the inspector shows the rest to staff."""

from dataclasses import dataclass, field

from agent.llm.grounding import Objection
from agent.llm.messages import Completion, Usage, tokens_in
from agent.llm.prompt import Prompt
from agent.models.model_use import Outcome


@dataclass
class Call:
    wording: bool
    prompt: Prompt
    completion: Completion | None = None
    results: tuple[str, ...] = ()
    seconds: float = 0
    billed: bool = True  # False if the endpoint never took the request

    @property
    def usage(self) -> Usage:
        """As the endpoint reported it, or else estimated, so that a silent endpoint still spends the budget."""
        if not (answer := self.completion):
            return Usage(self.prompt.tokens if self.billed else 0, 0)
        written = "".join([answer.reasoning, answer.text, *(call.arguments for call in answer.calls)])
        return answer.usage or Usage(self.prompt.tokens, tokens_in(written))


@dataclass
class Trace:
    understood: bool  # by the built-in reader, so that no call was needed to read it
    calls: list[Call] = field(default_factory=list)
    withheld: list[tuple[str, Objection]] = field(default_factory=list)
    outcome: Outcome = Outcome.ANSWERED
