"""Carrying out a plan, in short batches."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from django.db import connection, transaction

from catalog.importing.drafts import Draft, Drafter
from catalog.importing.entries import read_groups
from catalog.importing.errors import UnusableFile
from catalog.importing.formats import FORMATS
from catalog.importing.merging import Merger
from catalog.importing.plan import Plan
from catalog.importing.planning import make_plan
from catalog.importing.report import Progress, Report
from catalog.search import feed, store

ROWS_PER_BATCH = 400

Listener = Callable[[Progress], object]


def import_file(path: Path, progress: Listener | None = None) -> Report:
    return run_import(path, make_plan(path), progress)


def dry_run(path: Path, plan: Plan) -> Report:
    """What `run_import` would report. It writes nothing."""
    report = Report()
    merger = Merger(plan, report)
    for _rows_done, drafts in _batches(path, plan, report):
        merger.merge(drafts)
    return _in_order(report)


def run_import(path: Path, plan: Plan, progress: Listener | None = None, resume: Progress | None = None) -> Report:
    """The products are searchable when it returns. `resume` is the last progress of a run that was stopped."""
    report, resume = Report(), resume or Progress()
    with store.bulk_changes():
        merger = Merger(plan, report)
        rested_at = 0.0
        for rows_done, drafts in _batches(path, plan, report):
            if rows_done <= resume.rows_done:
                # Read again but not written: later rows must know which SKUs these took.
                merger.merge(drafts)
                report.added, report.changed = resume.added, resume.changed
                continue
            time.sleep(max(0, rested_at - time.monotonic()))
            held = _commit(merger, drafts)
            # SQLite keeps no queue of writers, so shoppers get in only if the import stays out as long as it was in.
            rested_at = time.monotonic() + (held if connection.vendor == "sqlite" else 0)
            if progress:
                progress(Progress(rows_done, plan.rows, report.added, report.changed))
    return _in_order(report)


def _commit(merger: Merger, drafts: list[Draft]) -> float:
    """Returns how long it held the catalog."""
    taxonomy = merger.taxonomy
    with transaction.atomic():
        feed.lock_catalog()
        started = time.monotonic()
        taxonomy.saving, taxonomy.changed = True, False
        ids = merger.merge(drafts).save()
        if ids or taxonomy.changed:
            feed.record_change(ids, vocabulary=taxonomy.changed)
    return time.monotonic() - started


def _batches(path: Path, plan: Plan, report: Report) -> Iterator[tuple[int, list[Draft]]]:
    if plan.problems:
        raise UnusableFile(" ".join(plan.problems))
    drafter, tidy = Drafter(plan, report), FORMATS[plan.format].tidy
    drafts: list[Draft] = []
    rows_done = rows_sent = 0
    for group in read_groups(path, plan):
        rows_done += len(group)
        tidy(group, plan)
        if draft := drafter.draft(group):
            drafts.append(draft)
        if rows_done - rows_sent >= ROWS_PER_BATCH:
            yield rows_done, drafts
            drafts, rows_sent = [], rows_done
    if rows_done > rows_sent:
        yield rows_done, drafts


def _in_order(report: Report) -> Report:
    report.rejected.sort()
    report.warnings.sort()
    return report
