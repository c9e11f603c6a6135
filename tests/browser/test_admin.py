"""A merchant's day in the admin, as a catalog editor."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from catalog.importing import MAX_BYTES
from tests.browser.chat import Chat
from tests.servers import running_shop

PASSWORD = "only for this test"
SHOPIFY_EXPORT = """\
Handle,Title,Body (HTML),Vendor,Type,Published,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,\
Variant Inventory Tracker,Variant Inventory Qty,Variant Price
fell-cardigan,Fell Cardigan,<p>Knitted wool.</p>,Tarnwick,Cardigans,true,Size,S,Color,Green,FC-S-G,shopify,4,61.00
fell-cardigan,,,,,,,M,,Green,FC-M-G,shopify,4,62.00
fell-cardigan,,,,,,,M,,Navy,FC-M-N,shopify,4,63.00
moor-cardigan,Moor Cardigan,<p>Cotton.</p>,Tarnwick,Cardigans,true,Size,S,Color,Navy,MC-S-N,shopify,4,71.00
moor-cardigan,,,,,,,M,,Green,MC-M-G,shopify,4,72.00
moor-cardigan,,,,,,,L,,Green,MC-L-G,shopify,4,ask us
"""


@pytest.fixture(scope="module")
def own_shop(browser, tmp_path_factory):
    """These tests change the catalog, so they keep away from the shop that the others share."""
    with running_shop(tmp_path_factory.mktemp("shop")) as running:
        running.python(
            "from django.contrib.auth.models import Group, User\n"
            f"user = User.objects.create_user('editor', password={PASSWORD!r}, is_staff=True)\n"
            "user.groups.add(Group.objects.get(name='Catalog editor'))"
        )
        yield running


@pytest.fixture
def desk(own_shop, visit):
    page = visit(own_shop, "/admin/")
    page.get_by_label("Username").fill("editor")
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_text("Published products")).to_be_visible()
    return page


def follow(page, link):
    """A field is there before the page's scripts have run, and only a test is quick enough to use it then."""
    page.get_by_role("link", name=link).click()
    page.wait_for_load_state()


def pick(holder, typed, option=None):
    holder.locator(".select2-selection").click()
    holder.page.locator(".select2-container--open .select2-search__field").last.fill(typed)
    holder.page.locator(".select2-results").get_by_role("option", name=option or typed, exact=True).click()


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("successfully")).to_be_visible()


def test_a_shopify_export_is_selling_in_the_chat(own_shop, desk, visit):
    follow(desk, "Import a file")
    file = {"name": "products_export.csv", "mimeType": "text/csv", "buffer": SHOPIFY_EXPORT.encode()}
    desk.locator("[name=file]").set_input_files(file)
    desk.get_by_role("button", name="Upload and preview").click()
    expect(desk.get_by_label("Format")).to_have_value("shopify", timeout=60_000)
    expect(desk.get_by_text("“ask us” is not a price")).to_be_visible()

    desk.get_by_label("Body (HTML): Meaning").select_option(label="Description in English")
    expect(desk.get_by_role("button", name="Import now")).to_have_count(0)
    desk.get_by_role("button", name="Update the preview").click()
    expect(desk.get_by_role("button", name="Import now")).to_be_visible()
    expect(desk.get_by_label("Body (HTML): Meaning")).to_have_value("description_en")
    desk.get_by_role("button", name="Import now").click()
    expect(desk.get_by_role("heading", name="products_export.csv · Imported")).to_be_visible(timeout=60_000)
    assert [path for path in (own_shop.data_dir / "imports").iterdir() if path.suffix != ".lock"] == []

    chat = Chat(visit(own_shop)).open().say("a navy cardigan in size M")
    expect(chat.cards).to_have_count(1)
    expect(chat.cards).to_contain_text(re.compile(r"Fell Cardigan.*\$63", re.S))


def test_a_file_past_the_limit_is_refused_before_it_is_sent(desk, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as sparse:
        sparse.truncate(MAX_BYTES + 1)
    follow(desk, "Import a file")
    desk.locator("[name=file]").set_input_files(tmp_path / "huge.csv")
    expect(desk.get_by_role("alert")).to_contain_text("The limit is 500")


def test_a_product_is_made_with_specifications_options_and_a_picture(desk, tmp_path):
    follow(desk, "Add a product")
    desk.get_by_label("Name in English").fill("Larkspur Brewer")
    pick(desk.locator(".field-line.field-category"), "coffee", "Kitchen › Coffee machines")
    desk.get_by_label("Noise level (dB)").fill("38.5")

    desk.locator("#variants-group .add-row").click()
    for number, colour in enumerate(["Black", "Create: Heliotrope"]):
        desk.locator(f"[name=variants-{number}-sku]").fill(f"LB-{number}")
        desk.locator(f"[name=variants-{number}-price]").fill("120.5")
        options = desk.locator(f"[data-name=variants-{number}-specs]")
        pick(options.locator(".desk-spec-add"), "Colour")
        pick(options.locator(".desk-spec"), colour.removeprefix("Create: "), colour)

    Image.new("RGB", (900, 900), "teal").save(tmp_path / "brewer.png")
    desk.locator("#pictures-group .add-row").click()
    desk.locator("[name=pictures-0-upload]").set_input_files(tmp_path / "brewer.png")
    save(desk)

    (made,) = desk.request.get("/api/products/?q=larkspur").json()["results"]
    assert [spec["value"] for spec in made["specs"]] == [38.5]
    assert [variant["options"][0]["choices"][0]["name"]["en"] for variant in made["variants"]] == [
        "Black",
        "Heliotrope",
    ]
    assert desk.request.get(made["thumbnail"]).headers["content-type"] == "image/webp"


def test_a_later_page_of_variants_is_saved(own_shop, desk):
    pk = own_shop.python(
        "from tests.factories import product\n"
        "print(product('Sockwright', variants=[({'Gauge': str(n)}, 5) for n in range(23)]).pk)"
    ).strip()
    desk.goto(f"/admin/catalog/product/{pk}/change/")
    desk.locator("#variants-group .inline-pagination").get_by_text("2", exact=True).click()
    expect(desk.locator("#variants-group .desk-spec .select2-selection")).to_contain_text(["20", "21", "22"])
    desk.locator("[name=variants-2-price]").fill("9")
    save(desk)
    variants = desk.request.get(f"/api/products/{pk}/").json()["variants"]
    assert [variant["offer"]["price"] for variant in variants] == ["5.00"] * 22 + ["9.00"]


def test_a_meaning_offers_only_the_fields_and_choices_that_it_uses(desk):
    follow(desk, "Teach the assistant a phrase")
    desk.get_by_label("Name in English").fill("Gothic")
    desk.locator("#meanings-group .add-row").click()
    desk.locator("[name=meanings-0-op]").select_option("any_of")
    expect(desk.locator("[name=meanings-0-low]")).to_be_hidden()
    pick(desk.locator("#meanings-group .field-line.field-attribute").first, "Colour")
    pick(desk.locator("#meanings-group .field-line.field-choices").first, "Black")
    save(desk)
    expect(desk.get_by_text("Colour = Black")).to_be_visible()


def test_prices_are_changed_in_bulk_in_chinese(desk):
    desk.goto("/admin/catalog/variant/?q=kettle")
    follow(desk, "中文")
    desk.locator("#action-toggle").check()
    desk.locator("[name=action]").select_option(label="统一定价")
    desk.get_by_role("button", name="执行").click()
    desk.get_by_label("价格").fill("12.34")
    desk.get_by_role("button", name="确定").click()
    expect(desk.locator("[name=form-1-price]")).to_have_value("12.34")
