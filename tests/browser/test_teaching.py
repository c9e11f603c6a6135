"""A merchant finds a word that shoppers use, and teaches it. The shop's live endpoint fails throughout."""

import pytest
from playwright.sync_api import expect

from tests.browser.chat import Chat
from tests.desk.warehouse import Warehouse, answers
from tests.servers import running_shop

PASSWORD = "only for this test"
SENTENCE = "I want a zorby kettle"
SHOPPERS = f"""
from django.contrib.auth.models import User
from tests.agent.talking import Shopper
User.objects.create_superuser("owner", password={PASSWORD!r})
for _ in range(5):
    Shopper().say({SENTENCE!r})
Shopper().say("quiet coffee machines under $10")
"""


@pytest.fixture(scope="module")
def own_shop(browser, tmp_path_factory):
    with Warehouse() as warehouse, running_shop(tmp_path_factory.mktemp("shop"), LIVE_OFFERS_URL=warehouse.url) as shop:
        warehouse.fault = answers(b"", 503)
        shop.python(SHOPPERS)
        yield shop


def test_a_word_goes_from_the_dashboard_into_the_chat(own_shop, visit):
    desk = visit(own_shop, "/admin/")
    desk.get_by_label("Username").fill("owner")
    desk.locator("[name=password]").fill(PASSWORD)
    desk.get_by_role("button", name="Log in").click()
    desk.get_by_role("link", name="See what shoppers could not find").click()
    expect(desk.get_by_role("img", name="Conversations, carts and orders by day")).to_be_visible()
    expect(desk.get_by_role("row", name="Quiet (≤ 45 dB) · Up to $10 1")).to_be_visible()

    desk.get_by_role("button", name="zorby").click()
    expect(desk.get_by_label("When a shopper says")).to_have_value("zorby")
    desk.get_by_label("They mean").fill("under $60")
    desk.get_by_role("button", name="Teach and try again").click()
    expect(desk.get_by_text("It means: Up to $60")).to_be_visible()
    expect(desk.get_by_role("row", name="Score")).to_have_count(5)

    chat = Chat(visit(own_shop)).open()
    chat.say(SENTENCE)
    expect(chat.chips.filter(has_text="Zorby")).to_be_visible()
    expect(chat.cards.first.get_by_text("Last known price and stock")).to_be_visible()
