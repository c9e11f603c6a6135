"""What the catalog API takes and gives."""

import re
from typing import Any

import nh3
from django.conf import settings
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from catalog.criteria import NO, YES, Criterion, Op, attribute_slot
from catalog.listings import Listing
from catalog.models import Kind
from catalog.models.taxonomy import attribute_id
from catalog.money import to_major
from catalog.pictures import thumbnail_url
from catalog.vocabulary import Specs, Value

LARGEST_ID = 2**31 - 1
_NUMBER = r"-?\d{1,15}(?:\.\d{1,15})?"


class TextSerializer(serializers.Serializer):
    """Either language may be empty."""

    en = serializers.CharField()
    zh = serializers.CharField()


class NamedSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = TextSerializer()


class CategorySerializer(NamedSerializer):
    url = serializers.CharField()
    children = serializers.ListField(child=serializers.IntegerField())
    path = serializers.ListField(child=serializers.IntegerField(), help_text="From the root down to itself.")


class AttributeSerializer(NamedSerializer):
    kind = serializers.ChoiceField(Kind.values)
    unit = serializers.CharField()


@extend_schema_field({"type": "string", "format": "decimal", "examples": ["249.00"]})
class AmountField(serializers.Field):
    def to_representation(self, minor: int) -> str:
        return str(to_major(minor))


@extend_schema_field(
    {
        "oneOf": [
            *({"type": t} for t in ("number", "boolean", "string")),
            {"type": "array", "items": {"type": "integer"}},
        ]
    }
)
class ValueField(serializers.Field):
    def to_representation(self, value: Value) -> Value:
        return value


class SpecSerializer(serializers.Serializer):
    attribute = AttributeSerializer()
    value = ValueField(help_text="A number in the attribute's unit, true or false, free text, or the ids of choices.")
    choices = NamedSerializer(many=True)


@extend_schema_field(SpecSerializer(many=True))
class SpecsField(serializers.Field):
    one = SpecSerializer()

    def to_representation(self, specs: Specs) -> Any:
        rows = []
        for slot, value in specs.items():
            info = self.context["vocabulary"].attributes[slot]
            chosen = [pk for pk in value if pk in info.choices] if isinstance(value, list) else []
            choices = [{"id": pk, "name": info.choices[pk]} for pk in chosen]
            row = {"attribute": attribute_row(info), "value": chosen or value, "choices": choices}
            rows.append(self.one.to_representation(row))
        return rows


def attribute_row(info: Any) -> dict[str, Any]:
    return {"id": attribute_id(info.slot), "name": info.name, "kind": info.kind.value, "unit": info.unit}


class OfferSerializer(serializers.Serializer):
    price = AmountField()
    regular_price = AmountField()
    currency = serializers.SerializerMethodField()
    available = serializers.BooleanField()
    stock = serializers.IntegerField(allow_null=True, help_text="Null if the shop does not count it.")
    handling_days = serializers.IntegerField()

    def get_currency(self, offer: Any) -> str:
        return str(settings.SHOP_CURRENCY)


class VariantSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    sku = serializers.CharField()
    options = SpecsField(help_text="These win over the product's specs.")
    offer = OfferSerializer()
    last_known = serializers.BooleanField(help_text="The shop's live endpoint has not lately confirmed the offer.")
    picture = serializers.CharField()


class ProductSerializer(NamedSerializer):
    url = serializers.CharField()
    description = serializers.SerializerMethodField(help_text="Sanitised HTML.")
    category = serializers.IntegerField(source="category_id", allow_null=True)
    brand = serializers.IntegerField(source="brand_id", allow_null=True)
    specs = SpecsField(help_text="An attribute that is missing is unknown.")
    pictures = serializers.ListField(child=serializers.CharField())
    thumbnail = serializers.SerializerMethodField()
    variants = VariantSerializer(source="items", many=True, help_text="All that are for sale, whatever the filters.")

    @extend_schema_field(TextSerializer)
    def get_description(self, listing: Listing) -> dict[str, str]:
        return {"en": nh3.clean(listing.description.en), "zh": nh3.clean(listing.description.zh)}

    def get_thumbnail(self, listing: Listing) -> str:
        return thumbnail_url(listing.pictures[0]) if listing.pictures else ""


def _ids(help_text: str) -> serializers.ListField:
    child = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)
    return serializers.ListField(child=child, required=False, max_length=50, help_text=help_text)


def _amount() -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=19, decimal_places=4, min_value=0, required=False)


class ProductQuerySerializer(serializers.Serializer):
    """All filters hold on one variant."""

    q = serializers.CharField(required=False, max_length=200, help_text="Words that a product has, in either language.")
    category = _ids("Any of these categories, or one below them.")
    brand = _ids("Any of these brands.")
    min_price = _amount()
    max_price = _amount()
    in_stock = serializers.BooleanField(default=False, help_text="Leave out what is sold out.")
    spec = serializers.ListField(
        child=serializers.CharField(max_length=500),
        required=False,
        max_length=20,
        help_text="An attribute's id and a value: `7:..45`, `7:13..14.5`, `7:16`, `8:true`, or choices, `9:31,32`.",
    )
    sort = serializers.ChoiceField(["relevance", "price", "-price"], default="relevance")

    def validate_spec(self, specs: list[str]) -> list[Criterion]:
        return [self._criterion(*spec.partition(":")[::2]) for spec in specs]

    def _criterion(self, attribute: str, wanted: str) -> Criterion:
        slot = attribute_slot(int(attribute)) if attribute.isdecimal() else ""
        info = self.context["vocabulary"].attributes.get(slot)
        if info is None:
            raise serializers.ValidationError(f"No attribute has the id {attribute!r}.")
        if info.kind == Kind.NUMBER and re.fullmatch(rf"{_NUMBER}|({_NUMBER})?\.\.({_NUMBER})?", wanted):
            low, dots, high = wanted.partition("..")
            least, most = (float(limit) if limit else None for limit in (low, high if dots else low))
            return Criterion(slot, Op.BETWEEN, least, most)
        if info.kind == Kind.BOOLEAN and wanted in ("true", "false"):
            return Criterion(slot, Op.ANY_OF, ids=(YES if wanted == "true" else NO,))
        if info.choices and re.fullmatch(r"\d{1,9}(,\d{1,9})*", wanted):
            return Criterion(slot, Op.ANY_OF, ids=tuple(map(int, wanted.split(","))))
        raise serializers.ValidationError(f"{wanted!r} is no filter for attribute {attribute}, of kind {info.kind}.")
