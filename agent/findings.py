"""One turn's search: conditions, candidates, the page and its near misses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from agent.conditions import Conditions, conditions_of
from agent.context.session import MOST_PAGED_PAST, MOST_REMEMBERED_SHOWN, PAGE_SIZE, Session
from agent.context.state import Context
from agent.ranking import Ranked, near_misses, rank, still_fitting
from agent.retrieval import Candidates, retrieve
from catalog.search.live import Catalog
from catalog.search.matching import searching, without


@dataclass(frozen=True, eq=False)
class Findings:
    conditions: Conditions
    candidates: Candidates
    page: Sequence[Ranked]
    near: Sequence[Ranked]
    paged_past: tuple[int, ...]
    has_more: bool


def find(context: Context, session: Session, catalog: Catalog, now: datetime, *, more: bool = False) -> Findings:
    """The session's page stays as far as it still fits, unless `more` turns it. Gaps are filled with the next best."""
    with searching:
        return _find(context, session, conditions_of(context, catalog, now), catalog, more)


def _find(context: Context, session: Session, conditions: Conditions, catalog: Catalog, more: bool) -> Findings:
    candidates = retrieve(conditions, catalog)
    page, past = still_fitting(session.page, candidates, catalog), session.paged_past
    on_page = tuple(kept.pick.product for kept in page)
    left = without(catalog, candidates.fitting, (*past, *on_page))
    turning = more and len(left) > 0
    if turning:
        page, past = [], (*past, *on_page)[-MOST_PAGED_PAST:]

    # Asked for others, show first what no earlier search showed. A sort keeps its order all the same.
    pools = [without(catalog, left, session.shown), left] if turning and not conditions.sort else [left]
    if not page and not len(left):
        pools, past = [candidates.fitting], ()
    for pool in pools:
        pool = without(catalog, pool, [kept.pick.product for kept in page]) if len(page) < PAGE_SIZE else pool[:0]
        page += rank(pool, conditions, catalog, PAGE_SIZE - len(page), session.shown, context.viewed)
    has_more = len(without(catalog, left, [kept.pick.product for kept in page])) > 0
    return Findings(conditions, candidates, page, near_misses(candidates, conditions, catalog), past, has_more)


def after_showing(session: Session, findings: Findings) -> Session:
    products = (ranked.pick.product for ranked in (*findings.page, *findings.near))
    return replace(
        session,
        page=tuple(ranked.pick for ranked in findings.page),
        paged_past=findings.paged_past,
        shown=tuple(dict.fromkeys((*products, *session.shown)))[:MOST_REMEMBERED_SHOWN],
    )
