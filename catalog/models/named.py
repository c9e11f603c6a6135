from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from catalog.text import Text

NAME_LENGTH = 500


class Named(models.Model):
    name_en = models.CharField(_("name in English"), max_length=NAME_LENGTH, blank=True)
    name_zh = models.CharField(_("name in Chinese"), max_length=NAME_LENGTH, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.name)

    @property
    def name(self) -> Text:
        return Text(self.name_en, self.name_zh)

    def clean(self) -> None:
        if not self.name:
            raise ValidationError({"name_en": _("Give a name in at least one language.")})


def slug_of(name: Text) -> str:
    """The readable end of an address. The id before it finds the page, so a rename breaks no link."""
    return slugify(str(name)[:80], allow_unicode=True) or "-"
