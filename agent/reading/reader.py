"""Text -> commands. Each step reads what the earlier ones left."""

from agent.commands import Subject, Talk
from agent.reading.answers import read_answer
from agent.reading.cart import References, read_cart
from agent.reading.categories import read_category
from agent.reading.clauses import split_clauses
from agent.reading.draft import Aisle, Draft
from agent.reading.leftovers import read_leftovers
from agent.reading.lexicon import lexicon_of
from agent.reading.needs import read_allergies, read_arrival
from agent.reading.products import read_products
from agent.reading.references import Reference, references_in
from agent.reading.revisions import read_drops, read_restart, read_undo
from agent.reading.tagging import tag
from agent.reading.talk import read_more, read_pleasantries, read_subjects
from agent.reading.tokens import prepare
from agent.reading.wishes import read_wishes
from agent.situation import Reading, Situation
from catalog.criteria import CATEGORY, Op

# Of a longer message the start and the end are read, where people say what they want.
MOST_CLAUSES = 40


def read(text: str, situation: Situation) -> Reading:
    draft = _draft(text, situation)
    read_answer(draft)
    read_subjects(draft, limits=True)
    read_restart(draft)
    read_allergies(draft)
    references = _references(draft)
    read_cart(draft, references)
    read_products(draft, references)
    read_arrival(draft)
    read_subjects(draft, limits=False)
    read_undo(draft)
    read_drops(draft)
    read_category(draft)
    read_wishes(draft)
    read_leftovers(draft)
    read_more(draft)
    read_pleasantries(draft)
    lost = any(command in draft.commands for command in (Talk(Subject.NOT_UNDERSTOOD), Talk(Subject.WHICH_ONE)))
    return Reading(tuple(draft.commands), tuple(dict.fromkeys(draft.unknown)), complete=not (draft.unknown or lost))


def _draft(text: str, situation: Situation) -> Draft:
    catalog, prepared = situation.catalog, prepare(text)
    lexicon = lexicon_of(catalog.vocabulary)
    clauses = split_clauses(tag(prepared, lexicon, catalog.index))
    if len(clauses) > MOST_CLAUSES:
        clauses = clauses[: MOST_CLAUSES // 2] + clauses[-MOST_CLAUSES // 2 :]
    named = (c.criterion for c in reversed(situation.constraints) if c.firm and c.criterion.slot == CATEGORY)
    category_ids = next((criterion.ids for criterion in named if criterion.op == Op.ANY_OF), ())
    return Draft(
        prepared, situation, clauses, Aisle(catalog, lexicon, category_ids, situation.constraints, situation.question)
    )


def _references(draft: Draft) -> References:
    found: References = {}
    earlier: list[Reference] = []
    for clause in draft.clauses:
        found[clause] = [] if clause.done else references_in(clause, draft, earlier)
        earlier += [
            reference for reference in found[clause] if not reference.pronoun and not reference.spans[0].negated
        ]
    return found
