import pytest

from catalog.models import Change, Picture, Product, Variant
from catalog.text import Text
from tests.importing.stored import facts, kinds, options, pictures, prices, rows, snapshot, variant

SHEET = (
    "Handle,SKU,Name,Brand,Price,Sale price,Stock,Image,Size,Weight (kg),Fabric\n"
    "tee,T1,Tee || T恤,Lumo,10,8,3,tee.jpg,S,0.2,Cotton\ntee,T2,Tee || T恤,Lumo,12,,4,tee.jpg,M,0.2,Cotton\n"
    ",C1,Cap,Lumo,5,,1,cap.jpg,,0.1,Wool\n"
)


@pytest.fixture(autouse=True)
def stocked(load):
    load(SHEET)


def test_the_same_file_writes_nothing(load):
    changes = Change.objects.count()
    report = load(SHEET)
    assert (report.products, report.unchanged, Change.objects.count()) == (2, 2, changes)


def test_only_the_files_columns_change(load):
    before, ids = snapshot(), list(Variant.objects.values_list("id", flat=True))
    report = load("SKU,Price\nT1,11\nT2,13\nNEW,4\n")
    assert (report.products, report.changed, rows(report.rejected)) == (1, 1, [4])
    assert prices() == {"T1": 1100, "T2": 1300, "C1": 500}
    load("SKU,Price\nT1,10\nT2,12\n")
    assert (snapshot(), list(Variant.objects.values_list("id", flat=True))) == (before, ids)


def test_an_empty_cell_clears_its_value_but_never_the_name(load):
    load("SKU,Name,Sale price,Price,Fabric\nT1,,,10,Cotton\nC1,,,5,\n")
    assert (variant("T1").sale_price, facts("C1"), str(variant("C1").product)) == (None, {"Weight": "0.1 kg"}, "Cap")


def test_a_cost_or_a_sale_price_does_not_become_the_price(load):
    load("SKU,Cost,Sale price\nC1,1,4\n")
    assert (variant("C1").price, variant("C1").sale_price) == (500, 400)


def test_a_bad_row_leaves_its_product_as_it_was(load):
    before = snapshot()
    assert rows(load("SKU,Name,Price\nC1,Hat,five\n").rejected) == [2]
    assert snapshot() == before


def test_attributes_keep_their_kind_and_unit(load):
    before = kinds()
    report = load("SKU,Weight (g),Size\nC1,150,58\nT1,heavy,S\n")
    assert (kinds(), rows(report.warnings)) == (before, [3])
    assert facts("C1") == {"Size": "58", "Weight": "0.15 kg", "Fabric": "Wool"}
    assert facts("T1")["Weight"] == "0.2 kg"


def test_one_variants_attribute_changes_alone(load):
    load("SKU,Fabric\nT2,Linen\n")
    assert (options("T1"), options("T2")) == ({"Size": "S", "Fabric": "Cotton"}, {"Size": "M", "Fabric": "Linen"})
    load("SKU,Fabric\nT1,Linen\n")
    assert (facts("T1")["Fabric"], options("T1")) == ("Linen", {"Size": "S"})


def test_a_handle_alone_speaks_of_all_its_variants(load):
    load("Handle,Price\ntee,15\n")
    load("Handle,Size,Stock\ntee,M,9\n")
    assert list(Variant.objects.values_list("price", "stock")) == [(1500, 3), (1500, 9), (500, 1)]


def test_translations_stay_and_can_be_added(load):
    load("SKU,Name\nT1,Shirt\nC1,帽子\n")
    assert (variant("T1").product.name, variant("C1").product.name) == (Text("Shirt", "T恤"), Text(zh="帽子"))
    load("SKU,Name (en)\nC1,Hat\n")
    assert variant("C1").product.name == Text("Hat", "帽子")


def test_links_are_replaced_and_uploads_stay(load):
    cap = variant("C1").product
    upload = Picture.objects.create(product=cap, upload="pictures/own.webp", position=5)
    load(f"SKU,Image\nC1,new.jpg | {upload.upload.url}\n")
    assert pictures(cap) == [(None, "new.jpg"), (None, "")]


def test_in_stock_keeps_a_stored_count(load):
    load("SKU,Availability\nT1,in stock\nT2,sold out\n")
    assert (variant("T1").stock, variant("T2").stock) == (3, 0)


@pytest.mark.parametrize("sku", ["", "SAME", "T1"])
def test_missing_and_repeated_skus_are_unique_and_stable(load, sku):
    header = "Handle,SKU,Name,Price,Size\n"
    lines = [f"sock,{sku},Sock,1,S\n", f"sock,{sku},Sock,2,M\n", f"vest,{sku},Vest,3,S\n"]
    load(header + "".join(lines))
    before = prices()
    assert sorted(before.values()) == [100, 200, 300, 500, 1000, 1200]
    assert load(header + "".join(reversed(lines))).unchanged == 2
    assert prices() == before


def test_rows_alike_in_everything_are_all_kept(load):
    for _time in range(2):
        load("Name,Price\nPen,1\nPen,2\n")
    assert Product.objects.filter(name_en="Pen").count() == 2
