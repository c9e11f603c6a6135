"""An import from the admin: uploaded -> read -> corrected and read again -> confirmed -> imported."""

from contextlib import suppress
from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any

from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import UploadedFile
from django.db import OperationalError
from django.db.models import F
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from catalog.importing import (
    Column,
    Plan,
    Progress,
    Report,
    UnusableFile,
    decoding_once,
    dry_run,
    make_plan,
    run_import,
)
from catalog.models import ImportJob

State = ImportJob.State

STALE_AFTER = timedelta(seconds=30)
ABANDONED_AFTER = timedelta(days=1)
MOST_STARTS_WITHOUT_PROGRESS = 3
MOST_REMARKS = 10_000
# The encoding and the decimal mark belong to one file, and a wrong mark would be a wrong price.
REMEMBERED = ("format", "header_row", "like")


class _Cancelled(Exception):
    pass


def create(upload: UploadedFile) -> ImportJob:
    job = ImportJob(filename=upload.name or "", language=translation.get_language() or "")
    FileSystemStorage(job.folder(), file_permissions_mode=0o600).save(job.path.name, upload)
    job.save()
    return job


def correct(job: ImportJob, overrules: dict[str, Any], columns: list[Column], options: list[Column]) -> None:
    """`overrules` are arguments of `make_plan`. The columns and options are those that the merchant changed."""
    plan = Plan.from_json(job.plan)
    before = _like(job.corrections) or replace(plan, columns=(), options=())

    def merged(old: tuple[Column, ...], new: list[Column]) -> tuple[Column, ...]:
        return tuple({c.header: replace(c, samples=(), decimal_mark="") for c in (*old, *new)}.values())

    like = replace(plan, columns=merged(before.columns, columns), options=merged(before.options, options), problems=())
    corrections = job.corrections | overrules | {"like": like.to_json()}
    _move(job, State.READING, corrections=corrections, error="", language=translation.get_language())


def confirm(job: ImportJob) -> None:
    if can_confirm(job):
        _move(job, State.IMPORTING, report={}, language=translation.get_language())


def can_confirm(job: ImportJob) -> bool:
    return job.state == State.PREVIEW and not job.error and bool(job.report.get("products"))


def cancel(job: ImportJob) -> None:
    if job.state in ImportJob.OPEN:
        _move(job, State.CANCELLED)


def work(job_id: int) -> None:
    """Take the job's next step, unless another worker is at it. A worker's lock dies with it."""
    job = ImportJob.objects.filter(pk=job_id, state__in=ImportJob.WORKING).first()
    if job is None:
        return
    with suppress(Timeout, _Cancelled), FileLock(job.path.with_suffix(".lock"), blocking=False):
        job.refresh_from_db()
        if job.state in ImportJob.WORKING:
            with translation.override(job.language):
                _step(job)


def stalled() -> list[int]:
    jobs = ImportJob.objects.filter(state__in=ImportJob.WORKING, updated_at__lt=timezone.now() - STALE_AFTER)
    return list(jobs.values_list("id", flat=True))


def delete_leftovers() -> None:
    """Cancel the previews that nobody came back to, and delete any file that a crash left behind."""
    long_ago = timezone.now() - ABANDONED_AFTER
    for job in ImportJob.objects.filter(state=State.PREVIEW, updated_at__lt=long_ago):
        cancel(job)
    needed = {key.hex for key in ImportJob.objects.filter(state__in=ImportJob.OPEN).values_list("key", flat=True)}
    for path in ImportJob.folder().glob("*"):
        with suppress(FileNotFoundError):
            if path.stem not in needed and path.stat().st_mtime < long_ago.timestamp():
                path.unlink()


def _step(job: ImportJob) -> None:
    if job.starts_without_progress >= MOST_STARTS_WITHOUT_PROGRESS:
        _move(job, State.FAILED, error=_("The worker stopped again and again on this file. Try it in smaller parts."))
        return
    ImportJob.objects.filter(pk=job.pk).update(starts_without_progress=F("starts_without_progress") + 1)
    try:
        (_read if job.state == State.READING else _import)(job)
    except UnusableFile as error:
        correctable = job.state == State.READING and job.plan
        _move(job, State.PREVIEW if correctable else State.FAILED, error=str(error), report={})
    except (OperationalError, _Cancelled):
        # A database that is busy or away leaves the job stalled, to be queued again.
        raise
    except Exception:
        if _move(job, State.FAILED, error=_("Something went wrong. The server's log has the details.")):
            raise


@decoding_once()
def _read(job: ImportJob) -> None:
    plan = None
    if not job.signature:
        plan = make_plan(job.path)
        last = ImportJob.objects.filter(signature=plan.signature, state=State.DONE).values_list("corrections").first()
        corrections = {name: value for name, value in (last[0] if last else {}).items() if name in REMEMBERED}
        known = {"signature": plan.signature, "corrections": corrections, "remembered": bool(corrections)}
        _move(job, State.READING, plan=plan.to_json(), **known)
    if job.corrections or plan is None:
        like = _like(job.corrections)
        roles = {column.header: column.role for column in like.columns} if like else {}
        plan = make_plan(job.path, **job.corrections | {"like": like, "roles": roles})
    report = {} if plan.problems else _summary(dry_run(job.path, plan))
    _move(job, State.PREVIEW, plan=plan.to_json(), report=report)


def _import(job: ImportJob) -> None:
    def note(progress: Progress) -> None:
        if not _move(job, State.IMPORTING, progress=asdict(progress)):
            raise _Cancelled

    report = run_import(job.path, Plan.from_json(job.plan), note, resume=Progress(**job.progress))
    _move(job, State.DONE, report=_summary(report))


def _like(corrections: dict[str, Any]) -> Plan | None:
    return Plan.from_json(corrections["like"]) if "like" in corrections else None


def _summary(report: Report) -> dict[str, Any]:
    shortened = replace(report, rejected=report.rejected[:MOST_REMARKS], warnings=report.warnings[:MOST_REMARKS])
    counts = {"unchanged": report.unchanged, "bad_rows": len(report.rejected), "warned": len(report.warnings)}
    return asdict(shortened) | counts


def _move(job: ImportJob, state: str, **values: Any) -> bool:
    """False if someone else moved the job first."""
    values |= {"state": state, "updated_at": timezone.now(), "starts_without_progress": 0}
    if not ImportJob.objects.filter(pk=job.pk, state=job.state).update(**values):
        return False
    for name, value in values.items():
        setattr(job, name, value)
    if state not in ImportJob.OPEN:
        job.path.unlink(missing_ok=True)
    return True
