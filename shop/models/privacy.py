from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class SignIn(models.Model):
    """Whose a session is, which Django only writes inside it. An erasure has to find those of other devices."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True, related_name="+")
    # A session may still name a user whom staff have deleted.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_constraint=False, related_name="+")

    def __str__(self) -> str:
        return f"Session of user {self.user_id}"


class Mail(models.Model):
    """A message that waits to be sent. The queue holds only its id, so deleting the row takes it back."""

    to = models.EmailField()
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField(blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    about = models.CharField(max_length=64, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Mail {self.pk}"


class CleanUp(models.Model):
    """The last run of one job of shop/privacy/kinds.py."""

    name = models.CharField(primary_key=True, max_length=40)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    count = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    error = models.CharField(max_length=100, blank=True)

    class Meta:
        verbose_name = _("clean-up job")
        verbose_name_plural = _("clean-up jobs")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.name

    @property
    def under_way(self) -> bool:
        return self.started_at is not None and (self.finished_at is None or self.finished_at < self.started_at)
