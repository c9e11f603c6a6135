from typing import Any

from celery import shared_task
from celery.signals import beat_init

from shop import mail
from shop.privacy import jobs
from shop.privacy.kinds import JOBS

# Then the job goes to the back of the queue, so that mail and imports do not wait for a backlog.
SECONDS_AT_A_TIME = 10


@shared_task
def forget_what_is_due() -> None:
    for name in JOBS:
        forget.delay(name)


@shared_task
def forget(name: str) -> None:
    if jobs.run(JOBS[name], SECONDS_AT_A_TIME).under_way:
        forget.delay(name)


@beat_init.connect
def forget_at_start(**signal: Any) -> None:
    """Beat waits a whole interval before its first run, and a shop may be restarted more often than that."""
    forget_what_is_due.delay()


@shared_task
def deliver_mail(mail_id: int) -> None:
    mail.deliver(mail_id)


@shared_task
def retry_mail() -> None:
    for mail_id in mail.waiting():
        deliver_mail.delay(mail_id)
