import re

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from catalog.models.named import slug_of
from catalog.text import Text


class PolicyPage(models.Model):
    class Topic(models.TextChoices):
        DELIVERY = "delivery", _("Delivery")
        RETURNS = "returns", _("Returns")
        WARRANTY = "warranty", _("Warranty")
        PAYMENT = "payment", _("Payment")
        PRIVACY = "privacy", _("Privacy")

    topic = models.CharField(
        _("topic"),
        max_length=20,
        choices=Topic.choices,
        blank=True,
        help_text=_("The assistant answers questions on this topic with the page's first paragraph."),
    )
    title_en = models.CharField(_("title in English"), max_length=200, blank=True)
    title_zh = models.CharField(_("title in Chinese"), max_length=200, blank=True)
    text_en = models.TextField(_("text in English"), blank=True, help_text=_("Leave a blank line between paragraphs."))
    text_zh = models.TextField(_("text in Chinese"), blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name = _("policy page")
        verbose_name_plural = _("policy pages")
        constraints = [
            models.UniqueConstraint(
                fields=["topic"],
                condition=~models.Q(topic=""),
                name="one_page_for_a_topic",
                violation_error_message=_("Another page already has this topic."),
            )
        ]

    def __str__(self) -> str:
        return str(self.title)

    def get_absolute_url(self) -> str:
        return reverse("policy", args=[self.pk, slug_of(self.title)])

    @property
    def title(self) -> Text:
        return Text(self.title_en, self.title_zh)

    @property
    def text(self) -> Text:
        return Text(self.text_en, self.text_zh)

    @property
    def summary(self) -> str:
        return " ".join(re.split(r"\n\s*\n", str(self.text).strip(), maxsplit=1)[0].split())

    def clean(self) -> None:
        if not self.title:
            raise ValidationError({"title_en": _("Give a title in at least one language.")})
