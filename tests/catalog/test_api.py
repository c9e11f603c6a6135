"""A script reads the catalog over HTTP."""

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import validate

from catalog import api
from catalog.models import Attribute, Brand, Choice, Product
from tests.factories import category, product

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def shop(db):
    sizes = [({"Storage (GB)": 128}, 400), ({"Storage (GB)": 512}, 650.5)]
    facts = {"Waterproof": True, "Colour": "Black || 黑色"}
    product("Pocket phone || 口袋手机", kind="Tech>Phones", brand="Ansel", facts=facts, variants=sizes)
    product("Phone stand", 15, kind="Tech", facts={"Waterproof": False}, description="<b>Oak</b><script>x()</script>")
    product("Kettle", 30, kind="Kitchen", stock=0)
    product("Unpriced phone", None)
    draft = product("Draft phone")
    draft.published = False
    draft.save()


def names(client, **query):
    response = client.get("/api/products/", query)
    assert response.status_code == 200, response.json()
    return [found["name"]["en"] for found in response.json()["results"]]


def attribute(name):
    return Attribute.objects.get(name_en=name).pk


def test_only_what_is_published_and_for_sale_is_shown(client):
    assert names(client) == ["Pocket phone", "Phone stand", "Kettle"]
    for hidden in Product.objects.filter(name_en__in=["Unpriced phone", "Draft phone"]):
        assert client.get(f"/api/products/{hidden.pk}/").status_code == 404


def test_a_product_has_its_variants_offers_and_specs(client):
    phone = client.get(f"/api/products/{Product.objects.first().pk}/").json()
    large = phone["variants"][1]
    assert (large["offer"]["price"], large["offer"]["currency"]) == ("650.50", "USD")
    assert [(option["attribute"]["unit"], option["value"]) for option in large["options"]] == [("GB", 512)]
    assert [choice["name"] for spec in phone["specs"] for choice in spec["choices"]] == [{"en": "Black", "zh": "黑色"}]


def test_descriptions_are_sanitised(client):
    assert client.get("/api/products/?q=stand").json()["results"][0]["description"]["en"] == "<b>Oak</b>"


def test_search_filters_and_sorting(client):
    assert names(client, q="手机") == ["Pocket phone"]
    assert names(client, q="phones", sort="price") == ["Phone stand", "Pocket phone"]
    assert names(client, category=category("Tech").pk, sort="-price") == ["Pocket phone", "Phone stand"]
    assert names(client, brand=Brand.objects.get().pk) == ["Pocket phone"]
    assert names(client, max_price=30, in_stock="true") == ["Phone stand"]
    assert names(client, spec=f"{attribute('Waterproof')}:false") == ["Phone stand"]
    assert names(client, spec=f"{attribute('Colour')}:{Choice.objects.get().pk}") == ["Pocket phone"]


def test_all_filters_hold_on_one_variant(client):
    assert names(client, spec=f"{attribute('Storage')}:256..", max_price=700) == ["Pocket phone"]
    assert names(client, spec=f"{attribute('Storage')}:512", max_price=500) == []


def test_pages_follow_one_another(client):
    first = client.get("/api/products/?page_size=2").json()
    second = client.get(first["next"]).json()
    assert (first["count"], len(first["results"]), len(second["results"]), second["next"]) == (3, 2, 1, None)


@pytest.mark.parametrize("query", ["min_price=NaN", "brand=x", "spec=999999:1", "spec=:", "sort=name", "q=a%00"])
def test_a_bad_parameter_is_named(client, query):
    response = client.get(f"/api/products/?{query}")
    assert (response.status_code, list(response.json())) == (400, [query.partition("=")[0]])


PARAMETERS = ["q", "category", "brand", "min_price", "max_price", "in_stock", "spec", "sort", "page", "page_size"]
VALUES = st.text() | st.integers().map(str) | st.floats().map(str) | st.text("0123456789.,-:²٣", max_size=12)


@given(query=st.dictionaries(st.sampled_from(PARAMETERS), VALUES, max_size=2), wanted=VALUES, pk=st.integers(0))
def test_no_parameter_breaks_it(client, query, wanted, pk):
    assert client.get("/api/products/", query).status_code in (200, 400, 404)
    for name in ("Storage", "Colour"):
        assert client.get("/api/products/", {"spec": f"{attribute(name)}:{wanted}"}).status_code in (200, 400)
    assert client.get(f"/api/products/{pk}/").status_code in (200, 404)


def test_it_cannot_write(client):
    assert client.post("/api/products/", {}, content_type="application/json").status_code == 405


def test_the_schema_is_clean_and_describes_every_answer(client):
    GENERATOR_STATS.reset()
    schema = SchemaGenerator(patterns=api.urlpatterns).get_schema(public=True)
    validate_schema(schema)
    assert not GENERATOR_STATS
    for path, operations in schema["paths"].items():
        pk = attribute("Colour") if "attributes" in path else Product.objects.first().pk
        answer = client.get("/api" + path.format(id=pk)).json()
        assert answer.get("results", answer)
        described = operations["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        validate(answer, described | {"components": schema["components"]})
