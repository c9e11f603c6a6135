import pytest

from catalog.criteria import PRICE, Criterion, Op
from catalog.models import Attribute, Choice, Kind, Product, Variant
from tests.admin.browsing import found, page_of, page_to_add
from tests.factories import category, named, product, specs

FACTS = {"Noise (dB)": 42.5, "Timer": False, "Colour": "Black", "Drinks": ["Latte", "Mocha"], "Cups": 0}


def slot(name):
    return Attribute.objects.get(name_en=name).slot


@pytest.fixture
def machine(db):
    return product("Brew One", kind="Coffee", facts=FACTS, variants=[({"Size": "S"}, 199.9), ({"Size": "L"}, 249)])


def test_saving_an_untouched_page_changes_nothing(editor, machine):
    machine.specs[named(Attribute, "Care", kind=Kind.TEXT).slot] = 'Rinse <b>daily</b>\n& "dry"'
    machine.specs[slot("Colour")].append(specs({"Colour": "Red"})[slot("Colour")][0])
    machine.save()
    before = list(Product.objects.values()), list(Variant.objects.values())
    page_of(editor, machine).save()
    assert (list(Product.objects.values()), list(Variant.objects.values())) == before


def test_an_edit_shows_in_the_next_search(editor, machine):
    assert found("whisper") == []
    page = page_of(editor, machine)
    assert page.values["variants-0-price"] == ["199.90"]
    page.save({"name_en": "Whisper", "variants-0-price": "89.95", f"specs-{slot('Noise')}": "30"})
    assert Variant.objects.first().price == 8995
    assert found("whisper") == found(Criterion(PRICE, Op.BETWEEN, high=90)) == ["Whisper"]
    assert found(Criterion(slot("Noise"), Op.BETWEEN, high=31)) == ["Whisper"]


def test_a_product_is_offered_its_categorys_attributes_and_blank_means_unknown(editor, machine):
    product("Shirt", kind="Clothes", facts={"Sleeve": "Long"})
    bare = product("Brew Two", kind="Coffee")
    page = page_of(editor, bare)
    assert {mark.split()[0] for mark in page.values["specs"]} == set(machine.specs)
    page.save({f"specs-{slot('Timer')}": "no"})
    assert Product.objects.get(pk=bare.pk).specs == {slot("Timer"): False}


def test_a_new_category_borrows_the_attributes_of_its_parent(editor, machine):
    query = {"name": "specs", "category": category("Coffee>Grinders").pk}
    assert f'name="specs-{slot("Noise")}"' in editor.get("/admin/catalog/product/spec-rows/", query).text


def test_a_typed_choice_is_created_once_and_only_if_the_page_is_saved(editor, machine):
    page = page_of(editor, machine)
    typed = {f"specs-{slot('Colour')}": "new:Teal || 青色", f"variants-0-specs-{slot('Size')}": "new:l"}
    again = page.refused(typed | {"variants-1-price": "-1"})
    assert not Choice.objects.filter(name_en="Teal")
    again.save({"variants-1-price": "1"})
    assert found("青色") == ["Brew One"]
    assert Choice.objects.filter(attribute__name_en="Size").count() == 2


@pytest.mark.parametrize(
    ("name", "value"), [("Noise", "loud"), ("Noise", "nan"), ("Timer", "1"), ("Colour", "999999"), ("Colour", "new:||")]
)
def test_a_value_of_the_wrong_kind_is_refused(editor, machine, name, value):
    assert f"{name}: " in page_of(editor, machine).refused({f"specs-{slot(name)}": value}).text


def test_a_number_is_not_read_in_a_unit_that_the_page_did_not_show(editor, machine):
    page = page_of(editor, machine)
    noise = Attribute.objects.get(name_en="Noise")
    noise.unit = "sone"
    noise.save()
    assert "changed while this page was open" in page.refused().text


@pytest.mark.parametrize("price", ["1.999", "1e30", "NaN", "ten"])
def test_a_bad_price_is_refused(editor, machine, price):
    page_of(editor, machine).refused({"variants-0-price": price})
    assert Variant.objects.first().price == 19990


def test_money_follows_the_currency(editor, settings):
    settings.SHOP_CURRENCY = "JPY"
    page_to_add(editor, Product).save({"name_en": "Fan", "variants-0-sku": "F-1", "variants-0-price": "1200"})
    assert Variant.objects.get().price == 1200


def test_a_product_needs_a_name_and_a_variant(editor):
    page = page_to_add(editor, Product)
    page.refused({"name_zh": "水壶"})
    page.refused({"variants-0-sku": "K-1"})
    page.save({"name_zh": "水壶", "variants-0-sku": "K-1", "variants-0-price": "20"})
    assert len(found("水壶")) == 1


def test_a_variant_has_a_page_for_the_rest(editor, machine):
    variant = machine.variants.first()
    page = page_of(editor, variant)
    page.refused({"handling_days": "4000"})
    page.refused({"sale_price": "300"})
    page.save({"handling_days": "2", "sale_price": "150", f"specs-{slot('Size')}": "new:Tiny"})
    assert found(Criterion(PRICE, Op.BETWEEN, high=150)) == found("tiny") == ["Brew One"]


@pytest.mark.parametrize("model", ["product", "variant"])
@pytest.mark.parametrize(("words", "count"), [("kettle", 1), ("水壶", 1), ("kt-9 steel", 1), ("100% 'steel", 0)])
def test_lists_are_searched_by_either_name_and_sku(editor, model, words, count):
    product("Steel kettle || 不锈钢水壶", sku="KT-90")
    product("Lamp")
    assert editor.get(f"/admin/catalog/{model}/", {"q": words}).context["cl"].result_count == count


def test_a_deleted_product_leaves_the_search(editor, machine):
    assert found("brew") == ["Brew One"]
    editor.post(f"/admin/catalog/product/{machine.pk}/delete/", {"post": "yes"})
    assert found("brew") == []
