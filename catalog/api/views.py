"""The read-only catalog API. It shows what the shop's pages show: published products that are for sale."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import generics
from rest_framework.exceptions import NotFound
from rest_framework.pagination import PageNumberPagination

from catalog.api import serializers
from catalog.criteria import BRAND, CATEGORY, PRICE, TEXT, Criterion, Op, attribute_slot
from catalog.listings import Listing
from catalog.search.live import Catalog, current
from catalog.search.matching import fitting
from catalog.search.ordering import best
from catalog.search.segment import Rows
from catalog.search.text import relevance

SORTS = {"relevance": None, "price": Criterion(PRICE, Op.LOW), "-price": Criterion(PRICE, Op.HIGH)}
NOT_FOUND = OpenApiResponse(description="There is no such thing, or it is not for sale.")


class Pages(PageNumberPagination):
    page_size = 20
    page_size_query_param = "page_size"
    max_page_size = 100

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        # The framework says `nullable`, which OpenAPI 3.1 no longer has.
        described = super().get_paginated_response_schema(schema)
        described["properties"] |= {
            link: {"type": ["string", "null"], "format": "uri"} for link in ("next", "previous")
        }
        return described


@dataclass(frozen=True)
class Found:
    """The products that fit, as a sequence that orders and loads only the page that is asked of it."""

    catalog: Catalog
    rows: Rows
    words: tuple[str, ...]
    sort: Criterion | None

    def __len__(self) -> int:
        return self.catalog.index.count_products(self.rows)

    def __getitem__(self, page: slice) -> list[Listing]:
        scores = relevance(self.catalog.index, self.words, self.rows)
        hits = best(self.catalog, self.rows, scores, page.stop, self.sort)[page]
        return [listing for listing in self.catalog.listings([hit.product for hit in hits]).values() if listing.items]


def find(catalog: Catalog, query: dict[str, Any]) -> Found:
    words = (query["q"],) if query.get("q") else ()
    limits = [float(query[name]) if name in query else None for name in ("min_price", "max_price")]
    criteria = [
        *(Criterion(slot, Op.ANY_OF, ids=tuple(query[slot])) for slot in (CATEGORY, BRAND) if query.get(slot)),
        *([Criterion(TEXT, Op.ANY_OF, words=words)] if words else []),
        Criterion(PRICE, Op.BETWEEN, limits[0], limits[1]),
        *query.get("spec", ()),
    ]
    return Found(catalog, fitting(catalog, criteria, sold_out=not query["in_stock"]), words, SORTS[query["sort"]])


@extend_schema(tags=["catalog"])
class CatalogView(generics.GenericAPIView):
    pagination_class = Pages

    @cached_property
    def catalog(self) -> Catalog:
        return current()

    def get_serializer_context(self) -> dict[str, Any]:
        # Drawing up the schema needs no database.
        return {} if getattr(self, "swagger_fake_view", False) else {"vocabulary": self.catalog.vocabulary}


class Categories(CatalogView, generics.ListAPIView):
    """The category tree, each parent before its children."""

    serializer_class = serializers.CategorySerializer

    def get_queryset(self) -> Any:
        return list(self.catalog.vocabulary.categories.values())


class Brands(CatalogView, generics.ListAPIView):
    """All brands."""

    serializer_class = serializers.NamedSerializer

    def get_queryset(self) -> Any:
        return [{"id": pk, "name": name} for pk, name in sorted(self.catalog.vocabulary.brands.items())]


class Attributes(CatalogView, generics.ListAPIView):
    """What products are described by."""

    serializer_class = serializers.AttributeSerializer

    def get_queryset(self) -> Any:
        return [serializers.attribute_row(info) for info in self.catalog.vocabulary.attributes.values()]


@extend_schema(responses={200: serializers.NamedSerializer(many=True), 404: NOT_FOUND})
class Choices(CatalogView, generics.ListAPIView):
    """The choices of one attribute."""

    serializer_class = serializers.NamedSerializer

    def get_queryset(self) -> Any:
        attribute = self.catalog.vocabulary.attributes.get(attribute_slot(self.kwargs["id"]))
        if attribute is None:
            raise NotFound
        return [{"id": pk, "name": name} for pk, name in attribute.choices.items()]


@extend_schema(
    parameters=[serializers.ProductQuerySerializer],
    responses={
        200: serializers.ProductSerializer(many=True),
        400: OpenApiResponse(OpenApiTypes.OBJECT, "The messages for each bad parameter."),
    },
)
class Products(CatalogView, generics.ListAPIView):
    """Search and filter products. All filters hold on one variant."""

    serializer_class = serializers.ProductSerializer

    def get_queryset(self) -> Any:
        context = self.get_serializer_context()
        query = serializers.ProductQuerySerializer(data=self.request.query_params, context=context)
        query.is_valid(raise_exception=True)
        return find(self.catalog, query.validated_data)


@extend_schema(responses={200: serializers.ProductSerializer, 404: NOT_FOUND})
class Product(CatalogView, generics.RetrieveAPIView):
    """One product."""

    serializer_class = serializers.ProductSerializer

    def get_object(self) -> Listing:
        pk = self.kwargs["id"]
        listing = self.catalog.listing(pk) if pk <= serializers.LARGEST_ID else None
        if not (listing and listing.items):
            raise NotFound
        return listing
