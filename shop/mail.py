"""The shop's one way to send mail: a row, then Celery. It is sent at least once, even if a worker is killed."""

import logging
from datetime import timedelta

from celery import current_app
from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.db import transaction
from django.utils import timezone

from shop.models import Mail

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(minutes=2)
LONGEST_RETRY = timedelta(hours=4)


def is_set_up() -> bool:
    return bool(settings.EMAIL_URL)


def send(to: str, subject: str, text: str, *, html: str = "", user: User | None = None, about: str = "") -> None:
    """`user` and `about` let an erasure find the message while it waits."""
    if is_set_up():
        mail = Mail.objects.create(
            to=to, subject=" ".join(subject.split()), text=text, html=html, user=user, about=about
        )
        # If the queue is down, beat finds the row later.
        transaction.on_commit(lambda: current_app.send_task("shop.tasks.deliver_mail", [mail.id]), robust=True)


def waiting() -> list[int]:
    return list(Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at").values_list("id", flat=True)[:100])


def deliver(mail_id: int) -> None:
    now = timezone.now()
    due = Mail.objects.filter(id=mail_id, due_at__lte=now)
    mail = due.first()
    if mail is None:
        return
    # The next try is set before this one, which also keeps a second worker off the message.
    delay = min(FIRST_RETRY * 2 ** min(mail.attempts, 10), LONGEST_RETRY)
    if not due.update(attempts=mail.attempts + 1, due_at=now + delay):
        return
    try:
        send_mail(mail.subject, mail.text, None, [mail.to], html_message=mail.html or None)
    except (OSError, ValueError) as error:
        # Without the error's message, which names the recipient.
        logger.warning("Mail %s was not sent (%s). It will be tried again.", mail_id, type(error).__name__)
    else:
        mail.delete()
