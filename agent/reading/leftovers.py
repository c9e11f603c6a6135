"""The words that no step used, handed to the keyword search if they were part of a wish."""

from collections.abc import Iterator
from dataclasses import replace

from agent.commands import Command, DropConstraint, NewTopic, StartFresh, Subject, Talk, Want
from agent.constraints import ARRIVAL, UNSOLD, names_the_thing
from agent.reading.cues import REFUSALS, WISHING, Cue
from agent.reading.draft import Draft
from agent.reading.keywords import Fragment, read_keywords
from agent.reading.packs import CONCEPTS, WORDS
from agent.reading.roles.labels import CERTAIN, LIKELY, SURE, WANTED, Role
from agent.reading.sorts import concepts_of
from agent.reading.spans import Clause, Span, Stance
from agent.reading.thesaurus import groups_of
from agent.reading.title_wishes import TELLING, is_praise
from catalog.criteria import BRAND, PRICE, TEXT, Criterion, Op
from catalog.search.names import GRAMMAR, key_of
from catalog.search.text import mentions
from catalog.search.words import singular

_JOINTS = (Cue.OF, Cue.FOR, Cue.WITH, Cue.OR, Cue.AND, Cue.LACKING, Cue.USE, Cue.A, Cue.MINE, Cue.GAP)
_SEEKING = (Cue.WANT, Cue.SEE, Cue.BUY, Cue.BACK, Cue.INSTEAD, Cue.TAKE)
_LIMITS = (Cue.AT_MOST, Cue.AT_LEAST, Cue.THAN)
_NAMES_ONLY = frozenset({"brand", "category", "colour", "type", "style", "material", "effect", "origin", "price"})
_ASIDES = (Subject.SMALL_TALK, Subject.THANKS)
_TERSE, _ENOUGH = 3, 3


def read_leftovers(draft: Draft) -> None:
    clauses = [clause for clause in draft.open_clauses() if _states_a_wish(clause, draft)]
    fragments = [fragment for clause in clauses for fragment in _fragments(clause, draft)]
    if (
        not _has_subject(draft)
        and not any(isinstance(c, Want) and c.firm and c.criterion.ids for c in draft.commands)
        and all(fragment.describes for fragment in fragments)
        and draft.has(*WISHING, Cue.PAST)
    ):
        # "We ran out of tissues, what do you have?"
        told = (span for clause in draft.open_clauses() for span in clause.spans if span.thing and not span.used)
        if span := next((span for span in told if span.stance and not span.negated), None):
            fragments.insert(0, Fragment(span.text, sought=True))
    if not fragments:
        return
    situation = replace(draft.situation, constraints=draft.aisle.constraints)
    category_ids = draft.aisle.category_ids
    narrowed = draft.aisle.constraints or any(isinstance(command, Want) and command.firm for command in draft.commands)
    if not category_ids and narrowed and all(fragment.describes for fragment in fragments):
        category_ids = tuple(root.id for root in draft.situation.catalog.vocabulary.roots)
    keywords = read_keywords(fragments, situation, category_ids)
    if _would_abandon_the_search(draft, keywords.commands):
        keywords = read_keywords([replace(f, sought=False, describes=True) for f in fragments], situation, category_ids)
    draft.emit(*_replaced(draft, keywords.commands), *keywords.commands)
    handed = " ".join(fragment.text for fragment in fragments)
    for span in (span for clause in clauses for span in clause.spans):
        span.used = span.used or (
            bool(keywords.commands) and not keywords.unknown and _is_left(span) and span.text in handed
        )
    # A few bare words are all wish: they have no room for life detail.
    terse = len(draft.clauses) == 1 and len(draft.clauses[0].spans) <= _TERSE + 1
    if terse or any(clause.has(*WISHING, Cue.WITH) for clause in clauses) or not draft.commands:
        draft.unknown += keywords.unknown


def _has_subject(draft: Draft) -> bool:
    """Whether it is known what is being shopped for, as it always is in a shop of one kind of thing."""
    criteria = [
        *(c.criterion for c in draft.aisle.constraints),
        *(c.criterion for c in draft.commands if isinstance(c, Want)),
    ]
    return any(_says_what(criterion, draft) for criterion in criteria) or bool(draft.aisle.shelf)


def _would_abandon_the_search(draft: Draft, commands: tuple[Command, ...]) -> bool:
    """ "We don't sell that" ends a search, so a message that also works on it must have asked in so many words."""
    if not any(isinstance(command, Want) and command.criterion.slot == UNSOLD for command in commands):
        return False
    revises = any(
        not isinstance(c, Want | NewTopic | StartFresh) or (isinstance(c, Want) and _says_what(c.criterion, draft))
        for c in draft.commands
    )
    asked = any(clause.has(Cue.BUY) or (clause.asks and clause.has(Cue.WANT)) for clause in draft.open_clauses())
    is_aside = len(draft.clauses) > 1 and any(
        span.has(Cue.HEDGE) or span.subject in _ASIDES for c in draft.clauses for span in c.spans
    )
    narrows = any(
        isinstance(c, Want) and c.firm and c.criterion.ids and c.criterion.slot != BRAND for c in draft.commands
    )
    return (narrows and not asked) or (
        _has_subject(draft) and (revises or is_aside or (len(draft.clauses) > 2 and not asked))
    )


def _says_what(criterion: Criterion, draft: Draft) -> bool:
    is_type = criterion.op == Op.ANY_OF and "type" in draft.aisle.lexicon.concepts.get(criterion.slot, ())
    return is_type or names_the_thing(criterion)


def _replaced(draft: Draft, commands: tuple[Command, ...]) -> Iterator[DropConstraint]:
    """Words add up, but a second colour replaces the first, and so does anything said "instead"."""
    wanted = [command.criterion for command in commands if isinstance(command, Want)]
    new = [criterion for criterion in wanted if (criterion.slot, criterion.op) == (TEXT, Op.ANY_OF)]
    old = [c for c in draft.aisle.constraints if (c.criterion.slot, c.criterion.op) == (TEXT, Op.ANY_OF)]
    old = [constraint for constraint in old if constraint.criterion not in new]
    if not new or any(map(names_the_thing, wanted)) or (draft.has(Cue.FINE) and draft.has(Cue.ALSO)):
        return
    concepts = concepts_of(word for criterion in new for word in criterion.words)
    rivals = [constraint for constraint in old if concepts & concepts_of(constraint.criterion.words)]
    swaps = any(span.has(Cue.INSTEAD) and not span.has(Cue.FILLER) for c in draft.clauses for span in c.spans)
    if old and swaps and not rivals and not draft.has(Cue.ALSO):
        rivals = [c for c in old if c.turn == old[-1].turn and concepts_of(c.criterion.words) <= {"brand"}]
    yield from (DropConstraint(constraint.id) for constraint in rivals)


def _states_a_wish(clause: Clause, draft: Draft) -> bool:
    words = [span for span in clause.spans if _is_left(span)]
    if not words or (any(isinstance(command, Talk) for command in draft.commands) and not clause.has(Cue.WANT)):
        return False
    if any(span.is_wished and (span.in_titles or span.thing) for span in words):
        return True
    acted = any(not isinstance(command, Want | DropConstraint | NewTopic | StartFresh) for command in draft.commands)
    if clause.has(*WISHING, Cue.WITH, Cue.FOR, Cue.LACKING, Cue.REMOVE, Cue.REFUSE):
        return not acted or clause.has(Cue.WANT, Cue.SEE, Cue.MUST)
    if any(span.used and (span.values or span.amount) for span in clause.spans):
        return len(words) <= _TERSE or _is_terse(clause)
    if clause.has(Cue.PERSON, Cue.RELATIVE, Cue.BECAUSE, Cue.NARRATION, Cue.HEDGE, Cue.IF) and not _ends_in_of(clause):
        return False
    if clause.asks and clause.has(Cue.THIS, Cue.THAT, Cue.IT, Cue.WHAT):
        return not _has_subject(draft) and any(span.thing for span in words)
    # "…, perfume sets me off" is a reason, not another wish.
    if (
        draft.commands
        and any(span.is_word and not span.thing for span in words)
        and sum(s.has(Cue.FILLER) for s in clause.spans) > 1
        and not _ends_in_of(clause)
    ):
        return False
    if _ends_in_of(clause) or (_is_terse(clause) and any(span.thing for span in words)):
        return True
    if acted or (not draft.commands and any(span.subject for other in draft.clauses for span in other.spans)):
        return False
    opens_with_no = clause.beside(-1, 1, (Cue.AND, Cue.BUT)).has(*REFUSALS)
    return len(draft.clauses) == 1 or (len(words) <= _TERSE and (opens_with_no or _is_terse(clause)))


def _ends_in_of(clause: Clause) -> bool:
    """…的 stands for "one that is …"."""
    last = next((span for span in reversed(clause.spans) if span.has(Cue.OF) or not span.is_filler), None)
    return last is not None and last.has(Cue.OF) and not clause.has(Cue.THIS, Cue.PERSON)


def _is_terse(clause: Clause) -> bool:
    """As typed into a search box."""
    small = (*_JOINTS, Cue.ALSO, Cue.BUT, Cue.SO, Cue.YES, Cue.NEXT, Cue.INSTEAD, Cue.POLITE, Cue.ASKS, Cue.ANY)
    return all(
        span.is_content or span.used or span.is_filler or span.hints or span.has(*small) for span in clause.spans
    )


def _is_left(span: Span) -> bool:
    if span.used or span.stance in (Stance.STORY, Stance.OTHER) or span.position or span.day:
        return False
    if span.cues or (span.subject and not span.thing):
        return False
    if span.amount and span.odds.of(Role.TOLD) > SURE:
        return False
    if amount := span.amount:
        is_time = bool(amount.units) and amount.units[0].factor >= 86400 and amount.units[0].dimension == "time"
        return not (amount.money or amount.counted or (amount.spelled and (amount.is_bare or is_time)))
    return bool(span.text) and not (span.hints and not span.thing and not span.slots)


def _fragments(clause: Clause, draft: Draft) -> Iterator[Fragment]:
    run: list[Span] = []
    for place, span in enumerate([*clause.spans, None]):
        left = span is not None and _is_left(span) and not _is_idle(clause, place, draft)
        joins = span is not None and span.has(*_JOINTS) and not span.used
        if span and run and (joins or (left and span.negated == run[0].negated)):
            run.append(span)
            continue
        while run and not _is_left(run[-1]):
            run.pop()
        if run and not _is_stray(clause, run):
            yield _fragment(clause, run, draft)
        run = [span] if span and (left or (joins and span.has(Cue.LACKING, Cue.FOR))) else []


def _is_stray(clause: Clause, run: list[Span]) -> bool:
    """Lone characters are in most titles by chance, unless they are plainly asked for: 红的."""
    words = [span for span in run if _is_left(span)]
    if not all(len(span.text) == 1 and not span.text.isascii() for span in words):
        return False
    if words[0].negated and not any(groups_of(span.text) for span in words):
        return True
    asked_for = clause.has(Cue.WANT, Cue.MUST, Cue.SEE, *REFUSALS) or _ends_in_of(clause) or _is_terse(clause)
    if (
        not asked_for
        or words[0].stance
        or (len(words) == 1 and words[0].degrees)
        or (clause.has(Cue.THAN) and not clause.has(Cue.WANT))
    ):
        return True
    is_the_object = words[0] is clause.spans[-1] and clause.at(len(clause.spans) - 2).has(Cue.DEMAND, Cue.BUY)
    return len(words) == 1 and not (words[0].thing or _ends_in_of(clause) or is_the_object) and len(clause.spans) > 2


def _is_idle(clause: Clause, place: int, draft: Draft) -> bool:
    """Words that say nothing on their own: "good", an attribute's name, a limit on what no product lists."""
    span, before, after = clause.at(place), clause.at(place - 1), clause.at(place + 1)
    wishes = (command for command in draft.commands if isinstance(command, Want) and command.firm)
    if span.thing and span.odds.of(Role.TOLD) > CERTAIN and any(w.criterion.ids or _has_subject(draft) for w in wishes):
        return True
    if span.amount:
        if clause.beside(place, -1).has(*_LIMITS) or after.has(Cue.OR_LESS, Cue.OR_MORE):
            draft.unknown += [span.text] * (span.stance == Stance.WISH)
            return True
        return span.amount.is_bare and span.text.isdigit() and not (before.is_content or after.is_content)
    # The "sleeping" of "sleeping 3 people" is only part of some other type's name.
    if span.values and not span.thing and any(near.used and near.amount for near in (before, after)):
        return True
    if span.degrees:
        general = all(degree.concept in ("", "price", "rating") for degree in span.degrees)
        return general and (span.degrees[0].up is None or not after.is_content or bool(span.degrees[0].concept))
    if span.concepts & _NAMES_ONLY or (
        (span.slots or draft.aisle.named_by(span))
        and not (span.thing or span.values or (span.concepts and CONCEPTS[min(span.concepts)].feature))
    ):
        return True
    if singular(span.text) in WORDS["packaging"] and before.has(Cue.A) and clause.at(place - 2).amount:
        return True
    if (
        span.is_packaging
        and _has_subject(draft)
        and not clause.has(Cue.BUY, Cue.ALSO)
        and not (before.has(Cue.A) or before.thing)
    ):
        return True
    if _has_subject(draft) and not after.thing:
        # In "the keyboard must be backlit" and 显卡得是… the part only says what the rest is about.
        is_name = any(not CONCEPTS[concept].feature for concept in span.concepts) and not span.values
        described = any(near.is_content and (near.used or _is_left(near)) for near in (before, after))
        return (is_name and (described or clause.has(Cue.MOST, Cue.LEAST, Cue.MORE, Cue.LESS))) or (
            (span.thing or is_name) and _is_topic(clause, place)
        )
    return False


def _is_topic(clause: Clause, place: int) -> bool:
    after = clause.beside(place, 1)
    is_part = key_of(clause.at(place).text) in GRAMMAR["part"] or bool(clause.at(place).concepts)
    follows = any(span.is_content for span in clause.spans[place + 1 :])
    return after.has(Cue.MUST) or (
        is_part and follows and (after.has(Cue.DEMAND, Cue.SOFT, Cue.NOT) or bool(after.degrees))
    )


def _fragment(clause: Clause, run: list[Span], draft: Draft) -> Fragment:
    first = next(span for span in run if _is_left(span))
    before = clause.spans[: clause.spans.index(first)]
    verb = next((span for span in reversed(before) if span.has(Cue.WITH, Cue.MUST, *_SEEKING)), None)
    is_part = verb is not None and not verb.has(*_SEEKING) and not (clause.asks and not clause.has(Cue.IT, Cue.THEM))
    soft = clause.has(Cue.SOFT) or first.stance == Stance.PURPOSE
    required = clause.has(Cue.ONLY) or any(span.has(Cue.MUST) and not span.has(Cue.WANT) for span in clause.spans)
    demanded = first.stance == Stance.WISH and (clause.has(*WISHING) or _ends_in_of(clause) or _is_terse(clause))
    required = required or (demanded and bool(draft.aisle.shelf) and _is_a_fact(run, draft))
    if all(len(span.text) == 1 for span in run) and not _is_a_fact(run, draft) and not clause.has(Cue.MUST):
        soft = soft or not first.negated
    sought = not is_part and _is_sought(clause, run, verb, draft)
    may_name = not _has_subject(draft) and any(span.thing for span in run) and not is_part
    text = draft.text[run[0].start : run[-1].end]
    return Fragment(text, first.negated, soft, (required or is_part) and not soft, sought, not (sought or may_name))


def _is_a_fact(run: list[Span], draft: Draft) -> bool:
    """Whether the titles at hand state these very words, and they are more than praise."""
    text, catalog = draft.text[run[0].start : run[-1].end], draft.situation.catalog
    if len(text) < 2 or (len(run) == 1 and run[0].degrees):
        return False
    rows = catalog.index.rows_in(catalog.vocabulary.family(draft.aisle.shelf))
    saying = int(mentions(catalog.index, (text,), in_title=True)[rows].sum())
    return saying >= (max(_ENOUGH, TELLING * len(rows)) if is_praise(text) else _ENOUGH)


def _is_sought(clause: Clause, run: list[Span], verb: Span | None, draft: Draft) -> bool:
    """Whether these words may name the thing that is being asked for."""
    wished = [span for span in run if span.stance == Stance.WISH and _is_left(span)]
    after = clause.at(clause.spans.index(run[-1]) + 1)
    asked_for = verb is not None or clause.beside(clause.spans.index(run[-1]), 1).has(Cue.WANT) or _is_terse(clause)
    is_doubted = any(span.thing for span in wished) and all(span.odds.of(*WANTED) < LIKELY for span in wished)
    if is_doubted and draft.aisle.shelf and not (clause.asks and len(draft.clauses) == 1):
        return False
    asked_for = asked_for or (not _has_subject(draft) and any(span.thing and span.is_wished for span in wished))
    if not wished or not asked_for or clause.has(Cue.IT) or clause.has(Cue.NARRATION) > (verb is not None):
        return False
    if _has_subject(draft) and (_is_an_aside(clause, draft) or (verb is None and _is_an_idiom(clause, wished))):
        return False
    if _has_subject(draft) and wished[-1].is_word and not wished[-1].thing and any(span.thing for span in wished):
        return False  # 要能用笔批注
    if any(span.thing for span in wished):
        return not (_has_subject(draft) and (after.has(Cue.OF, Cue.ONE) or after.used))
    if (
        after.has(Cue.OF, Cue.ONE)
        or after.used
        or len(draft.situation.catalog.vocabulary.roots) == 1
        or (draft.aisle.constraints and any(s.amount for s in clause.spans if not s.cues))
    ):
        return False
    if not _has_subject(draft):
        alone = len(draft.clauses) == 1 and not (draft.aisle.constraints or draft.commands)
        return alone or (verb is not None and verb.has(*_SEEKING) and not draft.aisle.constraints)
    # An unknown word starts a new search only as the whole of a plain question: "do you sell ukuleles?"
    whole = all(
        span in run or span is verb or span.is_filler or span.has(Cue.PERSON, Cue.ANY, Cue.ASKS, Cue.ALSO, Cue.WANT)
        for span in clause.spans
    )
    return whole and verb is not None and (clause.asks or verb.has(Cue.BUY))


def _is_an_aside(clause: Clause, draft: Draft) -> bool:
    """A message that changes the search in progress does not also leave it: 有30公斤的吗，想洗地毯."""
    if not draft.aisle.constraints or clause.has(Cue.BUY, Cue.ALSO, Cue.NEXT, Cue.SEE):
        return False
    narrows = any(isinstance(c, Want) and c.criterion.slot not in (PRICE, BRAND, ARRIVAL) for c in draft.commands)
    return narrows and not any(span.used for span in clause.spans)


def _is_an_idiom(clause: Clause, wished: list[Span]) -> bool:
    """ "Wallet's hurting" and "cheap as chips" ask for neither."""
    if clause.has(Cue.ASKS, Cue.ALSO):
        return False
    leans = (span.used and span.degrees and not clause.at(at + 1).is_content for at, span in enumerate(clause.spans))
    measured = any(
        (span.used and span.amount and (span.amount.units or span.amount.upper)) or (span.slots and not span.thing)
        for span in clause.spans
    )
    return not wished[-1].thing or any(leans) or (measured)
