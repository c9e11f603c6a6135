"""
Text -> spans.

Every stretch that a pack, the catalog or the number reader knows is a candidate, and so is every ordinary word. The
cheapest way to cover the text wins, so the longest meanings do, and 不锈钢 holds no 不.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import rjieba

from agent.commands import Subject
from agent.constraints import SCENARIO
from agent.reading.cues import Cue
from agent.reading.keys import LONGEST_NAME, extend, key_of, name_key
from agent.reading.lexicon import Entry, Lexicon, Match, Value, root_of
from agent.reading.numbers import Amount, amounts_at, may_start_number, positions_at
from agent.reading.packs import SENSE_PREFIXES, SENSES, WORDS, Day, Degree, Hint, Position, Sense
from agent.reading.spans import Span
from agent.reading.thesaurus import THINGS, is_kind_of, is_thing
from agent.reading.tokens import Token, tokenize
from agent.reading.typos import is_pack_word
from catalog.criteria import BRAND, CATEGORY
from catalog.search.index import Index
from catalog.search.names import GROUPS, Sort
from catalog.search.spelling import commonness, respell
from catalog.search.text import find

_THING_KEYS = frozenset(map(name_key, THINGS))
_PUNCTUATION = dict.fromkeys(".!?。;\n…", Cue.STOP) | dict.fromkeys(",:()[]【】|", Cue.COMMA)
_RUN_TOGETHER = {"".join(words): words for words in SENSES if 1 < len(words) < 4 and "".join(words).isascii()}
_DRAWN_OUT = re.compile(r"(.)\1{2,}")  # "moreee"
_WEIGHTY = frozenset({Cue.REFUSE, Cue.REMOVE, Cue.TAKE, Cue.NOT})
_MOST_RESPELLED, _FEW = 12, 8
# A dictionary word this rare is as likely a slip as meant.
_RARE, _UNCOMMON = 300, 20_000

# What a span costs. Two meanings beat an unknown Chinese word, but one meaning and a stray character do not.
_KNOWN, _WORD, _STRAY, _HOMOPHONE = 1.0, 1.5, 2.1, 2.3
# 不粘 refuses nothing and 一加 adds nothing, but two names of the catalog's beat one quality of retail's.
_RETAIL_WORDS = {
    name_key(name): _KNOWN if group.sort == Sort.BRAND else 2.05
    for group in GROUPS
    for name in group.names
    if group.sort != Sort.THING and len(name) > 1 and not name.isascii()
}


@dataclass(slots=True)
class _Candidate:
    senses: list[Sense] = field(default_factory=list)
    entry: Entry | None = None
    amount: Amount | None = None
    thing: bool = False
    cost: float = _KNOWN


def tag(prepared: str, lexicon: Lexicon, index: Index) -> list[Span]:
    tokens = _respelled(tokenize(prepared), lexicon, index)
    words = _word_ends(prepared, tokens)
    starts = {0, *words.values()}
    best: dict[int, tuple[float, int, _Candidate]] = {0: (0, 0, _Candidate())}
    for start, token in enumerate(tokens):
        candidates = _candidates(tokens, start, lexicon)
        if token.is_han:
            candidates = dict(_homophones(tokens, start, words, lexicon)) | candidates
        if (end := words.get(start)) and end not in candidates:
            candidates[end] = _Candidate(
                cost=end - start + 0.5 if token.is_han else _WORD + (0.4 + 0.4 * token.is_number) * (end > start + 1)
            )
        candidates.setdefault(start + 1, _Candidate(cost=_WORD if token.text in WORDS["degrees"] else _STRAY))
        for end, candidate in candidates.items():
            # Ties go to the reading that keeps to the segmenter's words.
            total = best[start][0] + candidate.cost + 0.12 * (end not in starts) * (1 + (end == start + 1))
            if not token.is_han and end not in starts and not tokens[end - 1].is_number:
                total += 0.3
            if end not in best or total < best[end][0]:
                best[end] = (total, start, candidate)

    spans, end = [], len(tokens)
    while end:
        _, start, candidate = best[end]
        spans.append(_span(prepared, tokens[start:end], candidate))
        pair = tokens[start - 1 : start + 1] if start and not tokens[start].glued else []
        if any(token.is_han for token in pair) and not any(token.is_sign for token in pair):
            spans.append(Span("", tokens[start].start, tokens[start].start, frozenset({Cue.GAP})))
        end = start
    spans.reverse()
    for before, span in zip([None, *spans], spans, strict=False):
        if span.cues and _names_a_category(span, before):
            span.cues, span.thing = frozenset(), True
    return spans


def _names_a_category(span: Span, before: Span | None) -> bool:
    """The "suits" of "wool suits", and not of "that suits me"."""
    kind = span.value(CATEGORY)
    if not kind or kind.match < Match.SYNONYM or len(span.text) < 4:
        return False
    return (
        before is None
        or before.has(Cue.A, Cue.WANT, Cue.SEE)
        or (bool(before.values or before.degrees) and not before.cues)
    )


def _candidates(tokens: list[Token], start: int, lexicon: Lexicon) -> dict[int, _Candidate]:
    found: dict[int, _Candidate] = defaultdict(_Candidate)
    words: tuple[str, ...] = ()
    for end in range(start + 1, len(tokens) + 1):
        words += (tokens[end - 1].text,)
        if senses := SENSES.get(words):
            found[end].senses += senses
        if words not in SENSE_PREFIXES:
            break
    key = ""
    for end, token in enumerate(tokens[start : start + LONGEST_NAME], start + 1):
        if token.is_sign and (not key or (token.text in _PUNCTUATION and not _is_inside_word(tokens, end - 1))):
            break
        key, shorter = extend(key, token.text), key
        if not key:
            break
        if key == shorter:
            continue
        if token.text == ":":
            continue
        if entry := lexicon.entries.get(key):
            found[end].entry = entry
            found[end].cost -= 0.1 if SCENARIO in entry.values else 0.02
        if key in _THING_KEYS and (entry or not _is_described_category(tokens[start:end], lexicon)):
            found[end].thing = True
        elif token.is_han and end not in found and (cost := _RETAIL_WORDS.get(key)):
            found[end].cost = cost
    if may_start_number(tokens[start]):
        for end, amount in amounts_at(tokens, start):
            found[end].amount = amount
            found[end].cost = min(found[end].cost, _KNOWN - 0.05 * (not amount.is_bare))
        for end, position in positions_at(tokens, start):
            found[end].senses.append(position)
            found[end].cost = _KNOWN - 0.1
    return dict(found)


def _is_described_category(tokens: list[Token], lexicon: Lexicon) -> bool:
    """A "gaming laptop" is one thing to retail, but two names in a catalog that has both."""
    for cut in range(1, len(tokens)):
        first, head = (lexicon.entries.get(key_of(t.text for t in part)) for part in (tokens[:cut], tokens[cut:]))
        if not (first and head and first.values and any(_says_what(value, lexicon) for value in head.values.values())):
            continue
        choices = (value for value in first.values.values() if value.match == Match.WHOLE and value.slot != CATEGORY)
        # Dog food is not food for which the pet is a dog.
        if any(not lexicon.trait(value.slot, "personal") for value in choices):
            return True
        whole, last = (" ".join(token.text for token in part) for part in (tokens, tokens[cut:]))
        return is_kind_of(whole, last) or not _is_thing(tokens[:cut])
    return False


def _says_what(value: Value, lexicon: Lexicon) -> bool:
    return value.match >= Match.SYNONYM and (value.slot == CATEGORY or "type" in lexicon.concepts.get(value.slot, ()))


def _is_thing(tokens: list[Token]) -> bool:
    return key_of(token.text for token in tokens) in _THING_KEYS


def _is_inside_word(tokens: list[Token], at: int) -> bool:
    return tokens[at].glued and at + 1 < len(tokens) and tokens[at + 1].glued and tokens[at].text in ".:"


def _word_ends(prepared: str, tokens: list[Token]) -> dict[int, int]:
    """Where the word that starts at each token ends. "mx250" is one word, and so is 不锈钢."""
    segmented = {start for _, start, _ in rjieba.tokenize(prepared, hmm=False)} if not prepared.isascii() else set()
    starts = [
        at
        for at, token in enumerate(tokens)
        if not (at and token.glued)
        or token.is_sign
        or tokens[at - 1].is_sign
        or token.is_han != tokens[at - 1].is_han
        or (token.is_han and token.start in segmented)
    ]
    return dict(zip(starts, [*starts[1:], len(tokens)], strict=False))


def _homophones(
    tokens: list[Token], start: int, words: dict[int, int], lexicon: Lexicon
) -> Iterator[tuple[int, _Candidate]]:
    typed, loose = "", True
    for end, token in enumerate(tokens[start : start + 6], start + 1):
        if not token.is_han:
            return
        typed += token.text
        loose = loose and words.get(end - 1) == end and (token.text,) not in SENSES
        if len(typed) > 1:
            name = lexicon.speller.homophone(typed) or (loose and lexicon.speller.misprint(typed))
            entry = lexicon.entries.get(name) if name and name != typed else None
            # A word that the segmenter knows was meant, unless it sounds just like one of the catalog's choices.
            if entry and (
                words.get(start) != end or _is_a_choice(entry) or (len(tokens) <= _FEW and BRAND in entry.values)
            ):
                yield end, _Candidate(entry=entry, cost=_HOMOPHONE if len(typed) > 2 else 2.05)


def _is_a_whole_name(entry: Entry) -> bool:
    return BRAND in entry.values and entry.values[BRAND].match == Match.WHOLE


def _is_a_choice(entry: Entry) -> bool:
    return any(value.match == Match.WHOLE and value.slot not in (BRAND, SCENARIO) for value in entry.values.values())


def _respelled(tokens: list[Token], lexicon: Lexicon, index: Index) -> list[Token]:
    found, budget = [], _MOST_RESPELLED
    for token in tokens:
        word = token.text
        words: tuple[str, ...] = (word,)
        if token.is_word and len(word) > 3 and not is_pack_word(word) and name_key(word) not in lexicon.entries:
            if word in _RUN_TOGETHER and not commonness(word):
                words = _RUN_TOGETHER[word]
            elif is_pack_word(short := _DRAWN_OUT.sub(r"\1", word)):
                words = (short,)
            elif word[-1] == "s" and _is_verb(word[:-1]):
                words = (word[:-1],)
            elif (
                name_key(word) not in _THING_KEYS
                and (other := lexicon.by_root.get(root_of(word)))
                and not is_thing(other)
            ):
                words = (other,)
            elif budget and (commonness(word) < _RARE or len(tokens) <= 4):
                budget -= 1
                words = (_meant(word, lexicon, index, in_few_words=len(tokens) <= 4),)
        found += [token._replace(text=text, glued=token.glued and not place) for place, text in enumerate(words)]
    return found


def _is_verb(word: str) -> bool:
    senses = SENSES.get((word,), ())
    return any(cue in senses for cue in (Cue.WANT, Cue.REFUSE)) and name_key(word) not in _THING_KEYS


def _meant(word: str, lexicon: Lexicon, index: Index, *, in_few_words: bool) -> str:
    # A slip must not refuse or buy anything.
    near = [
        name for name in lexicon.speller.near(word) if len(word) > 5 or _WEIGHTY.isdisjoint(SENSES.get((name,), ()))
    ]
    # A real word is taken only for a brand or a choice, and only in a few bare words: "razor mouse".
    if commonness(word) >= _RARE or name_key(word) in _THING_KEYS:
        near = [name for name in near if in_few_words and len(word) > 4 and _may_be_meant(name, word, lexicon)]
    elif commonness(word):
        near = [name for name in near if name in lexicon.entries]
    elif (
        not near
        and len(word) > 5
        and name_key(guess := respell(index, word) or "") in lexicon.entries
        and guess.isalpha()
        and guess.isascii()
    ):
        near = [guess]
    return near[0] if near and not find(index, word).rows.size else word


def _may_be_meant(name: str, word: str, lexicon: Lexicon) -> bool:
    entry = lexicon.entries.get(name)
    whole = [value for value in entry.values.values() if value.match == Match.WHOLE] if entry else []
    if name_key(word) in _THING_KEYS:
        return any(value.slot == BRAND for value in whole) and commonness(name) < _RARE
    return bool(whole) and (commonness(word) < _UNCOMMON or sorted(word) == sorted(name))


def _span(prepared: str, tokens: list[Token], candidate: _Candidate) -> Span:
    start, end, senses = tokens[0].start, tokens[-1].end, candidate.senses
    cues = {sense for sense in senses if isinstance(sense, Cue)}
    if len(tokens) == 1 and tokens[0].is_sign:
        cues |= {_PUNCTUATION[tokens[0].text]} if tokens[0].text in _PUNCTUATION else set() if cues else {Cue.FILLER}
    if candidate.entry and candidate.entry.values:
        # A shop may sort by whom a product is for.
        cues.discard(Cue.RELATIVE)
    is_brand = len(tokens) > 1 and candidate.entry is not None and _is_a_whole_name(candidate.entry)
    span = Span(
        prepared[start:end],
        start,
        end,
        frozenset(cues),
        hints=tuple(sense.concept for sense in senses if isinstance(sense, Hint)),
        degrees=tuple(sense for sense in senses if isinstance(sense, Degree)),
        # 一下 and 十分 are not numbers, but "one" and 一台 may be.
        amount=None if Cue.FILLER in cues else candidate.amount,
        position=None if is_brand else next((sense for sense in senses if isinstance(sense, Position)), None),
        subject=next((sense for sense in senses if isinstance(sense, Subject)), None),
        day=next((sense for sense in senses if isinstance(sense, Day)), None),
        thing=candidate.thing and not cues,
        respelled=tokens[0].text if len(tokens) == 1 else "",
    )
    if entry := candidate.entry:
        return replace(span, values=tuple(entry.values.values()), slots=entry.slots, concepts=frozenset(entry.concepts))
    return span
