import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog.admin import products
from catalog.models import Attribute, Brand, Choice, DeliveryOption, Phrase, Product
from catalog.search.feed import record_change
from shop.admin.staff import CATALOG_EDITOR
from shop.models import PolicyPage
from tests.admin.browsing import page_of, page_to_add
from tests.factories import category, named, product


def pages(prefix=""):
    yield f"{prefix}/admin/"
    for model in admin.site._registry:
        base = f"{prefix}/admin/{model._meta.app_label}/{model._meta.model_name}/"
        yield from (base, f"{base}?q=a")
        if model._meta.app_label in ("catalog", "auth"):
            yield f"{base}add/"
        if row := model.objects.order_by("pk").first():
            yield f"{base}{row.pk}/change/"


def fill(count):
    for n in range(count):
        facts = {"Colour": f"Shade {n}", "Noise (dB)": n}
        product(f"Lamp {n}", kind=f"Home>Room {n}", brand=f"Maker {n}", facts=facts, variants=[({"Size": "S"}, 5)])
        named(Phrase, f"Phrase {n}").meanings.get_or_create(about="price", op="low")
        named(DeliveryOption, f"Post {n}")


@pytest.mark.parametrize("prefix", ["", "/zh-hans"])
def test_every_page_opens(editor, admin_user, prefix):
    fill(1)
    PolicyPage.objects.create(title_en="Returns")
    editor.force_login(admin_user)
    assert [url for url in pages(prefix) if editor.get(url).status_code != 200] == []


def test_no_page_makes_more_queries_or_lists_more_names_as_the_catalog_grows(editor):
    def queries():
        editor.get("/admin/catalog/category/")
        counts = {}
        for url in filter(lambda url: "catalog" in url, pages()):
            editor.get(url)
            with CaptureQueriesContext(connection) as made:
                editor.get(url)
            counts[url] = len(made)
        return counts

    fill(2)
    few = queries()
    fill(8)
    assert queries() == few

    colour = Attribute.objects.get(name_en="Colour")
    Brand.objects.bulk_create(Brand(name_en=f"Unused {n}") for n in range(30))
    Choice.objects.bulk_create(Choice(name_en=f"Unused {n}", attribute=colour) for n in range(30))
    record_change(vocabulary=True)
    assert "Unused" not in page_of(editor, Product.objects.first()).text + editor.get("/admin/catalog/product/").text


def test_the_language_switch_keeps_the_page(editor):
    assert 'href="/zh-hans/admin/catalog/product/?q=a"' in editor.get("/admin/catalog/product/?q=a").text
    chinese = editor.get("/zh-hans/admin/catalog/product/?q=a").text
    assert 'href="/admin/catalog/product/?q=a"' in chinese
    assert "价格与库存" in chinese


@pytest.mark.parametrize(("path", "title"), [("phrase/try/", "Try it"), ("phrase/", "Phrases and scenarios")])
def test_the_sidebar_marks_one_page_and_has_a_place_for_each(admin_client, path, title):
    sections = admin_client.get(f"/admin/catalog/{path}").context["sidebar_navigation"]
    assert [item["title"] for section in sections for item in section["items"] if item["active"]] == [title]
    assert sections[-1]["items"] == []


def test_a_search_finds_few_or_many_and_keeps_the_order_across_pages(editor, monkeypatch):
    def listed(query):
        return [str(row) for row in editor.get(f"/admin/catalog/product/?{query}").context["cl"].result_list]

    monkeypatch.setattr(products, "FEW_RESULTS", 2)
    monkeypatch.setattr(products.ProductAdmin, "list_per_page", 2)
    for name in ("Lamp c", "灯 lamp", "Lamp a", "Lamp b", "Fan a"):
        product(name)
    assert (listed("q=lamp&o=1"), listed("q=lamp&o=1&p=2")) == (["Lamp a", "Lamp b"], ["Lamp c", "灯 lamp"])
    assert listed("q=fan") == ["Fan a"]


def test_pickers_tell_namesakes_apart_and_keep_to_an_attribute(editor):
    def offered(model, **query):
        return [row["text"] for row in editor.get(f"/admin/catalog/{model}/options/", query).json()["results"]]

    category("Men>Shoes"), category("Women>Shoes")
    product("Lamp", facts={"Colour": "Orange", "Scent": "Orange"})
    assert offered("category", term="shoe") == ["Men › Shoes", "Women › Shoes"]
    assert offered("choice", term="ora") == ["Colour: Orange", "Scent: Orange"]
    assert offered("choice", of=Attribute.objects.first().pk, page="x") == ["Orange"]


def test_a_catalog_editor_sees_the_catalog_and_nothing_else(editor):
    assert {name.partition(".")[0] for name in User.objects.get().get_all_permissions()} == {"catalog"}
    home = editor.get("/admin/").text
    for model in admin.site._registry:
        url = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        allowed = model._meta.app_label == "catalog"
        assert (editor.get(url).status_code, url in home) == ((200, True) if allowed else (403, False))


def test_staff_who_may_only_look_can_open_the_catalog_and_change_nothing(editor):
    fill(1)
    role = Group.objects.get(name=CATALOG_EDITOR)
    role.permissions.set(role.permissions.filter(codename__startswith="view"))
    shown = [url for url in pages() if "catalog" in url and "/add/" not in url]
    assert [url for url in shown if editor.get(url).status_code != 200] == []
    lamp = Product.objects.get()
    page = page_of(editor, lamp)
    assert "Colour: Shade 0" in page.text
    assert "$5" in page.text
    assert "$5" in editor.get("/admin/catalog/variant/").text
    assert page.post().status_code == 403
    editor.post(
        "/admin/catalog/product/", {"action": "set_price", "_selected_action": lamp.pk, "value": 1, "apply": ""}
    )
    assert lamp.variants.get().price == 500


def test_a_new_colleague_gets_a_role_at_once(admin_client):
    password = {"password1": "a long pass phrase", "password2": "a long pass phrase"}
    page_to_add(admin_client, User).save({"username": "kim", "groups": Group.objects.get().pk} | password)
    kim = User.objects.get(username="kim")
    assert kim.is_staff and kim.has_perm("catalog.change_product") and not kim.is_superuser


def test_a_delivery_fee_is_typed_in_major_units(editor):
    page_to_add(editor, DeliveryOption).save({"name_en": "Courier", "fee": "4.95", "free_from": "50"})
    assert DeliveryOption.objects.values_list("fee", "free_from").get() == (495, 5000)
