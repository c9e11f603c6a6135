"""The stored catalog as plain values."""

from catalog.models import Attribute, Product, Variant
from catalog.vocabulary import load_vocabulary


def variant(sku):
    return Variant.objects.get(sku=sku)


def prices():
    return dict(Variant.objects.values_list("sku", "price"))


def kinds():
    return {str(attribute): (attribute.kind, attribute.unit) for attribute in Attribute.objects.all()}


def described(specs):
    return dict(load_vocabulary().describe(specs))


def facts(sku):
    return described(variant(sku).product.specs)


def options(sku):
    return described(variant(sku).specs)


def path_of(category):
    return [*path_of(category.parent), category.name] if category else []


def pictures(product):
    return [(picture.variant and picture.variant.sku, picture.address) for picture in product.pictures.all()]


def rows(remarks):
    return [remark.row for remark in remarks]


def snapshot():
    """Everything but ids and handles."""
    attributes = load_vocabulary().attributes

    def named(specs):
        return {
            (info.name, info.kind, info.unit): [info.choices[pk] for pk in value] if isinstance(value, list) else value
            for slot, value in specs.items()
            for info in [attributes[slot]]
        }

    terms = ("price", "sale_price", "sale_starts", "sale_ends", "given_away", "stock", "handling_days")
    return {
        row.sku: (
            (product.name, product.description_en, product.description_zh, product.tags, product.published),
            (product.brand and product.brand.name, path_of(product.category), named(product.specs), pictures(product)),
            ([getattr(row, term) for term in terms], named(row.specs), product.variants.count()),
        )
        for product in Product.objects.all()
        for row in product.variants.all()
    }
