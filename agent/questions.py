"""When the need is vague: the one question that splits the candidates best."""

from collections import Counter
from itertools import pairwise

import numpy as np

from agent.conditions import Conditions
from agent.constraints import names_the_thing
from agent.context.inference import categories_of
from agent.context.session import PAGE_SIZE, Session
from agent.context.state import Context
from agent.loosening import round_price
from agent.retrieval import Candidates
from agent.situation import Question
from catalog.criteria import BRAND, CATEGORY, PRICE, YES, Criterion, Op
from catalog.models import Kind
from catalog.search.live import Catalog
from catalog.search.profiles import Spread, exact, spread_of
from catalog.search.segment import Rows

MOST_ANSWERS = 4
MOST_CATEGORY_ANSWERS = 6
MOST_QUESTIONS_IN_A_TOPIC = 3
# With this many wishes beside the thing itself, the shopper has said enough.
ENOUGH_SAID = 2
# A question is not worth asking if it is expected to leave more than this share of the candidates.
LEAST_USEFUL = 0.75
PRICE_LEAD, MEASURE_HANDICAP = 0.25, 0.15
MOST_STANDARD_SIZES = 8
ALIKE = 0.6
_SAMPLE = 3000

Split = list[tuple[Criterion, int]]


def next_question(
    candidates: Candidates, conditions: Conditions, context: Context, session: Session, catalog: Catalog
) -> Question | None:
    asked = {slot for topic, slot in session.asked if topic == context.topic}
    wishes = {c.constraint.id for c in conditions.all if not names_the_thing(c.criterion) and not c.criterion.strict}
    if candidates.total <= PAGE_SIZE + 1 or conditions.sort or len(asked) >= MOST_QUESTIONS_IN_A_TOPIC:
        return None
    rows = candidates.fitting[:: max(1, len(candidates.fitting) // _SAMPLE)]
    if not context.things and CATEGORY not in asked and (kinds := _split(CATEGORY, rows, catalog)):
        return Question(CATEGORY, tuple(answer for answer, _ in kinds))
    if len(wishes) >= ENOUGH_SAID:
        return None

    settled = asked | {slot for topic, slot in context.closed if topic == context.topic}
    settled |= {c.criterion.slot for c in conditions.all if c.criterion.slot != CATEGORY}
    total = catalog.index.count_products(rows)
    profile = catalog.profile(categories_of(context))
    common = (slot for slot, spread in profile.spreads.items() if spread.products * 2 >= candidates.total)
    splits = {slot: split for slot in common if slot not in settled and (split := _split(slot, rows, catalog))}
    slot = min(
        splits,
        key=lambda slot: _share_left(splits[slot], total) + _effort(slot, splits[slot], profile.spreads[slot]),
        default=None,
    )
    if slot is None or _share_left(splits[slot], total) > LEAST_USEFUL:
        return None
    return Question(slot, tuple(answer for answer, _ in splits[slot]))


def opening_question(catalog: Catalog) -> Question | None:
    """With nothing to search by: the largest kinds of product."""
    spread = catalog.profile().spreads.get(CATEGORY)
    largest = list(spread.by_id())[:MOST_CATEGORY_ANSWERS] if spread else []
    answers = tuple(Criterion(CATEGORY, Op.ANY_OF, ids=(category,)) for category in largest)
    return Question(CATEGORY, answers) if answers else None


def _effort(slot: str, split: Split, spread: Spread) -> float:
    """Everyone can answer a question about money, and most can pick from a list. Few know what weight they want."""
    continuous = split[0][0].op == Op.BETWEEN and len(spread.values) > MOST_STANDARD_SIZES
    return -PRICE_LEAD if slot == PRICE else MEASURE_HANDICAP * continuous


def _share_left(split: Split, total: int) -> float:
    """The share of candidates that an answer is expected to leave. One that no answer covers leaves them all."""
    shares = [count / total for _, count in split]
    covered = sum(shares)
    return sum(share * share for share in shares) / max(1, covered) + max(0, 1 - covered)


def _split(slot: str, rows: Rows, catalog: Catalog) -> Split:
    spread = spread_of(catalog.index, catalog.vocabulary, rows, slot)
    kind = (
        Kind.CHOICE
        if slot in (BRAND, CATEGORY)
        else Kind.NUMBER
        if slot == PRICE
        else catalog.vocabulary.attributes[slot].kind
    )
    if spread is None or len(spread.values) < 2 or kind == Kind.TEXT:
        return []
    if kind == Kind.NUMBER:
        # Phones of 190 and 200 grams split evenly, but nobody chooses by that.
        alike = spread.quantile(0.1) > ALIKE * spread.quantile(0.9) and len(spread.values) > MOST_ANSWERS
        return [] if alike else _ranges(slot, spread)
    counts = _by_branch(spread, catalog) if slot == CATEGORY else Counter(spread.by_id())
    if kind == Kind.BOOLEAN:
        ids = [YES, 1 - YES]
    else:
        ids = [value for value, _ in counts.most_common(MOST_CATEGORY_ANSWERS if slot == CATEGORY else MOST_ANSWERS)]
    return [(Criterion(slot, Op.ANY_OF, ids=(value,)), counts[value]) for value in ids]


def _by_branch(spread: Spread, catalog: Catalog) -> Counter[int]:
    """Counts at the first level of the tree where the candidates part."""
    known = catalog.vocabulary.categories
    paths = {known[category].path: count for category, count in spread.by_id().items() if category in known}
    branches: Counter[int] = Counter()
    for depth in range(max(map(len, paths), default=0)):
        branches = Counter()
        for path, count in paths.items():
            branches[path[min(depth, len(path) - 1)]] += count
        if len(branches) > 1:
            break
    return branches


def _ranges(slot: str, spread: Spread) -> Split:
    if len(spread.values) <= MOST_ANSWERS and slot != PRICE:
        bounds: list[tuple[float | None, float | None]] = [(exact(value), exact(value)) for value in spread.values]
    else:
        cuts = [spread.quantile(share) for share in (1 / 3, 2 / 3)]
        cuts = sorted({round_price(cut, up=True) if slot == PRICE else cut for cut in cuts})
        bounds = list(pairwise([None, *cuts, None]))
    split: Split = []
    left = np.ones(len(spread.values), bool)
    for low, high in bounds:
        inside = left & (spread.values <= (np.inf if high is None else high))
        left &= ~inside
        if inside.any():
            # A budget runs from the last one's end; a size starts at the next that exists.
            start = low if low is None or slot == PRICE else exact(spread.values[inside][0])
            split.append((Criterion(slot, Op.BETWEEN, start, high), int(spread.counts[inside].sum())))
    return split if len(split) > 1 else []
