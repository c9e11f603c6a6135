from datetime import date
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command

from agent import commands as do
from agent import retention, tallies
from agent.models import Conversation, Preference, Profile, Tally, Turn
from catalog.models import Change, Product
from catalog.search import feed, store
from catalog.search.live import current
from shop.models import Cart, CleanUp
from shop.privacy import jobs
from shop.privacy.kinds import JOBS
from tests.agent.talking import Shopper, kind, price
from tests.memory.visiting import Visitor, age

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("demo")]


def forget(*arguments):
    output = StringIO()
    call_command("forget", *arguments, stdout=output)
    return output.getvalue()


def counted(what):
    return dict(tallies.commonest(what, date.min))


def ended_conversations(count):
    for _ in range(count):
        shopper = Shopper()
        card = shopper.wants(kind("Kettles")).products[0]
        shopper.do(do.AddToCart(card.id, variant=card.variant))
        shopper.say("under $1")
        shopper.do(do.EditConstraint(shopper.chip("Up to").id, high=100))
    age(Conversation.objects.all(), "last_turn_at", hours=25)


def test_ended_conversations_are_counted_once_and_deleted():
    ended_conversations(3)
    live = Shopper()
    live.wants(kind("Lamps"))
    assert forget("conversations", "--dry-run") == "conversations: 3 due\n"
    assert not Tally.objects.exists()

    assert forget("conversations") == "conversations: 3 cleared\n"
    assert forget("conversations") == "conversations: 0 cleared\n"
    assert {str(pk) for pk in Turn.objects.values_list("conversation", flat=True)} == {live.id}
    assert (Conversation.objects.count(), Cart.objects.count()) == (1, 0)
    too_cheap = tallies.Counted((kind("Kettles"),), (price(high=1),))
    assert counted("conversation") == counted("cart") == {tallies.Counted(): 3}
    assert counted("nothing_found") == {too_cheap: 3}
    assert list(counted("corrected").values()) == [3]


def test_a_job_that_dies_in_a_batch_finishes_later_and_counts_nothing_twice(monkeypatch):
    ended_conversations(5)
    monkeypatch.setattr(jobs, "BATCH", 2)
    assert jobs.run(JOBS["conversations"], seconds=0).under_way
    with monkeypatch.context() as dying:
        dying.setattr(retention, "storefront", lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            forget("conversations")
    assert CleanUp.objects.get().error == "ZeroDivisionError"

    assert forget("conversations") == "conversations: 5 cleared\n"
    assert counted("conversation") == {tallies.Counted(): 5}


def test_a_record_that_cannot_be_read_is_deleted_all_the_same():
    ended_conversations(1)
    Turn.objects.update(record='{"commands": 7}')
    assert forget("conversations") == "conversations: 1 cleared\n"


def test_matters_of_health_are_never_counted():
    shopper = Visitor().remembers("chocolate, I'm lactose intolerant", "I'm vegan")
    shopper.wants(price(high=1))
    age(Conversation.objects.all(), "last_turn_at", hours=25)
    age(Profile.objects.all(), "seen_at", days=181)
    forget()
    assert counted("wanted")
    assert not Tally.objects.filter(what__contains="attr").exists()
    assert not Preference.objects.exists()


def test_an_idle_profile_folds_into_counts_and_goes():
    for _ in range(2):
        Visitor().remembers("I never buy Halvik")
    age(Profile.objects.all(), "seen_at", days=181)
    active = Visitor().remembers("I have a cat")
    assert forget("profiles") == "profiles: 2 cleared\n"
    assert list(counted("preferred").values()) == [2]
    assert list(active.entries) == ["You have a cat"]
    assert Profile.objects.count() == Preference.objects.count() == 1


def test_the_periods_are_settings(settings):
    Visitor().remembers("I have a cat")
    age(Preference.objects.all(), "confirmed_at", days=31)
    assert forget("preferences") == "preferences: 0 cleared\n"
    settings.PREFERENCE_DAYS = 30
    assert forget("preferences") == "preferences: 1 cleared\n"


def test_idle_carts_and_expired_sessions_go():
    Cart.objects.create()
    Visitor().signs_up()
    age(Cart.objects.all(), "updated_at", days=31)
    age(Session.objects.all(), "expire_date", seconds=1)
    fresh = Cart.objects.create()
    assert forget("carts", "sessions") == "carts: 1 cleared\nsessions: 1 cleared\n"
    assert list(Cart.objects.all()) == [fresh]


def test_old_changes_go_but_the_last_stays_and_the_index_needs_no_rebuilding():
    current()
    for product in Product.objects.all()[:3]:
        product.name_en = "Quokka"
        product.save()
    head = feed.head()
    age(Change.objects.all(), "created_at", days=8)
    forget("changes")
    assert list(Change.objects.values_list("id", flat=True)) == [head.id]
    assert store.load()[0] == head
    assert Shopper().say("quokka").total == 3


def test_an_unknown_job_is_named():
    with pytest.raises(CommandError, match="no job “everything”"):
        forget("everything")


def test_the_admin_shows_the_runs_and_warns_when_one_is_overdue(admin_client):
    ended_conversations(2)
    forget()
    assert "overdue" not in admin_client.get("/admin/").text
    page = admin_client.get("/admin/shop/cleanup/")
    assert page.context["statuses"][0].last.count == 2
    assert page.text.count("On time") == len(JOBS)

    age(CleanUp.objects.filter(name="carts"), "finished_at", hours=1)
    assert "overdue" in admin_client.get("/admin/").text
    assert admin_client.get("/admin/shop/cleanup/").text.count("Overdue") == 1
