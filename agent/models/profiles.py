import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone


def new_profile_key() -> str:
    return secrets.token_urlsafe(24)


class Profile(models.Model):
    """Made by a shopper's first consent, and never otherwise. A guest's cookie holds its key, signed."""

    key = models.CharField(primary_key=True, max_length=64, default=new_profile_key)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    keeps_history = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key[:6]


class Preference(models.Model):
    """One agent.memory.facts.Fact: something about the shopper, or an entry of their history."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="preferences", db_index=False)
    fact_id = models.BigIntegerField()
    fact = models.JSONField()
    confirmed_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "fact_id"], name="one_preference_for_a_fact")]

    def __str__(self) -> str:
        return f"Preference {self.pk}"

    @property
    def expires_at(self) -> datetime:
        return self.confirmed_at + timedelta(days=settings.PREFERENCE_DAYS)
