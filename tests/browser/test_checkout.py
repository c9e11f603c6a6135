"""From a sentence in the chat to an order that is shipped and refunded, with its mail sent by Celery."""

import email
import email.policy
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chat import JOB, Chat
from tests.browser.conftest import PHONE
from tests.servers import running_shop, wait_until

PASSWORD = "only for this test"


@pytest.fixture(scope="module")
def own_shop(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    with running_shop(folder, EMAIL_URL=f"filemail:///{folder}/mail") as running:
        running.python(f"User.objects.create_superuser('owner', password={PASSWORD!r})")
        yield running


def mail_about(shop, subject):
    def find():
        files = (shop.data_dir / "mail").glob("*")
        sent = (email.message_from_bytes(file.read_bytes(), policy=email.policy.default) for file in files)
        return next((message.get_content() for message in sent if subject in message.get("Subject", "")), None)

    return wait_until(find)


def fill(page, fields):
    for label, value in fields.items():
        page.get_by_label(label).fill(value)


def test_from_the_chat_to_a_refund(own_shop, visit):
    page = visit(own_shop)
    chat = Chat(page).open().say(JOB)
    product = chat.titles()[0]
    chat.say("add the first one to my cart")
    if chat.reply.inner_text().startswith("Which"):
        chat.answers.first.click()
    chat.follow(chat.root.get_by_role("link", name="Go to checkout").last)

    fill(page, {"Email address": "shopper@example.com", "Phone number": "415 555 0132", "Full name": "Test Shopper"})
    page.get_by_label("State", exact=True).select_option("California")
    fill(page, {"Street address": "1 Example Street", "City": "San Francisco", "ZIP code": "94103"})
    page.get_by_label("Next day").check()
    expect(page.locator("#bill")).to_contain_text("Next day")
    fill(page, {"Discount code": "welcome10"})
    page.get_by_label("Discount code").press("Enter")
    expect(page.locator("#bill dl")).to_contain_text("WELCOME10")
    total = page.locator(".summary-total dd").inner_text()
    chat.follow(page.get_by_role("button", name="Place the order"))
    expect(page.get_by_role("heading", name="Thank you for your order")).to_be_visible()
    confirmation = mail_about(own_shop, "We have your order")
    assert all(part in confirmation for part in (product, f"Total  {total}", page.url))

    desk = visit(own_shop, "/admin/")
    desk.locator("[name=username]").fill("owner")
    desk.locator("[name=password]").fill(PASSWORD)
    desk.locator("[name=password]").press("Enter")
    desk.get_by_role("link", name="Orders to ship").click()
    desk.get_by_role("link", name=re.search(r"#\d+", confirmation)[0]).click()
    fill(desk, {"Carrier": "Post", "Tracking number": "AB123"})
    desk.get_by_role("button", name="Mark as shipped").click()
    assert "Post AB123" in mail_about(own_shop, "is on its way")
    expect(chat.say("where is my order?").reply).to_contain_text("Post AB123")

    desk.get_by_role("button", name="Mark as paid").click()
    desk.locator("#refund summary").click()
    fill(desk, {"Put back in stock": "1"})
    desk.get_by_role("button", name="Make the refund").click()
    expect(desk.locator(".order-status")).to_have_text("Refunded")
    assert "refunded in full" in mail_about(own_shop, "A refund for your order")
    page.reload()
    expect(page.locator(".order-history")).to_contain_text(f"Refunded · {total}")


def test_in_chinese_on_a_phone_without_javascript(own_shop, visit):
    page = visit(own_shop, "/zh-hans/search/?q=咖啡豆", viewport=PHONE, java_script_enabled=False)
    page.locator("main h3 a").first.click()
    page.get_by_role("button", name="加入购物车").click()
    page.goto("/zh-hans/checkout/")
    page.get_by_label("国家或地区").select_option("中国")
    page.get_by_role("button", name="按此地址更新").click()
    page.get_by_label("省份").select_option("浙江省")
    fill(page, {"收货人姓名": "测试顾客", "城市": "杭州市", "详细地址": "示例路 1 号", "电话号码": "138"})
    page.locator("[name=email]").fill("shopper@example.com")
    page.get_by_label("银行转账").check()
    page.get_by_role("button", name="提交订单").click()
    expect(page.locator(".field-phone")).to_contain_text("请输入完整的电话号码")
    assert page.locator("main").bounding_box()["width"] == page.evaluate("document.documentElement.scrollWidth")
    fill(page, {"电话号码": "13800138000"})
    page.get_by_role("button", name="提交订单").click()
    expect(page.get_by_role("heading", name="待付款")).to_be_visible()
    assert "转账时请备注" in mail_about(own_shop, "已收到您的订单")
