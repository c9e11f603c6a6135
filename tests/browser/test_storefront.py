import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def open_category(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).first.click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)


def first_option(page, facet):
    option = page.get_by_role("group", name=facet).locator("label").first
    return option.get_by_role("checkbox"), option.locator("small").inner_text()


def test_a_phone_without_javascript_filters_chooses_and_fills_the_cart(visit, shop):
    page = visit(shop, java_script_enabled=False, viewport=PHONE)
    open_category(page, "Electronics", "Phones")
    page.get_by_role("button", name="Filters").click()
    box, count = first_option(page, "Brand")
    box.check()
    page.get_by_role("button", name="Apply filters").click()
    expect(page.locator(".card")).to_have_count(int(count))

    page.locator(".card a").first.click()
    pick = page.get_by_role("group", name="Storage").get_by_role("link").last
    storage = pick.inner_text()
    pick.click()
    page.get_by_role("button", name="Add to cart").click()
    page.get_by_role("link", name="View cart").click()
    expect(page.locator(".line")).to_contain_text(storage)
    page.get_by_label("Quantity").fill("2")
    page.get_by_label("Quantity").press("Enter")
    expect(page.locator("[data-cart-count]").first).to_have_text("2")
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Your cart is empty")


def test_filtering_by_keyboard_keeps_the_focus_and_back_undoes_it(visit, shop):
    page = visit(shop)
    open_category(page, "Kitchen", "Coffee machines")
    whole = page.locator("#result-count").inner_text()
    box, count = first_option(page, "Brand")
    box.press("Space")
    expect(page.locator("#announcer")).to_have_text(f"{count} products")
    expect(box).to_be_focused()
    expect(page).to_have_url(re.compile(r"\?brand=\d+$"))
    expect(page.locator("#language-switch")).to_have_attribute("href", re.compile("brand="))
    page.go_back()
    expect(page.locator("#result-count")).to_have_text(whole)
    expect(box).not_to_be_checked()


def test_the_cart_updates_in_place_and_follows_the_chat(visit, shop):
    page = visit(shop, "/products/")
    page.locator(".card a").first.click()
    page.get_by_role("button", name="Add to cart").click()
    page.get_by_role("link", name="View cart").click()
    page.get_by_role("button", name="One more").click()
    expect(page.locator("#cart-count")).to_have_text("2")
    expect(page.get_by_role("button", name="One more")).to_be_focused()

    other_tab = page.context.new_page()
    other_tab.goto("/cart/")
    other_tab.get_by_role("button", name="Remove").click()
    expect(other_tab.locator("#cart-count")).to_be_hidden()
    page.evaluate("document.dispatchEvent(new Event('cart:changed'))")
    expect(page.get_by_role("heading", level=1)).to_have_text("Your cart is empty")


@pytest.mark.parametrize("prefix", ["", "/zh-hans"])
def test_no_page_scrolls_sideways_on_a_small_phone(visit, shop, prefix):
    page = visit(shop, viewport={"width": 320, "height": 640})
    for path in ("/", "/categories/", "/categories/1/-/", "/products/1/-/", "/pages/1/-/", "/cart/", "/missing/"):
        page.goto(prefix + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path


def test_the_hero_talks_to_the_chat_or_else_searches(visit, shop):
    talking, plain = visit(shop), visit(shop, java_script_enabled=False)
    for page in (talking, plain):
        page.locator(".ask input").fill("a kettle under $100")
        page.locator(".ask input").press("Enter")
    expect(talking.locator("html")).to_have_class(re.compile("chat-open"))
    expect(talking).to_have_url("/")
    expect(plain.locator(".understood")).to_contain_text("Up to $100")
    expect(plain.locator(".card").first).to_contain_text("Kettle")
