from playwright.sync_api import expect

from tests.browser.chat import JOB, Chat


def test_chips_are_edited_and_removed_without_a_pointer(shop, visit):
    chat = Chat(visit(shop))
    keys, launcher = chat.page.keyboard, chat.page.locator(".chat-launcher")
    launcher.press("Enter")
    expect(chat.input).to_be_focused()
    keys.type(f"{JOB}\n")
    expect(chat.cards.first).to_be_visible()
    expect(chat.root.get_by_role("status")).to_have_text(chat.reply.inner_text())

    keys.press("Shift+Tab")
    keys.press("Enter")
    for _ in range(next(place for place, label in enumerate(chat.labels()) if "$300" in label) * 2):
        keys.press("Tab")
    keys.press("Enter")
    expect(chat.editor.get_by_label("At most")).to_be_focused()
    keys.press("Escape")
    expect(chat.chip("$300").locator(".chat-chip-edit")).to_be_focused()

    keys.press("Enter")
    expect(chat.editor).to_be_visible()
    keys.type("200\n")
    expect(chat.chip("$200").locator(".chat-chip-edit")).to_be_focused()

    keys.press("Tab")
    keys.press("Enter")
    expect(chat.chip("$200")).to_have_count(0)
    expect(chat.root.locator(".chat-chip-edit:focus")).to_have_count(1)

    keys.press("Escape")
    expect(chat.root).to_be_hidden()
    expect(launcher).to_be_focused()


def test_after_an_answer_tab_leads_to_the_new_results(shop, visit):
    chat = Chat(visit(shop)).open().say("I want a new phone")
    chat.answers.first.press("Enter")
    chat.settle()
    chat.page.keyboard.press("Tab")
    expect(chat.root.locator("#chat-results :focus")).to_have_count(1)


def test_enter_does_not_send_while_an_input_method_is_composing(shop, visit):
    chat = Chat(visit(shop)).open()
    browser = chat.page.context.new_cdp_session(chat.page)
    browser.send("Input.imeSetComposition", {"text": "kafeiji", "selectionStart": 7, "selectionEnd": 7})
    browser.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    browser.send("Input.insertText", {"text": "咖啡机"})
    expect(chat.exchanges).to_have_count(0)
    chat.page.keyboard.press("Enter")
    expect(chat.chip("咖啡机")).to_be_visible()
