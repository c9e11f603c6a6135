from datetime import UTC, datetime

import pytest

from catalog.models import Product, Variant
from catalog.text import Text
from tests.importing.stored import facts, options, path_of, pictures, prices, rows, snapshot, variant

SHOPIFY_OLD = (
    "Handle,Title,Body (HTML),Vendor,Type,Tags,Published,Option1 Name,Option1 Value,Option2 Name,Option2 Value,"
    "Variant SKU,Variant Grams,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,"
    "Variant Price,Variant Compare At Price,Image Src,Variant Image,Cost per item,Status\n"
)
SHOPIFY_NEW = (
    "URL handle,Title,Description,Vendor,Type,Tags,Published on online store,Option1 name,Option1 value,Option2 name,"
    "Option2 value,SKU,Weight value (grams),Inventory tracker,Inventory quantity,Continue selling when out of stock,"
    "Price,Compare-at price,Product image URL,Variant image URL,Cost per item,Status\n"
)
SHOPIFY_ROWS = (
    "parka,Parka,<p>Warm</p>,Fjell,Coats,winter,TRUE,Size,S,Color,Navy/White,'001,900,shopify,3,deny,80,100,1.jpg,,9,active\n"
    "parka,,,,,,,,M,,Red,P2,950,shopify,-2,deny,100,90,2.jpg,red.jpg,9,\n"
    "parka,,,,,,,,L,,Red,P3,990,shopify,0,continue,100,,,,9,\n"
    "parka,,,,,,,,,,,,,,,,,,3.jpg,,,\n"
    "mug,Mug,,Fjell,Cups,,TRUE,Title,Default Title,,,M1,300,,0,deny,12,,,,2,draft\n"
)
WOO = (
    "ID,Type,SKU,Name,Published,Description,Date sale price ends,Tax status,In stock?,Stock,Weight (kg),Sale price,"
    "Regular price,Categories,Tags,Images,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 2 name,"
    "Attribute 2 value(s)\n"
    '1,variable,,Tee,1,Soft\\nand light,,taxable,1,,0.2,,,"Sale, Clothes > Tees",,"a.jpg, b.jpg",,Color,"Red, Blue",'
    'Fabric,"Cotton, Linen"\n'
    "2,simple,,Belt,-1,,2031-01-31,taxable,0,,,8,10,Clothes,,,,Color,Red,,\n"
    "3,grouped,SET,Set,1,,,taxable,1,,,,,Clothes,,,,,,,\n"
    "4,variation,T-R,Tee - Red,1,,,taxable,1,5,,,20,,,red.jpg,id:1,Color,Red,,\n"
    "5,variation,T-B,Tee - Blue,0,,,taxable,1,parent,,,21,,,,id:1,Color,Blue,,\n"
)
FEED = """<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title>{}</channel></rss>"""
ITEM = """<item><g:id>{0}</g:id><title>Rain shell - {0}</title><link>https://example.com/{0}</link>
<g:item_group_id>shell</g:item_group_id><g:image_link>https://example.com/{0}.jpg</g:image_link><g:gtin>{1}</g:gtin>
<g:price>{1}.00 USD</g:price><g:shipping><g:price>4.00 USD</g:price></g:shipping><g:color>{0}</g:color>
<g:sale_price>50 USD</g:sale_price><g:sale_price_effective_date>2031-01-01T00:00Z/2031-02-01T00:00+0100
</g:sale_price_effective_date><g:availability>{2}</g:availability><g:product_type>Clothes &gt; Coats</g:product_type>
<g:product_detail><g:attribute_name>Hood</g:attribute_name><g:attribute_value>yes</g:attribute_value></g:product_detail>
</item>"""


@pytest.mark.parametrize("header", [SHOPIFY_OLD, SHOPIFY_NEW], ids=["old", "new"])
def test_shopify(load, header):
    report = load(header + SHOPIFY_ROWS)
    assert (report.products, report.variants, report.rejected) == (2, 4, [])
    assert list(Variant.objects.values_list("sku", "price", "sale_price", "stock")) == [
        ("001", 10000, 8000, 3),
        ("P2", 10000, None, 0),
        ("P3", 10000, None, None),
        ("M1", 1200, None, None),
    ]
    assert (options("001"), facts("001")) == ({"Size": "S", "Color": "Navy/White"}, {})
    assert (options("M1"), facts("M1")) == ({}, {"Weight": "300 g"})
    assert pictures(variant("P2").product) == [(None, "1.jpg"), (None, "2.jpg"), (None, "3.jpg"), ("P2", "red.jpg")]
    assert [(str(row.category), row.published) for row in Product.objects.order_by("id")] == [
        ("Coats", True),
        ("Cups", False),
    ]


def test_woocommerce(load):
    report = load(WOO)
    tee, belt = variant("T-R").product, variant("ID-2")
    assert (report.products, report.variants, rows(report.rejected)) == (2, 3, [4])
    assert (tee.name_en, tee.description_en, tee.tags) == ("Tee", "Soft\nand light", "Sale")
    assert path_of(tee.category) == [Text("Clothes"), Text("Tees")]
    assert (facts("T-R"), options("T-R")) == ({"Weight": "0.2 kg", "Fabric": "Cotton, Linen"}, {"Color": "Red"})
    assert pictures(tee) == [(None, "a.jpg"), (None, "b.jpg"), ("T-R", "red.jpg")]
    assert (variant("T-R").stock, variant("T-B").stock) == (5, 0)
    assert (belt.sale_price, belt.sale_ends.day, belt.stock, belt.product.published) == (800, 31, 0, False)


def test_a_woocommerce_file_of_only_parents_or_only_variations_updates_them(load):
    header, parent, *_others, variation = WOO.splitlines(keepends=True)
    load(WOO)
    load(header + parent.replace("Tee,", "Shirt,"))
    load(header + variation.replace(",21,", ",25,"))
    assert prices() == {"T-R": 2000, "T-B": 2500, "ID-2": 1000}
    assert (str(variant("T-B").product), options("T-B")) == ("Shirt", {"Color": "Blue"})
    assert facts("T-B") == {"Weight": "0.2 kg", "Fabric": "Cotton, Linen"}


def test_a_google_feed(load):
    load(FEED.format(ITEM.format("Black", 90, "in_stock") + ITEM.format("Blue", 95, "out of stock")))
    assert (str(Product.objects.get()), prices()) == ("Rain shell", {"Black": 9000, "Blue": 9500})
    assert (facts("Blue"), options("Blue")) == ({"Hood": "Yes"}, {"Color": "Blue"})
    assert (variant("Black").stock, variant("Blue").stock) == (None, 0)
    assert variant("Blue").sale_ends == datetime(2031, 1, 31, 23, tzinfo=UTC)


def test_a_google_sheet_keeps_the_merchants_own_columns(load):
    load("id\ttitle\timage link\tprice\tcustom_label_0\tWattage (W)\nL\tLamp\tl.jpg\t9.50 USD\tx\t40\n")
    assert (prices(), facts("L")) == ({"L": 950}, {"Wattage": "40 W"})


@pytest.mark.parametrize("content", [SHOPIFY_OLD + SHOPIFY_ROWS, WOO], ids=["shopify", "woocommerce"])
def test_the_same_export_again_changes_nothing(load, content):
    load(content)
    before = snapshot()
    report = load(content)
    assert (report.added, report.changed, snapshot()) == (0, 0, before)
