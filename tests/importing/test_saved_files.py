"""A file as people save it gives the same catalog as a clean one, or a message that says why not."""

from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from catalog.importing import UnusableFile, import_file, make_plan, run_import, tables
from catalog.importing.numbers import read_price
from catalog.models import Product
from tests.importing.stored import facts, prices, rows, variant
from tests.importing.workbooks import workbook

CLEAN = "SKU,Name,Price,Weight (kg)\nA,Café table,1299.50,1.25\nB,Stool,20,12.5\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";").replace("1299.50", "1.299,50"),
        "Price list,Spring,,\n\n" + CLEAN.replace("\n", "\n,,,\n"),
        CLEAN.replace("SKU,Name,Price", "sku, NAME , PRICE").replace("1299.50", '"US$ 1,299.50"'),
        CLEAN.replace("\nB", "\nSKU,Name,Price,Weight (kg)\nB"),
        CLEAN.replace(" (kg)\n", "\n,,USD,[kg]\n"),
        workbook(["SKU", "Name", "Price", "Weight (kg)"], ["A", "Café table", 1299.5, 1.25], ["B", "Stool", 20, 12.5]),
    ],
    ids=range(12),
)
def test_the_same_catalog(load, content):
    report = load(content)
    assert (prices(), report.rejected) == ({"A": 129950, "B": 2000}, [])
    assert (str(variant("A").product), facts("A")) == ("Café table", {"Weight": "1.25 kg"})


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
def test_chinese_in_any_encoding(load, encoding):
    load("货号,名称,价格\nA,不锈钢保温杯,59\n", encoding)
    assert variant("A").product.name_zh == "不锈钢保温杯"


def test_a_currency_sign_alone_does_not_hide_utf_8(load, settings):
    settings.SHOP_CURRENCY = "EUR"
    load("SKU,Name,Price\n" + "".join(f"R{n},Floral Rug {n},€{n + 1}.95\n" for n in range(250)))
    assert prices()["R0"] == 195


@pytest.mark.django_db
def test_a_price_that_reads_two_ways_is_asked_about(saved):
    path = saved("SKU;Name;Price;Screen (in)\nA;Laptop;1.299;15.6\nB;Tablet;499;10.1\n")
    with pytest.raises(UnusableFile, match=r"“1\.299” in the column “Price”"):
        import_file(path)
    run_import(path, make_plan(path, roles={}, decimal_mark=","))
    assert prices() == {"A": 129900, "B": 49900}


@pytest.mark.parametrize(("other", "expected"), [("5,50", 129900), ("5.50", 130)])
def test_the_other_prices_decide(load, other, expected):
    report = load(f"SKU;Name;Price\nA;Laptop;1.299\nB;Cable;{other}\n")
    assert variant("A").price == expected
    assert rows(report.warnings) == ([2] if expected == 130 else [])


@pytest.mark.parametrize(
    "written", ["2031-03-14", "2031年3月14日", "14/3/2031", "3/14/2031", "14.03.2031", "14 Mar 2031"]
)
def test_a_sale_ends_with_its_last_day(load, written):
    load(f"SKU,Name,Price,Sale price,Sale ends\nA,Lamp,5,4,{written}\n")
    assert variant("A").sale_ends.isoformat(timespec="minutes") == "2031-03-14T23:59+00:00"


@pytest.mark.parametrize(("other", "month"), [("14/03/2031", 3), ("03/14/2031", 4)])
def test_the_other_dates_decide(load, other, month):
    load(f"SKU,Name,Price,Sale ends\nA,Lamp,5,04/03/2031\nB,Fan,5,{other}\n")
    assert variant("A").sale_ends.month == month


@pytest.mark.parametrize("written", ["04/03/2031", "March", "2031", "soon"])
def test_an_unclear_date_is_rejected(load, written):
    assert rows(load(f"SKU,Name,Price,Sale ends\nA,Lamp,5,{written}\n").rejected) == [2]


@given(st.integers(0, 10**11), st.sampled_from(["en_US", "de_DE", "fr_FR", "de_CH", "en_IN"]), st.sampled_from(",."))
def test_a_price_with_its_decimals_is_read_in_any_spelling(cents, locale, mark):
    amount = Decimal(cents) / 100
    pattern = "#,##,##0.00" if locale == "en_IN" else "#,##0.00"
    assert read_price(format_decimal(amount, pattern, locale), mark) == amount


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "no rows"),
        ("SKU,Name,Price\n", "no rows"),
        ("1,Lamp,4.50\n2,Fan,9.00\n", "no header"),
        ("Nummer,Bezeichnung,Preis\n1,Lampe,4.50\n", "“Bezeichnung”, “Preis”"),
        ('SKU,Name,Price\nA,Lamp,5\nB,"Fan,6\nC,Desk,7\n', "Row 3"),
        (b"PK\x03\x04 cut short", "cannot be opened"),
        ("<rss>\n<item>\n<title>A & B</title></item></rss>", "line 3"),
        ('<!DOCTYPE r [<!ENTITY a "b">]><rss><item><title>&a;</title></item></rss>', "cannot be opened"),
    ],
)
def test_a_file_that_cannot_be_read_changes_nothing(load, content, complaint):
    with pytest.raises(UnusableFile, match=complaint):
        load(content)
    assert not Product.objects.exists()


@pytest.mark.parametrize("content", [CLEAN * 100, workbook(["Name", "Price"], ["x" * 50_000, 5])], ids=["csv", "xlsx"])
def test_a_file_past_the_limit_is_refused(load, monkeypatch, content):
    monkeypatch.setattr(tables, "MAX_BYTES", 5000)
    with pytest.raises(UnusableFile, match="the limit is"):
        load(content)


HEADERS = [
    "SKU",
    "Handle",
    "Parent",
    "Sale price",
    "Stock",
    "Image",
    "Category",
    "Size",
    "Weight (kg)",
    "Sale ends",
    "",
]
CELLS = st.text(max_size=8) | st.sampled_from(["", "A", "1", "1,5", "1e99", "2 kg", "a: b", "||", "yes", "http://["])


@given(st.lists(st.sampled_from(HEADERS), max_size=6), st.lists(st.lists(CELLS, max_size=8), max_size=6))
def test_any_cells_give_a_report_or_a_refusal(load, headers, table):
    lines = [["Name", "Price", *headers], *table]
    try:
        report = load("\n".join(";".join(line) for line in lines))
    except UnusableFile as refusal:
        assert str(refusal)
    else:
        assert report.products <= Product.objects.count()
        assert report.unchanged >= 0
