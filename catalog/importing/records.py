"""Stored products as plain records, with their models' fields. A model's instance takes ten times as long to make."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import ClassVar, TypeAlias

from django.db.models import Model

from catalog.models import Picture, Product, Variant
from catalog.prepared import Prepared
from catalog.vocabulary import Specs


@dataclass(eq=False, slots=True)
class ProductRecord:
    model: ClassVar[type[Model]] = Product

    id: int | None = None
    name_en: str = ""
    name_zh: str = ""
    handle: str | None = None
    description_en: str = ""
    description_zh: str = ""
    category_id: int | None = None
    brand_id: int | None = None
    tags: str = ""
    specs: Specs = field(default_factory=dict)
    published: bool = True


@dataclass(eq=False, slots=True)
class VariantRecord:
    model: ClassVar[type[Model]] = Variant

    id: int | None = None
    product_id: int | None = None
    sku: str = ""
    specs: Specs = field(default_factory=dict)
    price: int | None = None
    given_away: bool = False
    sale_price: int | None = None
    sale_starts: datetime | None = None
    sale_ends: datetime | None = None
    stock: int | None = None
    handling_days: int = 0


@dataclass(eq=False, slots=True)
class PictureRecord:
    model: ClassVar[type[Model]] = Picture

    id: int | None = None
    product_id: int | None = None
    variant_id: int | None = None
    upload: str = ""
    address: str = ""
    position: int = 0


Record: TypeAlias = ProductRecord | VariantRecord | PictureRecord


@dataclass(eq=False, slots=True)
class Family:
    product: ProductRecord
    variants: list[VariantRecord] = field(default_factory=list)
    pictures: list[PictureRecord] = field(default_factory=list)


def field_names(kind: type[Record]) -> list[str]:
    return [one.name for one in fields(kind)]


_PRODUCTS = Prepared(Product.objects.order_by("id").values_list(*field_names(ProductRecord)), "id")
_VARIANTS = Prepared(Variant.objects.values_list(*field_names(VariantRecord)), "product")
_PICTURES = Prepared(Picture.objects.values_list(*field_names(PictureRecord)), "product")


def load_families(product_ids: Collection[int]) -> list[Family]:
    families = {row[0]: Family(ProductRecord(*row)) for row in _PRODUCTS(product_ids)}
    for row in _VARIANTS(families):
        families[row[1]].variants.append(VariantRecord(*row))
    for row in _PICTURES(families):
        families[row[1]].pictures.append(PictureRecord(*row))
    return list(families.values())
