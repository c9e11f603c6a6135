from celery import shared_task

from catalog import import_jobs, pictures
from catalog.live_offers import checking


@shared_task
def work_on_import(job_id: int) -> None:
    import_jobs.work(job_id)


@shared_task
def resume_imports() -> None:
    """A killed worker loses its task, so the jobs that have gone quiet are queued again."""
    for job_id in import_jobs.stalled():
        work_on_import.delay(job_id)
    import_jobs.delete_leftovers()


@shared_task
def sweep_pictures() -> None:
    pictures.delete_unused()


@shared_task
def confirm_sold_out() -> None:
    checking.confirm_sold_out()
