"""Facts in the shopper's language."""

from django.utils.translation import gettext as _

from agent import labels
from agent.conditions import exists
from agent.memory.cues import TRAITS
from agent.memory.facts import Fact
from catalog.search.live import Catalog


def name_of(fact: Fact, catalog: Catalog) -> str:
    if fact.trait in TRAITS:
        return str(TRAITS[fact.trait].says)
    if not exists(fact.criterion, catalog.vocabulary):
        return _("Something that the shop no longer lists")
    return labels.describe(fact.criterion, catalog, fact.firm, fact.name)


def describe(fact: Fact, catalog: Catalog) -> str:
    if fact.about is None:
        return name_of(fact, catalog)
    return _("%(name)s (%(value)s)") % {"name": name_of(fact, catalog), "value": labels.describe(fact.about, catalog)}
