from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.chat import Chat
from tests.browser.conftest import PHONE


def remember(page, sentence, button):
    chat = Chat(page).open().say(sentence)
    with page.expect_response("**/chat/open/*"):
        chat.click(button)
    return chat


def another_day(visit, shop, page, **options):
    """A new session and no tab: only the cookie that consent set is left."""
    later = visit(shop, **options)
    later.context.add_cookies([cookie for cookie in page.context.cookies() if cookie["name"] == "memory"])
    return later


def test_a_preference_is_remembered_returns_and_once_deleted_stays_gone(visit, shop):
    first = visit(shop)
    remember(first, "I never buy Halvik", "Remember: Not Halvik")

    page = another_day(visit, shop, first)
    chat = Chat(page).open().say("a kettle")
    expect(chat.chip("Not Halvik")).to_contain_text("Remembered")
    assert chat.titles() and not any("Halvik" in title for title in chat.titles())

    page.get_by_role("contentinfo").get_by_role("link", name="What we remember").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("main")).to_contain_text("Nothing yet")
    expect(chat.chip("Not Halvik")).to_have_count(0)

    assert Chat(another_day(visit, shop, page)).open().say("a kettle").labels() == ["Kettles"]


def test_signing_out_clears_the_chat_in_every_tab(visit, shop):
    page = visit(shop, "/account/signup/")
    page.get_by_label("Email").fill(f"{uuid4().hex}@example.com")
    page.get_by_label("Password").fill("a long enough phrase")
    Chat(page).follow(page.get_by_role("button", name="Create an account"))
    remember(page, "I have a cat", "Remember: You have a cat")

    listening, away = page.context.new_page(), page.context.new_page()
    for tab in (listening, away):
        tab.goto("/")
        Chat(tab).open().say("a lamp for my study")
    away.goto("/healthz")

    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("You have signed out")).to_be_visible()
    away.go_back()
    for tab in (page, listening, away):
        expect(Chat(tab).exchanges).to_have_count(0)
        kept = tab.evaluate("JSON.stringify(sessionStorage)")
        assert "my study" not in kept and "have a cat" not in kept
    expect(Chat(page).open().say("what do you know about me?").reply).to_contain_text("nothing saved")


def test_correcting_downloading_and_erasing_on_a_phone_in_chinese(visit, shop):
    page = visit(shop, "/zh-hans/", viewport=PHONE)
    chat = remember(page, "我穿42码，想买跑鞋", "记住：鞋码 42")
    chat.root.get_by_role("link", name="我们记住了什么").click()
    page.get_by_role("link", name="更正").click()
    page.get_by_role("main").get_by_label("鞋码").fill("43")
    page.get_by_role("button", name="保存").click()
    expect(page.locator(".entries").first).to_contain_text("鞋码 43")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    with page.expect_download() as download:
        page.get_by_role("link", name="下载全部数据").click()
    assert "鞋码 43" in download.value.path().read_text(encoding="utf-8")

    page.get_by_role("link", name="清除全部数据").click()
    page.get_by_role("button", name="清除全部数据").click()
    expect(page.get_by_role("alert").first).to_contain_text("已全部清除")
    assert "跑鞋" not in page.evaluate("JSON.stringify(sessionStorage)")
    assert "memory" not in [cookie["name"] for cookie in page.context.cookies()]
