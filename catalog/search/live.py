"""
The catalog as it is now.

`current()` costs one small query when nothing has changed. Otherwise it first applies the changes, so an edit shows
in the very next request. Only bulk changes are left to a background thread.
"""

import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db import connection
from django.utils import timezone

from catalog.listings import Listing, load_listings
from catalog.search import feed, store
from catalog.search.documents import index_products
from catalog.search.feed import Position
from catalog.search.index import Index
from catalog.search.profiles import Profile, profile_of
from catalog.vocabulary import Vocabulary, load_vocabulary

MOST_PRODUCTS_IN_A_REQUEST = 500
# Anything larger is a batch of an import. Indexing those as they came would stall every shopper until it ended.
LARGEST_CHANGE_IN_A_REQUEST = 50
MOST_UNSAVED_ROWS = 5000
MOST_CACHED_LISTINGS = 5000

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Catalog:
    """One version of the catalog. Its listings die with it, at the next change or when a sale starts or ends."""

    position: Position
    saved_at: Position
    behind: bool  # the index lacks a bulk change; listings are current all the same
    vocabulary: Vocabulary
    index: Index
    _listings: dict[int, Listing | None] = field(default_factory=dict)
    # What is derived from the index and the vocabulary alone, and lasts as long as both: see `per_catalog`.
    derived: dict[Any, Any] = field(default_factory=dict)

    def listings(self, product_ids: Collection[int]) -> dict[int, Listing]:
        """Those of the products that are published, in the order asked."""
        known = {pk: self._listings.get(pk, ...) for pk in product_ids}
        if missing := [pk for pk, listing in known.items() if listing is ...]:
            loaded = load_listings(missing, self.vocabulary, timezone.now())
            fresh = {pk: loaded.get(pk) for pk in missing}
            known.update(fresh)
            if len(self._listings) > MOST_CACHED_LISTINGS:
                self._listings.clear()
            # An index that is behind may not know of a sale, and so would not end this version in time.
            self._listings.update({pk: one for pk, one in fresh.items() if not (self.behind and _will_change(one))})
        return {pk: listing for pk, listing in known.items() if isinstance(listing, Listing)}

    def listing(self, product_id: int) -> Listing | None:
        return self.listings([product_id]).get(product_id)

    def profile(self, category_ids: tuple[int, ...] = (), *, sold_out: bool = False) -> Profile:
        """What the products in these categories, or in all, are like. Those in stock, unless `sold_out`."""
        family = self.vocabulary.family(category_ids) if category_ids else None
        return _profile(self, family, sold_out)


def per_catalog(work: Callable[Concatenate[Catalog, P], T]) -> Callable[Concatenate[Catalog, P], T]:
    """
    Keeps what is derived from the index and the vocabulary, until either changes.

    The result must hold no listing, which an order or a new picture changes without them, and not the catalog itself.
    What depends on the language takes it as an argument.
    """

    @wraps(work)
    def remembered(catalog: Catalog, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (work, args, *kwargs.items())
        if key not in catalog.derived:
            with catalog.index.deriving:
                if key not in catalog.derived:
                    catalog.derived[key] = work(catalog, *args, **kwargs)
        return catalog.derived[key]

    return remembered


@per_catalog
def _profile(catalog: Catalog, family: frozenset[int] | None, sold_out: bool) -> Profile:
    return profile_of(catalog.index, catalog.vocabulary, catalog.index.rows_in(family, sold_out))


def _will_change(listing: Listing | None) -> bool:
    return listing is not None and any(item.offer.changes_at for item in listing.items)


class _Follower:
    def __init__(self) -> None:
        self.catalog: Catalog | None = None
        self.lock = threading.Lock()
        self.saving: threading.Thread | None = None

    def current(self) -> Catalog:
        if (catalog := self.catalog) and self.is_current(catalog):
            return catalog
        with self.lock:
            if not (self.catalog and self.is_current(self.catalog)):
                self.catalog = _advance(self.catalog, timezone.now())
            if self.catalog.behind or len(self.catalog.index.recent) > MOST_UNSAVED_ROWS:
                self.save_in_background()
            return self.catalog

    def is_current(self, catalog: Catalog) -> bool:
        if catalog.position != feed.head():
            return False
        if catalog.behind:
            return bool(self.saving and self.saving.is_alive()) and store.saved_position() == catalog.saved_at
        return timezone.now().timestamp() < catalog.index.expires

    def save_in_background(self) -> None:
        if not (self.saving and self.saving.is_alive()):
            self.saving = threading.Thread(target=_save_index, name="indexer", daemon=True)
            self.saving.start()


def _save_index() -> None:
    try:
        store.update_apart()
    finally:
        connection.close()


def _advance(old: Catalog | None, now: datetime) -> Catalog:
    if old and not feed.is_in_history(old.position):
        old = None
    if old and store.saved_position() in (old.saved_at, None):
        saved_at, index, indexed_to, behind = old.saved_at, old.index, old.position, old.behind
    else:
        saved_at, base = store.load() or store.update_apart()
        index, indexed_to, behind = Index(base), saved_at, False

    position = feed.head()
    changes = feed.changes_between(min(indexed_to, old.position) if old else indexed_to, position)
    renamed = not old or any(change.vocabulary and change.id > old.position.id for change in changes)
    vocabulary = old.vocabulary if old and not renamed else load_vocabulary()

    stale, skipped = _affordable([change for change in changes if change.id > indexed_to.id])
    expired = index.expired_products(now.timestamp())
    if len(expired) > MOST_PRODUCTS_IN_A_REQUEST:
        expired, skipped = set(), True
    if stale := stale | expired:
        index = index.replacing(stale, index_products(stale, vocabulary, now))
    derived = old.derived if old and old.index is index and old.vocabulary is vocabulary else {}
    return Catalog(position, saved_at, behind or skipped, vocabulary, index, derived=derived)


def _affordable(changes: list[feed.Entry]) -> tuple[set[int], bool]:
    """The products of the newest changes that one request can afford, and whether any were left out."""
    room, taken, skipped = MOST_PRODUCTS_IN_A_REQUEST, [], False
    for change in reversed(changes):
        if change.size > min(room, LARGEST_CHANGE_IN_A_REQUEST):
            skipped = True
        elif change.size:
            room -= change.size
            taken.append(change.id)
    return feed.changed_products(id__in=taken) if taken else set(), skipped


current = _Follower().current
