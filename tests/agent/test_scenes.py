"""Plays the dialogues in scenes/ on the demo shop. scenes/en.toml explains the keys."""

import re
import tomllib
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.db import transaction
from django.test import override_settings
from django.utils import timezone

from agent import commands as do
from catalog.models import Product
from catalog.search.live import current
from shop.demo import load_demo
from tests.agent.talking import Shopper, slot

SHOPS = {"en": "USD", "zh-hans": "CNY"}
WEDNESDAY_MORNING = datetime(2019, 1, 9, 9, tzinfo=UTC)
SCENES = [
    pytest.param(language, scene["turns"], id=f"{language}-{scene['name']}")
    for language in SHOPS
    for scene in tomllib.loads((Path(__file__).parent / "scenes" / f"{language[:2]}.toml").read_text("utf-8"))["scene"]
]


@pytest.fixture(scope="module")
def language(request, django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), override_settings(SHOP_CURRENCY=SHOPS[request.param]), transaction.atomic():
        load_demo()
        yield request.param
        transaction.set_rollback(True)


@pytest.mark.django_db
@pytest.mark.parametrize(("language", "turns"), SCENES, indirect=["language"], scope="module")
def test_scene(language, turns, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: WEDNESDAY_MORNING)
    shopper = Shopper(language)
    for turn in turns:
        before, expected = shopper.panel, dict(turn)
        act(shopper, expected)
        for key, value in expected.items():
            assert CHECKS[key](shopper, before, value), f"{key} after {turn}: {shopper.chips} {shopper.panel.reply}"
        assert "cart" in expected or shopper.panel.cart == before.cart, f"the cart changed after {turn}"


def act(shopper, turn):
    titles = {f"p{n}": title for n, title in enumerate(shopper.titles, 1)}
    viewing = Product.objects.get(handle=turn.pop("viewing")).pk if "viewing" in turn else None
    if viewing:
        shopper.do(do.View(viewing))
    for _ in range(turn.pop("times", 1)):
        if "say" in turn:
            shopper.say(turn["say"].format(**titles), viewing=viewing)
        elif "tap" in turn:
            shopper.tap(turn["tap"])
        elif "roll_back" in turn:
            shopper.do(do.RollBack(turn["roll_back"]))
        else:
            shopper.do(do.StartFresh(tuple(shopper.chip(label).id for label in turn["keep"])))
    for key in ("say", "tap", "roll_back", "keep"):
        turn.pop(key, None)


def shown(shopper):
    listings = current().listings([card.id for card in shopper.panel.products])
    assert listings
    return [(listings[card.id], listings[card.id].item(card.variant)) for card in shopper.panel.products]


def facts(shopper, name):
    attribute = current().vocabulary.attributes[slot(name)]
    values = [listing.specs_of(item).get(attribute.slot) for listing, item in shown(shopper)]
    return [
        ", ".join(attribute.choices[pk].en for pk in value) if isinstance(value, list) else str(value or "")
        for value in values
    ]


def all_found(patterns, texts):
    return all(any(re.search(pattern, text) for text in texts) for pattern in patterns)


def in_reply(shopper, before, patterns):
    titles = {f"p{n}": re.escape(card.title) for n, card in enumerate(before.products, 1)}
    return all_found([pattern.format(**titles) for pattern in patterns], [shopper.panel.reply])


CHECKS = {
    "chips": lambda s, _, labels: sorted(s.chips) == sorted(labels),
    "has_chips": lambda s, _, patterns: all_found(patterns, s.chips),
    "no_chips": lambda s, _, patterns: not any(all_found([pattern], s.chips) for pattern in patterns),
    "guesses": lambda s, _, patterns: all_found(
        patterns, [c.label for c in s.panel.constraints if c.source == "inferred"]
    ),
    "trail": lambda s, _, patterns: all_found(patterns, [old.label for old in s.panel.trail]),
    "reply": in_reply,
    "no_reply": lambda s, before, patterns: not any(in_reply(s, before, [pattern]) for pattern in patterns),
    "actions": lambda s, _, patterns: all_found(patterns, [action.label for action in s.panel.actions]),
    "no_actions": lambda s, _, patterns: not any(all_found([p], [a.label for a in s.panel.actions]) for p in patterns),
    "stage": lambda s, _, stage: s.panel.stage == stage,
    "shows": lambda s, _, count: len(s.panel.products) == count,
    "narrower": lambda s, before, wanted: (0 < s.panel.total < before.total) == wanted,
    "same_page": lambda s, before, wanted: (s.titles == [card.title for card in before.products]) == wanted,
    "gone": lambda s, before, place: (
        before.products[place - 1].title not in s.titles and s.panel.total == before.total - 1
    ),
    "prices": lambda s, _, span: all(span[0] <= item.offer.price / 100 <= span[1] for _, item in shown(s)),
    "handling": lambda s, _, days: all(item.offer.handling_days <= days for _, item in shown(s)),
    "facts": lambda s, _, wanted: all(re.search(p, fact) for name, p in wanted.items() for fact in facts(s, name)),
    "misses": lambda s, _, patterns: all_found(
        patterns, [miss for card in s.panel.near_misses for miss in card.misses]
    ),
    "compares": lambda s, before, places: set(s.panel.comparison.skus) == {before.products[n - 1].sku for n in places},
    "first_row": lambda s, _, name: s.panel.comparison.rows[0].name == name,
    "cart": lambda s, _, quantities: list(s.cart.values()) == quantities,
}
