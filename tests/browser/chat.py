"""The chat as a shopper handles it."""

import re

from playwright.sync_api import expect

JOB = "a quiet coffee machine for the office, under $300"


class Chat:
    def __init__(self, page):
        self.page = page
        self.root = page.locator("#chat")
        self.input = page.locator("#chat-input")
        self.notice = page.locator("#chat-notice")
        self.editor = self.root.get_by_role("dialog")
        self.chips = page.locator(".chat-chip")
        self.cards = page.locator(".chat-products .chat-card")
        self.near_misses = page.locator(".chat-near .chat-card")
        self.answers = page.locator(".chat-actions button")
        self.exchanges = page.locator(".chat-exchange")
        self.reply = self.exchanges.last.locator("[data-reply]")

    def open(self):
        self.page.wait_for_load_state()
        self.page.locator(".chat-launcher").click()
        return self

    def follow(self, link):
        """The chat is drawn before its scripts have loaded, so wait for the whole page."""
        with self.page.expect_navigation():
            link.click()

    def settle(self):
        expect(self.page.locator("[data-state=waiting]")).to_have_count(0)

    def send(self, text):
        self.input.fill(text)
        self.input.press("Enter")

    def say(self, text):
        self.send(text)
        self.settle()
        return self

    def click(self, name, within=None):
        (within or self.root).get_by_role("button", name=name).click()
        self.settle()

    def chip(self, label):
        return self.chips.filter(has=self.page.locator("b", has_text=label))

    def edit(self, label):
        self.chip(label).locator(".chat-chip-edit").click()
        expect(self.editor).to_be_visible()

    def labels(self):
        return self.chips.locator("b").all_text_contents()

    def titles(self):
        return self.cards.locator("h4").all_text_contents()

    def prices(self):
        written = self.cards.locator(".chat-price b").all_text_contents()
        assert written
        return [float(re.sub(r"[^\d.]", "", price)) for price in written]
