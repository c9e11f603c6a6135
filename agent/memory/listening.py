"""The reader's reading of a message, with what the message says of the shopper and of the shop's memory."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import reduce

from agent import commands as do
from agent.constraints import names_the_thing
from agent.memory.cues import SIZE_NAMES, TRAITS, Cue, Piece, has, pieces_of, says_any, traits_in
from agent.memory.facts import Fact, Memory, Notes, Sort, known_facts
from agent.reading.packs import ALLERGENS
from agent.reading.tokens import prepare, words_of
from agent.situation import Reading, Situation
from catalog.criteria import BRAND, CATEGORY, PRICE, TEXT, Criterion, Op
from catalog.vocabulary import Vocabulary

# Each costs one more reading of the message.
MOST_STATEMENTS = 3
# Of a size that was only asked for. It is offered, and not used for other things until it is remembered.
UNSURE = 0.7

Read = Callable[[str, Situation], Reading]
_LASTING = {Cue.HEALTH: Sort.HEALTH, Cue.SIZE: Sort.SIZE, Cue.NEVER: Sort.HABIT, Cue.ALWAYS: Sort.HABIT}
_ABOUT_MEMORY = (Cue.SHOW_MEMORY, Cue.FORGET, Cue.FORGET_ALL, Cue.ENDED)
_IDLE = (Cue.SMALL, Cue.STOP, Cue.ASKS, Cue.JOINT, Cue.SELF)


def listen(text: str, situation: Situation, memory: Memory, notes: Notes, read: Read) -> Reading:
    prepared = prepare(text)
    pieces = pieces_of(prepared)
    about_memory: list[do.Command] = []
    for clause in _clauses(pieces) if has(pieces, *_ABOUT_MEMORY) else ():
        if command := _about_memory(clause, known_facts(memory, notes), notes, situation.catalog.vocabulary):
            about_memory.append(command)
            text = prepared = _without(prepared, clause)
    if about_memory:
        pieces = pieces_of(prepared)
    elif _agrees_to_an_offer(pieces, situation):
        # Words are not consent, so the buttons are shown again.
        return Reading((do.ShowMemory(),))

    for_others = _is_for_others(pieces, notes)
    stated = [c for c in _statements(pieces) if not for_others or _says_i(c)]
    traits = [trait for clause in stated for trait in traits_in(clause)]
    says_no_more = (traits or about_memory) and all(has([piece], *_IDLE) or traits_in([piece]) for piece in pieces)
    reading = Reading(()) if says_no_more else read(text, situation)

    facts: list[Fact] = []
    if not for_others and not has(pieces, Cue.PET, Cue.PASSING):
        sizes = (wish for wish in _wishes(reading) if _is_size(wish.criterion, situation.catalog.vocabulary))
        facts += (replace(_fact(Sort.SIZE, wish, reading, situation), confidence=UNSURE) for wish in sizes)
    facts += (trait.fact for trait in traits)
    # In "cat food, allergic to fish" it is the cat that is.
    own = [c for c in stated if has(c, *_LASTING) and not has(c, Cue.PET) and (_says_i(c) or not has(pieces, Cue.PET))]
    if own:
        facts += _facts_in(own[:MOST_STATEMENTS], prepared, reading, situation, read)

    commands = [*reading.commands, *about_memory, *map(do.Notice, {fact.id: fact for fact in facts}.values())]
    if for_others != notes.for_someone_else:
        commands.append(do.ShoppingFor(for_others))
    covered = tuple(word for piece in pieces if traits and traits_in([piece]) for word in piece.words)
    unknown = tuple(words for words in reading.not_understood if not says_any(covered, (words,)))
    return replace(reading, commands=tuple(commands), not_understood=unknown)


def _agrees_to_an_offer(pieces: list[Piece], situation: Situation) -> bool:
    only_offered = bool(situation.last) and all(isinstance(command, do.Notice) for command in situation.last)
    agrees = has(pieces, Cue.REMEMBER) or (only_offered and has(pieces, Cue.YES))
    return agrees and all(has([piece], Cue.YES, Cue.THAT, Cue.NEUTRAL, *_IDLE) for piece in pieces)


def _is_for_others(pieces: list[Piece], notes: Notes) -> bool:
    """Once someone else is named, that holds until shoppers speak for themselves."""
    if has(pieces, Cue.FOR_SELF):
        return False
    return has(pieces, Cue.OTHER) or (notes.for_someone_else and not (has(pieces, Cue.SIZE) and _says_i(pieces)))


def _statements(pieces: list[Piece]) -> list[list[Piece]]:
    if not has(pieces, *_LASTING) and not traits_in(pieces):
        return []
    return [clause for clause in _clauses(pieces) if _is_sincere(clause) and not has(clause, Cue.OTHER)]


def _facts_in(
    statements: list[list[Piece]], prepared: str, reading: Reading, situation: Situation, read: Read
) -> Iterator[Fact]:
    """The reader does not say which words made which wish, but the wishes that go when a clause does are its."""
    theirs = [c for c in _clauses(pieces_of(prepared)) if has(c, Cue.OTHER, Cue.PET) and not traits_in(c)]
    own = reduce(_without, theirs, prepared)
    wishes = _wishes(read(own, situation) if theirs else reading)
    for clause in statements:
        others = {wish.criterion for wish in _wishes(read(_without(own, clause), situation))}
        caused = [wish for wish in wishes if wish.criterion not in others]
        # "I never buy kettles over 50" is a budget, and nothing against kettles.
        if not (has(clause, Cue.NEVER) and any(wish.criterion.slot == PRICE for wish in caused)):
            yield from filter(None, (_lasting(wish, clause, reading, situation) for wish in caused))


def _clauses(pieces: list[Piece]) -> Iterator[list[Piece]]:
    clause: list[Piece] = []
    for piece in pieces:
        if clause and (has([piece], Cue.JOINT, Cue.WISH) or has(clause[-1:], Cue.STOP)):
            yield clause
            clause = []
        clause.append(piece)
    if clause:
        yield clause


def _without(prepared: str, clause: list[Piece]) -> str:
    """Blanked, so that the other clauses keep their places."""
    start, end = clause[0].start, clause[-1].end
    return prepared[:start] + ",".ljust(end - start) + prepared[end:]


def _is_sincere(clause: list[Piece]) -> bool:
    """Not a question, a denial, or said of today alone. A denial that follows it is about something else."""
    first = next((place for place, p in enumerate(clause) if has([p], *_LASTING) or traits_in([p])), len(clause))
    asks = has(clause, Cue.ASKS) and not _says_i(clause[first : first + 1])
    return not (asks or has(clause, Cue.PASSING, Cue.FORGET) or has(clause[:first], Cue.DENIAL))


def _says_i(clause: list[Piece]) -> bool:
    """A wording such as "I never buy" has its subject inside it."""
    inner = (piece for piece in clause if has([piece], *_LASTING) or traits_in([piece]))
    return has(clause, Cue.SELF) or any(has(pieces_of(piece.words[0]), Cue.SELF) for piece in inner)


def _wishes(reading: Reading) -> list[do.Want]:
    return [command for command in reading.commands if isinstance(command, do.Want)]


def _lasting(wish: do.Want, clause: list[Piece], reading: Reading, situation: Situation) -> Fact | None:
    criterion, vocabulary = wish.criterion, situation.catalog.vocabulary
    # Never a budget, a day, an order of results or the thing wanted.
    lasts = criterion.slot in (BRAND, TEXT) or criterion.slot in vocabulary.attributes
    cue = tuple(word for piece in clause if has([piece], *_LASTING) for word in piece.words[:3])
    echoes = (
        criterion.slot == TEXT
        and not criterion.excludes
        and not has(clause, Cue.HEALTH)
        and says_any(cue, criterion.words)
    )
    if not lasts or criterion.orders or echoes:
        return None
    if criterion.strict or has(clause, Cue.HEALTH):
        return _fact(Sort.HEALTH, wish, reading, situation)
    numbered = criterion.slot == TEXT and any(c.isdigit() for word in criterion.words for c in word)
    if has(clause, Cue.SIZE, Cue.ALWAYS) and (_is_size(criterion, vocabulary) or (numbered and has(clause, Cue.SIZE))):
        return _fact(Sort.SIZE, wish, reading, situation)
    if has(clause, Cue.NEVER if criterion.excludes else Cue.ALWAYS):
        # A liking ranks, so that it hides nothing months later.
        return replace(_fact(Sort.HABIT, wish, reading, situation), firm=wish.firm and criterion.excludes)
    return None


def _is_size(criterion: Criterion, vocabulary: Vocabulary) -> bool:
    attribute = vocabulary.attributes.get(criterion.slot)
    one = criterion.op == Op.ANY_OF or (criterion.op == Op.BETWEEN and criterion.low == criterion.high)
    return bool(attribute and one and any(words_of(name) in SIZE_NAMES for name in attribute.name.forms))


def _fact(sort: Sort, wish: do.Want, reading: Reading, situation: Situation) -> Fact:
    criterion, vocabulary = wish.criterion, situation.catalog.vocabulary
    wanted = [*(held.criterion for held in situation.constraints), *(other.criterion for other in _wishes(reading))]
    about = next(filter(names_the_thing, reversed(wanted)), None)
    if sort == Sort.HEALTH or criterion.slot == BRAND or not (about and (about.ids or about.words)):
        about = None
    elif about.slot == CATEGORY and (sort != Sort.SIZE or _is_lettered(criterion, vocabulary)):
        # An M in sweaters is an M in shirts, but an 8 in dresses is no 8 in shoes.
        departments = {vocabulary.categories[pk].path[0] for pk in about.ids if pk in vocabulary.categories}
        about = Criterion(CATEGORY, Op.ANY_OF, ids=tuple(sorted(departments)))
    return Fact(sort, criterion, wish.firm, wish.name, about, confidence=wish.confidence)


def _is_lettered(criterion: Criterion, vocabulary: Vocabulary) -> bool:
    names = _value_names(criterion, vocabulary)
    return bool(names) and not any(name[-1].isdigit() or name[:2].isdigit() for name in names)


def _value_names(criterion: Criterion, vocabulary: Vocabulary) -> tuple[str, ...]:
    attribute = vocabulary.attributes.get(criterion.slot)
    known = attribute.choices if attribute else vocabulary.brands if criterion.slot == BRAND else {}
    return (*(form for pk in criterion.ids if pk in known for form in known[pk].forms), *criterion.words)


def _about_memory(
    clause: list[Piece], known: Mapping[int, Fact], notes: Notes, vocabulary: Vocabulary
) -> do.Command | None:
    """None leaves the clause to the reader, for whom "forget that" is an undo and "forget the size" drops a chip."""
    if has(clause, Cue.SHOW_MEMORY):
        return do.ShowMemory()
    if has(clause, Cue.FORGET_ALL) and not has(clause, Cue.DENIAL):
        return do.Forget(everything=True)
    asked = has(clause, Cue.FORGET) and not has(clause, Cue.DENIAL)
    if not asked and not has(clause, Cue.ENDED):
        return None
    rest = [piece for piece in clause if not has([piece], Cue.FORGET, Cue.THAT, *_IDLE)]
    words = tuple(word for piece in clause for word in piece.words)
    if has(clause, Cue.OTHER) or (rest and not _says_i(clause)):
        return None
    # "I forget my size" asks for nothing.
    if asked and has(clause[:1], Cue.SELF) and has(clause[1:3], Cue.FORGET):
        return None
    if not rest:
        ids = [pk for pk in notes.mentioned if pk in known and asked]
    elif asked and all(has([piece], Cue.A_SIZE, Cue.A_HEALTH, Cue.SIZE) for piece in rest):
        sort = Sort.HEALTH if has(rest, Cue.A_HEALTH) else Sort.SIZE
        ids = [pk for pk, fact in known.items() if fact.sort == sort]
    else:
        # "I no longer have a cat" and "I'm not allergic any more", but not "I can't drink milk any more".
        owned = has(clause, Cue.OWNING) or any(traits_in([piece]) and not has([piece], Cue.PET) for piece in clause)
        meant = [
            f
            for f in known.values()
            if asked or (owned if f.trait else has(clause, Cue.A_HEALTH) and has(clause, Cue.DENIAL))
        ]
        ids = [fact.id for fact in meant if says_any(words, _names_of(fact, vocabulary))]
    return do.Forget(tuple(ids)) if ids else None


def _names_of(fact: Fact, vocabulary: Vocabulary) -> tuple[str, ...]:
    if fact.trait in TRAITS:
        return TRAITS[fact.trait].names
    names = (*_value_names(fact.criterion, vocabulary), *(fact.name.forms if fact.name else ()))
    # Lactose, for milk.
    same = (allergen for allergen in ALLERGENS if fact.criterion.strict and {*allergen.names} & {*fact.criterion.words})
    return (*names, *(name for allergen in same for name in allergen.names))
