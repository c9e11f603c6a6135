"""Words that no attribute has but the titles at hand do, such as "step through" or 大红袍, become one span."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

import numpy as np

from agent.reading.cues import BOUNDS, REFUSALS, WISHING, Cue
from agent.reading.packs import CONCEPTS, WORDS
from agent.reading.spans import Span
from catalog.criteria import CATEGORY
from catalog.search.live import Catalog
from catalog.search.text import find
from catalog.search.words import PAIR, is_han, singular

_LONGEST, _MOST_LOOKUPS = 4, 40
_FEWEST, _LEAST_SHARE = 3, 0.008
_JOINTS = (Cue.STOP, Cue.COMMA, Cue.GAP, Cue.AND, Cue.OR, Cue.OF, Cue.WITH, Cue.FOR, Cue.THE, Cue.PERSON, Cue.WANT)


def with_title_words(spans: list[Span], prepared: str, catalog: Catalog, category_ids: tuple[int, ...]) -> list[Span]:
    if not catalog.vocabulary.categories:
        return list(_with_compounds(spans, prepared, catalog))
    named = (pk for span in spans if (value := span.value(CATEGORY)) for pk in value.ids)
    family = catalog.vocabulary.family((*category_ids, *named))
    found, place, lookups = [], 0, 0
    while place < len(spans):
        runs = (spans[place:end] for end in range(min(place + _LONGEST, len(spans)), place, -1))
        run = spans[place : place + 1]
        near = [*spans[max(place - 1, 0) : place], *spans[place + 1 : place + 2]]
        least_share = 0 if any(span.has(Cue.OR) for span in near) else _LEAST_SHARE
        for candidate in runs if lookups < _MOST_LOOKUPS else ():
            if not (_may_be_a_name(candidate) or (len(candidate) == 1 and _describes(*spans[place : place + 2]))):
                continue
            lookups += 1
            text = prepared[candidate[0].start : candidate[-1].end].replace(" and ", " & ")
            if is_in_titles(text, catalog, family, least_share):
                run = candidate
                whole = (
                    run[0]
                    if len(run) == 1
                    else Span(text, run[0].start, run[-1].end, thing=run[-1].thing and not run[-1].values)
                )
                found.append(replace(whole, in_titles=True, cues=frozenset()))
                break
        else:
            found.append(spans[place])
        place += len(run)
    return found


def _with_compounds(spans: list[Span], prepared: str, catalog: Catalog) -> Iterator[Span]:
    """The keyword search reads such a shop's titles. It must get the 棒 of 棉棒, which alone is praise."""
    place = 0
    while place < len(spans):
        run = spans[place : place + 3]
        run = list(takewhile(lambda span: len(span.text) == 1 and is_han(span.text) and not span.has(Cue.FILLER), run))
        run = [] if run and run[0].has(Cue.A) and not (len(run) > 1 and run[1].hints) else run
        while len(run) > 1 and not find(catalog.index, prepared[run[0].start : run[-1].end], in_title=True).rows.size:
            run.pop()
        if (
            len(run) > 1
            and any(span.is_word for span in run)
            and not any(span.has(*_JOINTS, *REFUSALS) for span in run)
        ):
            yield Span(prepared[run[0].start : run[-1].end], run[0].start, run[-1].end)
            place += len(run)
        else:
            yield spans[place]
            place += 1


def _is_small(span: Span) -> bool:
    return bool(span.is_filler or span.amount or span.position) or span.has(*_JOINTS, *WISHING, *REFUSALS, *BOUNDS)


def _describes(span: Span, after: Span | None = None) -> bool:
    """The "detail" of "a detail sander" asks for no details."""
    is_before_a_kind = after is not None and (after.value(CATEGORY) is not None or after.has(Cue.OR))
    return is_before_a_kind and bool(span.cues) and len(span.text) > 4 and not _is_small(span)


def _may_be_a_name(run: list[Span]) -> bool:
    first, last = run[0], run[-1]
    if len(run) == 1:
        return not (first.values or first.slots or first.subject) and may_be_in_titles(first)
    if len(run) == 2 and first.thing and last.is_word and len(last.text) == 1 and last.text.isascii():
        return True  # "vitamin c"
    if len(run) == 3 and run[1].text in ("&", "and"):
        return first.is_word and last.is_word  # "salt and vinegar"
    # 灶 alone stands for the stoves, but 双灶 is a kind of them.
    named = (span for span in run if span.values and not (len(span.text) == 1 and span.value(CATEGORY)))
    if any(named) or any(span.position or span.has(*_JOINTS) or (span.amount and span.amount.units) for span in run):
        return False
    if not first.text.isascii():
        is_a_kind = len(run) == 2 and bool(
            (first.degrees and last.text in WORDS["endings"]) or (last.values and len(first.text) == 1)
        )  # 短款
        is_unknown = any(span.is_word for span in run) and not any(span.thing and len(span.text) > 1 for span in run)
        return is_a_kind or is_unknown
    if len(run) == 2 and first.text in WORDS["prefixes"]:
        return not _is_small(last)
    is_model = len(run) == 2 and first.is_word and last.text.isdigit()
    return is_model or not (_is_small(first) or any(span.amount for span in run))


def may_be_in_titles(span: Span) -> bool:
    is_a_name = any(not CONCEPTS[concept].feature for concept in span.concepts) and not span.values
    return not (span.cues or span.amount or span.position or is_a_name) and len(span.text) > 1 + span.text.isascii()


def is_in_titles(text: str, catalog: Catalog, family: frozenset[int], least_share: float = _LEAST_SHARE) -> bool:
    index = catalog.index
    pairs = pairwise(map(singular, text.replace("&", " ").split())) if text.isascii() else ()
    if not all(len(index.postings(f"{PAIR}{first} {second}").rows) for first, second in pairs):
        return False
    rows = find(index, text, in_title=True).rows
    having = int(np.isin(index.category[rows], list(family)).sum()) if family else len(rows)
    # What every title says tells none apart.
    return having >= _FEWEST and least_share <= having / len(index.rows_in(family or None)) < 1
