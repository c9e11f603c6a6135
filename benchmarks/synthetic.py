"""A seeded catalog of any size, with the skew of a real one, and what shoppers say to it."""

import csv
import random
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, islice, product
from pathlib import Path

DEPARTMENTS = {
    "Kitchen": "kettle toaster blender mixer juicer fridge microwave dishwasher",
    "Electronics": "monitor laptop keyboard speaker camera printer router tablet",
    "Home": "lamp sofa desk chair rug mirror heater fan",
    "Outdoors": "tent backpack bicycle helmet lantern stove hammock kayak",
    "Tools": "drill saw sander ladder wrench hammer generator toolbox",
}
KINDS = [(department, kind) for department, kinds in DEPARTMENTS.items() for kind in kinds.split()]
COLOURS = ["Black", "White", "Grey", "Silver", "Blue", "Red", "Green", "Brown", "Pink", "Yellow"]
MATERIALS = ["Plastic", "Steel", "Aluminium", "Wood", "Glass", "Cotton", "Leather", "Bamboo"]
TRAITS = [
    "compact",
    "portable",
    "foldable",
    "adjustable",
    "durable",
    "modern",
    "classic",
    "professional",
    "ergonomic",
    "rechargeable",
    "vintage",
]
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_COINED = ["".join(parts) for parts in product(_SYLLABLES, repeat=3)]
random.Random(0).shuffle(_COINED)
BRANDS = [word.capitalize() + "x" for word in _COINED[:400]]
RARE_WORDS = _COINED[400:20_400]
HEADER = [
    *("SKU", "Name", "Brand", "Category", "Price", "Description"),
    *("Colour", "Material", "Weight (kg)", "Power (W)", "Width (cm)", "Wireless"),
]


@cache
def _zipf(size: int) -> list[float]:
    return list(accumulate(1 / (rank + 2) for rank in range(size)))


def _skewed(chance: random.Random, options: list, count: int = 1) -> list:
    return chance.choices(options, cum_weights=_zipf(len(options)), k=count)


def products(count: int, seed: int = 1) -> Iterator[list[object]]:
    chance = random.Random(seed)
    for number in range(count):
        (department, kind), brand, colour, material = (
            _skewed(chance, options)[0] for options in (KINDS, BRANDS, COLOURS, MATERIALS)
        )
        traits, rare = _skewed(chance, TRAITS, 2), _skewed(chance, RARE_WORDS, 12)
        model = f"{chance.choice('ABCKMXZ')}{chance.randrange(10, 9999)}"
        facts = [
            colour,
            material,
            round(chance.lognormvariate(1, 0.7), 2),
            chance.randrange(20, 2400, 10),
            chance.randrange(10, 180),
            chance.choice(["Yes", "No", "No"]),
        ]
        yield [
            f"S{seed}-{number}",
            f"{brand} {rare[0].capitalize()} {model} {traits[0]} {kind}",
            brand,
            f"{department} > {kind.capitalize()}s",
            f"{chance.lognormvariate(4.8, 0.8):.2f}",
            f"A {traits[1]} {kind} in {material.lower()}, with {' '.join(rare[1:])}.",
            *(fact if chance.random() > 0.08 else "" for fact in facts),
        ]


def write_catalog(path: Path, count: int, seed: int = 1) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(HEADER)
        writer.writerows(products(count, seed))
    return path


def conversation(seed: int) -> Iterator[str]:
    """An endless shopper. Every ten turns they move to something else."""
    chance = random.Random(seed)
    while True:
        kind, budget = _skewed(chance, KINDS)[0][1], chance.randrange(100, 600, 10)
        yield chance.choice(
            [f"I need a {kind}", f"do you have any {kind}s?", f"looking for a {chance.choice(TRAITS)} {kind}"]
        )
        yield chance.choice([f"under ${budget}", f"my budget is {budget} dollars", f"around {budget}"])
        yield from chance.sample(
            [
                f"in {chance.choice(COLOURS).lower()} please",
                f"no heavier than {chance.randrange(3, 9)} kg",
                f"anything but {_skewed(chance, BRANDS)[0]}",
                f"ideally {chance.choice(MATERIALS).lower()}",
                "it has to be wireless",
                "show me some others",
                "how much does the second one weigh?",
                "compare the first and the third",
                "which is the cheapest?",
                "not the first one",
            ],
            8,
        )


def sentences(seed: int, count: int) -> list[str]:
    return list(islice(conversation(seed), count))


def queries(count: int) -> list[dict]:
    """Two, one or no words, with three filters."""
    chance = random.Random(7)
    return [
        {
            "words": " ".join([_skewed(chance, TRAITS)[0], _skewed(chance, KINDS)[0][1]][number % 3 :]),
            "price": chance.randrange(100, 600, 10),
            "weight": chance.randrange(3, 9),
            "colour": _skewed(chance, COLOURS)[0],
        }
        for number in range(count)
    ]
