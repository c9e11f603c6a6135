from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from agent import commands as do
from agent import retention, tallies
from agent.insights import report as reporting
from agent.insights.report import report
from agent.models import Conversation, ModelUse, Tally
from catalog.models import Attribute, Meaning, Phrase
from tests.agent.talking import Shopper, slot
from tests.factories import product

PAGE = "/admin/agent/tally/"


@pytest.fixture(autouse=True)
def kettles(db):
    made = product("Hush", 120, kind="Kettles || 水壶", facts={"Noise (dB)": 40})
    product("Roar", 30, kind="Kettles || 水壶", facts={"Noise (dB)": 70, "Timer": True})
    quiet = Phrase.objects.create(name_en="quiet", name_zh="安静")
    Meaning.objects.create(phrase=quiet, attribute=Attribute.objects.get(name_en="Noise"), op="between", high=45)
    return made


def talked(sentence):
    shopper = Shopper()
    shopper.say(sentence)
    return shopper


def counts(bars):
    return {bar.label: bar.count for bar in bars}


def end_conversations():
    retention.delete_conversations(Conversation.objects.all())


def test_the_figures_are_the_same_before_and_after_conversations_end(kettles):
    for _ in range(2):
        talked("quiet kettles under $100")
    end_conversations()
    corrector = talked("quiet kettles under $100")
    corrector.do(do.DropConstraint(corrector.chip("$100").id))
    corrector.do(do.Ask(kettles.pk, (slot("Timer"),)))
    corrector.do(do.AddToCart(kettles.pk))
    buyer = talked("kettles")
    for _ in range(2):
        tallies.count_order(Conversation.objects.get(id=buyer.id).cart)
    tallies.count_order("a cart with no chat")
    Shopper()

    before = report(30)
    assert counts(before.funnel) == {"Conversations": 4, "Filled a cart": 2, "Ordered": 1}
    assert [bar.percent for bar in before.funnel] == [100, 50, 25]
    assert counts(before.nothing_found) == {"Kettles · Quiet (≤ 45 dB) · Up to $100": 3}
    assert counts(before.things) == {"Kettles": 4}
    assert counts(before.wanted) == {"Kettles · Quiet (≤ 45 dB)": 3, "Kettles · Up to $100": 3}
    assert counts(before.corrected) == {"Kettles · Up to $100": 1}
    assert counts(before.not_listed) == {"Kettles · Timer": 1}
    end_conversations()
    assert report(30) == before


def test_a_period_leaves_out_what_is_older():
    talked("kettles")
    end_conversations()
    Tally.objects.update(day=timezone.localdate() - timedelta(7))
    assert (report(7).funnel[0].count, report(7).things) == (0, [])
    assert [day.bars[0].count for day in report(8).by_day.days] == [1, 0, 0, 0, 0, 0, 0, 0]


def test_a_busy_day_costs_no_more_queries_and_says_what_is_missing(monkeypatch):
    monkeypatch.setattr(reporting, "MOST_OPEN_CONVERSATIONS", 3)
    spent = []
    for _ in range(2):
        for _ in range(3):
            talked("quiet kettles under $100")
        with CaptureQueriesContext(connection) as queries:
            figures = report(30)
        spent.append(len(queries))
    assert (spent[0], figures.not_yet_counted) == (spent[1], 3)


def test_a_common_word_is_listed_until_it_is_taught(admin_client):
    for count in range(5):
        assert "zorbish" not in admin_client.get(PAGE).text, count
        talked("I want a zorbish kettle")
    assert 'name="sentence" value="zorbish"' in admin_client.get(PAGE).text
    Phrase.objects.create(name_en="Zorbish")
    assert report(30).words == []


def test_counts_of_what_was_deleted_break_nothing(admin_client):
    talked("quiet kettles under $100")
    end_conversations()
    Attribute.objects.get(name_en="Noise").delete()
    assert counts(admin_client.get(PAGE).context["report"].wanted) == {"Kettles · Up to $100": 1}


def test_model_use_is_summed():
    for days, outcome in [(0, "answered"), (1, "answered"), (1, "timed_out"), (40, "refused")]:
        day = timezone.localdate() - timedelta(days)
        ModelUse.objects.create(day=day, outcome=outcome, turns=2, prompt_tokens=100, completion_tokens=10)
    model = report(30).model
    assert (model.turns, model.degraded, model.tokens, len(model.outcomes)) == (6, 2, 330, 2)


def test_the_page_is_in_chinese_and_survives_a_bad_period(admin_client):
    talked("quiet kettles under $100")
    assert "水壶 · 安静" in admin_client.get(f"/zh-hans{PAGE}?days=-1").text


def test_a_catalog_editor_does_not_see_it(editor):
    assert editor.get(PAGE).status_code == 403
