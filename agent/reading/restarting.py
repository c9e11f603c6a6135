"""Starting again, or turning to a separate purchase."""

from dataclasses import replace
from itertools import takewhile

from agent.commands import NewTopic, StartFresh, Want
from agent.constraints import belongs_to_shopper
from agent.reading.cues import Cue
from agent.reading.draft import Draft
from agent.reading.held import constraints_named
from agent.reading.roles.labels import LIKELY, SURE, WANTED, Role
from agent.reading.values import share_of
from catalog.criteria import CATEGORY, Op


def read_restart(draft: Draft) -> None:
    for clause in draft.clauses:
        wishes_on = clause.has(Cue.WANT, Cue.SEE) and (clause.find(Cue.WANT, Cue.SEE) or 0) > (
            clause.find(Cue.DISMISS) or 0
        )
        clause.done = clause.done or (
            clause.has(Cue.DISMISS)
            and not wishes_on
            and not clause.wishes
            and not clause.has_number
            and not clause.names_attribute
            and not (draft.just_carted and clause.has(Cue.BUY) and len(draft.clauses) == 1)
        )
    restarts = [clause for clause in draft.clauses if clause.has(Cue.FRESH, Cue.NEW_TOPIC) and not clause.has(Cue.CART)]
    # "Reset the limit to what it was".
    for clause in (clause for clause in restarts if clause.has(Cue.TO) and not clause.has(Cue.NEW_TOPIC)):
        if clause.has(Cue.EARLIER, Cue.ORIGINAL) or clause.names_attribute:
            clause.cues = clause.cues - {Cue.FRESH} | {Cue.BACK}
    restarts = [clause for clause in restarts if clause.has(Cue.FRESH, Cue.NEW_TOPIC)]
    if not restarts:
        _turn_to_another_purchase(draft)
        return
    last = draft.clauses.index(restarts[0])
    kept: list[int] = []
    for clause in draft.clauses[last:]:
        if (place := clause.find(Cue.KEEP, Cue.RATHER_THAN, Cue.SAME)) is not None:
            spans = (
                clause.spans if clause.has(Cue.SAME) or not clause.at(place).text.isascii() else clause.spans[place:]
            )
            named = [constraint.id for span in spans for constraint in constraints_named(span, draft.aisle)]
            kept, clause.done = kept + named, clause.done or bool(named)
    for clause in draft.clauses[:last]:
        clause.done = clause.done or not (
            clause.has(Cue.CART, Cue.ADD, Cue.TAKE, Cue.WANT, Cue.SEE, Cue.BUY) or clause.wishes
        )
    draft.emit(NewTopic() if draft.has(Cue.NEW_TOPIC) and not kept else StartFresh(tuple(dict.fromkeys(kept))))
    _keep_only(draft, kept)


def _keep_only(draft: Draft, kept: list[int]) -> None:
    constraints = tuple(c for c in draft.aisle.constraints if c.id in kept or belongs_to_shopper(c.criterion))
    stays = any(c.criterion.slot == CATEGORY for c in constraints)
    draft.aisle = replace(draft.aisle, constraints=constraints, category_ids=draft.aisle.category_ids if stays else ())
    draft.situation = replace(draft.situation, constraints=constraints, trail=(), question=None, proposed=False)


def _turn_to_another_purchase(draft: Draft) -> None:
    """ "That's hers sorted. Now one for me", or a brand from another aisle once this one is waved away."""
    aisle, spans = draft.aisle, [span for clause in draft.clauses for span in clause.spans]
    wanted = [span for span in spans if span.values and span.odds.of(*WANTED) > LIKELY]
    elsewhere = any(not any(share_of(value, aisle) for value in span.values) for span in wanted)
    told = any(span.value(CATEGORY) and span.odds.of(Role.TOLD, Role.NOT, Role.DROP) > LIKELY for span in spans)
    leaves = elsewhere and (told or draft.has(Cue.DISMISS) or draft.odds.of(Role.RESTART) > 1 - SURE)
    leaves = leaves or (elsewhere and draft.has(Cue.NEXT) and draft.has(Cue.A))  # "next, some tagliatelle"
    if not aisle.constraints or draft.has(Cue.SAME, Cue.KEEP) or not (leaves or draft.odds.of(Role.RESTART) > LIKELY):
        return
    wishes = any(clause.wishes for clause in draft.clauses)
    if not wishes and draft.odds.of(Role.RESTART) < SURE:
        return
    draft.emit(NewTopic() if wishes else StartFresh())
    category = aisle.latest(CATEGORY, Op.ANY_OF)
    stays = category and wishes and not elsewhere and not any(span.value(CATEGORY) or span.thing for span in wanted)
    if category and stays:
        draft.emit(Want(category.criterion, same_search=True))
    _keep_only(draft, [category.id] if category and stays else [])
    for clause in takewhile(lambda clause: not any(s in wanted or s.is_wished for s in clause.spans), draft.clauses):
        clause.done = clause.done or not any(span.position for span in clause.spans)
