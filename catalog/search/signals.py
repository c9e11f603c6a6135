"""Every `save` and `delete` in the catalog writes a change row."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Model, Q
from django.db.models.signals import m2m_changed, post_delete, post_save, pre_delete, pre_save

from catalog.models import (
    Attribute,
    Brand,
    Category,
    Choice,
    DeliveryOption,
    DeliveryZone,
    Meaning,
    Phrase,
    Picture,
    Product,
    Variant,
)
from catalog.search.feed import lock_catalog, record_change

PRODUCT_MODELS = (Product, Variant, Picture)
VOCABULARY_MODELS = (Category, Brand, Attribute, Choice, Phrase, Meaning, DeliveryOption, DeliveryZone)


def _products_described_by(instance: Model) -> Iterable[int]:
    products = Product.objects.values_list("id", flat=True)
    if isinstance(instance, Brand):
        return products.filter(brand=instance.pk)
    if isinstance(instance, Category):
        family = level = {instance.pk}
        while level := set(Category.objects.filter(parent__in=level).values_list("id", flat=True)) - family:
            family = family | level
        return products.filter(category__in=family)
    if isinstance(instance, Attribute | Choice):
        slot = Attribute(pk=instance.attribute_id).slot if isinstance(instance, Choice) else instance.slot
        return products.filter(Q(specs__has_key=slot) | Q(variants__specs__has_key=slot))
    return ()


def _before(**_: Any) -> None:
    lock_catalog()


def _after(instance: Model, created: bool = False, action: str = "post", origin: object = None, **_: Any) -> None:
    if isinstance(instance, Choice) and getattr(origin, "model", type(origin)) is Attribute:
        return  # the attribute's own change covers all of its choices
    if isinstance(instance, Product):
        record_change([instance.pk])
    elif isinstance(instance, Variant | Picture):
        record_change([instance.product_id])
    elif action.startswith("post"):
        record_change(() if created else _products_described_by(instance), vocabulary=True)


for _model in (*PRODUCT_MODELS, *VOCABULARY_MODELS):
    pre_save.connect(_before, _model)
    pre_delete.connect(_before, _model)
    post_save.connect(_after, _model)
    post_delete.connect(_after, _model)
for _link in (Phrase.implies.through, Meaning.choices.through):
    m2m_changed.connect(_after, _link)
