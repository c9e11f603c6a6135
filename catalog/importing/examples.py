"""The first products that a file adds or changes, as the preview shows them."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from catalog.importing.records import Family, Record
from catalog.importing.report import Example
from catalog.importing.stored import Stored
from catalog.money import format_money
from catalog.text import Text

EXAMPLES_OF_EACH = 5


def example(row: int, family: Family, stored: Stored) -> Example:
    product, variants = family.product, family.variants
    old = [stored.before(variant).get("price", variant.price) for variant in variants if variant.id]
    prices = dict.fromkeys(filter(None, (_span(old), _span(variant.price for variant in variants))))
    return Example(row, str(Text(product.name_en, product.name_zh)), " → ".join(prices), _changes(family, stored))


def _span(prices: Iterable[int | None]) -> str:
    known = sorted(price for price in prices if price is not None)
    return " – ".join(map(format_money, dict.fromkeys(known[:1] + known[-1:])))


def _changes(family: Family, stored: Stored) -> list[str]:
    if not family.product.id:
        return []
    records: list[Record] = [family.product, *family.variants]
    edited = [(record, name) for record in records for name in stored.before(record)]
    names = [str(getattr(record.model._meta.get_field(name), "verbose_name", name)) for record, name in edited]
    if not all(variant.id for variant in family.variants):
        names.append(_("variants"))
    if any(not one.id or stored.before(one) or one.id in stored.dropped_pictures for one in family.pictures):
        names.append(_("pictures"))
    return list(dict.fromkeys(names or [_("variants")]))
