import json

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core import serializers

from agent import commands as do
from agent import conversations, turn
from agent.models import Conversation, Preference, Profile
from agent.requests import NoSuchConversation
from agent.turn import show
from catalog.models import Brand, Choice
from shop import mail
from shop.models import Cart, Mail
from shop.privacy.kinds import KINDS
from tests.agent.talking import kind
from tests.memory.visiting import Visitor

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("demo")]


def fill_cart(shopper):
    card = shopper.wants(kind("Kettles")).products[0]
    shopper.do(do.AddToCart(card.id, variant=card.variant))
    return card.sku


def personal_rows():
    models = (model for one in KINDS for model in one.models)
    return {model.__name__: serializers.serialize("json", model.objects.all()) for model in models}


def test_looking_sets_no_cookie_that_identifies(client):
    assert "Nothing yet" in client.get("/memory/").text
    assert set(client.cookies) <= {"csrftoken"}
    assert not Profile.objects.exists()


def test_deleting_an_item_takes_its_chip_from_the_open_chat():
    shopper = Visitor().remembers("I never buy Halvik").comes_back()
    shopper.wants(kind("Kettles"))
    shopper.client.post(f"/memory/{shopper.entries['Not Halvik']}/delete/")
    assert shopper.entries == {}
    assert [chip.label for chip in show(shopper.id, "en").constraints] == ["Kettles"]


def test_correcting_an_item():
    shopper = Visitor().remembers("I never buy Halvik")
    address = f"/memory/{shopper.entries['Not Halvik']}/"
    assert "errorlist" in shopper.client.post(address, {"ids": [999999]}).text
    assert list(shopper.entries) == ["Not Halvik"]

    shopper.client.post(address, {"ids": [Brand.objects.get(name_en="Kessmar").pk], "firm": "on"})
    shopper.comes_back().wants(kind("Kettles"))
    assert shopper.remembered_chips == ["Not Kessmar"]


def test_one_more_allergen_stays_a_matter_of_safety():
    shopper = Visitor().remembers("I'm lactose intolerant")
    before = Preference.objects.get().fact["criterion"]
    soy = Choice.objects.get(attribute__name_en="Allergens", name_en="Soy").pk
    shopper.client.post(f"/memory/{Preference.objects.get().fact_id}/", {"ids": [*before["ids"], soy]})
    assert Preference.objects.get().fact["criterion"] == before | {"ids": [*before["ids"], soy]}


@pytest.mark.parametrize("said", ["I have a cat", "running shoes, I wear size 42", "I always buy Kessmar"])
def test_saving_the_form_as_it_is_changes_nothing(said):
    shopper = Visitor().remembers(said)
    before = shopper.entries
    address = f"/memory/{next(iter(before.values()))}/"
    form = shopper.client.get(address).context["form"]
    assert shopper.client.post(address, {field.name: field.initial for field in form}).status_code == 302
    assert shopper.entries == before


def test_nobody_reaches_anothers_items():
    owner, other = Visitor().remembers("I have a cat"), Visitor().remembers("I have a dog")
    cat = owner.entries["You have a cat"]
    assert other.client.get(f"/memory/{cat}/").status_code == 404
    other.client.post(f"/memory/{cat}/delete/")
    assert list(owner.entries) == ["You have a cat"]


def test_downloading_everything():
    Visitor().remembers("I have a dog")
    shopper = Visitor().remembers("I have a cat").signs_up()
    sku = fill_cart(shopper)
    response = shopper.client.get("/memory/download/")
    data = json.loads(response.content)
    assert "attachment" in response["Content-Disposition"]
    assert set(data) == {one.name for one in KINDS}
    assert [entry["what"] for entry in data["memory"][0]["remembered"]] == ["You have a cat"]
    assert data["cart"][0]["variant__sku"] == sku
    assert data["account"]["email"] == "ada@example.com"
    assert len(data["conversations"][0]["turns"]) == 4
    assert User.objects.get().password not in response.text


@pytest.mark.parametrize("has_account", [False, True])
def test_after_erasing_everything_no_row_refers_to_the_shopper(has_account, settings):
    fill_cart(Visitor().remembers("I have a dog").signs_up("bystander@example.com"))
    before = personal_rows()

    shopper = Visitor().remembers("I have a cat")
    fill_cart(shopper)
    if has_account:
        shopper.signs_up()
        fill_cart(Visitor().signs_in().remembers("I never buy Halvik"))
        settings.EMAIL_URL = "smtp://127.0.0.1"
        mail.send("ada@example.com", "Hello", "Hello", user=User.objects.get(email="ada@example.com"))
    assert "Everything is erased" in shopper.erases_everything()

    assert personal_rows() == before
    assert not shopper.client.cookies.get("memory") or not shopper.client.cookies["memory"].value
    assert shopper.client.cookies["left"].value


def test_an_erasure_voids_a_turn_in_flight(monkeypatch):
    shopper = Visitor()
    shopper.say("I have a cat")
    search = turn._search

    def erase_meanwhile(*arguments):
        shopper.client.post("/memory/erase/")
        return search(*arguments)

    monkeypatch.setattr(turn, "_search", erase_meanwhile)
    with pytest.raises(NoSuchConversation):
        shopper.do(shopper.offers[0].command)
    assert not Profile.objects.exists()
    assert not conversations.live_conversations().exists()


def test_erasing_an_account_asks_for_its_password():
    response = Visitor().signs_up().client.post("/memory/erase/")
    assert response.url.startswith("/account/reauthenticate/")
    assert User.objects.exists()


@pytest.mark.parametrize("is_staff", [False, True])
def test_deleting_a_user_in_the_admin_is_an_erasure(admin_client, is_staff):
    before = personal_rows()
    fill_cart(Visitor().remembers("I have a cat").signs_up())
    User.objects.filter(email="ada@example.com").update(is_staff=is_staff)
    address = f"/admin/auth/user/{User.objects.get(email='ada@example.com').pk}/delete/"
    assert "ada@example.com" in admin_client.get(address).text
    assert admin_client.post(address, {"post": "yes"}).status_code == 302
    assert personal_rows() == before


def test_a_staff_account_is_kept_and_the_page_says_so():
    shopper = Visitor().signs_up().remembers("I have a cat")
    User.objects.update(is_staff=True)
    assert "Your staff account is kept" in shopper.erases_everything()
    assert User.objects.exists()
    assert not Profile.objects.exists()


def test_every_model_that_leads_to_a_shopper_is_in_the_register():
    personal = {User, Profile, Conversation, Cart, Session, Mail}
    declared = {model for one in KINDS for model in one.models}
    # By a relation, or by a plain column that holds such a key.
    keys = {"user", "user_id", "profile", "conversation", "cart", "session", "session_key"}
    for _ in apps.get_models():
        personal |= {
            model
            for model in apps.get_models()
            for field in (*model._meta.concrete_fields, *model._meta.many_to_many)
            if field.related_model in personal or field.name in keys
        }
    assert personal - declared == set()
