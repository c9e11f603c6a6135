"""
What the tagger sees: the words and cues around a span.

Names and numbers are masked, so nothing that it learns depends on a catalog.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from agent.reading.cues import Cue
from agent.reading.roles.labels import Target
from agent.reading.spans import Clause, Span
from agent.reading.tokens import words_of
from catalog.criteria import CATEGORY, PRICE
from catalog.search.words import stem

# In spans, to each side. It keeps the work linear in a message's length.
_REACH = 18
_BREAK, _EDGE = "|", "#"


class _Item(NamedTuple):
    words: tuple[str, ...]
    classes: tuple[str, ...]  # what the packs know of it, which carries over to wordings that no example has
    span: Span | None = None
    target: Target | None = None


def target_of(span: Span) -> Target | None:
    if span.position:
        return Target.PRODUCT
    if span.cues:
        return None
    if span.amount:
        return Target.NUMBER
    if span.degrees and not span.values:
        return None
    if span.values or span.in_titles or (span.thing and not span.slots):
        return Target.VALUE
    return Target.ATTRIBUTE if span.slots else None


def described(clauses: Sequence[Clause]) -> Iterator[tuple[Span | None, Target, set[str]]]:
    """The features of each span that can have a role, and last those of the message."""
    items = [item for clause in clauses for item in (*map(_item, clause.spans), _end_of(clause))]
    script = "latin" if all(word.isascii() for item in items for word in item.words) else "han"
    for place, item in enumerate(items):
        if item.span and item.target:
            before, after = items[max(place - _REACH, 0) : place][::-1], items[place + 1 : place + 1 + _REACH]
            yield item.span, item.target, set(_of_span(item, before, after, script))
    of_message = set(_of_message(items, script))
    yield None, Target.MESSAGE, of_message
    yield None, Target.CART, of_message | set(_of_order(items, script))


def _end_of(clause: Clause) -> _Item:
    return _Item((_BREAK,), ("asks",) * clause.asks)


def _item(span: Span) -> _Item:
    if target := target_of(span):
        mask = _mask(span, target)
        return _Item((mask,), (mask,), span, target)
    words = tuple(stem(word) if word.isascii() else word for word in words_of(span.text))
    classes = [cue.value for cue in span.cues if cue != Cue.FILLER]
    classes += (f"{'price' * (d.concept == 'price')}:{d.up}:{d.form:d}" for d in span.degrees[:1])
    classes += ["$"] * ("price" in span.hints) + [f"S{span.subject}"] * bool(span.subject) + ["word"] * span.is_word
    return _Item(words, tuple(classes), span)


def _mask(span: Span, target: Target) -> str:
    if target == Target.VALUE:
        return "T" if span.value(CATEGORY) or (span.thing and not span.values) else "V"
    return "$" if target == Target.ATTRIBUTE and PRICE in span.slots else target.name[0]


def _of_span(item: _Item, before: list[_Item], after: list[_Item], script: str) -> Iterator[str]:
    assert item.span
    span, mask = item.span, item.words[0]
    yield from (f"{script} {mask}", f"{script} {mask} rules {span.negated:d} {span.stance:d}")
    yield from _of_number(span)
    nearest = []
    for side, items in (("<", before), (">", after)):
        step = -1 if side == "<" else 1
        words = [*(word for other in items for word in other.words[::step]), _EDGE]
        yield from (f"{side}= {' '.join(words[:length])}" for length in (1, 2, 3, 4))
        yield f"{side}= {mask} {words[0]}"
        nearest.append(words[0])
        meaningful = [other.classes or other.words for other in items if other.classes or other.words == (_BREAK,)]
        first, second = (*meaningful, (_EDGE,), (_EDGE,))[:2]
        yield from (f"{script}{side}1 {name}" for name in first)
        yield from (f"{script}{side}2 {name} {further}" for name in first for further in second)
        for zone, run in _zones(items, item):
            yield from _bag(run[::step], side + zone, script)
            yield from _bag(run[::step], zone, script, longest=1)
    yield f"= {nearest[0]} _ {nearest[1]}"


def _of_number(span: Span) -> Iterator[str]:
    if amount := span.amount:
        unit = amount.units[0].dimension if amount.units else ""
        form = "money" if amount.money else "counted" if amount.counted else "time" if unit == "time" else bool(unit)
        yield from (f"form {form}", f"form {form} {min(len(str(int(amount.value))), 3)}")


def _zones(items: list[_Item], own: _Item) -> Iterator[tuple[str, list[_Item]]]:
    """Words say less of a span once a clause has ended, and little once a rival stands nearer to them."""
    run: list[_Item] = []
    in_clause, rivalled = True, False
    for at, item in enumerate(items):
        run.append(item)
        if item.words == (_BREAK,) or at == len(items) - 1:
            rival = any(other.words == own.words for other in run)
            if in_clause:
                cut = next((n for n, other in enumerate(run) if other.words == own.words), len(run))
                yield from (("near", run[: cut + 1]), ("past", run[cut + 1 :]))
            else:
                rivalled = rivalled or rival
                yield "rival" if rivalled else "beyond", run
            run, in_clause = [], False


def _bag(items: list[_Item], zone: str, script: str, longest: int = 2) -> Iterator[str]:
    words = [word for item in items for word in item.words]
    longest = 1 if zone.endswith(("rival", "past")) else longest
    # Chinese is read by characters, so it takes one more of them to say as much.
    for length in range(1, longest + 1 + (script == "han")):
        yield from (f"{zone} {' '.join(words[at : at + length])}" for at in range(len(words) - length + 1))
    for item in items:
        negated = "!" * bool(item.span and item.span.negated)
        yield from (f"{zone}: {negated}{name}" for name in item.classes)


def _of_message(items: list[_Item], script: str) -> Iterator[str]:
    edge = _Item((_EDGE,), ())
    yield from _bag([edge, *items, edge], "all", script)
    yield f"masks {' '.join(sorted({item.words[0] for item in items if item.target}))}"
    classes = [item.classes for item in items if item.classes]
    for first, second in pairwise(classes):
        yield from (f"pair {one} {other}" for one in first for other in second)


def _of_order(items: list[_Item], script: str) -> Iterator[str]:
    """An order is short, and has little but its verb beside the product."""
    words = [word for item in items for word in item.words]
    yield from (f"opens {' '.join(words[:length])}" for length in (1, 2, 3))
    yield from (f"ends {' '.join(words[-length:])}" for length in (2, 3, 4))
    yield f"{script} unknown {min(sum('word' in item.classes for item in items), 4)}"
    for place, item in enumerate(items):
        if item.target == Target.PRODUCT:
            before, after = items[max(place - _REACH, 0) : place][::-1], items[place + 1 : place + 1 + _REACH]
            yield from _of_span(item, before, after, script)
            return
