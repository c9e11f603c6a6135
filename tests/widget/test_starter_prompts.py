import pytest
from django.utils import translation

from agent.conversations import open_conversation
from agent.requests import parse_turn
from agent.turn import take_turn
from agent.widget.starters import starters
from catalog.search.live import current
from tests import factories

pytestmark = pytest.mark.django_db


def prompts():
    return [starter.text for starter in starters(current())]


def test_an_empty_shop_suggests_nothing():
    assert prompts() == []


def test_prompts_name_this_catalogs_categories_and_prices(kettles):
    assert prompts() == ["Kettles under $45", "Lamps under $40"]


def test_a_catalog_without_categories_suggests_a_budget():
    factories.product("Rope", 237)
    assert prompts() == ["What do you have under $250?"]


# Last, because the demo stays loaded for the rest of the module.
@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_every_prompt_of_the_demo_is_understood_and_finds_products(demo, language):
    with translation.override(language):
        texts = prompts()
    assert len(texts) == 4
    with_a_phrase = 0
    for text in texts:
        panel = take_turn(open_conversation("").id, parse_turn({"key": "a", "text": text}), "", language)
        slots = {chip.criterion.slot for chip in panel.constraints}
        assert panel.products, text
        assert slots >= {"category", "price"}, text
        with_a_phrase += len(slots) > 2
    assert with_a_phrase == 3
