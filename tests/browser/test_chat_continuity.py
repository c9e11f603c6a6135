"""The conversation across pages, tabs and lost connections."""

import json

from playwright.sync_api import expect

from tests.browser.chat import JOB, Chat
from tests.browser.conftest import PHONE


class Line:
    """Stands between the page and the shop's socket, to lose what a real network loses."""

    def __init__(self, page):
        self.down = self.loses_next_answer = False
        self.sent = []
        page.route_web_socket("**/chat/socket/*", self.connect)
        page.reload()

    def connect(self, page_end):
        self.page_end = page_end
        if self.down:
            return page_end.close()
        shop_end = page_end.connect_to_server()
        page_end.on_message(lambda frame: (self.sent.append(json.loads(frame)), shop_end.send(frame)))
        shop_end.on_message(self.answer)

    def answer(self, frame):
        if self.loses_next_answer:
            self.loses_next_answer = False
            self.page_end.close()
        else:
            self.page_end.send(frame)


def test_a_closed_chat_asks_nothing_of_the_shop(shop, visit):
    page = visit(shop)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url))
    page.goto("/products/", wait_until="networkidle")
    assert [url for url in asked if "/chat/" in url and "/static/" not in url] == []
    assert page.context.cookies() == []


def test_the_next_page_shows_the_chat_before_the_shop_answers(shop, visit):
    chat = Chat(visit(shop))
    line = Line(chat.page)
    chat.open().say(JOB)
    labels, titles = chat.labels(), chat.titles()
    chat.input.fill("half a thought")
    line.down = True
    chat.follow(chat.cards.get_by_role("link", name=titles[0]))
    expect(chat.page.locator("main h1")).to_have_text(titles[0])
    expect(chat.exchanges).to_contain_text([JOB])
    expect(chat.input).to_have_value("half a thought")
    assert (chat.labels(), chat.titles()) == (labels, titles)


def test_going_back_a_page_keeps_the_latest_turn(shop, visit):
    chat = Chat(visit(shop)).open().say(JOB)
    chat.page.goto("/products/")
    chat.say("under $200")
    chat.page.go_back()
    expect(chat.chip("$200")).to_be_visible()
    expect(chat.exchanges).to_have_count(2)


def test_what_is_said_while_the_shop_is_away_is_sent_on_its_return(shop, visit):
    chat = Chat(visit(shop))
    line = Line(chat.page)
    chat.open().say(JOB)
    line.down = True
    line.page_end.close()
    chat.send("under $200")
    expect(chat.notice).to_contain_text("Reconnecting")
    line.down = False
    expect(chat.chip("$200")).to_be_visible()
    expect(chat.notice).to_be_empty()
    assert line.sent[-1]["recall"]
    assert line.sent[-1]["seen"] == 1


def test_a_turn_whose_answer_was_lost_is_sent_again_and_counts_once(shop, visit):
    chat = Chat(visit(shop))
    line = Line(chat.page)
    chat.open().say("coffee beans")
    line.loses_next_answer = True
    chat.click("Add to cart", chat.cards.first)
    assert line.sent[-1] == line.sent[-2]
    expect(chat.page.locator("[data-cart-count]")).to_have_text("1")
    expect(chat.exchanges).to_have_count(2)


def test_a_tab_catches_up_when_another_has_spoken(shop, visit):
    first = Chat(visit(shop)).open().say(JOB)
    second = Chat(first.page.context.new_page())
    second.page.goto("/")
    expect(second.open().chip("$300")).to_be_visible()
    second.say("under $200")
    expect(first.chip("$200")).to_be_visible()
    expect(first.exchanges).to_contain_text([JOB, "under $200"])


def test_an_expired_conversation_gives_way_to_a_new_one(shop, visit):
    chat = Chat(visit(shop)).open().say(JOB)
    chat.page.context.clear_cookies()
    chat.page.reload()
    chat.say("kettles")
    assert chat.labels() == ["Kettles"]
    expect(chat.exchanges).to_contain_text([JOB, "has ended", "kettles"])


def test_on_a_phone_the_chat_covers_the_page_and_a_product_tucks_it_away(shop, visit):
    chat = Chat(visit(shop, viewport=PHONE, has_touch=True)).open().say(JOB)
    assert chat.root.bounding_box() == {"x": 0, "y": 0, **PHONE}
    expect(chat.page.locator("[inert] main, main[inert]")).to_have_count(1)
    title = chat.titles()[0]
    chat.follow(chat.cards.get_by_role("link", name=title))
    expect(chat.page.locator("main h1")).to_have_text(title)
    expect(chat.root).to_be_hidden()
    expect(chat.open().chip("$300")).to_be_visible()
