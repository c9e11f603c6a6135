"""Hiding products that were shown, and bringing them back."""

from agent.commands import More, Reject, SetQuantity, Subject, Talk, Unreject
from agent.reading.cues import Cue
from agent.reading.draft import Draft
from agent.reading.references import Reference, References
from agent.reading.roles.labels import SURE, Role
from agent.reading.spans import Clause


def read_rejection(clause: Clause, draft: Draft, references: References) -> bool:
    undoes = clause.has(Cue.BACK) and not any(isinstance(command, Reject) for command in draft.situation.last)
    if clause.has(Cue.UNREJECT) and not undoes and not any(span.slots or span.negated for span in clause.spans):
        draft.emit(Unreject())
        clause.done = True
        return True
    if any(span.negated and span.has(Cue.ADD) for span in clause.spans) and not clause.has(Cue.REFUSE):
        return False
    if any(isinstance(command, SetQuantity) for command in draft.commands):
        return False
    if clause.has(Cue.HEDGE, Cue.IF, Cue.CART) or (clause.asks and not clause.has(Cue.POLITE, Cue.REFUSE)):
        return False
    # A brand or a colour is refused as such, not product by product.
    own = [r for r in references[clause] if not r.described or (not r.ambiguous and clause.has(Cue.ONE, Cue.THAT))]
    own = [reference for reference in own if reference.odds.of(Role.MENTION, Role.ASK, Role.ADD) < SURE]
    refused = [reference for reference in own if reference.refused or clause.has(Cue.REMOVE)]
    if refused and all(reference.pronoun for reference in refused):
        about_search = any(
            other.has(Cue.INDIFFERENT, Cue.NEEDLESS) or any(s.slots or s.values for s in other.spans)
            for other in draft.before(clause, 1)
        )
        refused = (
            refused if _refuses_a_product(clause, refused) and not (about_search and clause.has(Cue.REMOVE)) else []
        )
    elif not refused and any(not reference.pronoun for reference in own):
        refused = own if _verdict_follows(clause, draft, references) else []
    if not refused:
        return False
    products = [shown for reference in refused for shown in reference.products]
    if refused[0].spans[0].has(Cue.THEM, Cue.ALL) and (not products or tuple(products) == draft.situation.page):
        draft.emit(More())
    else:
        ids = tuple(shown.listing.id for shown in products or draft.situation.page[: refused[0].pronoun])
        draft.emit(Reject(ids) if ids else Talk(Subject.WHICH_ONE))
    clause.done = True
    return True


def _refuses_a_product(clause: Clause, refused: list[Reference]) -> bool:
    """ "Not that one", but neither "I don't want it heavy" nor "that's not it"."""
    named = {span for reference in refused for span in reference.spans}
    if clause.has(Cue.NEEDLESS, Cue.INDIFFERENT, Cue.UNDO):
        return False
    if any(span.is_content and not span.cues and span not in named for span in clause.spans):
        return False
    if clause.has(Cue.REFUSE) or any(reference.is_pointed or reference.spans[0].has(Cue.ALL) for reference in refused):
        return True
    return clause.has(Cue.REMOVE, Cue.DEMAND) and bool(refused[0].products)


def _verdict_follows(clause: Clause, draft: Draft, references: References) -> bool:
    """ "The second one? My boss has it. Get rid of it." """
    read = [clause]
    for other in draft.after(clause, 3):
        if any(not reference.pronoun for reference in references[other]):
            break
        read.append(other)
    verdicts = [other for other in read if _is_verdict(other, own=other is clause)]
    for other in read[: read.index(verdicts[-1]) + 1] if verdicts else ():
        other.done = True
    return bool(verdicts)


def _is_verdict(clause: Clause, *, own: bool) -> bool:
    if not own and any((span.values or span.slots or span.amount) and not span.cues for span in clause.spans):
        return False
    unwanted = any(span.negated and span.has(Cue.WANT, Cue.SEE) for span in clause.spans)
    last = next((span for span in reversed(clause.spans) if span.has(Cue.NO) or not span.is_filler), clause.spans[0])
    says_no = last.has(Cue.NO) and not clause.asks
    unwanted = unwanted or any(span.negated and span.has(Cue.UNREJECT, Cue.LIKE, Cue.FOR) for span in clause.spans)
    unwanted = unwanted or any(span.has(Cue.TOO) and clause.at(at + 1).is_word for at, span in enumerate(clause.spans))
    unwanted = unwanted or (
        clause.has(Cue.OWN)
        and not clause.has(Cue.WANT, Cue.LIKE, Cue.AND)
        and not any(s.is_content and not s.position and not s.cues for s in clause.spans)
    )
    return (clause.has(Cue.REFUSE, Cue.REMOVE) or unwanted or says_no) and not clause.has(Cue.HEDGE, Cue.CART)
