import pytest

from catalog.criteria import Criterion, Op
from catalog.models import Attribute, Brand, Choice, Meaning, Phrase, Product
from catalog.search.live import current
from tests.admin.browsing import found, page_of, page_to_add
from tests.factories import named, product


def described(name):
    catalog = current()
    listing = catalog.listing(Product.objects.get(name_en=name).pk)
    return dict(catalog.vocabulary.describe(listing.specs_of(listing.items[0])))


def test_a_new_unit_asks_what_becomes_of_the_numbers(editor):
    product("Tent", facts={"Weight (kg)": 1.5})
    product("Mat", variants=[({"Weight (kg)": 0.25}, 10)])
    weight = Attribute.objects.get()
    light = Meaning.objects.create(phrase=named(Phrase, "Light"), attribute=weight, op="between", high=1)
    again = page_of(editor, weight).refused({"unit": "grams"})
    assert "Say what becomes of them" in again.text
    again.save({"numbers": "convert"})
    assert (described("Tent"), described("Mat")) == ({"Weight": "1500 g"}, {"Weight": "250 g"})
    assert found(Criterion(weight.slot, Op.BETWEEN, low=1000)) == ["Tent"]
    light.refresh_from_db()
    assert (light.low, light.high) == (None, 1000)


def test_a_wrong_unit_is_corrected_without_converting(editor):
    product("Tent", facts={"Length (kg)": 200})
    page = page_of(editor, Attribute.objects.get())
    assert "no way to convert kg to cm" in page.refused({"unit": "cm", "numbers": "convert"}).text
    page.save({"unit": "cm", "numbers": "keep"})
    assert described("Tent") == {"Length": "200 cm"}


@pytest.mark.parametrize(
    ("fact", "kind", "unit", "expected"),
    [
        ({"It": "1.5 kg"}, "number", "g", "1500 g"),
        ({"It": "No"}, "boolean", "", "No"),
        ({"It": ["Milk || 牛奶", "Soy"]}, "text", "", "Milk, Soy"),
        ({"It": "Milk"}, "choices", "", "Milk"),
        ({"It (GB)": 16}, "choice", "GB", "16 GB"),
        ({"It": 0}, "boolean", "", "No"),
        ({"It": False}, "choice", "", "No"),
    ],
)
def test_a_new_kind_converts_the_values(editor, fact, kind, unit, expected):
    product("Thing", facts=fact)
    page_of(editor, Attribute.objects.get()).save({"kind": kind, "unit": unit})
    assert described("Thing") == {"It": expected}
    assert Choice.objects.exists() == kind.startswith("choice")


@pytest.mark.parametrize(
    ("misfit", "kind"), [(["One size"], "number"), (["38", "39"], "number"), (["8", "9"], "choice")]
)
def test_values_that_do_not_fit_are_deleted_only_on_request(editor, misfit, kind):
    product("Shoe", facts={"Size": ["42"]})
    product("Sock", facts={"Size": misfit})
    again = page_of(editor, Attribute.objects.get()).refused({"kind": kind})
    assert f"1, such as {', '.join(misfit)}" in again.text
    assert described("Sock") == {"Size": ", ".join(misfit)}
    again.save({"drop": "on"})
    assert (described("Shoe"), described("Sock")) == ({"Size": "42"}, {})


def test_what_a_phrase_relies_on_is_protected(editor):
    product("Shoe", facts={"Size": "42"})
    size, choice = Attribute.objects.get(), Choice.objects.get()
    Meaning.objects.create(phrase=named(Phrase, "Roomy"), attribute=size, op="any_of").choices.add(choice)
    assert "phrases: Roomy" in page_of(editor, size).refused({"kind": "number"}).text
    editor.post(f"/admin/catalog/choice/{choice.pk}/delete/", {"post": "yes"})
    assert Choice.objects.exists()


def test_a_deletion_says_what_goes_with_it(editor):
    product("Shoe", facts={"Colour": "Red"}, brand="Ansel")
    product("Sock", facts={"Colour": "Blue"})
    for row, lost in ((Attribute.objects.get(), 2), (Choice.objects.first(), 1)):
        page = editor.get(f"/admin/catalog/{row._meta.model_name}/{row.pk}/delete/")
        assert dict(page.context["model_count"])["stored values"] == lost
    assert "Products: 1" in editor.post(f"/admin/catalog/brand/{Brand.objects.get().pk}/delete/", {"post": "yes"}).text


def test_a_renamed_choice_is_found_by_its_new_name(editor):
    product("Shoe", facts={"Colour": "Red"})
    assert found("红色") == []
    page_of(editor, Attribute.objects.get()).save({"choices-0-name_zh": "红色"})
    assert found("红色") == ["Shoe"]


def test_only_a_choice_attribute_takes_choices(editor):
    page = page_to_add(editor, Attribute)
    fields = {"name_en": "Fit", "choices-TOTAL_FORMS": 1, "choices-0-name_en": "Slim"}
    page.refused(fields | {"kind": "number"})
    page.save(fields | {"kind": "choice"})
    assert Choice.objects.get().attribute.name_en == "Fit"
