import io
import json
import re

import pytest
from defusedxml import ElementTree
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from catalog.models import Product
from shop.models import DiscountCode
from shop.pages import indexing
from tests import factories
from tests.shop.pages import text_of

SETTINGS = "/admin/shop/shopprofile/1/change/"


def locations(response):
    return [element.text for element in ElementTree.fromstring(response.content).iterfind(".//{*}loc")]


def test_name_logo_colour_and_methods(admin_client, buyer, kettle):
    Image.new("RGB", (90, 30)).save(logo := io.BytesIO(), "PNG")
    upload = SimpleUploadedFile("logo.png", logo.getvalue())
    assert admin_client.get("/admin/shop/shopprofile/", follow=True).status_code == 200
    admin_client.post(SETTINGS, {"name_en": "Tea & Co", "colour": "#702040", "upload": upload, "bank_transfer": "on"})
    page = buyer.add(kettle).get("/checkout/").text
    assert "Tea &amp; Co</title>" in page
    assert "Pay on delivery" not in page
    assert buyer.get(re.search(r'src="(/media/logos/[^"]+)"', page)[1]).status_code == 200
    assert "--color-accent: #702040;" in buyer.get(re.search(r'href="(/theme/[^"]+)"', page)[1]).text


@pytest.mark.parametrize("colour", ["#ffee00", "red;}", "#12345z"])
def test_a_colour_must_be_one_that_can_be_read(admin_client, colour):
    assert "colour" in admin_client.post(SETTINGS, {"colour": colour}).context["adminform"].form.errors


def test_a_zone_a_rate_and_a_code_from_the_admin_reach_the_checkout(admin_client, buyer, kettle):
    def add(model, **fields):
        assert admin_client.get(f"/admin/{model}/add/").status_code == 200
        assert admin_client.post(f"/admin/{model}/add/", fields).status_code == 302
        return admin_client.get(f"/admin/{model}/").context["cl"].result_list[0]

    zone = add("catalog/deliveryzone", name_en="West", places=["US/CA", "CA"])
    add("catalog/deliveryoption", name_en="Van", zone=zone.pk, fee="5", transit_days=1, cutoff="12:00")
    add("shop/taxrate", name_en="Tax", place="US/CA", percent="10", on_delivery="on")
    add("shop/discountcode", code="five off", amount="5")
    assert "Discount · FIVEOFF −$5 Delivery · Van $5 Tax 10% $4 Total $44" in text_of(
        buyer.add(kettle).review(code="FiveOff")
    )


@pytest.mark.parametrize(
    "fields", [{}, {"percent": "101"}, {"percent": "5", "amount": "5"}, {"code": "ten", "amount": "1"}]
)
def test_a_senseless_or_repeated_code_is_refused(admin_client, fields):
    DiscountCode.objects.create(code="TEN", percent=10)
    assert admin_client.post("/admin/shop/discountcode/add/", {"code": "NEW"} | fields).status_code == 200
    assert DiscountCode.objects.count() == 1


def test_the_sitemap_lists_working_pages_in_both_languages(client, kettle):
    Product.objects.filter(pk=factories.product("Draft").pk).update(published=False)
    found = locations(client.get("/sitemap.xml"))
    assert len([url for url in found if re.search(r"/products/\d", url)]) == 2
    assert {client.get(url).status_code for url in found} == {200}
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text


def test_a_large_catalogs_sitemap_comes_in_parts(client, kettle, monkeypatch):
    monkeypatch.setattr(indexing, "PRODUCTS_IN_A_SITEMAP", 1)
    mug = factories.product("Mug")
    parts = locations(client.get("/sitemap.xml"))
    assert f"http://testserver{mug.get_absolute_url()}" in locations(client.get(parts[1]))
    assert client.get("/sitemap.xml?part=x").status_code == 404


def test_structured_data_keeps_a_name_as_text(client, db):
    product = factories.product("Mug </script> & co", 12.5, stock=0)
    page = client.get(product.get_absolute_url()).text
    data = json.loads(re.search(r'ld\+json">(.*?)</script>', page)[1])
    assert (data["name"], data["offers"]["price"]) == ("Mug </script> & co", "12.50")
    assert data["offers"]["availability"].endswith("OutOfStock")
