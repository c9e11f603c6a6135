"""Text, three filters, two facets and the top 50, in this process. Prints each query's seconds and count as JSON."""

import json
import time

import django

django.setup()

from benchmarks.synthetic import queries  # noqa: E402
from catalog.criteria import BRAND, PRICE, TEXT, Criterion, Op  # noqa: E402
from catalog.search.live import current  # noqa: E402
from catalog.search.matching import fitting  # noqa: E402
from catalog.search.ordering import best, total_merit  # noqa: E402
from catalog.search.profiles import spread_of  # noqa: E402

QUERIES = 300


def main() -> None:
    attributes = {attribute.name.en: attribute for attribute in current().vocabulary.attributes.values()}
    colours = {name.en: pk for pk, name in attributes["Colour"].choices.items()}
    results = []
    for query in queries(QUERIES):
        started, catalog = time.perf_counter(), current()
        words = [Criterion(TEXT, Op.ANY_OF, words=(word,)) for word in query["words"].split()]
        filters = [
            Criterion(PRICE, Op.BETWEEN, high=query["price"]),
            Criterion(attributes["Weight"].slot, Op.BETWEEN, high=query["weight"]),
            Criterion(attributes["Colour"].slot, Op.ANY_OF, ids=(colours[query["colour"]],)),
        ]
        rows = fitting(catalog, [*words, *filters])
        best(catalog, rows, total_merit(catalog, words, rows), 50)
        spread_of(catalog.index, catalog.vocabulary, rows, BRAND)
        materials = spread_of(catalog.index, catalog.vocabulary, rows, attributes["Material"].slot)
        # Meilisearch caps its total and its list of brands, so the check is on those that name a material.
        results.append((time.perf_counter() - started, materials.products if materials else 0))
    print(json.dumps(results))


if __name__ == "__main__":
    main()
