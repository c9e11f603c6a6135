"""What the shopper chose on a listing page. It lives in the address: ?brand=3&brand=7&price_max=300&sort=price."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

import numpy as np
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from catalog.criteria import BRAND, CATEGORY, NO, PRICE, YES, Criterion, Op
from catalog.models import Kind
from catalog.search.live import Catalog
from catalog.search.matching import meets
from catalog.search.segment import Mask, Rows
from catalog.vocabulary import Vocabulary

IN_STOCK, ON_SALE = "in_stock", "on_sale"
SWITCHES = {IN_STOCK: _("In stock"), ON_SALE: _("On sale")}

NEWEST = "newest"
PRICE_SORTS = {"price": Criterion(PRICE, Op.LOW), "-price": Criterion(PRICE, Op.HIGH)}
SORTS = {"price": _("Price: low to high"), "-price": _("Price: high to low"), NEWEST: _("Newest")}

LARGEST_NUMBER = 1e14


@dataclass(frozen=True, slots=True)
class Filter:
    """Any of the values, which are ids or numbers, and within the range."""

    values: tuple[float, ...] = ()
    low: float | None = None
    high: float | None = None

    def __bool__(self) -> bool:
        return bool(self.values) or self.has_range

    @property
    def has_range(self) -> bool:
        return self.low is not None or self.high is not None


@dataclass(frozen=True, slots=True)
class Selection:
    path: str
    query: str = ""
    filters: Mapping[str, Filter] = field(default_factory=dict)
    sort: str = ""
    left_out: bool = False  # the address had a value that is no number, or that the catalog no longer has

    def of(self, slot: str) -> Filter:
        return self.filters.get(slot, Filter())

    def setting(self, slot: str, chosen: Filter) -> "Selection":
        return replace(self, filters={**self.filters, slot: chosen})

    def cleared(self) -> "Selection":
        return replace(self, filters={})

    def address(self, page: int = 1) -> str:
        pairs = [("q", self.query)]
        for slot, chosen in self.filters.items():
            pairs += [(slot, written(value)) for value in chosen.values]
            pairs += [(f"{slot}_min", written(chosen.low)), (f"{slot}_max", written(chosen.high))]
        pairs += [("sort", self.sort), ("page", str(page) if page > 1 else "")]
        return f"{self.path}?{urlencode([pair for pair in pairs if pair[1]])}".removesuffix("?")


def written(number: float | None) -> str:
    return "" if number is None else f"{number:.15g}"


def read_selection(path: str, parameters: QueryDict, vocabulary: Vocabulary, query: str = "") -> Selection:
    filters, left_out = {}, False
    given = {name.removesuffix("_min").removesuffix("_max") for name in parameters}
    for slot in (*SWITCHES, CATEGORY, PRICE, BRAND, *vocabulary.attributes):
        if slot not in given:
            continue
        texts = set(parameters.getlist(slot)) - {""}
        values = {value for value in map(_number, texts) if value is not None and _allows(vocabulary, slot, value)}
        ends = [parameters.get(f"{slot}_{end}", "") for end in ("min", "max")]
        low, high = map(_number, ends) if is_numeric(vocabulary, slot) else (None, None)
        left_out |= len(values) + (low is not None) + (high is not None) < len(texts) + sum(map(bool, ends))
        if low is not None and high is not None and low > high:
            low, high = high, low
        if chosen := Filter(tuple(sorted(values)), low, high):
            filters[slot] = chosen
    sort = parameters.get("sort", "")
    return Selection(path, query, filters, sort if sort in SORTS else "", left_out)


def is_numeric(vocabulary: Vocabulary, slot: str) -> bool:
    return slot == PRICE or (slot in vocabulary.attributes and vocabulary.attributes[slot].kind == Kind.NUMBER)


def passing(catalog: Catalog, slot: str, chosen: Filter, rows: Rows) -> Mask:
    if slot in SWITCHES:
        return (catalog.index.available if slot == IN_STOCK else catalog.index.reduced).take(rows)
    if not is_numeric(catalog.vocabulary, slot):
        return meets(catalog, Criterion(slot, Op.ANY_OF, ids=tuple(map(int, chosen.values))), rows)
    within = meets(catalog, Criterion(slot, Op.BETWEEN, chosen.low, chosen.high), rows)
    equal = [meets(catalog, Criterion(slot, Op.BETWEEN, value, value), rows) for value in chosen.values]
    return within & np.any(equal, axis=0) if equal else within


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) and abs(number) < LARGEST_NUMBER else None


def _allows(vocabulary: Vocabulary, slot: str, value: float) -> bool:
    if slot in SWITCHES:
        return value == YES
    if slot in (CATEGORY, BRAND):
        return value in (vocabulary.categories if slot == CATEGORY else vocabulary.brands)
    if is_numeric(vocabulary, slot):
        return True
    attribute = vocabulary.attributes[slot]
    return value in ((NO, YES) if attribute.kind == Kind.BOOLEAN else attribute.choices)
