import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Conversation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    token_digest = models.CharField(max_length=64)
    cart = models.CharField(max_length=64, db_index=True)
    owns_cart = models.BooleanField(default=False)
    led_to_order = models.BooleanField(default=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    profile = models.ForeignKey("agent.Profile", models.SET_NULL, null=True, related_name="+")
    version = models.PositiveIntegerField(_("turns"), default=0)
    # A copy of the last turn's, so that a turn begins with one read.
    record = models.TextField(blank=True)
    language = models.CharField(_("language"), max_length=10, blank=True)
    page_language = models.CharField(max_length=10, blank=True)
    last_turn_at = models.DateTimeField(_("last turn"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("conversation")
        verbose_name_plural = _("conversations")

    def __str__(self) -> str:
        return str(self.id)[:8]


class Turn(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns", db_index=False)
    version = models.PositiveIntegerField()
    # A client could put anything in its key.
    key_digest = models.CharField(max_length=64)
    record = models.TextField()
    audit = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["conversation", "version"], name="one_turn_for_a_version"),
            models.UniqueConstraint(fields=["conversation", "key_digest"], name="one_turn_for_a_key"),
        ]

    def __str__(self) -> str:
        return f"Turn {self.version}"
