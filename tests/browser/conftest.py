"""
Playwright against a real `serve --demo`.

These tests cannot use the ORM, since Playwright runs an event loop in this thread: use `shop.python(code)`.
"""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import running_shop

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="package")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("no Chromium on PATH; set CHROMIUM to its path")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=QUIET) as launched:
        yield launched


@pytest.fixture(scope="package")
def shop(browser, tmp_path_factory):
    with running_shop(tmp_path_factory.mktemp("shop")) as running:
        yield running


@pytest.fixture(scope="package")
def chinese_shop(browser, tmp_path_factory):
    with running_shop(tmp_path_factory.mktemp("shop"), SHOP_CURRENCY="CNY", LANGUAGE_CODE="zh-hans") as running:
        yield running


@pytest.fixture
def visit(browser):
    """`visit(shop, "/path", **context_options)` is a new visitor's page. A script error or a blocked script fails."""
    contexts, errors = [], []

    def note_policy_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(shop, path="/", **options):
        context = browser.new_context(**{"base_url": shop.url, "viewport": DESKTOP} | options)
        contexts.append(context)
        context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda route: route.abort())
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", note_policy_violation)
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
