import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.search.live import current
from shop.pages.results import PAGE_SIZE
from tests.factories import category, product
from tests.shop.pages import card_names, counts, facet, text_of, ticking

pytestmark = pytest.mark.django_db
ALL = "/products/"


@pytest.fixture
def phones():
    def phone(name, brand, price, colour, **more):
        facts = {"Colour": colour, "Screen (in)": 6.1 if price < 400 else 6.7, "Waterproof": brand == "Ash"}
        return product(name, price, kind="Tech>Phones", brand=brand, facts=facts, **more)

    phone("Alpha", "Ash", 300, "Black")
    phone("Beta", "Ash", 500, "White")
    phone("Gamma", "Birch", 200, "Black", stock=0)
    phone("Delta", "Cedar", 400, "Black", variants=[({"Storage (GB)": 128}, 400), ({"Storage (GB)": 512}, 700)])
    product("Cable", 5, kind="Tech>Cables")


def test_a_category_holds_those_below_it_and_counts_them(client, phones):
    response = client.get(current().vocabulary.categories[category("Tech").pk].url)
    assert len(card_names(response)) == 5
    assert counts(response, "Category") == {"Phones": 4, "Cables": 1}


def test_a_choice_narrows_other_facets_but_not_its_own(client, phones):
    response = client.get(ALL, ticking(client.get(ALL), "Brand", "Ash"))
    assert card_names(response) == ["Alpha", "Beta"]
    assert counts(response, "Brand") == {"Ash": 2, "Birch": 1, "Cedar": 1}
    assert counts(response, "Colour") == {"Black": 1, "White": 1}


@pytest.mark.parametrize(
    ("label", "names", "expected"),
    [
        ("Brand", ["Birch", "Cedar"], {"Gamma", "Delta"}),
        ("Screen", ["6.1 in"], {"Alpha", "Gamma"}),
        ("Waterproof", ["No"], {"Gamma", "Delta"}),
        ("Availability", ["In stock"], {"Alpha", "Beta", "Delta", "Cable"}),
    ],
)
def test_each_kind_of_facet_filters(client, phones, label, names, expected):
    assert set(card_names(client.get(ALL, ticking(client.get(ALL), label, *names)))) == expected


def test_filters_hold_on_one_variant_and_the_card_leads_to_it(client, phones):
    url = current().vocabulary.categories[category("Tech>Phones").pk].url
    large = ticking(client.get(url), "Storage", "512 GB")
    assert card_names(client.get(url, large | {"price_max": 500})) == []
    (card,) = client.get(url, large).context["results"].cards
    assert client.get(card.url).context["page"].item.offer.price == card.offer.price == 70000


def test_every_count_is_what_choosing_it_shows(client, phones):
    chosen = ticking(client.get(ALL), "Colour", "Black")
    for found in client.get(ALL, chosen).context["results"].facets:
        for option in found.options:
            assert client.get(ALL, chosen | {option.name: option.value}).context["results"].total == option.products
        for band in found.range.bands if found.range else ():
            assert client.get(band.url).context["results"].total == band.products


def test_a_chip_removes_only_its_own_filter(client, phones):
    response = client.get(ALL, ticking(client.get(ALL), "Brand", "Ash", "Cedar") | {"price_max": 450, "sort": "-price"})
    chips = {chip.label: chip.url for chip in response.context["results"].chips}
    assert list(chips) == ["Up to $450", "Ash", "Cedar"]
    assert card_names(client.get(chips["Cedar"])) == ["Alpha"]
    assert card_names(client.get(chips["Up to $450"])) == ["Delta", "Beta", "Alpha"]


def test_sold_out_products_come_last_under_any_sort(client, phones):
    assert card_names(client.get(ALL, {"sort": "price"})) == ["Cable", "Alpha", "Delta", "Beta", "Gamma"]
    assert card_names(client.get(ALL, {"sort": "newest"})) == ["Cable", "Delta", "Beta", "Alpha", "Gamma"]


def test_pages_show_every_product_once_and_every_brand_can_be_chosen(client):
    names = [product(f"P{n}", 10 + n % 3, brand=f"B{n}", stock=n % 4).name_en for n in range(PAGE_SIZE * 2 + 3)]
    shown, url = [], f"{ALL}?sort=price"
    while url:
        response = client.get(url)
        shown += card_names(response)
        url = response.context["results"].next
    assert sorted(shown) == sorted(names)
    assert len(counts(response, "Brand")) == len(names)
    assert card_names(client.get(ALL, {"page": 99, "sort": "price"})) == shown[-3:]


def test_ticking_a_category_brings_out_its_attributes(client):
    for number in range(8):
        product(f"Book {number}", kind="Books")
    for watts in (5, 9):
        product(f"Lamp {watts}", kind="Lamps", facts={"Power (W)": watts})
    everything = client.get(ALL)
    assert facet(everything, "Power") is None
    assert counts(client.get(ALL, ticking(everything, "Category", "Lamps")), "Power") == {"5 W": 1, "9 W": 1}


def test_a_range_written_backwards_is_turned_round(client, phones):
    assert card_names(client.get(ALL, {"price_min": 350, "price_max": 250})) == ["Alpha"]


@pytest.mark.parametrize("parameters", [{"price_max": "cheap"}, {"brand": "987654"}, {"price_min": "nan"}])
def test_a_filter_that_cannot_apply_is_left_out_and_said(client, phones, parameters):
    response = client.get(ALL, parameters)
    assert len(card_names(response)) == 5
    assert "we left them out" in text_of(response)


@given(data=st.data())
def test_no_address_breaks_the_page(client, phones, data):
    slots = ["price", "brand", "category", "on_sale", "sort", "page", *current().vocabulary.attributes]
    names = st.sampled_from([slot + end for slot in slots for end in ("", "_min", "_max")])
    values = st.text(max_size=5) | st.floats().map(str) | st.integers(-2, 9).map(str)
    assert client.get(ALL, data.draw(st.dictionaries(names, st.lists(values, max_size=3)))).status_code == 200
