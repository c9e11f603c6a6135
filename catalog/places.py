"""Countries and their regions. A place is written "US" or "US/CA", and "" is everywhere else."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from babel import Locale
from i18naddress import load_validation_data
from phonenumbers import SUPPORTED_REGIONS
from pypinyin import lazy_pinyin

from catalog.text import HAN, Text, in_chinese

T = TypeVar("T")

ELSEWHERE = ""


def place_of(country: str, region: str = "") -> str:
    return f"{country}/{region}" if region in regions(country) else country


def narrowest(by_place: Mapping[str, T], place: str) -> T | None:
    """What is set for the region, or else for its country, or else for everywhere."""
    return next((by_place[key] for key in (place, place.partition("/")[0], ELSEWHERE) if key in by_place), None)


def countries() -> dict[str, str]:
    """Names by code, in the active language and its order."""
    return _countries("zh_Hans" if in_chinese() else "en")


def regions(country: str) -> dict[str, Text]:
    return _regions(country) if country in SUPPORTED_REGIONS else {}


def place_name(place: str) -> str:
    country, _, region = place.partition("/")
    name = countries().get(country, country)
    return f"{name} › {regions(country).get(region, region)}" if region else name


def every_place() -> list[tuple[str, str]]:
    places = (place_of(country, region) for country in countries() for region in ("", *regions(country)))
    return [(place, place_name(place)) for place in places]


@cache
def _countries(language: str) -> dict[str, str]:
    names = Locale.parse(language).territories
    return {code: names[code] for code in sorted(SUPPORTED_REGIONS, key=lambda code: lazy_pinyin(names[code]))}


@cache
def _regions(country: str) -> dict[str, Text]:
    data = load_validation_data(country)[country]
    keys = data["sub_keys"].split("~") if "sub_keys" in data else []
    local, latin = (dict(zip(keys, data.get(f, "").split("~"), strict=False)) for f in ("sub_names", "sub_lnames"))
    names = {key: local.get(key) or key for key in keys}
    return {key: Text(latin.get(key) or name, name if HAN.search(name) else "") for key, name in names.items()}
