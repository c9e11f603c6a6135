import pytest

from catalog.models import Attribute, Choice, Phrase
from catalog.search.live import current
from tests.admin.browsing import found, page_to_add
from tests.factories import product


@pytest.fixture
def teach(editor):
    product("Hush", facts={"Noise (dB)": 40, "Colour": "Black", "Finish": "Matt"})
    product("Roar", facts={"Noise (dB)": 70, "Colour": "Red"})

    def filled(attribute, **meaning):
        meaning |= {"about": "attribute", "attribute": Attribute.objects.get(name_en=attribute).pk}
        return {"name_en": "Discreet", "meanings-TOTAL_FORMS": 1} | {f"meanings-0-{k}": v for k, v in meaning.items()}

    return page_to_add(editor, Phrase), filled


def taught():
    (phrase,) = current().vocabulary.phrases.values()
    return phrase.meanings[0].criterion


def test_a_phrase_applies_at_once_and_ignores_hidden_fields(editor, teach):
    page, filled = teach
    page.save(filled("Noise", op="between", high="45", words="roar"))
    assert found(taught()) == ["Hush"]
    assert "Noise ≤ 45 dB" in editor.get("/admin/catalog/phrase/").text


def test_a_meaning_takes_its_own_attributes_choices(teach):
    page, filled = teach
    page.refused(filled("Colour", op="any_of"))
    page.refused(filled("Colour", op="any_of", choices=Choice.objects.get(name_en="Matt").pk))
    page.save(filled("Colour", op="any_of", choices=Choice.objects.get(name_en="Black").pk))
    assert found(taught()) == ["Hush"]


def test_limits_must_be_in_order(teach):
    page, filled = teach
    assert "below the lower one" in page.refused(filled("Noise", op="between", low="50", high="45")).text
