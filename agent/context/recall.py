"""The last turns in the shopper's own words. The client keeps them, signed, so that the server need not."""

from dataclasses import dataclass

from django.core import signing

from agent.masking import gives_away

TURNS_KEPT = 5
WISHES_KEPT = 8
LONGEST_REPLY = 500
LONGEST_WISH = 40


@dataclass(frozen=True, slots=True)
class Recall:
    turns: tuple[tuple[str, str], ...] = ()  # what was typed, and the reply
    wishes: tuple[str, ...] = ()  # that never became constraints: all that is kept of older turns

    def after(self, text: str, reply: str, not_understood: tuple[str, ...]) -> "Recall":
        new = (wish[:LONGEST_WISH] for wish in not_understood if not gives_away(wish, text))
        wishes = dict.fromkeys((*self.wishes, *new))
        return Recall((*self.turns, (text, reply[:LONGEST_REPLY]))[-TURNS_KEPT:], tuple(wishes)[-WISHES_KEPT:])

    def sign(self, conversation_id: str) -> str:
        return signing.dumps([self.turns, self.wishes], salt=f"recall:{conversation_id}", compress=True)


def open_recall(signed: str | None, conversation_id: str) -> Recall:
    """One that was altered, or is another conversation's, counts as empty."""
    try:
        turns, wishes = signing.loads(signed or "", salt=f"recall:{conversation_id}")
    except signing.BadSignature:
        return Recall()
    return Recall(tuple(map(tuple, turns)), tuple(wishes))
