"""Running the clean-up jobs. They keep no place: what is still due is what is left to do."""

import math
import time
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from shop.models import CleanUp
from shop.privacy.kinds import JOBS
from shop.privacy.register import Job
from shop.privacy.scrubbing import checkpoint, scrub

BATCH = 50
# SQLite has one writer, so a job rests for this many times as long as it worked.
REST = 2
MISSED_RUNS_UNTIL_OVERDUE = 3


@dataclass(frozen=True, slots=True)
class Status:
    job: Job
    last: CleanUp

    @property
    def overdue(self) -> bool:
        allowed = timedelta(seconds=max(settings.CLEANUP_SECONDS * MISSED_RUNS_UNTIL_OVERDUE, 60))
        return self.last.finished_at is None or timezone.now() - self.last.finished_at > allowed


def statuses() -> list[Status]:
    runs = CleanUp.objects.in_bulk()
    return [Status(job, runs.get(name) or CleanUp(name=name)) for name, job in JOBS.items()]


def run(job: Job, seconds: float = math.inf) -> CleanUp:
    """Work for about this long. If the result is still `under_way`, run it again."""
    deadline = time.monotonic() + seconds
    last = CleanUp.objects.get_or_create(name=job.name)[0]
    row = CleanUp.objects.filter(name=job.name)
    if not last.under_way:
        row.update(started_at=timezone.now(), count=0)
    cleared = 0
    try:
        while (count := _one_batch(job)) is not None:
            cleared += count
            if time.monotonic() >= deadline:
                break
        else:
            row.update(finished_at=timezone.now(), error="")
            scrub()
    except Exception as error:
        row.update(error=type(error).__name__)
        raise
    finally:
        row.update(count=F("count") + cleared, total=F("total") + cleared)
    return row.get()


def _one_batch(job: Job) -> int | None:
    began = time.monotonic()
    count = job.clear_some(BATCH)
    if count is not None:
        checkpoint()
        time.sleep((time.monotonic() - began) * REST)
    return count
