from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from catalog.search.live import Catalog

P = ParamSpec("P")
T = TypeVar("T")


def per_catalog(work: Callable[Concatenate[Catalog, P], T]) -> Callable[Concatenate[Catalog, P], T]:
    """Keeps the result until the catalog changes. Not for what depends on the language or on what a shopper typed."""

    @wraps(work)
    def remembered(catalog: Catalog, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (work, args, *kwargs.items())
        if key not in catalog.derived:
            catalog.derived[key] = work(catalog, *args, **kwargs)
        return catalog.derived[key]

    return remembered
