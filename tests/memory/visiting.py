"""A shopper with a browser: cookies through Django's test client, and turns in this process."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from agent.turn import show
from tests.agent.talking import Shopper

PASSWORD = "a long enough phrase"


class Visitor(Shopper):
    def __init__(self, language="en"):
        self.language, self.client = language, Client()
        self.open()

    def open(self):
        assert self.client.post("/chat/open/").status_code == 204
        self.id = self.client.session["chat"]["id"]
        self.panel = show(self.id, self.language)
        return self

    def comes_back(self):
        """With only the cookie that consent set."""
        self.client.cookies.pop("sessionid", None)
        return self.open()

    def remembers(self, *sentences):
        for sentence in sentences:
            self.say(sentence)
            self.do(self.offers[0].command)
            self.open()  # as the widget does, to fetch the cookie
        return self

    def signs_up(self, email="ada@example.com"):
        assert self.client.post("/account/signup/", {"email": email, "password1": PASSWORD}).status_code == 302
        return self.open()

    def signs_in(self, email="ada@example.com"):
        assert self.client.post("/account/login/", {"login": email, "password": PASSWORD}).status_code == 302
        return self.open()

    def erases_everything(self):
        if "_auth_user_id" in self.client.session:
            self.client.post("/account/reauthenticate/", {"password": PASSWORD})
        return self.client.post("/memory/erase/", follow=True).text

    @property
    def offers(self):
        return [action for action in self.panel.actions if action.command and action.command.type == "remember"]

    @property
    def remembered_chips(self):
        return [chip.label for chip in self.panel.constraints if chip.source == "remembered"]

    @property
    def entries(self):
        return {entry.name: entry.fact.id for entry in self.client.get("/memory/").context["facts"]}


def age(rows, field, **period):
    assert rows.update(**{field: timezone.now() - timedelta(**period)})
