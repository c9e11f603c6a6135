"""What the merchant tells the model, and how much it was used. Nothing here was typed by a shopper."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from catalog.models import Category

LONGEST_RULES = 600
LONGEST_GUIDE = 1500


class ModelSettings(models.Model):
    """One row. Until the merchant saves it, the defaults hold."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    enabled = models.BooleanField(
        _("use the model"), default=True, help_text=_("When this is off, the built-in reader answers alone.")
    )
    daily_tokens = models.PositiveIntegerField(
        _("tokens a day"),
        default=2_000_000,
        help_text=_("Once these are spent, the built-in reader answers alone until midnight."),
    )
    house_rules = models.TextField(
        _("house rules"),
        max_length=LONGEST_RULES,
        blank=True,
        help_text=_("The tone and manners of your shop, in up to 600 characters. They are sent with every request."),
    )

    class Meta:
        verbose_name = _("model settings")
        verbose_name_plural = _("model settings")

    def __str__(self) -> str:
        return str(self._meta.verbose_name).capitalize()

    @classmethod
    def load(cls) -> "ModelSettings":
        return cls.objects.first() or cls()


class BuyingGuide(models.Model):
    category = models.OneToOneField(
        Category, models.CASCADE, verbose_name=_("category"), help_text=_("It also serves the categories below.")
    )
    text = models.TextField(
        _("advice"),
        max_length=LONGEST_GUIDE,
        help_text=_("What you would tell a new salesperson, in any language and up to 1,500 characters."),
    )

    class Meta:
        ordering = ["id"]
        verbose_name = _("buying guide")
        verbose_name_plural = _("buying guides")

    def __str__(self) -> str:
        return str(self.category)


class Outcome(models.TextChoices):
    ANSWERED = "answered", _("The model answered")
    OVERTAKEN = "overtaken", _("The shopper moved on first")
    SWITCHED_OFF = "switched_off", _("The model is switched off")
    OVER_BUDGET = "over_budget", _("The day's tokens are spent")
    PAUSED = "paused", _("Paused after repeated failures")
    BUSY = "busy", _("Too many turns were waiting")
    TIMED_OUT = "timed_out", _("No answer before the deadline")
    UNREACHABLE = "unreachable", _("The endpoint could not be reached")
    UNAUTHORIZED = "unauthorized", _("The key was not accepted")
    NOT_FOUND = "not_found", _("No such model or address")
    RATE_LIMITED = "rate_limited", _("The provider's rate limit was reached")
    SERVER_ERROR = "server_error", _("The endpoint failed")
    REJECTED = "rejected", _("The endpoint rejected the request")
    MALFORMED = "malformed", _("The answer was not in the expected form")
    CUT_OFF = "cut_off", _("The answer was cut off")
    REFUSED = "refused", _("The model refused")
    NO_VALID_CALL = "no_valid_call", _("The model kept calling tools to no end")
    UNGROUNDED = "ungrounded", _("No sentence passed the check against the catalog")
    CRASHED = "crashed", _("An error in the shop")


NOT_DEGRADED = (Outcome.ANSWERED, Outcome.OVERTAKEN, Outcome.SWITCHED_OFF)


class ModelUse(models.Model):
    """The turns of one day that ended in one way."""

    day = models.DateField(_("day"))
    outcome = models.CharField(_("outcome"), max_length=20, choices=Outcome.choices)
    turns = models.PositiveIntegerField(_("turns"), default=0)
    calls = models.PositiveIntegerField(_("calls"), default=0)
    prompt_tokens = models.PositiveBigIntegerField(_("prompt tokens"), default=0)
    cached_tokens = models.PositiveBigIntegerField(_("of which cached"), default=0)
    completion_tokens = models.PositiveBigIntegerField(_("answer tokens"), default=0)
    withheld = models.PositiveIntegerField(_("sentences withheld"), default=0)

    class Meta:
        ordering = ["-day", "outcome"]
        constraints = [models.UniqueConstraint(fields=["day", "outcome"], name="one_row_for_a_day_and_outcome")]
        verbose_name = _("model use")
        verbose_name_plural = _("model use")

    def __str__(self) -> str:
        return f"{self.day}: {self.get_outcome_display()}"

    @property
    def degraded(self) -> bool:
        return self.outcome not in NOT_DEGRADED
