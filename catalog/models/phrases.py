"""What the merchant teaches the agent."""

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from catalog.criteria import Op
from catalog.models.named import Named
from catalog.models.taxonomy import Attribute, Category, Choice, Kind


class Phrase(Named):
    wordings = models.TextField(_("other wordings"), blank=True, help_text=_("One on each line, in either language."))
    is_scenario = models.BooleanField(
        _("scenario"),
        default=False,
        help_text=_("A scenario, such as “office”, gets its own chip, and what it means is shown as a guess."),
    )
    implies = models.ManyToManyField("self", symmetrical=False, blank=True, verbose_name=_("also means"))

    class Meta:
        verbose_name = _("phrase")
        verbose_name_plural = _("phrases and scenarios")


class Meaning(models.Model):
    """One thing that a phrase asks of a product."""

    class About(models.TextChoices):
        ATTRIBUTE = "attribute", _("An attribute")
        PRICE = "price", _("The price")
        CATEGORY = "category", _("The category")
        TEXT = "text", _("Words in the listing")

    TESTS = [
        (Op.BETWEEN.value, _("is between")),
        (Op.ANY_OF.value, _("is any of")),
        (Op.NONE_OF.value, _("is none of")),
        (Op.HIGH.value, _("is high")),
        (Op.LOW.value, _("is low")),
    ]

    phrase = models.ForeignKey(Phrase, models.CASCADE, related_name="meanings")
    about = models.CharField(_("about"), max_length=10, choices=About.choices, default=About.ATTRIBUTE)
    attribute = models.ForeignKey(Attribute, models.CASCADE, null=True, blank=True, verbose_name=_("attribute"))
    op = models.CharField(_("test"), max_length=10, choices=TESTS)
    low = models.FloatField(_("at least"), null=True, blank=True)
    high = models.FloatField(_("at most"), null=True, blank=True)
    choices = models.ManyToManyField(
        Choice, blank=True, verbose_name=_("choices"), help_text=_("For yes or no, “any of” with none means yes.")
    )
    words = models.CharField(_("words"), max_length=500, blank=True, help_text=_("Between commas."))
    category = models.ForeignKey(
        Category,
        models.CASCADE,
        null=True,
        blank=True,
        verbose_name=_("category"),
        help_text=_("The category that is meant, or the only one in which this holds."),
    )
    firm = models.BooleanField(_("must hold"), default=True, help_text=_("Otherwise it is a preference."))

    class Meta:
        ordering = ["id"]
        verbose_name = _("meaning")
        verbose_name_plural = _("meanings")

    def __str__(self) -> str:
        return f"{self.attribute or self.get_about_display()} {self.get_op_display()}"

    def clean(self) -> None:
        needed = {"attribute": self.attribute, "category": self.category, "text": self.words, "price": True}
        if not needed.get(self.about):
            raise ValidationError({"words" if self.about == "text" else self.about: _("This field is required.")})
        numeric = self.about == "price" or (
            self.about == "attribute" and self.attribute is not None and self.attribute.kind == Kind.NUMBER
        )
        if numeric != (self.op in (Op.BETWEEN, Op.HIGH, Op.LOW)):
            raise ValidationError({"op": _("Between, high and low are for numbers; any of and none of for the rest.")})
        if self.op == Op.BETWEEN and self.low is None and self.high is None:
            raise ValidationError({"high": _("Give at least one limit.")})
        if self.low is not None and self.high is not None and self.high < self.low:
            raise ValidationError({"high": _("The upper limit is below the lower one.")})
