import uuid
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class ImportJob(models.Model):
    """A file uploaded in the admin. All that the worker knows of it is here, so another worker can carry on."""

    class State(models.TextChoices):
        READING = "reading", _("Being read")
        PREVIEW = "preview", _("Waiting for you")
        IMPORTING = "importing", _("Being imported")
        DONE = "done", _("Imported")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    WORKING = (State.READING, State.IMPORTING)
    OPEN = (*WORKING, State.PREVIEW)

    key = models.UUIDField(default=uuid.uuid4, unique=True)
    filename = models.CharField(_("file"), max_length=255)
    state = models.CharField(_("state"), max_length=10, choices=State.choices, default=State.READING)
    language = models.CharField(max_length=10)
    # Of the first guess, before any correction: the next file with these columns will be guessed the same way.
    signature = models.CharField(max_length=64, blank=True, db_index=True)
    corrections = models.JSONField(default=dict)
    remembered = models.BooleanField(default=False)
    plan = models.JSONField(default=dict)
    progress = models.JSONField(default=dict)
    report = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    starts_without_progress = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(_("uploaded"), auto_now_add=True)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("import")
        verbose_name_plural = _("imports")

    def __str__(self) -> str:
        return self.filename

    @staticmethod
    def folder() -> Path:
        """Not under MEDIA_ROOT, which is public."""
        return Path(settings.DATA_DIR) / "imports"

    @property
    def path(self) -> Path:
        return self.folder() / self.key.hex
