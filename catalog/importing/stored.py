"""The stored products that a batch speaks of, and the writing of what it changed in them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model

from catalog.importing.bulk import insert_rows, update_rows
from catalog.models import Picture, Product, Variant


@dataclass(eq=False, slots=True)
class Family:
    product: Product
    variants: list[Variant] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)


class Stored:
    def __init__(self, handles: Collection[str], skus: Collection[str]) -> None:
        owners = Variant.objects.filter(sku__in=skus).values_list("product", flat=True)
        ids = {*owners, *Product.objects.filter(handle__in=handles).values_list("id", flat=True)}
        families = {product.pk: Family(product) for product in Product.objects.filter(id__in=ids)}
        self.by_handle = {family.product.handle: family for family in families.values()}
        self.by_sku: dict[str, tuple[Family, Variant]] = {}
        for variant in Variant.objects.filter(product__in=ids):
            families[variant.product_id].variants.append(variant)
            self.by_sku[variant.sku] = families[variant.product_id], variant
        for picture in Picture.objects.filter(product__in=ids):
            families[picture.product_id].pictures.append(picture)
        self.touched: dict[Family, None] = {}
        self.dropped_pictures: list[int] = []
        self._edited: dict[int, Model] = {}

    def assign(self, family: Family, row: Model, values: dict[str, Any]) -> None:
        for name, value in values.items():
            if getattr(row, name) != value:
                setattr(row, name, value)
                self._edited[id(row)] = row
                self.touched[family] = None

    def save(self) -> list[int]:
        """Returns the ids of the products that changed."""
        families = self.touched
        self._write(Product, (family.product for family in families))
        for family in families:
            for variant in family.variants:
                variant.product_id = family.product.pk
        self._write(Variant, (variant for family in families for variant in family.variants))
        Picture.objects.filter(id__in=self.dropped_pictures).delete()
        for family in families:
            for picture in family.pictures:
                picture.product_id = family.product.pk
                if picture.pk is None and picture.variant:
                    picture.variant_id = picture.variant.pk
        self._write(Picture, (picture for family in families for picture in family.pictures))
        return [family.product.pk for family in families]

    def _write(self, model: type[Model], rows: Iterable[Model]) -> None:
        wanted = [row for row in rows if row.pk is None or id(row) in self._edited]
        update_rows(model, [row for row in wanted if row.pk is not None])
        insert_rows(model, [row for row in wanted if row.pk is None])
