"""Postal addresses and phone numbers, by the rules of each country."""

from collections.abc import Mapping
from functools import cache

import i18naddress
import phonenumbers
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from catalog.places import countries
from catalog.text import HAN

PARTS = ("street_address", "city_area", "city", "country_area", "postal_code")
# Couriers there do without one, and few people know theirs.
NO_POSTAL_CODE_NEEDED = {"CN"}
REGION_LABELS = {
    "state": pgettext_lazy("address", "State"),
    "province": _("Province"),
    "prefecture": _("Prefecture"),
    "county": _("County"),
}


@cache
def rules_of(country: str) -> i18naddress.ValidationRules:
    return i18naddress.get_validation_rules({"country_code": country})


def is_required(country: str, part: str) -> bool:
    return part in rules_of(country).required_fields and not (
        part == "postal_code" and country in NO_POSTAL_CODE_NEEDED
    )


def invalid_parts(address: Mapping[str, str]) -> set[str]:
    """Not the town: the lists of towns are older than some towns, and know one spelling of each."""
    try:
        i18naddress.normalize_address({**address, "city": "", "city_area": ""})
    except i18naddress.InvalidAddressError as error:
        return {part for part, fault in error.errors.items() if fault == "invalid"}
    return set()


def address_lines(address: Mapping[str, str]) -> list[str]:
    if not address:
        return []
    written = i18naddress.format_address(address, latin=not HAN.search(address["street_address"]))
    # Its last line is the country, in English.
    return [*written.splitlines()[:-1], countries()[address["country_code"]]]


def international_phone(typed: str, country: str) -> str:
    """Empty unless it could be a number. Its length is checked, since new prefixes appear all the time."""
    try:
        number = phonenumbers.parse(typed, country)
    except phonenumbers.NumberParseException:
        return ""
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        return ""
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
