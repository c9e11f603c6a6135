import pytest

from catalog.criteria import TEXT, Criterion, Op
from catalog.importing import UnusableFile, make_plan
from catalog.importing.words import truth_of
from catalog.models import Attribute, Brand, Choice, Product, Variant
from catalog.search.live import current
from catalog.search.matching import fitting
from catalog.text import Text
from tests.importing.stored import facts, kinds, options, path_of, pictures, prices, rows, variant


def column(header, cells):
    return f"SKU;Name;Price;{header}\n" + "".join(f'S{n};Thing {n};5;"{cell}"\n' for n, cell in enumerate(cells))


def test_a_sheet_becomes_searchable_products(load):
    report = load(
        "Item code,Product Title,Manufacturer,Category,Retail price,Special price,Qty,Photo,Tags,Lead time,Details\n"
        'K1,Kettle,Lumo,Kitchen > Kettles,"$1,049.50",39,4,https://example.com/k.jpg,"tea, water",2-3 days,Boils.\n'
        "K2,Toaster,LUMO,Kitchen,20,,,,,,\n"
    )
    kettle = variant("K1")
    assert (report.products, report.variants, report.added, report.rejected) == (2, 2, 2, [])
    assert (kettle.price, kettle.sale_price, kettle.stock, kettle.handling_days) == (104950, 3900, 4, 3)
    assert path_of(kettle.product.category) == [Text("Kitchen"), Text("Kettles")]
    assert (kettle.product.tags, kettle.product.description_en) == ("tea, water", "Boils.")
    assert pictures(kettle.product) == [(None, "https://example.com/k.jpg")]
    assert variant("K2").stock is None
    assert Brand.objects.count() == 1
    assert len(fitting(current(), [Criterion(TEXT, Op.ANY_OF, words=("toaster",))])) == 1


def test_a_chinese_sheet(load, settings):
    settings.SHOP_CURRENCY = "CNY"
    load(
        "商品编号,商品名称,一级分类,二级分类,原价,售价（元）,库存,是否支持快充\nA,台灯,家居,灯具,199,¥129,有货,是\nB,沙发,家居,,,1.2万,缺货,否\n"
    )
    assert (variant("A").price, variant("A").sale_price, variant("A").stock) == (19900, 12900, None)
    assert (variant("B").price, variant("B").stock) == (1_200_000, 0)
    assert path_of(variant("A").product.category) == [Text(zh="家居"), Text(zh="灯具")]
    assert facts("A") == {"快充": "Yes"}


@pytest.mark.parametrize(
    ("header", "cells", "name", "kind", "unit", "first"),
    [
        ("Weight (kg)", ["1,37", "2"], "Weight", "number", "kg", "1.37 kg"),
        ("Weight", ["800 g", "1.2kg", "2 kg"], "Weight", "number", "kg", "0.8 kg"),
        ("max_load_kg", ["120", "N/A"], "Max load", "number", "kg", "120 kg"),
        ("batteryLifeHours", ["12", "None"], "Battery life", "number", "h", "12 h"),
        ("Width in cm", ["40", "55"], "Width", "number", "cm", "40 cm"),
        ("Max DPI", ["1600", "800"], "Max DPI", "number", "DPI", "1600 DPI"),
        ("Storage", ["1T", "512G", "256GB"], "Storage", "number", "GB", "1 TB"),
        ("内存", ["16G", "8G"], "内存", "number", "GB", "16 GB"),
        ("Net weight", ["500G", "250G"], "Net weight", "number", "g", "500 g"),
        ("Volume", ["8 oz", "500 ml", "250 ml"], "Volume", "number", "ml", "236.588 ml"),
        ("Length", ["200 pages", "310 pages"], "Length", "number", "pages", "200 pages"),
        ("Bag", ["5-lb", "16 lbs.", "7 lb"], "Bag", "number", "lb", "5 lb"),
        ("Area", ["900 sq. ft.", "1,250 sq ft"], "Area", "number", "sq ft", "900 sq ft"),
        ("Bottle", ["70cl", "750 ml", "500 ml", "1,5 L"], "Bottle", "number", "ml", "700 ml"),
        ("Strength", ["12,5 % vol", "40%"], "Strength", "number", "%", "12.5%"),
        ("浓度", ["46度", "52°", "38度", "46%vol"], "浓度", "number", "%", "46%"),
        ("酒精度", ["46度", "52度"], "酒精度", "number", "%", "46%"),
        ("水温", ["60度", "90度"], "水温", "number", "°C", "60°C"),
        ("转速", ["2000转/分", "900 r/min"], "转速", "number", "rpm", "2000 rpm"),
        ("张数", ["48", "40张", "60"], "张数", "number", "张", "48 张"),
        ("年份", ["2023年", "2021"], "年份", "number", "", "2023"),
        ("质保", ["3年", "1年"], "质保", "number", "years", "3 years"),
        ("里程", ["0.8万公里", "900公里"], "里程", "number", "km", "8000 km"),
        ("里程（万公里）", ["0.8", "12"], "里程", "number", "km", "8000 km"),
        ("销量", ["0.2万+", "300+", "7"], "销量", "number", "", "2000"),
        ("像素", ["0.5亿", "4800万"], "像素", "number", "万像素", "5000 万像素"),
        ("热量", ["500千卡", "80千卡"], "热量", "number", "千卡", "500 千卡"),
        ("Runtime", ["10h", "7 days", "14 days"], "Runtime", "number", "h", "10 h"),
        ("Internal memory", ["64 GB", "128GB"], "Internal memory", "number", "GB", "64 GB"),
        ("Sizes", ["36/37/38"], "Sizes", "choices", "", "36, 37, 38"),
        ("Sizes", ["7/7.5/8", "8", "7.5/8"], "Sizes", "choices", "", "7, 7.5, 8"),
        ("Sizes", ["S/M/L", "M/L", "S/M/L/XL"], "Sizes", "choices", "", "S, M, L"),
        ("Size", ["1/2", "3/4", "1/4", "4"], "Size", "choice", "", "1/2"),
        ("Tyre", ["205/55/16", "205/60/16", "225/55/17"], "Tyre", "choice", "", "205/55/16"),
        ("Memory", ["8GB/128GB", "8GB/256GB", "12GB/256GB"], "Memory", "choice", "", "8GB/128GB"),
        ("Released", ["01/02/2024", "02/03/2024"], "Released", "choice", "", "01/02/2024"),
        ("Type", ["Cordless", "Corded"], "Type", "choice", "", "Cordless"),
        ("Size", ["W32 x L30", "W34 x L32"], "Size", "choice", "", "W32 x L30"),
        ("Parcel size", ["W3 x H4 cm"], "Parcel size", "choice", "", "W3 x H4 cm"),
        ("Review", ["4.5/5", "4/5"], "Review", "number", "", "4.5"),
        ("Stone", ["0.5 ct", "1 ct"], "Stone", "number", "ct", "0.5 ct"),
        ("颗粒数", ["300pcs", "500粒"], "颗粒数", "number", "", "300"),
        ("Reach (mm)", ["24-70", "50", "85"], "Reach (mm)", "choice", "", "24-70"),
        ("Model year", ["2021", "2024"], "Model year", "number", "", "2021"),
        ("Made in", ["Peru", "Chile"], "Made in", "choice", "", "Peru"),
        ("width_in", ["30", "42"], "Width", "number", "in", "30 in"),
        ("Rating", ["4.5", "3"], "Rating", "number", "", "4.5"),
        ("USB ports", ["1", "0"], "USB ports", "number", "", "1"),
        ("has_wifi", ["1", "0", "-"], "Wifi", "boolean", "", "Yes"),
        ("Foldable?", ["N", "y"], "Foldable", "boolean", "", "No"),
        ("Network", ["5G", "4G"], "Network", "choice", "", "5G"),
        ("Size", ["2T", "3T", "4T"], "Size", "choice", "", "2T"),
        ("Size", ["8", "10", "M", "L"], "Size", "choice", "", "8"),
        ("Backlight", ["None", "RGB", "White"], "Backlight", "choice", "", "None"),
        ("Drive", ["128GB SSD + 1TB HDD", "256GB SSD"], "Drive", "choice", "", "128GB SSD + 1TB HDD"),
        ("Supply", ["AC/DC", "Battery"], "Supply", "choice", "", "AC/DC"),
        ("Colour", ["Black / Red", "Black", "Red"], "Colour", "choices", "", "Black, Red"),
        ("功效", ["去屑，控油", "控油"], "功效", "choices", "", "去屑, 控油"),
        ("Barcode", ["4006381333931", "0012345678905"], "Barcode", "text", "", "4006381333931"),
        ("Manual", ["https://example.com/a,b"], "Manual", "text", "", "https://example.com/a,b"),
        ("Care", ["Wipe it with a damp cloth, then let it dry."], "Care", "text", "", None),
    ],
)
def test_columns_are_typed(load, header, cells, name, kind, unit, first):
    report = load(column(header, cells))
    assert kinds() == {name: (kind, unit)}
    assert facts("S0") == {name: first or cells[0]}
    assert not report.warnings


def test_a_word_among_numbers_is_reported_and_unknown(load):
    report = load(column("Noise (dB)", ["varies", *range(40, 60)]))
    assert kinds() == {"Noise": ("number", "dB")}
    assert facts("S0") == {}
    assert rows(report.warnings) == [2]


def test_cells_of_names_and_values_become_attributes(load):
    load(column("Specifications", ["Colour: red; Power: 20 W", "Colour: blue; Power: 1 kW", "Power: 30 W"]))
    assert facts("S1") == {"Colour": "blue", "Power": "1000 W"}


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Dimensions", "W 120cm x D 600mm x H 75cm"),
        ("Size", "120W × 60D × 75H cm"),
        ("Dimensions (WxDxH, cm)", "120 x 60 x 75"),
        ("尺寸（宽×深×高）", "120*60*75厘米"),
    ],
)
def test_each_side_becomes_an_attribute(load, header, cell):
    load(column(header, [cell, "W10 x D10 x H10 cm", "W20 x D20 x H20 cm", "-"]))
    assert (facts("S0"), facts("S3")) == ({"Width": "120 cm", "Depth": "60 cm", "Height": "75 cm"}, {})


def test_weights_and_volumes_in_one_column_are_two_attributes(load):
    sheet = column("Contents", ["500 g", "1.5 L", "2斤", "250ml"])
    assert not load(sheet).warnings
    assert [facts(f"S{n}")["Contents"] for n in range(4)] == ["500 g", "1500 ml", "1000 g", "250 ml"]
    assert (load(sheet).unchanged, Attribute.objects.count()) == (4, 2)


def test_what_tells_variants_apart_is_not_split(load):
    load("Handle,SKU,Name,Price,Size\nrug,A,Rug,5,W80 x L150 cm\nrug,B,Rug,9,W160 x L230 cm\n")
    assert options("A") == {"Size": "W80 x L150 cm"}


@pytest.mark.parametrize(
    ("header", "cells", "path"),
    [
        ("Aisle", ["Dairy", "Frozen"], ["Dairy"]),
        ("Department", ["Garden", "Toys"], ["Garden"]),
        ("Type", ["Tents", "Running Shoes"], ["Tents"]),
        ("Filed under", ["Home > Lamps", "Home > Rugs"], ["Home", "Lamps"]),
        ("Category", ["Birds / Cages", "Birds / Seed", "Birds"], ["Birds", "Cages"]),
        ("所属分类", ["文具/笔/钢笔", "文具/本册"], ["文具", "笔", "钢笔"]),
        ("分类", ["文具-钢笔", "文具-本册"], ["文具", "钢笔"]),
        ("Category", ["Men - T-Shirts", "Men - Coats"], ["Men", "T-Shirts"]),
        ("Category", ["Tea / Coffee", "Bread", "Jam"], ["Tea / Coffee"]),
        ("Category", ["Home > Tea/Coffee", "Home > Tea/Cups"], ["Home", "Tea/Coffee"]),
        ("Category", ["Sci-Fi Books", "Sci-Fi Films"], ["Sci-Fi Books"]),
    ],
)
def test_the_category_is_found_and_cut_into_levels(load, header, cells, path):
    load(column(header, cells))
    assert [str(name) for name in path_of(variant("S0").product.category)] == path


def test_costs_are_kept_from_shoppers(load):
    load(
        "SKU,Name,Cost price,Price (excl. VAT),Price (incl. VAT),Supplier,Margin,Internal note\n"
        "A,Lamp,4,10,12,Acme,60%,Slow\n"
    )
    assert prices() == {"A": 1200}
    assert not Attribute.objects.exists()


def test_the_name_is_found_under_a_header_of_its_own(load):
    load("Wine,Region,Bottle price\nOld Vine Red,North,12\nDry White,North,9\n")
    assert sorted(Product.objects.values_list("name_en", flat=True)) == ["Dry White", "Old Vine Red"]


def roles_of(saved, header, row, count=12):
    plan = make_plan(saved("\n".join([header, *(row(n) for n in range(count))])))
    return [column.role.value for column in plan.columns]


@pytest.mark.parametrize(
    "header",
    [
        "Item #;Item Description;Mfr;Class;Retail",
        "PartNo;Description;Label/Brand;Garden category;Each",
        "条形码;货名;品牌/厂家;园艺类别;会员价",
        "Alpha;Beta;Gamma;Type;Delta",
    ],
)
def test_the_main_columns_are_found_under_other_headers(db, saved, header):
    def row(n):
        brand, kind = ["Lumo", "Norrvik"][n % 2], ["Lamps", "Tents", "Kettles"][n % 3]
        return f"QX{1000 + n};{brand} Harbour {n} {kind[:-1]};{brand};{kind};${n + 5}.50"

    assert roles_of(saved, header, row) == ["sku", "name", "brand", "category", "price"]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Handle", ["Wood", "Steel"]),
        ("Shade", ["Red", "Blue"]),
        ("颜色分类", ["红色", "蓝色"]),
        ("Compatible brand", ["Lumo", "Norrvik"]),
        ("Capacity", [f"{n}00ml" for n in range(1, 13)]),
        ("Sold", [str(1000 + n) for n in range(12)]),
        ("Goes with", ["Pasta / Steak", "Steak / Pasta", "Pasta / Cheese"]),
    ],
)
def test_an_attribute_is_not_taken_for_a_main_column(db, saved, header, cells):
    def row(n):
        return f"{['Red', 'Blue'][n % 2]} pan {n};5;{cells[n % len(cells)]}"

    assert roles_of(saved, f"Name;Price;{header}", row) == ["name", "price", "attribute"]


def test_two_languages_in_cells_or_in_columns(load):
    load(
        "SKU,Name,中文名,Price,Category,Allergens || 过敏原,Colour,Colour (zh)\n"
        'A,Bar || 70% cocoa,巧克力,3,Food > Sweets || 食品 > 糖果,"Milk, Soy || 牛奶, 大豆",Brown,棕色\n'
    )
    product = variant("A").product
    assert product.name == Text("Bar || 70% cocoa", "巧克力")
    assert path_of(product.category) == [Text("Food", "食品"), Text("Sweets", "糖果")]
    assert [row.name for row in Choice.objects.all()] == [
        Text("Milk", "牛奶"),
        Text("Soy", "大豆"),
        Text("Brown", "棕色"),
    ]


def test_a_handle_groups_rows_wherever_they_stand(load):
    report = load(
        "Handle,SKU,Name,Price,Material,Colour,Image\n"
        "tee,T1,Tee,10,Cotton,Red,red.png\ncap,C1,Cap,5,Wool,Red,cap.png\ntee,T2,,12,,Blue,blue.png\n"
    )
    assert (report.products, report.variants) == (2, 3)
    assert (facts("T2"), options("T2")) == ({"Material": "Cotton"}, {"Colour": "Blue"})
    assert (facts("C1"), options("C1")) == ({"Material": "Wool", "Colour": "Red"}, {})
    assert pictures(variant("T1").product) == [("T1", "red.png"), ("T2", "blue.png")]


def test_a_handle_is_the_sku_of_a_product_with_no_other_code_and_no_options(load):
    load("SKU,Handle,Name,Price\nOWN,hat,Hat,1\n")
    load("Handle,Name,Price\nhat,Hat,2\ncap,Cap,5\n")
    assert prices() == {"OWN": 200, "cap": 500}


def test_a_parent_row_describes_its_variants(load):
    load("SKU,Parent SKU,Name,Price,Fabric,Size\nT-S,T,Tee S,10,,S\nT,,Tee,,Linen,\nT-M,T,Tee M,11,,M\n")
    assert prices() == {"T-S": 1000, "T-M": 1100}
    assert (str(Product.objects.get()), facts("T-S"), options("T-S")) == ("Tee", {"Fabric": "Linen"}, {"Size": "S"})


def test_bad_rows_are_rejected_and_the_rest_imported(load):
    report = load(
        "SKU,Name,Price,Stock\nA,Good,5,1\nB,Word,call us,1\nC,,5,1\nD,Minus,-5,1\nE,Comma,1,299,1\nF,Euro,€5,1\n"
        "G,Stock,5,lots\n,Prices include VAT,,\n1.23457E+12,Mangled,5,1\n,Total,30,6\n"
    )
    assert prices() == {"A": 500}
    assert rows(report.rejected) == [3, 4, 5, 6, 7, 8, 9, 10]
    assert "call us" in report.rejected[0].reason


def test_what_has_no_price_is_imported_but_not_for_sale(load):
    report = load("SKU,Name,Price\nA,Free,0\nB,Blank,\nC,Sold,5\n")
    assert (report.variants, report.not_for_sale, rows(report.warnings)) == (3, 2, [2, 3])
    assert len(fitting(current(), [])) == 1


def test_the_column_in_the_shops_currency_wins(load, settings):
    sheet = "SKU,Name,Price,Price (CNY),Sale price\nA,Lamp,10,70,8\n"
    settings.SHOP_CURRENCY = "CNY"
    load(sheet)
    assert (variant("A").price, variant("A").sale_price) == (7000, None)
    settings.SHOP_CURRENCY = "GBP"
    load(sheet)
    assert (variant("A").price, variant("A").sale_price) == (1000, 800)


@pytest.mark.parametrize(
    "sheet",
    ["Name,Price (Euros)\nA,5\n", "Name,price_eur\nA,5\n", "Name,Price\nA,5 €\n", "Name,Price,Currency\nA,5,EUR\n"],
)
def test_a_file_in_another_currency_is_refused(load, sheet):
    with pytest.raises(UnusableFile, match="sells in USD"):
        load(sheet)
    assert not Variant.objects.exists()


def test_prices_in_cents(load):
    load("sku,name,price_cents\nA,Lamp,1999\n")
    assert prices() == {"A": 1999}


def test_descriptions_and_addresses_are_made_safe(load):
    report = load(
        'SKU,Name,Price,Description,Image\nA,Lamp,5,<p onclick="x()">Hi<script>x()</script></p>,javascript:x.y()\n'
    )
    assert variant("A").product.description_en == "<p>Hi</p>"
    assert (pictures(variant("A").product), rows(report.warnings)) == ([], [2])


@pytest.mark.parametrize(
    ("header", "cell", "truth"),
    [("是否带盆", "带盆", True), ("是否带盆", "不带盆", False), ("Lid", "No lid", False), ("Lid", "Glass", None)],
)
def test_a_yes_or_no_may_repeat_its_header(header, cell, truth):
    assert truth_of(cell, header) is truth
