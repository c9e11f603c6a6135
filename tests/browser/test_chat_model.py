"""The chat with a scripted model behind it."""

from threading import Event

import pytest
from playwright.sync_api import expect

from tests.browser.chat import Chat
from tests.llm.endpoint import Answer, calls, ending, fails, scripted_endpoint, words
from tests.llm.shopping import want
from tests.servers import running_shop

SENTENCE = "a coffee machine under $300, and make it snorkelproof"


@pytest.fixture(scope="module")
def endpoint():
    with scripted_endpoint() as running:
        yield running


@pytest.fixture(scope="module")
def helped_shop(browser, endpoint, tmp_path_factory):
    model = {"AGENT_MODEL": "scripted", "OPENAI_BASE_URL": endpoint.url, "AGENT_MODEL_SECONDS": "60", "no_proxy": "*"}
    with running_shop(tmp_path_factory.mktemp("shop"), OPENAI_API_KEY="none", **model) as running:
        yield running


def test_first_cards_are_refined_and_then_worded(visit, helped_shop, endpoint):
    may_finish = Event()

    def wording(request):
        opening = words(f"I would take [{request.tags[0]}]. ")
        return Answer([*opening, lambda: may_finish.wait(60), *words("It costs $1. "), *ending()])

    endpoint.will(calls("revise", want=[want("Noise level", "between", max=40)]).after(endpoint.hold), wording)
    chat = Chat(visit(helped_shop)).open().say(SENTENCE)
    expect(chat.cards).to_have_count(5)
    expect(chat.root).to_have_attribute("data-refining", "")
    expect(chat.page.locator(".chat-wishes")).to_contain_text("snorkel")

    endpoint.released.set()
    expect(chat.chip("40 dB")).to_be_visible()
    expect(chat.reply).to_contain_text(f"I would take {chat.titles()[0]}.")
    may_finish.set()
    expect(chat.root).not_to_have_attribute("data-refining", "")
    expect(chat.reply).not_to_contain_text("$1.")
    expect(chat.page.locator(".chat-wishes, #chat-inspector")).to_have_count(0)

    chat.page.reload()
    expect(chat.exchanges).to_have_count(1)
    expect(chat.reply).to_contain_text("I would take")
    chat.click("Undo")
    expect(chat.chips).to_have_count(0)


def test_staff_see_the_inspector_and_the_tab_keeps_none_of_it(visit, helped_shop, endpoint):
    helped_shop.python("User.objects.create_user('clerk', password='a long password', is_staff=True)")
    page = visit(helped_shop, "/admin/login/?next=/")
    page.locator("[name=username]").fill("clerk")
    page.locator("[name=password]").fill("a long password")
    with page.expect_navigation():
        page.locator("[name=password]").press("Enter")
    endpoint.script.clear()
    endpoint.will(fails(429))
    chat = Chat(page).open().say(SENTENCE)
    page.locator("#chat-inspector > summary").click()
    expect(page.locator("#chat-inspector")).to_contain_text("rate limit")
    expect(page.locator(".chat-layer", has_text="Attributes").first).to_be_visible()
    expect(chat.reply).to_contain_text("products fit")
    assert "Must hold" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
