"""Whether a clause really asks for an act on the cart. Anything short of a plain request leaves the cart as it is."""

from agent.commands import Subject
from agent.reading.cues import Cue
from agent.reading.draft import Draft
from agent.reading.spans import Clause, Stance

_OPEN_QUESTION = (Cue.WHAT, Cue.WHICH, Cue.HOW_MUCH, Cue.WHEN)


def is_held_back(clause: Clause, draft: Draft, *verbs: Cue) -> bool:
    """True if the act is refused, put off, wondered about or only told of."""
    verb = clause.at(clause.find(*verbs) or 0)
    is_history = verb.stance == Stance.OTHER and not (verb.has(Cue.REMOVE) and clause.has(Cue.CART))
    if verb.negated or is_history or clause.has(Cue.HEDGE, Cue.NEEDLESS, Cue.DISMISS):
        return True
    if Cue.REMOVE not in verbs and any(span.has(Cue.REFUSE) for span in clause.spans[: clause.spans.index(verb) + 1]):
        return True
    if Cue.REMOVE not in verbs and clause.has(Cue.CART) and clause.spans[-1].has(Cue.REFUSE):
        return True
    if _is_put_off(clause) or _is_anothers(clause, verbs):
        return True
    if clause.asks and not _is_polite_request(clause):
        return True
    before, after = draft.before(clause, 2), draft.after(clause, 3)
    if any(_sets_a_condition(other) and other.sentence == clause.sentence for other in (*before, clause, *after[:1])):
        return True
    return any(map(_takes_back, after))


def _is_put_off(clause: Clause) -> bool:
    return any(span.day and (span.day.number or span.day.of_week) for span in clause.spans)


def _sets_a_condition(clause: Clause) -> bool:
    return any(span.has(Cue.IF) and span.stance != Stance.PURPOSE for span in clause.spans)


def _is_polite_request(clause: Clause) -> bool:
    """ "Could you add it?", but not "can I buy it in instalments?"."""
    about_terms = any(span.subject not in (None, Subject.THANKS, Subject.GREETING) for span in clause.spans)
    unsure = any(span.is_word for span in clause.spans) and not clause.has(Cue.CART, Cue.ADD)
    return clause.has(Cue.POLITE) and not (clause.has(*_OPEN_QUESTION) or about_terms or unsure)


def _is_anothers(clause: Clause, verbs: tuple[Cue, ...]) -> bool:
    """ "My sister wants the first one" is news, not an order."""
    leading = clause.spans[: clause.find(*verbs) or 0]
    someone = any(span.has(Cue.RELATIVE) for span in leading)
    return someone and not clause.has(Cue.CART, Cue.ADD) and not any(s.has(Cue.FOR, Cue.POLITE) for s in leading)


def _takes_back(clause: Clause) -> bool:
    """ "… actually no, wait"."""
    if any(span.is_content and not (span.is_word or span.cues) for span in clause.spans):
        return False
    refuses = any(span.negated and span.has(Cue.ADD, Cue.TAKE, Cue.BUY) for span in clause.spans)
    wordless = not any(span.is_word for span in clause.spans)
    says_no = all(span.has(Cue.NO) or span.is_filler for span in clause.spans) and clause.has(Cue.NO)
    says_no = says_no or (wordless and any(span.negated and span.has(Cue.THAT, Cue.THIS) for span in clause.spans))
    return refuses or says_no or (wordless and clause.has(Cue.HEDGE, Cue.UNDO))


def is_in_doubt(clause: Clause, draft: Draft) -> bool:
    """For a request with no known verb: true if anything in the message hedges, asks or sets a condition."""
    if clause.has(Cue.NOT, Cue.REFUSE, Cue.WHEN) or draft.has(Cue.HEDGE, Cue.COMPARE, Cue.HOW_MUCH, Cue.WHICH):
        return True
    if (clause.asks and not clause.has(Cue.POLITE)) or _is_put_off(clause):
        return True
    return any(map(_sets_a_condition, draft.clauses)) or any(map(_takes_back, draft.after(clause, 3)))
