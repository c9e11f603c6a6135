"""Stored products as plain records, with their models' fields. A model's instance takes ten times as long to make."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar, TypeAlias

from django.db.models import Model

from catalog.models import Picture, Product, Variant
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
