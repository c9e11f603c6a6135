import uuid

from django.db import models


class Change(models.Model):
    """One write to the catalog. Each process follows these rows to keep its index and vocabulary current."""

    # Ids are reused after a rollback or a restored backup; the stamp tells such a history from the old one.
    stamp = models.UUIDField(default=uuid.uuid4)
    product_ids = models.JSONField(default=list)
    size = models.PositiveIntegerField()
    vocabulary = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Change {self.pk}"
