from datetime import UTC, date, datetime

import pytest

from catalog.models import DeliveryOption, Picture
from catalog.search.live import current
from shop.pages.product import product_page
from shop.pages.prose import as_html
from tests.factories import product
from tests.shop.pages import card_names, text_of

pytestmark = pytest.mark.django_db


def shirt():
    variants = [({"Colour": colour, "Size": size}, 20) for colour, size in ["RS", "RM", "BS", "BM", "GL"]]
    return product("Shirt", variants=variants, facts={"Weight (g)": 150})


def picks(page, name):
    return {pick.label: pick.item for picker in page.pickers if picker.name == name for pick in picker.picks}


def test_it_shows_price_stock_and_specifications(client):
    made = product("Kettle", 40, brand="Ash", facts={"Noise (dB)": 42, "Cordless": True}, sale_price=3000, stock=2)
    response = client.get(made.get_absolute_url())
    for expected in ("Ash Kettle", "$30 Was $40 −25%", "Only 2 left", "Noise 42 dB", "Cordless Yes"):
        assert expected in text_of(response)
    assert f'<body data-product="{made.pk}">' in response.text


def test_choosing_a_colour_keeps_the_size_where_it_can(client):
    url = shirt().get_absolute_url()

    def choose(page, name, label):
        return client.get(url, {"variant": picks(page, name)[label].id}).context["page"]

    blue = choose(choose(client.get(url).context["page"], "Size", "M"), "Colour", "B")
    assert [picker.chosen for picker in blue.pickers] == ["B", "M"]
    assert [picker.chosen for picker in choose(blue, "Colour", "G").pickers] == ["G", "L"]


def test_it_opens_on_a_variant_in_stock_with_that_picture_first(client):
    made = shirt()
    first, second, *_ = made.variants.all()
    first.stock = 0
    first.save()
    Picture.objects.create(product=made, address="https://example.com/all.jpg")
    Picture.objects.create(product=made, variant=second, address="https://example.com/second.jpg")
    page = client.get(made.get_absolute_url(), {"variant": "nonsense"}).context["page"]
    assert (page.item.id, page.pictures[0]) == (second.pk, "https://example.com/second.jpg")


def test_variants_with_the_same_options_are_told_apart_by_sku(client):
    made = product("Twin", variants=[({}, 10), ({}, 12)])
    page = client.get(made.get_absolute_url()).context["page"]
    assert list(picks(page, "Version")) == [variant.sku for variant in made.variants.all()]


def test_arrival_allows_for_handling_and_the_weekend():
    DeliveryOption.objects.create(name_en="Post", transit_days=2, fee=500, free_from=5000)
    made = product("Kettle", 40, handling_days=1)
    thursday = datetime(2027, 1, 7, 9, tzinfo=UTC)
    (quote,) = product_page(current(), current().listing(made.pk), "", thursday).quotes
    assert (quote.arrives, quote.fee, quote.short_of_free) == (date(2027, 1, 12), 500, 1000)


@pytest.mark.parametrize(("fields", "said"), [({"stock": 0}, "Sold out"), ({"price": None}, "not for sale")])
def test_what_cannot_be_bought_says_so(client, fields, said):
    text = text_of(client.get(product("Kettle", **fields).get_absolute_url()))
    assert said in text
    assert "Add to cart" not in text


def test_an_unpublished_product_is_not_found(client):
    made = product("Kettle")
    made.published = False
    made.save()
    assert client.get(made.get_absolute_url()).status_code == 404


def test_similar_products_are_of_its_category_and_nearest_in_price(client):
    made = product("Kettle", 40, kind="Kettles")
    for name, price, kind in [("Dear", 400, "Kettles"), ("Near", 45, "Kettles"), ("Lamp", 40, "Lamps")]:
        product(name, price, kind=kind)
    assert card_names(client.get(made.get_absolute_url())) == ["Near", "Dear"]


def test_the_merchants_names_stay_text(client):
    made = product("<i>Kettle</i>", kind="<i>Pots", brand="<i>Ash", facts={"<i>Colour": "<i>Red"})
    product("Other", kind="Pans", brand="Birch", facts={"<i>Colour": "Blue"})
    for path in ("/", "/products/", made.get_absolute_url()):
        assert "<i>" not in client.get(path).text


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ('<p style="color:red" onclick="x()">Hi</p><script>x()</script>', "<p>Hi</p>"),
        ('<h1>Hi</h1><a href="javascript:x()">there</a>', 'Hi<a rel="noopener noreferrer">there</a>'),
        ("Under <3 kg &amp; quiet\n\nTwo", "<p>Under &lt;3 kg &amp; quiet</p>\n\n<p>Two</p>"),
    ],
)
def test_a_description_keeps_its_structure_and_nothing_else(written, shown):
    assert as_html(written) == shown
