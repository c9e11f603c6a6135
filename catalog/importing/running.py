"""Carrying out a plan, in short batches."""

import gc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from django.db import transaction

from catalog.importing.drafts import Drafter
from catalog.importing.entries import read_groups
from catalog.importing.errors import UnusableFile
from catalog.importing.formats import FORMATS
from catalog.importing.merging import Batch, Merge, Merger
from catalog.importing.pace import Pace
from catalog.importing.plan import Plan
from catalog.importing.planning import make_plan
from catalog.importing.report import Progress, Report
from catalog.importing.skus import SkuMaker
from catalog.importing.tables import decoding_once
from catalog.search import feed, store

ROWS_PER_BATCH = 400
OBJECTS_BETWEEN_COLLECTIONS = 100_000

Listener = Callable[[Progress], object]


@decoding_once()
def import_file(path: Path, progress: Listener | None = None) -> Report:
    return run_import(path, make_plan(path), progress)


def dry_run(path: Path, plan: Plan) -> Report:
    """What `run_import` would report. It writes nothing."""
    report = Report()
    merger = Merger(plan, report)
    with _rare_collections():
        for _rows_done, batch in _batches(path, plan, report):
            merger.accept(Merge(merger, batch))
    return _in_order(report)


def run_import(path: Path, plan: Plan, progress: Listener | None = None, resume: Progress | None = None) -> Report:
    """The products are searchable when it returns. `resume` is the last progress of a run that was stopped."""
    with _rare_collections(), store.bulk_changes():
        return _in_order(_store_rows(path, plan, progress, resume or Progress()))


def _store_rows(path: Path, plan: Plan, progress: Listener | None, resume: Progress) -> Report:
    report = Report()
    merger, pace = Merger(plan, report), Pace()
    for rows_done, batch in _batches(path, plan, report):
        if rows_done <= resume.rows_done:
            # Read again but not written: later rows must know which SKUs these took.
            merger.accept(Merge(merger, batch))
            report.added, report.changed = resume.added, resume.changed
            continue
        pace.wait()
        merger.accept(_commit(merger, batch, pace))
        pace.note_commit()
        if progress:
            progress(Progress(rows_done, plan.rows, report.added, report.changed))
    return report


def _commit(merger: Merger, batch: Batch, pace: Pace) -> Merge:
    """Shoppers wait while the catalog is locked, so it is locked only at the first write."""
    with ExitStack() as until_committed:
        read_at = feed.head()

        @cache
        def lock() -> bool:
            """Returns whether what was read is still so."""
            until_committed.enter_context(transaction.atomic())
            feed.lock_catalog()
            pace.note_lock()
            return feed.head() == read_at

        taxonomy = merger.taxonomy
        taxonomy.lock, taxonomy.changed = lock, False
        merge = Merge(merger, batch)
        if merge.stored.touched or taxonomy.changed:
            save = merge.stored.saver()
            if not lock():
                merge = Merge(merger, batch)
                save = merge.stored.saver()
            feed.record_change(save(), vocabulary=taxonomy.changed)
    return merge


def _batches(path: Path, plan: Plan, report: Report) -> Iterator[tuple[int, Batch]]:
    if plan.problems:
        raise UnusableFile(" ".join(plan.problems))
    drafter, maker, tidy = Drafter(plan, report), SkuMaker(plan), FORMATS[plan.format].tidy
    batch: Batch = []
    rows_done = rows_sent = 0
    for group in read_groups(path, plan):
        rows_done += len(group)
        tidy(group, plan)
        if draft := drafter.draft(group):
            batch.append((draft, [maker.skus(draft, variant) for variant in draft.variants]))
        if rows_done - rows_sent >= ROWS_PER_BATCH:
            yield rows_done, batch
            batch, rows_sent = [], rows_done
    if rows_done > rows_sent:
        yield rows_done, batch


@contextmanager
def _rare_collections() -> Iterator[None]:
    """A batch's objects die together and form no cycles. Searching them for some took a sixth of an import."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _in_order(report: Report) -> Report:
    report.rejected.sort()
    report.warnings.sort()
    return report
