"""The demo shop: a sheet for the ordinary importer, and the rows that a merchant would enter in the admin."""

import tomllib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction

from catalog.importing import import_file
from catalog.models import Attribute, Category, DeliveryOption, DeliveryZone, Meaning, Phrase
from catalog.money import to_minor
from catalog.text import Text
from shop.models import DiscountCode, PolicyPage

FOLDER = Path(__file__).parent


@transaction.atomic
def load_demo() -> None:
    import_file(FOLDER / "catalog.csv")
    for policy in _read("policies.toml")["policy"]:
        PolicyPage.objects.get_or_create(topic=policy["topic"], defaults=policy)
    if not DeliveryOption.objects.exists():
        home = DeliveryZone.objects.create(**_names("Domestic || 国内"), places=[settings.SHOP_COUNTRY])
        abroad = _read("delivery.toml")["abroad"]
        places = [place for place in abroad["places"] if place != settings.SHOP_COUNTRY]
        zones = {"home": home, "abroad": DeliveryZone.objects.create(**_names(abroad["name"]), places=places)}
        for delivery in _read("delivery.toml")["delivery"]:
            _add_delivery(**delivery | {"zone": zones[delivery["zone"]]})
    DiscountCode.objects.get_or_create(code="WELCOME10", defaults={"percent": 10, "once_each": True})
    for phrase in _read("phrases.toml")["phrase"]:
        _add_phrase(**phrase)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / name).read_text(encoding="utf-8"))


def _names(name: str) -> dict[str, Any]:
    text = Text.parse(name)
    return {"name_en": text.en, "name_zh": text.zh}


def _add_delivery(name: str, amounts: dict[str, dict[str, float]], **fields: Any) -> None:
    money = amounts.get(settings.SHOP_CURRENCY, amounts["USD"])
    DeliveryOption.objects.create(**_names(name), **fields, **{key: to_minor(value) for key, value in money.items()})


def _add_phrase(
    name: str, wordings: list[str], means: list[dict[str, Any]], scenario: bool = False, implies: tuple[str, ...] = ()
) -> None:
    phrase, created = Phrase.objects.get_or_create(
        **_names(name), defaults={"wordings": "\n".join(wordings), "is_scenario": scenario}
    )
    if created:
        phrase.implies.set(Phrase.objects.filter(name_en__in=implies))
        for meaning in means:
            _add_meaning(phrase, **meaning)


def _add_meaning(
    phrase: Phrase, attribute: str = "", category: str = "", choices: tuple[str, ...] = (), **fields: Any
) -> None:
    about = Attribute.objects.get(name_en=attribute) if attribute else None
    meaning = Meaning.objects.create(
        phrase=phrase,
        about=Meaning.About.ATTRIBUTE if about else Meaning.About.CATEGORY,
        attribute=about,
        category=Category.objects.get(name_en=category) if category else None,
        **fields,
    )
    if about:
        meaning.choices.set([about.choices.get(name_en=choice) for choice in choices])
