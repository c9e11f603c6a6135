"""The read-only tools. What they return costs tokens only in the turn that asks for it."""

import html
from dataclasses import dataclass

from django.utils.html import strip_tags

from agent.commands import Subject
from agent.compare import weigh
from agent.llm import facts
from agent.llm.arguments import Arguments, Differences, Guide, Policy, ProductDetails
from agent.llm.messages import ToolError, clipped, quoted
from agent.llm.wants import ids_named
from agent.models import BuyingGuide
from agent.reply import small_talk
from agent.situation import Shown
from agent.storefront import storefront
from agent.turn import Taken
from catalog.criteria import CATEGORY
from catalog.search.live import Catalog

RESULT_TOKENS = 500
DESCRIPTION_TOKENS = 250
LONGEST_MARKUP = 20_000
MOST_GUIDES_NAMED = 12


@dataclass(frozen=True, slots=True)
class Found:
    result: str
    shop_says: str = ""  # the merchant's own text, which the wording may quote


def look_up(arguments: Arguments, taken: Taken) -> Found:
    scene = taken.scene
    match arguments:
        case ProductDetails(product=product):
            [shown] = facts.products_named([product], taken)
            listed = quoted([*facts.terms_of_sale(shown, scene), *facts.specs(shown, scene)])
            listed = clipped(listed, RESULT_TOKENS - DESCRIPTION_TOKENS)
            return Found(f"{facts.headline(shown)}\n{listed}\ndescription: {quoted(description_of(shown))}")
        case Differences(products=products):
            compared = facts.products_named(products, taken)
            rows = {row.name: row.values for row in weigh(compared, scene.findings.conditions, scene.catalog).rows}
            return Found(clipped(f"{' '.join(map(facts.tag, compared))}\n{quoted(rows)}", RESULT_TOKENS))
        case Policy(topic=topic) if topic in small_talk.POLICIES:
            page = storefront().policy(topic.value)
            # The shop's own answer on delivery adds the fees and days.
            texts = [small_talk.answer(topic, scene).text] if topic == Subject.DELIVERY or not page else []
            return _merchants(" ".join([*texts, *([page.text] if page else [])]))
        case Guide(category=name):
            if guides := _guides(scene.catalog, tuple(ids_named(name, CATEGORY, scene.catalog))):
                return _merchants(guides[0].text)
            raise ToolError("There is no guide for that.")
    raise ToolError("That cannot be done now. Answer the shopper.")


def description_of(shown: Shown) -> str:
    text = html.unescape(strip_tags(str(shown.listing.description)[:LONGEST_MARKUP].replace("<", " <")))
    return clipped(" ".join(text.split()), DESCRIPTION_TOKENS)


def guided_categories(catalog: Catalog, categories: tuple[int, ...]) -> list[str]:
    """The names of the guides that bear on these categories, or of any while none is chosen."""
    guides = _guides(catalog, categories) if categories else BuyingGuide.objects.defer("text")[:MOST_GUIDES_NAMED]
    known = catalog.vocabulary.categories
    return [str(known[guide.category_id].name) for guide in guides if guide.category_id in known]


def _guides(catalog: Catalog, categories: tuple[int, ...]) -> list[BuyingGuide]:
    """Those of the categories and of what lies above them, the most particular first."""
    known = catalog.vocabulary.categories
    above = {pk for category in categories if category in known for pk in known[category].path}
    return sorted(BuyingGuide.objects.filter(category__in=above), key=lambda g: -len(known[g.category_id].path))


def _merchants(text: str) -> Found:
    text = clipped(" ".join(text.split()), RESULT_TOKENS)
    return Found(quoted(text), text)
