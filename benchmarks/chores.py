"""What has no peer: the admin's lists, the export, the clean-up and a browser's first paint."""

import os
import shutil

from playwright.sync_api import sync_playwright

from benchmarks.shops import Times, Visitor, manage, seconds, timed
from benchmarks.synthetic import KINDS
from tests.browser.conftest import DESKTOP, QUIET
from tests.servers import Shop

CONVERSATIONS_CLEARED = 10_000
VISITS = 5
SIGN_IN = """
from django.test import Client
client = Client()
client.force_login(User.objects.get_or_create(username="bench", is_staff=True, is_superuser=True)[0])
print(client.session.session_key)
"""
FIRST_PAINT = """() => new Promise(done => new PerformanceObserver(list => {
  for (const entry of list.getEntriesByName("first-contentful-paint")) done(entry.startTime)
}).observe({type: "paint", buffered: true}))"""


def admin_lists(shop: Shop) -> dict[str, Times]:
    merchant = Visitor(shop.url)
    merchant.cookies["sessionid"] = shop.python(SIGN_IN).strip()
    lists = {
        "products": [f"/admin/catalog/product/?p={page}" for page in range(1, 9)],
        "a search of products": [f"/admin/catalog/product/?q={kind}" for _, kind in KINDS[::10]],
        "prices and stock": [f"/admin/catalog/variant/?p={page}" for page in range(1, 9)],
        "conversations": ["/admin/agent/conversation/"] * 8,
    }

    def show(path: str) -> None:
        assert 'id="result_list"' in merchant.get(path), path

    return {name: timed(show, paths) for name, paths in lists.items()}


def export(size: int) -> float:
    """Rows a second, with the command's start-up."""
    return size / seconds(manage, size, "export_catalog", os.devnull)


def clean_up(size: int) -> float:
    """Conversations of five turns a second, with the command's start-up."""
    manage(size, "forget", "conversations")
    manage(size, "shell", "--command", f"from benchmarks.clean_up import seed; seed({CONVERSATIONS_CLEARED})")
    return CONVERSATIONS_CLEARED / seconds(manage, size, "forget", "conversations")


def first_paint(url: str) -> dict[str, Times]:
    """Chromium's first contentful paint, for visitors with an empty cache. Empty without Chromium."""
    if not (chromium := shutil.which(os.environ.get("CHROMIUM", "chromium"))):
        return {}
    visitor = Visitor(url)
    category = visitor.links("/categories/", r"/categories/\d+/")[1]
    pages = {"home": "/", "category": category, "product": visitor.links(category, r"/products/\d+/")[0]}
    # Playwright's own way to block other hosts would send every request through this process.
    flags = [*QUIET, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=flags) as browser:

        def paint(path: str) -> float:
            with browser.new_context(viewport=DESKTOP) as context:
                page = context.new_page()
                page.goto(url + path)
                return page.evaluate(FIRST_PAINT) / 1e3

        paint("/")
        return {name: Times.of([paint(path) for _ in range(VISITS)]) for name, path in pages.items()}
