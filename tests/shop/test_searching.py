import pytest

from tests.factories import product
from tests.shop.pages import card_names, counts, text_of, ticking

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def desk():
    for name, brand, price, wireless in [
        ("Glide mouse || 轻滑鼠标", "Ashwood", 30, True),
        ("Drift mouse || 漂移鼠标", "Birchley", 45, True),
        ("Anchor mouse || 定锚鼠标", "Birchley", 15, False),
    ]:
        product(name, price, kind="Mice || 鼠标", brand=brand, facts={"Wireless || 无线": wireless})
    product("Clack keyboard || 青轴键盘", 80, kind="Keyboards || 键盘", brand="Ashwood")


def search(client, query, **parameters):
    return client.get("/search/", {"q": query, **parameters})


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("wireless mouse not Ashwood", ["Drift mouse"]),
        ("keybaord", ["Clack keyboard"]),
        ("cheapest mouse", ["Anchor mouse", "Glide mouse", "Drift mouse"]),
        ("20美元以内的鼠标", ["Anchor mouse"]),
    ],
)
def test_the_box_reads_a_sentence(client, query, expected):
    assert card_names(search(client, query)) == expected


def test_results_have_facets_and_their_links_keep_the_query(client):
    response = search(client, "mouse")
    assert counts(response, "Brand") == {"Ashwood": 1, "Birchley": 2}
    narrowed = search(client, "mouse", **ticking(response, "Brand", "Ashwood"))
    assert card_names(narrowed) == ["Glide mouse"]
    assert len(card_names(client.get(narrowed.context["results"].chips[0].url))) == 3


def test_the_chosen_sort_wins_over_the_sentence(client):
    assert card_names(search(client, "cheapest mouse", sort="-price"))[0] == "Drift mouse"


@pytest.mark.parametrize("query", ["zzqxv", "mouse under $5", "<i>\x00"])
def test_finding_nothing_is_said_and_the_query_stays_text(client, query):
    response = search(client, query)
    assert "We found nothing" in text_of(response)
    assert "<i>" not in response.text


def test_an_empty_search_shows_the_whole_shop(client):
    assert search(client, "  ").url == "/products/"


def test_a_sku_opens_its_product(client):
    made = product("Mat", sku="MAT-204")
    assert search(client, " mat-204 ").url == made.get_absolute_url()
