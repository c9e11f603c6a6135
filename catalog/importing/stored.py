"""The stored products that a batch speaks of, and the writing of what it changed in them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any

from catalog.importing.bulk import Write
from catalog.importing.records import Family, PictureRecord, Record, VariantRecord, field_names, load_families
from catalog.models import Picture, Product, Variant
from catalog.prepared import Prepared

_BY_SKU = Prepared(Variant.objects.order_by().values_list("product"), "sku")
_BY_HANDLE = Prepared(Product.objects.values_list("id"), "handle")


class Stored:
    def __init__(self, handles: Collection[str], skus: Collection[str]) -> None:
        families = load_families({pk for (pk,) in (*_BY_SKU(skus), *_BY_HANDLE(handles))})
        self.by_handle = {family.product.handle: family for family in families}
        self.by_sku = {variant.sku: (family, variant) for family in families for variant in family.variants}
        self.touched: dict[Family, None] = {}
        self.dropped_pictures: list[int] = []
        self._shown: dict[PictureRecord, VariantRecord] = {}
        self._edited: dict[Record, dict[str, Any]] = defaultdict(dict)

    def assign(self, family: Family, record: Record, values: dict[str, Any]) -> None:
        for name, value in values.items():
            if getattr(record, name) != value:
                if record.id:
                    self._edited[record].setdefault(name, getattr(record, name))
                setattr(record, name, value)
                self.touched[family] = None

    def before(self, record: Record) -> dict[str, Any]:
        """The stored values of the fields that were changed."""
        return self._edited.get(record, {})

    def add_picture(self, family: Family, variant: VariantRecord | None, address: str) -> None:
        position = max((picture.position + 1 for picture in family.pictures), default=0)
        family.pictures.append(PictureRecord(address=address, position=position))
        if variant:
            self._shown[family.pictures[-1]] = variant

    def saver(self) -> Callable[[], list[int]]:
        """Does all that needs no lock. What it returns writes, and gives the ids of the products that changed."""
        families = self.touched
        products = _insertions([family.product for family in families])
        variants = _insertions([variant for family in families for variant in family.variants])
        pictures = _insertions([picture for family in families for picture in family.pictures])
        alike: dict[tuple[type[Record], frozenset[str]], list[Record]] = defaultdict(list)
        for record, names in self._edited.items():
            alike[type(record), frozenset(names)].append(record)
        updates = [Write(records, sorted(names)) for (_kind, names), records in alike.items()]

        def save() -> list[int]:
            products()
            for family in families:
                for variant in family.variants:
                    variant.product_id = family.product.id
                for picture in family.pictures:
                    picture.product_id = family.product.id
            for write in updates:
                write.update()
            variants()
            for picture, variant in self._shown.items():
                picture.variant_id = variant.id
            if self.dropped_pictures:
                Picture.objects.filter(id__in=self.dropped_pictures).delete()
            pictures()
            return [family.product.id for family in families if family.product.id]

        return save


def _insertions(records: Sequence[Record]) -> Callable[[], None]:
    new = [record for record in records if record.id is None]
    return Write(new, field_names(type(new[0]))[1:]).insert if new else lambda: None
