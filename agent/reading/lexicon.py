"""Everything that one catalog's names can be called, built once for each version of its vocabulary."""

import re
from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from agent.constraints import SCENARIO
from agent.reading.keys import is_function_word, name_key
from agent.reading.measures import is_plain_number, measured, measures_of
from agent.reading.packs import CONCEPTS, COVERS, SAME, WORDS
from agent.reading.parts import ends_of, parts_of
from agent.reading.thesaurus import equivalents, groups_of, is_thing
from agent.reading.tokens import prepare, tokenize
from agent.reading.typos import Speller
from agent.renewing import Renewed
from catalog.criteria import BRAND, CATEGORY, NO, PRICE, YES
from catalog.models import Kind
from catalog.search.names import Sort
from catalog.search.spelling import commonness
from catalog.search.words import is_han, stem
from catalog.units import UNITS
from catalog.vocabulary import AttributeInfo, Vocabulary

_LIST_SEPARATOR = re.compile(r"\s(?:and|&)\s|[,/、&]|(?<=..)[和与及](?=..)")
_IN_BRACKETS = re.compile(r"\([^)]*\)|\[[^\]]*\]|\bper\b.*")
_ABLE = re.compile(r"(?<=...)[ai]ble$")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_TIDY = 12
_OWN_SLOTS = {"price": PRICE, "brand": BRAND, "category": CATEGORY}


class Match(IntEnum):
    """How surely some words stand for a name."""

    KIN = 0
    PART = 1
    SYNONYM = 2
    WHOLE = 3


@dataclass(slots=True)
class Value:
    """Categories, brands, choices, a yes or no, or phrases of the merchant's."""

    slot: str
    ids: set[int]
    match: Match
    part: str = ""  # as the catalog spells it, when it stands in longer names


class Entry(NamedTuple):
    values: dict[str, Value]  # by slot
    slots: dict[str, Match]  # the attributes that it names
    concepts: set[str]


def _synonyms() -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for group in SAME.values():
        keys = [name_key(wording) for wording in group]
        for key in keys:
            found[key] += keys
    return dict(found)


def _wider() -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for wide, narrow in COVERS:
        for wording in narrow:
            found[name_key(wording)] += [name_key(name) for one in wide for name in (one, *equivalents(one))]
    return dict(found)


_SYNONYMS, _WIDER = _synonyms(), _wider()
_CONCEPT_KEYS = {concept: [name_key(name) for name in traits.names] for concept, traits in CONCEPTS.items()}
_NOUNS = frozenset(_CONCEPT_KEYS["size"] + _CONCEPT_KEYS["type"] + _CONCEPT_KEYS["colour"] + _CONCEPT_KEYS["style"])
_PADDING = re.compile("|".join(word if is_han(word) else rf"\b{word}\b" for word in WORDS["padding"]))
_GENERIC = frozenset(map(name_key, WORDS["generic"]))
_FREE_OF = [wording.split("{}") for wording in WORDS["free_of"]]
_ABSENT = frozenset(map(name_key, WORDS["absent"]))


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.entries: dict[str, Entry] = {}
        self.slots: dict[str, dict[str, Match]] = defaultdict(dict)  # by concept
        self.concepts: dict[str, list[str]] = defaultdict(list)  # by slot, likeliest first
        self.absent: dict[str, set[int]] = defaultdict(set)  # by slot: choices such as "None"
        self.spellings: set[str] = set()  # the names that a typo may stand for
        choices = (name for attribute in vocabulary.attributes.values() for name in attribute.choices.values())
        self._choice_keys = {name_key(name.zh) for name in choices if name.zh}
        self._choice_names: dict[str, set[str]] = defaultdict(set)  # by slot
        for slot, attribute in vocabulary.attributes.items():
            self._choice_names[slot] = {name_key(form) for name in attribute.choices.values() for form in name.forms}
        self._choice_names[CATEGORY] = {name_key(f) for c in vocabulary.categories.values() for f in c.name.forms}
        self.measures = {
            slot: found
            for slot, attribute in vocabulary.attributes.items()
            if (found := measures_of(attribute.choices))
        }
        for attribute in vocabulary.attributes.values():
            self._add_attribute(attribute)
        self._add_concepts(vocabulary)
        for category in vocabulary.categories.values():
            for form in category.name.forms:
                self._add_category(category.id, form)
        self._free_category_names(vocabulary)
        for brand, name in vocabulary.brands.items():
            for form in name.forms:
                self._add_brand(brand, form)
        for attribute in vocabulary.attributes.values():
            for choice, name in attribute.choices.items():
                for form in name.forms:
                    self._add_choice(attribute.slot, choice, form)
        for phrase in vocabulary.phrases.values():
            for wording in phrase.wordings:
                self._add(name_key(wording), SCENARIO, phrase.id, Match.WHOLE)
        self.speller = Speller(self.spellings)
        self.by_root = self._by_root()

    def _by_root(self) -> dict[str, str]:
        """The words that name a feature, an attribute or a choice, by what "extends" shares with "extendable"."""
        named = (
            key for key, entry in self.entries.items() if key.isascii() and key.isalpha() and _is_describing(entry)
        )
        return {root: key for key in named if len(root := root_of(key)) > 3}

    def trait(self, slot: str, name: str) -> str | bool | tuple[str, ...]:
        """What languages/concepts.toml says of an attribute."""
        concepts = self.concepts.get(slot)
        return getattr(CONCEPTS[concepts[0]], name) if concepts else ""

    def _entry(self, key: str) -> Entry:
        return self.entries.get(key) or self.entries.setdefault(key, Entry({}, {}, set()))

    def _add(self, key: str, slot: str, pk: int, match: Match, part: str = "") -> None:
        if not key:
            return
        if match > Match.KIN or slot == CATEGORY:
            self.spellings.add(key)
        values = self._entry(key).values
        value = values.setdefault(slot, Value(slot, set(), match, part))
        # A category's own name means that category alone. "IPS" also means "Nano IPS".
        if slot in (CATEGORY, BRAND) and match != value.match:
            if match < value.match:
                return
            value.ids.clear()
        value.ids.add(pk)
        if match > value.match:
            value.match, value.part = match, part

    def _add_with_synonyms(self, text: str, slot: str, pk: int, match: Match, part: str = "") -> None:
        key = name_key(text)
        self._add(key, slot, pk, match, part)
        others = [*_SYNONYMS.get(key, ()), *map(name_key, equivalents(text))]
        # What a shop lists apart is not the same, unless the list is so long that it may have duplicates.
        listed = self._choice_names[slot]
        apart = listed if (match == Match.WHOLE if is_thing(text) else len(listed) <= _TIDY) else ()
        # Nor is "slim fit" the tailored one, where there is a slim one.
        rivals = tuple(name for name in apart if name in others and name != key and len(name.encode()) > 3)
        for other in (other for other in others if other not in apart and not other.startswith(rivals)):
            self._add(other, slot, pk, min(match, Match.SYNONYM), part)
        if slot not in (CATEGORY, BRAND):
            for wide in {wide for narrow in (key, *others) for wide in _WIDER.get(narrow, ())} - set(apart):
                self._add(wide, slot, pk, Match.PART, part)

    def _name_slot(self, key: str, slot: str, match: Match) -> None:
        if key:
            slots = self._entry(key).slots
            slots[slot] = max(match, slots.get(slot, match))
            self.spellings.add(key)

    def _add_attribute(self, attribute: AttributeInfo) -> None:
        slot = attribute.slot
        ranked: dict[str, tuple[int, int, int]] = {}
        for form in attribute.name.forms:
            written = prepare(_CAMEL.sub(" ", _IN_BRACKETS.sub(" ", form)))
            cores = {written, _PADDING.sub(" ", written)}
            whole = {name_key(form), *map(name_key, cores)}
            parts = [key for core in cores for key, _ in (*parts_of(core), *ends_of(core.strip()))]
            for key in whole:
                self._name_slot(key, slot, Match.WHOLE)
            if attribute.kind == Kind.BOOLEAN:
                for text in (form, *cores):
                    self._add_with_synonyms(text, slot, YES, Match.WHOLE)
                for ending in WORDS["lacking"]:
                    if written.endswith(ending) and len(written) > len(ending) + 2:
                        self._add(name_key(written.removesuffix(ending)), slot, NO, Match.PART)
                for before, after in _FREE_OF:
                    if written.startswith(before) and written.endswith(after):
                        self._add(name_key(written.removeprefix(before).removesuffix(after)), slot, NO, Match.SYNONYM)
            else:
                for key in parts:
                    self._name_slot(key, slot, Match.PART)
            for concept, keys in _CONCEPT_KEYS.items():
                if (attribute.kind == Kind.BOOLEAN) > CONCEPTS[concept].feature and whole.isdisjoint(keys):
                    continue
                # Of two words in a name, the longer and then the later one says what it is: "Battery weight".
                ranks = [(1, len(key), 0) for key in keys if key in whole and key == name_key(written)]
                ranks += [(1, 0, 0) for key in keys if key in whole]
                ranks += [(0, name_key(written).endswith(key), len(key)) for key in keys if key in parts]
                ranks += [(0, 1, 1)] * (attribute.kind == Kind.NUMBER and written.endswith(CONCEPTS[concept].endings))
                # "Wireless charging" is not about being wireless.
                if attribute.kind == Kind.BOOLEAN:
                    ranks = [rank for rank in ranks if rank[0] or rank[1]]
                if ranks and _can_measure(concept, attribute):
                    ranked[concept] = max([*ranks, ranked.get(concept, ranks[0])])
        if not ranked and _lists_things(attribute):
            ranked["type"] = (2, 0, 0)
        if attribute.unit and not dimension_of(attribute) and not is_function_word(attribute.unit):
            self._name_slot(name_key(attribute.unit), slot, Match.SYNONYM)
        ranked = {concept: rank for concept, rank in ranked.items() if concept not in _OWN_SLOTS}
        self.concepts[slot] = sorted(ranked, key=lambda concept: ranked[concept], reverse=True)
        for place, concept in enumerate(self.concepts[slot]):
            self.slots[concept][slot] = Match.SYNONYM if ranked[concept][0] or not place else Match.PART

    def _add_concepts(self, vocabulary: Vocabulary) -> None:
        for concept, slot in _OWN_SLOTS.items():
            self.slots[concept], self.concepts[slot] = {slot: Match.WHOLE}, [concept]
        for concept, traits in CONCEPTS.items():
            kin = {slot: Match.KIN for other in traits.kin for slot in self.slots[other]}
            for key in _CONCEPT_KEYS[concept]:
                self._entry(key).concepts.add(concept)
                self.spellings.add(key)
                for slot, match in (kin | self.slots[concept]).items():
                    self._name_slot(key, slot, match)
            for slot in self.slots[concept]:
                if slot in vocabulary.attributes and vocabulary.attributes[slot].kind == Kind.BOOLEAN:
                    for key in _CONCEPT_KEYS[concept]:
                        self._add(key, slot, YES, Match.SYNONYM)
                    for wording in traits.without:
                        self._add(name_key(wording), slot, NO, Match.SYNONYM)

    def _add_category(self, pk: int, form: str) -> None:
        written = prepare(_IN_BRACKETS.sub(" ", form))
        self._add_with_synonyms(form, CATEGORY, pk, Match.WHOLE)
        for name in _LIST_SEPARATOR.split(written):
            if name_key(name) not in _GENERIC:
                self._add_with_synonyms(name, CATEGORY, pk, Match.SYNONYM)
            if len(name) > 1 and is_han(name[-1]) and name[-1] not in WORDS["empty_endings"]:
                self._add(name_key(name[-1]), CATEGORY, pk, Match.PART)  # 米 for 大米
            if len(name) > 3 and all(map(is_han, name)) and name_key(name[-2:]) not in _GENERIC:
                self._add(name_key(name[-2:]), CATEGORY, pk, Match.PART)  # 镜架 for 近视镜架
            for key, part in (*parts_of(name), *(end for end in ends_of(name) if is_thing(end[1]))):
                rest = name_key(name.replace(part, " "))
                # "Cards" may be graphics cards, but coffee is no coffee machine.
                if key not in _GENERIC and (name.endswith(part) or not is_thing(part)):
                    self._add(key, CATEGORY, pk, Match.PART if name.endswith(part) or rest in _GENERIC else Match.KIN)

    def _free_category_names(self, vocabulary: Vocabulary) -> None:
        """ "Shoes size 10" asks for shoes, though an attribute is called "Shoe size"."""
        for form in (form for attribute in vocabulary.attributes.values() for form in attribute.name.forms):
            first, _, rest = form.partition(" ")
            entry, whole = self.entries.get(name_key(first)), self.entries.get(name_key(form))
            is_category = entry and CATEGORY in entry.values and entry.values[CATEGORY].match >= Match.SYNONYM
            if is_category and rest and whole and not whole.values and name_key(rest) in self.entries:
                del self.entries[name_key(form)]

    def _add_brand(self, pk: int, form: str) -> None:
        written = prepare(form)
        self._add_with_synonyms(written, BRAND, pk, Match.WHOLE)
        if not written.isascii() or "(" in written:
            # "惠普（HP）" goes by either name.
            for name in re.findall(r"[\u3400-\u9fff]{2,}|[a-z][a-z0-9 &.]+", written):
                self._add_with_synonyms(name, BRAND, pk, Match.SYNONYM)
        if len(written) > 3 and all(map(is_han, written)) and not is_function_word(written[:2]):
            self._add(name_key(written[:2]), BRAND, pk, Match.KIN)  # 海康 for 海康威视
        for place, word in enumerate(written.split() if " " in written else ()):
            if len(word) > 3 and not is_function_word(word) and not (place and commonness(word)):
                self._add(name_key(word), BRAND, pk, Match.KIN)

    def _add_choice(self, slot: str, pk: int, form: str) -> None:
        written = prepare(form)
        if name_key(written) in _ABSENT:
            self.absent[slot].add(pk)
            return
        # A quantity is read as one, so that "at least" can stand before it.
        # Cells such as "36/37/38" that were imported as one choice.
        listed = [piece for piece in written.split("/") if "/" in written and 0 < len(piece) <= 4 and piece.isascii()]
        for piece in listed if len(listed) == written.count("/") + 1 else ():
            self._add_with_synonyms(piece, slot, pk, Match.WHOLE)
        # 可躺 is asked for as 能躺.
        for opening in filter(written.startswith, () if written.isascii() else WORDS["able"]):
            rest = written.removeprefix(opening)
            for other in (*WORDS["able"], *[""] * (len(rest) > 1)) if rest else ():
                self._add(name_key(other + rest), slot, pk, Match.SYNONYM)
        if "colour" in self.concepts.get(slot, ()) and len(written) > 1 and is_han(written[-1]):
            self._add(name_key(written + WORDS["colour_ending"][0]), slot, pk, Match.SYNONYM)  # 米白色 for 米白
        for ending in WORDS["endings"]:
            base = written.removesuffix(ending)
            if base != written and (len(base) > 1 or base.isascii()) and not any(measured(tokenize(base))):
                self._add_with_synonyms(base, slot, pk, Match.SYNONYM)
            elif base != written and is_han(base or "-") and not is_function_word(base):
                self._add(name_key(base), slot, pk, Match.PART, base)  # 方 for 方形
            elif self._choice_keys and name_key(written) + ending in self._choice_keys:
                self._add(name_key(written + ending), slot, pk, Match.SYNONYM)
        has_quantity = any(measured(tokenize(written))) and written not in WORDS["networks"]
        tokens = tokenize(written)
        is_a_number = (
            len(tokens) == 2
            and tokens[1].is_han
            and is_plain_number(tokens)
            and "" not in self.measures.get(slot, {"": 0})
        )
        if not (has_quantity or is_a_number):
            self._add_with_synonyms(written, slot, pk, Match.WHOLE)
        for key, part in (*parts_of(written), *ends_of(written)):
            if has_quantity and any(measured(tokenize(part))):
                continue
            if key not in _SYNONYMS and (key in _NOUNS or (key in self.entries and slot in self.entries[key].slots)):
                continue
            # A "Pendant lamp" is no necklace.
            modifies = key not in _SYNONYMS and is_thing(part) and not written.endswith(part)
            (self._add if modifies else self._add_with_synonyms)(key if modifies else part, slot, pk, Match.PART, part)


def root_of(word: str) -> str:
    return stem(_ABLE.sub("ing", word))


def _is_describing(entry: Entry) -> bool:
    values = (value for value in entry.values.values() if value.slot not in (CATEGORY, BRAND, SCENARIO))
    is_name = any(match > Match.PART for match in entry.slots.values()) or any(v.match == Match.WHOLE for v in values)
    return is_name and PRICE not in entry.slots


def dimension_of(attribute: AttributeInfo) -> str:
    return UNITS[attribute.unit].dimension if attribute.unit in UNITS else ""


def _lists_things(attribute: AttributeInfo) -> bool:
    """A column of "Coffee", "Lipsticks" and "Cereal" says what each product is, whatever it is called."""
    names = list(islice(attribute.choices.values(), 50))
    things = [group for name in names for group in groups_of(name.en or name.zh)[:1] if group.sort == Sort.THING]
    return attribute.kind == Kind.CHOICE and len(names) > 2 and len(things) >= 0.8 * len(names)


def _can_measure(concept: str, attribute: AttributeInfo) -> bool:
    measures = CONCEPTS[concept].measures
    return not (measures and dimension_of(attribute)) or dimension_of(attribute) in measures


@Renewed
def lexicon_of(vocabulary: Vocabulary) -> Lexicon:
    return Lexicon(vocabulary)
