from celery import shared_task

from shop.payments import holds, refunds


@shared_task
def release_holds() -> None:
    holds.release_expired()


@shared_task
def finish_refunds() -> None:
    refunds.finish_unanswered()
