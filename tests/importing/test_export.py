import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import shop
from catalog.exporting import export_csv
from catalog.importing import import_file
from catalog.models import Attribute, Brand, Category, Product
from tests.factories import product
from tests.importing.stored import snapshot
from tests.importing.test_platforms import SHOPIFY_OLD, SHOPIFY_ROWS, WOO

pytestmark = pytest.mark.django_db


def empty_the_shop():
    Product.objects.all().delete()
    Category.objects.update(parent=None)
    for model in (Category, Brand, Attribute):
        model.objects.all().delete()


def assert_round_trip(load):
    before, sheet = snapshot(), "".join(export_csv(Product.objects.all()))
    load(sheet)
    assert snapshot() == before
    empty_the_shop()
    assert load(sheet).rejected == []
    assert snapshot() == before
    return list(csv.reader(io.StringIO(sheet)))


@pytest.mark.parametrize("content", [SHOPIFY_OLD + SHOPIFY_ROWS, WOO], ids=["shopify", "woocommerce"])
def test_an_imported_catalog_comes_back_the_same(load, content):
    load(content)
    assert_round_trip(load)


def test_the_demo_imports_again_unchanged(saved):
    import_file(Path(shop.__file__).with_name("demo") / "catalog.csv")
    report = import_file(saved("".join(export_csv(Product.objects.all()))))
    assert (report.unchanged, report.warnings) == (Product.objects.count(), [])


def test_what_would_be_guessed_otherwise_keeps_its_kind(load):
    product(
        "Tee || T恤",
        kind="Clothes || 服装 > Tees",
        facts={"Status": "1", "Cost (BTU)": -1.234, "Care": ["Wash, cold", "Dry || 晾干"], "Capacity (L)": 2},
        variants=[({"Size": "8"}, 10), ({"Size": "10"}, None)],
    )
    product("Disk", facts={"Capacity (GB)": 500}, price=0, given_away=True)
    assert_round_trip(load)


WORDS = st.from_regex(r"\A'{0,2}[=+@\-]?[a-z][a-z1(),;\"中]{0,6}!\Z")


@given(WORDS, WORDS, WORDS)
def test_no_cell_is_a_formula(load, name, other, header):
    empty_the_shop()
    product(name, brand=other, kind=other, description=name, sku=other, facts={header: other, "Tag": [name, "x"]})
    cells = [cell for row in assert_round_trip(load) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
