"""What words from titles are a value of, where the catalog has no attribute to say: "pink" is a colour."""

from collections.abc import Iterable

from agent.reading.measures import measured
from agent.reading.packs import CONCEPTS, WORDS
from agent.reading.thesaurus import groups_of
from agent.reading.tokens import prepare, tokenize
from catalog.search.names import Sort


def concepts_of(words: Iterable[str]) -> set[str]:
    found = set()
    for word in words:
        groups = groups_of(word)
        names = {word, *(name for group in groups for name in (*group.names, group.parent))}
        found |= {concept for concept in ("colour", "material") if not names.isdisjoint(WORDS[concept])}
        if any(group.sort == Sort.BRAND for group in groups):
            found.add("brand")
        dimensions = {unit.dimension for amount in measured(tokenize(prepare(word))) for unit in amount.units}
        found |= {name for name, concept in CONCEPTS.items() if not dimensions.isdisjoint(concept.measures)}
        found |= {"size"} if dimensions & {"length", "volume"} else set()
    return found
