from catalog.models.changes import Change
from catalog.models.delivery import DeliveryOption, DeliveryZone
from catalog.models.jobs import ImportJob
from catalog.models.phrases import Meaning, Phrase
from catalog.models.products import Picture, Product, Variant
from catalog.models.reported import ReportedStock
from catalog.models.taxonomy import Attribute, Brand, Category, Choice, Kind

__all__ = [
    "Attribute",
    "Brand",
    "Category",
    "Change",
    "Choice",
    "DeliveryOption",
    "DeliveryZone",
    "ImportJob",
    "Kind",
    "Meaning",
    "Phrase",
    "Picture",
    "Product",
    "ReportedStock",
    "Variant",
]
