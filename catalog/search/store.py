"""The index on this host's disk. It is derived: when it is missing, damaged or from another history, it is rebuilt."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from catalog.models import Product
from catalog.search import feed
from catalog.search.documents import index_products
from catalog.search.feed import Position
from catalog.search.segment import Segment, build_segment, merge_segments
from catalog.search.words import TERMS_VERSION
from catalog.vocabulary import load_vocabulary

PRODUCTS_PER_SEGMENT = 20_000


def _prefix() -> str:
    return f"v{TERMS_VERSION}-{settings.SHOP_CURRENCY}-"


def _folder(position: Position) -> Path:
    return settings.INDEX_DIR / f"{_prefix()}{position.id}-{position.stamp}"


def saved_position() -> Position | None:
    names = (path.name.removeprefix(_prefix()).split("-") for path in settings.INDEX_DIR.glob(f"{_prefix()}*"))
    return max((Position(int(number), stamp) for number, stamp in names), default=None)


def load() -> tuple[Position, Segment] | None:
    position = saved_position()
    if position is None or not feed.is_in_history(position):
        return None
    try:
        return position, Segment.load(_folder(position))
    except (OSError, ValueError, EOFError):
        return None


def update() -> tuple[Position, Segment]:
    """Bring the saved index up to the last change, and return it."""
    with _lock():
        position, now, saved = feed.head(), timezone.now(), load()
        if saved:
            base = saved[1]
            stale = feed.changed_products(id__gt=saved[0].id)
            stale.update(base.columns["product"][base.columns["expires"] <= now.timestamp()].tolist())
            if saved[0] == position and not stale:
                return saved
        else:
            base, stale = build_segment([]), set(Product.objects.values_list("id", flat=True))
        if position == feed.START and not stale:
            return position, base
        if position == feed.START or (saved and saved[0] == position):
            # A saved index is named after its change, so a new one needs a new change.
            feed.record_change(stale)
            return update()

        ids, vocabulary = sorted(stale), load_vocabulary()
        parts = [(base, ~np.isin(base.columns["product"], ids))]
        for start in range(0, len(ids), PRODUCTS_PER_SEGMENT):
            fresh = index_products(ids[start : start + PRODUCTS_PER_SEGMENT], vocabulary, now)
            parts.append((fresh, np.ones(len(fresh), bool)))
        _save(position, merge_segments(parts))
        return position, Segment.load(_folder(position))


def update_apart() -> tuple[Position, Segment]:
    """For a process that serves. Merging a large index there would slow every turn, and take gigabytes."""
    if not Product.objects.order_by()[PRODUCTS_PER_SEGMENT:].exists():
        return update()
    before = saved_position()
    with _lock():
        # An import on this host holds the lock until it has done the work itself.
        if saved_position() != before and (saved := load()):
            return saved
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-P", "-m", "django", "update_index"]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, check=True)
    return load() or update()


@contextmanager
def bulk_changes() -> Iterator[None]:
    """Around an import: this host indexes once, at the end, and the products are searchable on return."""
    with _lock():
        yield
        update()


def _save(position: Position, segment: Segment) -> None:
    draft = Path(tempfile.mkdtemp(prefix="draft-", dir=settings.INDEX_DIR))
    try:
        segment.save(draft)
        for path in draft.iterdir():
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        shutil.rmtree(_folder(position), ignore_errors=True)
        folder = draft.rename(_folder(position))
    finally:
        # On a disk that is nearly full, half a draft would take the room that the database needs.
        shutil.rmtree(draft, ignore_errors=True)
    # Processes that still map an old folder's files keep them until they let go.
    for other in settings.INDEX_DIR.iterdir():
        if other.is_dir() and other != folder:
            shutil.rmtree(other, ignore_errors=True)


def _lock() -> FileLock:
    settings.INDEX_DIR.mkdir(exist_ok=True)
    return FileLock(settings.INDEX_DIR.with_suffix(".lock"), is_singleton=True)
