"""From a sentence to chips and cards, and from a corrected chip to other cards."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chat import JOB, Chat

JOBS = {
    "shop": (JOB, "Coffee machines", "$300", "Office", 300, 150),
    "chinese_shop": (
        "我想要一台适合办公室用的、噪音小一点的咖啡机，预算两千以内",
        "咖啡机",
        "¥2,000",
        "办公室",
        2000,
        1100,
    ),
}


@pytest.mark.parametrize("which", JOBS)
def test_a_sentence_becomes_chips_and_the_cards_follow_a_changed_budget(request, visit, which):
    sentence, category, budget, scenario, limit, lower = JOBS[which]
    chat = Chat(visit(request.getfixturevalue(which))).open().say(sentence)
    for label in (category, budget, "45", scenario):
        expect(chat.chip(label)).to_be_in_viewport()
    expect(chat.cards.first).to_be_in_viewport()
    assert lower < max(chat.prices()) <= limit
    for card in chat.cards.all():
        expect(card.locator(".chat-reasons li").first).to_be_visible()
    expect(chat.near_misses.first.locator(".chat-misses")).to_be_visible()

    chat.edit(budget)
    chat.page.keyboard.type(f"{lower}\n")
    expect(chat.chip(f"{lower:,}")).to_be_visible()
    expect(chat.chip(budget)).to_have_count(0)
    assert max(chat.prices()) <= lower


def test_a_starter_prompt_finds_products(shop, visit):
    chat = Chat(visit(shop)).open()
    chat.root.locator(".chat-starters button:has(img)").first.click()
    expect(chat.cards.first).to_be_visible()
    expect(chat.root.locator(".chat-starters")).to_be_hidden()


def test_the_home_pages_form_opens_the_chat_and_sends(shop, visit):
    chat = Chat(visit(shop))
    field = chat.page.locator("[data-chat-form] [name=q]").first
    field.fill(JOB)
    field.press("Enter")
    expect(chat.chip("$300")).to_be_visible()


def test_the_chat_and_the_pages_fill_one_cart(shop, visit):
    chat = Chat(visit(shop, "/cart/")).open().say("coffee beans")
    page, (first, second, *_) = chat.page, chat.titles()
    chat.click(f"Add to cart: {first}")
    expect(page.locator("[data-cart-count]")).to_have_text("1")
    expect(page.locator("main")).to_contain_text(first)

    chat.follow(chat.cards.get_by_role("link", name=second))
    page.locator("main").get_by_role("button", name="Add to cart").click()
    expect(chat.root.locator(".chat-cart")).to_contain_text("2 in your cart")


def test_a_message_that_is_too_long_is_kept_and_the_conversation_goes_on(shop, visit):
    chat = Chat(visit(shop)).open().say("a" * 2001)
    expect(chat.notice).to_contain_text("too long")
    expect(chat.input).to_have_value("a" * 2001)
    chat.say(JOB)
    expect(chat.cards.first).to_be_visible()
    expect(chat.notice).to_be_empty()


def test_what_was_typed_stays_text_on_the_next_page_too(shop, visit):
    chat = Chat(visit(shop)).open().say("<u>kettles</u>")
    chat.page.reload()
    expect(chat.exchanges.first).to_contain_text(re.compile("<u>kettles</u>"))
    expect(chat.root.locator("u")).to_have_count(0)
