import re
from smtplib import SMTPException

import pytest
from django.contrib.auth.models import User

from agent import commands as do
from agent.models import Conversation, Profile
from shop import mail
from shop.models import Cart, Mail
from tests.agent.talking import kind
from tests.memory.visiting import PASSWORD, Visitor, age

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("demo")]


@pytest.fixture
def mail_server(settings):
    settings.EMAIL_URL = "smtp://127.0.0.1"


def add(shopper, category, quantity=1):
    card = shopper.wants(kind(category)).products[0]
    shopper.do(do.AddToCart(card.id, quantity, card.variant))
    return card.sku


def deliver_all():
    for mail_id in mail.waiting():
        mail.deliver(mail_id)


def test_signing_up_needs_no_mail_server():
    shopper = Visitor().signs_up()
    assert "signed in as ada@example.com" in shopper.client.get("/account/").text
    assert "ada" not in User.objects.get().username
    assert not Profile.objects.exists()
    assert not Mail.objects.exists()


def test_signing_in_merges_the_guests_cart_and_memory_and_keeps_the_chat():
    at_home = Visitor().signs_up().remembers("I have a cat", "running shoes, I wear size 42")
    kettle, lamp = add(at_home, "Kettles"), add(at_home, "Lamps")

    guest = Visitor().remembers("running shoes, I wear size 43", "I'm lactose intolerant")
    assert add(guest, "Kettles", 2) == kettle
    mouse, chat = add(guest, "Mice"), guest.id
    guest.signs_in()

    assert guest.id == chat
    assert guest.cart == at_home.open().cart == {kettle: 2, lamp: 1, mouse: 1}
    assert guest.entries == at_home.entries
    assert len(guest.entries) == 3
    assert [name for name in guest.entries if "43" in name]
    assert Profile.objects.count() == 1
    assert guest.client.cookies["memory"].value == ""


def test_an_idle_cart_is_not_served_though_no_job_ran():
    add(Visitor().signs_up(), "Kettles")
    age(Cart.objects.all(), "updated_at", days=31)
    assert Visitor().signs_in().cart == {}


def test_consent_on_one_device_reaches_the_chat_on_another():
    phone = Visitor().signs_up()
    Visitor().signs_in().remembers("I never buy Halvik")
    phone.wants(kind("Kettles"))
    assert phone.remembered_chips == ["Not Halvik"]


def test_signing_out_leaves_nothing_for_the_next_person():
    shopper = Visitor().remembers("I never buy Halvik").signs_up()
    sku = add(shopper, "Kettles")
    shopper.client.post("/account/logout/")
    assert not Conversation.objects.exists()
    assert shopper.client.cookies["left"].value

    shopper.open().wants(kind("Kettles"))
    assert (shopper.cart, shopper.remembered_chips, shopper.entries) == ({}, [], {})
    assert shopper.signs_in().cart == {sku: 1}


def test_without_a_mail_server_a_reset_says_what_can_be_done(client):
    for response in (
        client.get("/account/password/reset/"),
        client.post("/account/password/reset/", {"email": "a@b.c"}),
    ):
        assert "its staff can set a new password" in response.text


@pytest.mark.usefixtures("mail_server")
def test_resetting_a_password(client, mailoutbox):
    Visitor().signs_up()
    client.post("/account/password/reset/", {"email": "ada@example.com"})
    client.post("/account/password/reset/", {"email": "nobody@example.com"})
    assert mailoutbox == []
    deliver_all()
    (message,) = mailoutbox
    assert not Mail.objects.exists()

    form = client.get(re.search(r"http://testserver(/\S+)", message.body)[1], follow=True)
    client.post(form.redirect_chain[-1][0], {"password1": "another good phrase", "password2": "another good phrase"})
    assert User.objects.get().check_password("another good phrase")


@pytest.mark.usefixtures("mail_server")
def test_mail_that_fails_is_tried_again_later(monkeypatch, mailoutbox, caplog):
    def refuse(*arguments, **options):
        raise SMTPException("ada@example.com is unknown")

    mail.send("ada@example.com", "One\nline", "Text")
    with monkeypatch.context() as broken:
        broken.setattr(mail, "send_mail", refuse)
        deliver_all()
    assert mail.waiting() == []
    assert "SMTPException" in caplog.text
    assert "ada@" not in caplog.text

    age(Mail.objects.all(), "due_at", seconds=1)
    deliver_all()
    deliver_all()
    assert [message.subject for message in mailoutbox] == ["One line"]


@pytest.mark.parametrize(("address", "name"), [("/account/login/", "login"), ("/admin/login/", "username")])
def test_guessing_a_password_is_limited(client, address, name):
    User.objects.create_superuser("boss@example.com", "boss@example.com", PASSWORD)
    right = {name: "boss@example.com", "password": PASSWORD}
    assert client.post(address, right).status_code == 302
    client.logout()
    for _ in range(5):
        assert client.post(address, right | {"password": "wrong"}).status_code == 200
    assert "Too many failed login attempts" in client.post(address, right).text


def test_staff_sign_in_by_name_and_shoppers_cannot(client):
    Visitor().signs_up()
    assert client.post("/admin/login/", {"username": "ada@example.com", "password": PASSWORD}).status_code == 200
    User.objects.create_superuser("boss", password=PASSWORD)
    assert client.post("/admin/login/", {"username": "boss", "password": PASSWORD}).url == "/admin/"
    assert client.get("/admin/").status_code == 200


@pytest.mark.usefixtures("mail_server")
@pytest.mark.parametrize("prefix", ["", "/zh-hans"])
@pytest.mark.parametrize(
    "page",
    ["", "email/", "password/change/", "logout/", "reauthenticate/", "confirm-email/x/", "password/reset/key/1-x/"],
)
def test_the_account_pages_are_in_the_shops_frame(prefix, page):
    text = Visitor().signs_up().client.get(f"{prefix}/account/{page}").text
    assert "masthead" in text
    assert "style=" not in text
