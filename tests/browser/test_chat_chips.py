from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.chat import JOB, Chat


@pytest.fixture
def chat(shop, visit):
    return Chat(visit(shop)).open().say(JOB)


def begin_adding(chat, name):
    chat.click("Add a need")
    chat.editor.get_by_role("button", name=name, exact=True).click()
    expect(chat.editor.get_by_role("heading")).to_have_text(name)


def test_a_removed_chip_stays_gone(chat):
    chat.chip("45").get_by_role("button", name="Remove").click()
    for text in ("under $400", "with a milk frother", "it is for the office", "show me more", "thanks"):
        chat.say(text)
        expect(chat.chip("45")).to_have_count(0)
    expect(chat.chip("$400")).to_be_visible()


def test_must_becomes_prefer_and_undo_takes_it_back(chat):
    chat.edit("$300")
    chat.editor.get_by_label("Prefer").check()
    chat.click("Apply")
    expect(chat.chip("$300")).to_have_attribute("data-kind", "prefer")
    chat.click("Undo")
    expect(chat.chip("$300")).to_have_attribute("data-kind", "must")


def test_value_and_firmness_change_in_one_step(chat):
    chat.edit("$300")
    chat.editor.get_by_label("At most").fill("220")
    chat.editor.get_by_label("Prefer").check()
    chat.click("Apply")
    expect(chat.chip("$220")).to_have_attribute("data-kind", "prefer")


def test_a_range_the_wrong_way_round_stays_in_its_editor(chat):
    chat.edit("$300")
    chat.editor.get_by_label("At least").fill("500")
    chat.click("Apply")
    expect(chat.editor.locator("input:invalid")).to_have_count(1)
    expect(chat.exchanges).to_have_count(1)


def test_a_choice_is_added_and_its_count_is_what_then_fits(chat):
    begin_adding(chat, "Brand")
    option = chat.editor.locator("[data-entry]").first
    brand, count = option.locator("span").inner_text(), option.locator("small").inner_text()
    option.click()
    chat.click("Add", chat.editor.locator("footer"))
    assert all(brand in title for title in chat.titles())
    expect(chat.root.locator(".chat-products h3")).to_contain_text(f"of {count}")


def test_a_sort_is_added_and_turned_round(chat):
    begin_adding(chat, "Sort by")
    chat.click("Price: Lowest first")
    assert chat.prices() == sorted(chat.prices())
    chat.root.locator("[data-focus='chip price low']").click()
    chat.editor.get_by_label("Highest first").check()
    chat.click("Apply")
    assert chat.prices() == sorted(chat.prices(), reverse=True)


def test_a_day_of_arrival_comes_back_as_it_was_given(chat):
    day = (date.today() + timedelta(9)).isoformat()  # noqa: DTZ011
    begin_adding(chat, "Needed by")
    chat.editor.locator("[type=date]").fill(day)
    chat.click("Add", chat.editor.locator("footer"))
    chat.root.locator("[data-focus='chip arrival between']").click()
    expect(chat.editor.locator("[type=date]")).to_have_value(day)


def test_a_scenario_from_the_list_brings_its_guesses(shop, visit):
    chat = Chat(visit(shop)).open().say("coffee machines")
    begin_adding(chat, "What it is for")
    chat.editor.get_by_label("Office").check()
    chat.click("Add", chat.editor.locator("footer"))
    expect(chat.chip("45")).to_have_attribute("data-kind", "guess")
    expect(chat.chip("45")).to_contain_text("Office")


def test_another_category_puts_the_search_aside(chat):
    chat.edit("Coffee machines")
    chat.editor.get_by_label("Filter the list").fill("kettl")
    expect(chat.editor.locator("[data-entry]:visible")).to_have_count(1)
    chat.page.keyboard.press("Enter")
    chat.click("Apply")
    expect(chat.chip("Kettles")).to_be_visible()
    chat.click("Coffee machines", chat.root.get_by_role("group", name="Put aside"))
    expect(chat.chip("$300")).to_be_visible()


def test_starting_fresh_keeps_the_ticked_chips(chat):
    chat.click("Start fresh")
    chat.editor.get_by_label("Coffee machines").check()
    chat.click("Start fresh", chat.editor)
    assert chat.labels() == ["Coffee machines"]


def test_going_back_to_an_earlier_turn(chat):
    before = chat.labels()
    chat.say("under $150").say("with a milk frother")
    chat.click("Go back to here", chat.exchanges.first)
    assert chat.labels() == before


def test_a_rejected_product_is_hidden_until_it_is_shown_again(chat):
    first = chat.titles()[0]
    chat.click(f"Not this one: {first}")
    assert first not in chat.titles()
    chat.click("Show hidden products")
    expect(chat.root.locator(".chat-hidden")).to_have_count(0)


def test_erasing_leaves_nothing_in_the_tab(chat):
    chat.click("Start fresh")
    chat.click("Erase the whole conversation")
    expect(chat.exchanges).to_have_count(0)
    expect(chat.chips).to_have_count(0)
    assert "for the office" not in chat.page.evaluate("JSON.stringify(sessionStorage)")
    chat.say("kettles")
    assert chat.labels() == ["Kettles"]
