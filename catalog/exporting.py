"""The catalog as a sheet that imports back to the same catalog."""

import csv
import io
from collections.abc import Iterator
from datetime import datetime
from functools import cache, lru_cache, partial
from itertools import chain, islice

from django.conf import settings
from django.core.files.storage import default_storage
from django.db.models import QuerySet

from catalog.importing.records import PictureRecord, VariantRecord, load_families
from catalog.importing.tables import FORMULA_START
from catalog.models import Kind, Product
from catalog.money import to_major
from catalog.text import BILINGUAL_SEPARATOR, Text
from catalog.vocabulary import AttributeInfo, Value, Vocabulary, load_vocabulary

PRODUCTS_PER_QUERY = 500
LINES_AT_ONCE = 200


def export_csv(products: QuerySet[Product]) -> Iterator[str]:
    return csv_lines(export_rows(products))


def csv_lines(rows: Iterator[list[str]]) -> Iterator[str]:
    """Lines to be written as UTF-8. Excel needs the byte order mark to show Chinese."""
    yield "\ufeff"
    # A response passes each piece from thread to thread, so a piece is many lines.
    while some := list(islice(rows, LINES_AT_ONCE)):
        lines = io.StringIO()
        csv.writer(lines).writerows(some)
        yield lines.getvalue()


def export_rows(products: QuerySet[Product]) -> Iterator[list[str]]:
    """The header, then a row for each variant."""
    vocabulary = load_vocabulary()
    attributes = list(vocabulary.attributes.values())
    currency = settings.SHOP_CURRENCY
    yield [
        *("Handle", "SKU", "Name (en)", "Name (zh)", "Brand", "Category", "Published"),
        *(f"Price ({currency})", f"Sale price ({currency})", "Sale starts", "Sale ends", "Given away"),
        *("Stock", "Handling days", "Variant image", "Image", "Tags", "Description (en)", "Description (zh)"),
        *map(_header, attributes),
    ]
    sorting = cache(partial(_sorting, vocabulary))
    ids = sorted(set(products.values_list("id", flat=True)))
    batches = (ids[start : start + PRODUCTS_PER_QUERY] for start in range(0, len(ids), PRODUCTS_PER_QUERY))
    for family in chain.from_iterable(map(load_families, batches)):
        product, variants, pictures = family.product, family.variants, family.pictures
        # Only a handle keeps several rows together.
        handle = product.handle or (variants[0].sku if len(variants) > 1 else "")
        for variant in variants or [VariantRecord()]:
            specs = vocabulary.valid_specs({**product.specs, **variant.specs})
            yield [
                *map(as_text, (handle, variant.sku, product.name_en, product.name_zh)),
                *sorting(product.brand_id, product.category_id),
                _yes_or_no(product.published),
                *_terms(variant),
                *(_addresses(pictures, owner) for owner in (variant.id or 0, None)),
                *map(as_text, (product.tags, product.description_en, product.description_zh)),
                *(_cell(info, specs[info.slot]) if info.slot in specs else "" for info in attributes),
            ]


def as_text(cell: str) -> str:
    """A spreadsheet runs no cell that starts with an apostrophe, and the importer takes it off."""
    cell = cell.strip()
    return f"'{cell}" if FORMULA_START.match(cell) else cell


@lru_cache(maxsize=4096)
def _written(text: Text) -> str:
    alone = text.en or text.zh
    return alone if Text.parse(alone) == text else f"{text.en} {BILINGUAL_SEPARATOR} {text.zh}"


def _header(attribute: AttributeInfo) -> str:
    unit = f", {attribute.unit}" if attribute.kind == Kind.NUMBER and attribute.unit else ""
    return as_text(f"{_written(attribute.name)} [{attribute.kind}{unit}]")


def _sorting(vocabulary: Vocabulary, brand_id: int | None, category_id: int | None) -> tuple[str, str]:
    category = vocabulary.categories.get(category_id or 0)
    names = [vocabulary.categories[level].name for level in category.path] if category else []
    sides = ([name.en for name in names], [name.zh for name in names])
    path = Text(*(" > ".join(side).strip() if any(side) else "" for side in sides))
    return as_text(_written(vocabulary.brands.get(brand_id or 0, Text()))), as_text(_written(path))


def _terms(variant: VariantRecord) -> list[str]:
    def moment(when: datetime | None) -> str:
        return when.isoformat() if when else ""

    return [
        *("" if amount is None else str(to_major(amount)) for amount in (variant.price, variant.sale_price)),
        moment(variant.sale_starts),
        moment(variant.sale_ends),
        _yes_or_no(variant.given_away),
        "" if variant.stock is None else str(variant.stock),
        str(variant.handling_days),
    ]


def _addresses(pictures: list[PictureRecord], variant_id: int | None) -> str:
    own = (picture for picture in pictures if picture.variant_id == variant_id)
    return as_text(
        "\n".join(default_storage.url(picture.upload) if picture.upload else picture.address for picture in own)
    )


def _cell(attribute: AttributeInfo, value: Value) -> str:
    if isinstance(value, bool):
        return _yes_or_no(value)
    if isinstance(value, list):
        names = [_written(attribute.choices[choice]) for choice in value if choice in attribute.choices]
        return as_text(
            "\n".join(name.replace(",", "\\,") if attribute.kind == Kind.CHOICES else name for name in names)
        )
    return as_text(value) if isinstance(value, str) else f"{value:.15g}"


def _yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
