"""Text -> commands. Each step reads what the earlier ones left."""

from agent.commands import Subject, Talk
from agent.reading.acts import read_likely_act, read_sure_act
from agent.reading.answers import read_answer
from agent.reading.asking import read_mention, read_question
from agent.reading.cart import read_cart
from agent.reading.categories import read_category
from agent.reading.clauses import split_clauses
from agent.reading.comparing import read_comparison, read_likeness
from agent.reading.confirming import confirming
from agent.reading.draft import Aisle, Draft
from agent.reading.fallbacks import read_fallbacks
from agent.reading.keyword_splitting import without_slips
from agent.reading.leftovers import read_leftovers
from agent.reading.letting_go import read_drops
from agent.reading.lexicon import lexicon_of
from agent.reading.needs import read_allergies, read_arrival
from agent.reading.overruling import heed_the_tagger
from agent.reading.picking import read_cart_by_role, read_picks
from agent.reading.pointing import find_references
from agent.reading.references import References
from agent.reading.rejecting import read_rejection
from agent.reading.resembling import read_resemblances
from agent.reading.restarting import read_restart
from agent.reading.revisions import read_revisions_by_role, read_undo
from agent.reading.roles.labels import LIKELY, SURE, Target
from agent.reading.tagging import tag
from agent.reading.talk import read_more, read_pleasantries, read_subjects
from agent.reading.title_wishes import read_title_wishes
from agent.reading.titles import with_title_words
from agent.reading.tokens import prepare
from agent.reading.wishes import read_wishes
from agent.situation import Reading, Situation
from catalog.criteria import CATEGORY, Op

# Of a longer message the start and the end are read, where people say what they want.
MOST_CLAUSES = 40
# In so few characters a cue may be a slip inside a name: the 需 of 剃需刀.
_SEARCH_BOX = 10


def read(text: str, situation: Situation) -> Reading:
    draft = _draft(text, situation)
    read_answer(draft)
    read_subjects(draft, limits=True)
    read_restart(draft)
    read_allergies(draft)
    read_sure_act(draft)
    _read_products(draft, find_references(draft))
    read_arrival(draft)
    read_subjects(draft, limits=False)
    read_revisions_by_role(draft)
    read_undo(draft)
    read_drops(draft)
    read_category(draft)
    read_wishes(draft)
    read_title_wishes(draft)
    read_resemblances(draft)
    read_fallbacks(draft)
    read_leftovers(draft)
    read_more(draft)
    read_likely_act(draft)
    read_pleasantries(draft)
    lost = any(command in draft.commands for command in (Talk(Subject.NOT_UNDERSTOOD), Talk(Subject.WHICH_ONE)))
    return Reading(
        tuple(draft.commands),
        tuple(dict.fromkeys(draft.unknown)),
        complete=not (draft.unknown or lost or _passed_over(draft)),
    )


def _passed_over(draft: Draft) -> bool:
    return any(span.is_word and not span.used for clause in draft.clauses for span in clause.spans)


def _draft(text: str, situation: Situation) -> Draft:
    catalog, prepared = situation.catalog, prepare(text)
    lexicon = lexicon_of(catalog)
    spans = tag(prepared, lexicon, catalog.index)
    stray = any(span.is_word and not span.thing and not span.text.isascii() for span in spans)
    if stray and len(prepared) <= _SEARCH_BOX and (meant := without_slips(catalog.index, prepared)) != prepared:
        prepared, spans = meant, tag(meant, lexicon, catalog.index)
    named = (c.criterion for c in reversed(situation.constraints) if c.firm and c.criterion.slot == CATEGORY)
    category_ids = next((criterion.ids for criterion in named if criterion.op == Op.ANY_OF), ())
    clauses = split_clauses(with_title_words(spans, prepared, catalog, category_ids))
    if len(clauses) > MOST_CLAUSES:
        clauses = clauses[: MOST_CLAUSES // 2] + clauses[-MOST_CLAUSES // 2 :]
    aisle = Aisle(catalog, lexicon, category_ids, situation.constraints, situation.question)
    odds = heed_the_tagger(clauses, searching=bool(situation.constraints))
    return Draft(prepared, situation, clauses, aisle, odds[Target.MESSAGE], odds[Target.CART])


def _read_products(draft: Draft, references: References) -> None:
    with confirming(draft):
        read_cart(draft, references)
        read_cart_by_role(draft, references)
    read_picks(draft, references, SURE)
    read_comparison(draft, references)
    for clause in draft.open_clauses():
        if not (read_likeness(clause, references[clause], draft) or read_rejection(clause, draft, references)):
            read_question(clause, draft, references)
    read_picks(draft, references, LIKELY)
    for clause in draft.open_clauses():
        read_mention(clause, references[clause], draft)
