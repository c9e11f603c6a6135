from uuid import uuid4

import pytest

from agent.requests import parse_turn
from agent.turn import take_turn
from agent.widget.sessions import conversation_of
from catalog.models import Attribute

pytestmark = pytest.mark.django_db


@pytest.fixture
def add(client, kettles):
    """Adds a chip to a search for kettles, and returns it."""
    client.post("/chat/open/")

    def add_chip(slot, op, **value):
        command = {"type": "add_constraint", "criterion": {"slot": slot, "op": op, **value}}
        request = parse_turn({"key": uuid4().hex, "command": command})
        chips = take_turn(conversation_of(client.session), request, "", "en").constraints
        return next(chip for chip in chips if (chip.criterion.slot, chip.criterion.op) == (slot, op))

    add_chip("category", "any_of", ids=[kettles[0].category_id])
    return add_chip


def slot(name):
    return Attribute.objects.get(name_en=name).slot


def editor(client, path):
    return client.get(f"/chat/{path}/").context["editor"]


def counts(form):
    return {option.name: option.count for option in form.fields.options}


def test_a_number_shows_its_value_its_unit_and_the_range_on_sale(client, add):
    chip = add(slot("Noise"), "between", high=45.5)
    fields = editor(client, f"chips/{chip.id}").fields
    assert (fields.low, fields.high, fields.unit) == ("", "45.5", "dB")
    assert (fields.lowest, fields.highest) == ("38 dB", "60 dB")


def test_choices_are_counted_among_products_that_meet_the_other_musts(client, add):
    assert counts(editor(client, "add/brand")) == {"Aster": 2, "Briar": 1}
    add("price", "between", high=30)
    assert counts(editor(client, "add/brand")) == {"Aster": 1, "Briar": 0}
    assert counts(editor(client, f"add/{slot('Cordless')}")) == {"Yes": 1, "No": 0}


def test_a_chip_does_not_narrow_its_own_choices(client, add, kettles):
    chip = add("brand", "any_of", ids=[kettles[1].brand_id])
    form = editor(client, f"chips/{chip.id}")
    assert counts(form) == {"Briar": 1, "Aster": 2}
    assert [option.name for option in form.fields.options if option.chosen] == ["Briar"]


def test_a_category_counts_what_is_below_it(client, add):
    assert counts(editor(client, "add/category")) == {"Lamps": 1, "Kitchen": 3, "Kettles": 3}


def test_only_what_the_category_lists_can_be_added(client, add):
    names = [one.name for one in client.get("/chat/add/").context["slots"]]
    assert names == ["Category", "Price", "Brand", "Noise", "Material", "Cordless", "Keywords"]
    assert [one.name for one in client.get("/chat/add/sort/").context["slots"]] == ["Price", "Noise"]
    assert client.get(f"/chat/add/{slot('Brightness')}/").status_code == 400


def test_an_editor_is_in_the_language_of_the_page(client, add):
    assert "水壶" in client.get("/chat/add/category/?language=zh-hans").text
    assert "Kettles" in client.get("/chat/add/category/?language=nonsense").text


def test_a_chip_that_is_gone_or_anothers_has_no_editor(client, add):
    chip = add("price", "between", high=30)
    assert "changed in the meantime" in client.get(f"/chat/chips/{chip.id + 1}/").text
    client.cookies.clear()
    assert client.get(f"/chat/chips/{chip.id}/").status_code == 404
