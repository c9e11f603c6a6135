"""A vague need, a conflict, a comparison, and the page as context, in both languages."""

import pytest
from playwright.sync_api import expect

from tests.browser.chat import Chat


@pytest.fixture(params=["shop", "chinese_shop"])
def chat(request, visit):
    return Chat(visit(request.getfixturevalue(request.param))).open()


@pytest.fixture
def either(chat):
    """Picks the shop's language from (English, Chinese)."""
    chinese = chat.page.locator("html").get_attribute("lang") == "zh-hans"
    return lambda *versions: versions[chinese]


def test_a_vague_need_gets_the_best_so_far_and_one_question(chat, either):
    chat.say(either("I want a new phone", "我想换个手机"))
    expect(chat.cards).to_have_count(5)
    expect(chat.reply).to_contain_text(either("?", "？"))
    offered = chat.answers.all_text_contents()
    chat.follow(chat.cards.get_by_role("link").first)
    chat.page.wait_for_function("() => sessionStorage.getItem('chat.version') === '2'")
    chat.answers.first.click()
    expect(chat.chips).to_have_count(2)
    expect(chat.exchanges.last).to_contain_text(offered[0])
    assert offered[0] not in chat.answers.all_text_contents()


def test_a_new_budget_wins_and_the_trail_brings_the_old_one_back(chat, either):
    old = either("$700", "¥5,000")
    chat.say(either("a phone under $700", "5000以内的手机"))
    chat.say(either("with wireless charging", "要支持无线充电"))
    chat.say(either("any flagships around $1,400?", "有没有一万左右的旗舰？"))
    expect(chat.chip(old)).to_have_count(0)
    expect(chat.reply).to_contain_text(old)
    expect(chat.answers.filter(has_text=old)).to_be_visible()
    assert max(chat.prices()) > either(700, 5000)

    trail = chat.root.locator(".chat-trail")
    trail.locator("summary").click()
    chat.click(either("Restore", "恢复"), trail.locator("li", has=chat.page.locator("s", has_text=old)))
    expect(chat.chip(old)).to_be_visible()
    assert max(chat.prices()) <= either(700, 5000)


def test_two_products_are_compared_by_what_the_shopper_cares_about(chat, either):
    chat.say(either("a quiet coffee machine", "安静的咖啡机"))
    titles, table = chat.titles(), chat.root.get_by_role("table")
    chat.say(either("which is better, the first one or the second?", "第一个和第二个哪个好？"))
    expect(table.locator("thead a")).to_have_text(titles[:2])
    expect(table.get_by_role("rowheader").first).to_contain_text(either("Noise", "噪音"))
    winner = table.locator("thead th:has(.chat-winner) a").inner_text()
    expect(chat.root.locator(".chat-verdict").or_(chat.reply).last).to_contain_text(winner)

    for card in chat.cards.all()[2:5]:
        chat.click(either("Compare", "对比"), card)
    chat.click(either("Compare these", "对比所选商品"))
    expect(table.locator("thead a")).to_have_text(titles[2:5])
    chat.click(either("Close the comparison", "收起对比"))
    expect(table).to_have_count(0)


def test_this_one_is_the_product_whose_page_is_open(chat, either):
    chat.say(either("coffee machines over $200", "1500以上的咖啡机"))
    title, price = chat.titles()[2], chat.prices()[2]
    chat.follow(chat.cards.get_by_role("link", name=title))
    expect(chat.page.locator("main h1")).to_have_text(title)
    chat.say(either("is this one quiet?", "这个安静吗？"))
    expect(chat.reply).to_contain_text(title)
    expect(chat.exchanges).to_have_count(2)
    chat.say(either("like that but cheaper", "跟这款类似但更便宜的"))
    assert max(chat.prices()) < price


def test_the_prompts_on_a_product_page_are_about_that_product(chat):
    chat.follow(chat.page.locator("main a[href*='/products/']:has(img)").first)
    chat.root.locator(".chat-starter-here button").first.click()
    expect(chat.reply).to_contain_text(chat.page.locator("main h1").inner_text())
