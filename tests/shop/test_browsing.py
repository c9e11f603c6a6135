import html
import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from catalog.search.live import current
from shop.models import PolicyPage
from shop.storefront import ShopStorefront
from tests.factories import category, product
from tests.shop.pages import card_names, text_of

pytestmark = pytest.mark.django_db


def switch_of(response):
    return html.unescape(re.search(r'id="language-switch"[^>]* href="([^"]*)"', response.text)[1])


def test_an_empty_shop_says_how_to_fill_it(client):
    assert "import_catalog" in text_of(client.get("/"))
    for path in ("/products/", "/categories/", "/sale/", "/cart/"):
        assert client.get(path).status_code == 200


def test_home_is_drawn_from_the_catalog(client):
    product("Stovetop", 40, kind="Kettles", sale_price=3000)
    product("Desk lamp", 20, kind="Lamps")
    category("Unstocked")
    response = client.get("/")
    home = response.context["home"]
    assert [tile.category.name.en for tile in home.tiles] == ["Kettles", "Lamps"]
    assert [card.name for card in home.on_sale] == ["Stovetop"]
    assert any(example.startswith("Lamps under") for example in home.examples)
    assert "Unstocked" not in response.text


def test_a_shop_without_categories_or_pictures_still_shows_its_products(client):
    product("Plain thing")
    response = client.get("/")
    assert card_names(response) == ["Plain thing"]
    assert 'class="picture"' not in response.text


def test_the_sale_holds_only_what_is_reduced_now(client):
    day = timedelta(1)
    product("Now", 40, sale_price=3000)
    product("Over", 40, sale_price=3000, sale_ends=timezone.now() - day)
    product("Coming", 40, sale_price=3000, sale_starts=timezone.now() + day)
    product("Gone", 40, sale_price=3000, stock=0)
    assert card_names(client.get("/sale/")) == ["Now"]


def test_chinese_names_make_working_addresses_and_old_ones_redirect(client):
    made = product("Kettle || 电热水壶", kind="厨房")
    assert card_names(client.get(f"/categories/{made.category_id}/厨房/")) == ["Kettle"]
    moved = client.get(f"/zh-hans/products/{made.pk}/old-name/?variant=7")
    assert moved.status_code == 301
    assert moved.url == f"/zh-hans/products/{made.pk}/%E7%94%B5%E7%83%AD%E6%B0%B4%E5%A3%B6/?variant=7"
    assert "加入购物车" in text_of(client.get(moved.url))


def test_the_language_switch_leads_to_the_same_page_and_back(client):
    product("Kettle || 电热水壶", kind="Kitchen || 厨房")
    english = f"{current().vocabulary.roots[0].url}?sort=price"
    chinese = client.get(switch_of(client.get(english)))
    assert card_names(chinese) == ["电热水壶"]
    assert switch_of(chinese) == english


@pytest.mark.parametrize(
    "path", ["/nowhere/", "/products/9/x/", "/categories/9/x/", "/pages/9/x/", f"/products/{10**30}/x/"]
)
def test_a_missing_page_offers_a_way_on(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert "data-chat-form" in response.text
    assert switch_of(response) == "/zh-hans/"


def test_the_error_page_needs_no_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Something went wrong" in render_to_string("500.html")


def test_a_form_without_its_token_is_explained():
    response = Client(enforce_csrf_checks=True).post("/cart/add/")
    assert response.status_code == 403
    assert "Nothing was changed" in response.text


def test_a_policy_is_a_page_and_an_answer(client):
    PolicyPage.objects.create(topic="returns", title_en="Returns", text_en="Within\r\n30 <days>.\r\n\r\nUnused.")
    policy = ShopStorefront().policy("returns")
    assert policy.summary == "Within 30 <days>."
    assert policy.url in client.get("/").text
    assert "30 &lt;days&gt;.</p>" in client.get(policy.url).text
    assert ShopStorefront().policy("warranty") is None


def test_looking_around_makes_no_session(client):
    made = product("Kettle", kind="Kitchen")
    for path in ("/", "/products/", made.get_absolute_url(), "/cart/"):
        client.get(path)
    assert not Session.objects.exists()


@pytest.mark.parametrize("path", ["/", "/products/", "/categories/"])
def test_queries_do_not_grow_with_the_catalog(client, path):
    def queries_after_adding(numbers):
        for number in numbers:
            product(f"Thing {number}", kind=f"Kind {number}", brand=f"Brand {number}")
        current()
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        return len(queries)

    assert queries_after_adding(range(2)) >= queries_after_adding(range(2, 10))
