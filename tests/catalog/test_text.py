import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.search.live import current
from catalog.search.text import mentions, relevance
from catalog.search.titles import IN_PASSING, MODIFIER, names_in
from catalog.search.words import clauses, singular, terms
from tests.factories import product

pytestmark = pytest.mark.django_db


def titles(rows):
    catalog = current()
    return [str(listing.name) for listing in catalog.listings(catalog.index.product[rows].tolist()).values()]


def found(*phrases, in_title=False):
    index = current().index
    rows = np.flatnonzero(mentions(index, phrases, in_title=in_title))
    return titles(rows[np.argsort(-relevance(index, phrases, rows, in_title=in_title), kind="stable")])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Batteries", "battery"),
        ("hoodies", "hoodie"),
        ("knives", "knife"),
        ("watches", "watch"),
        ("GPUs", "gpu"),
        ("lenses", "lens"),
        ("Men’s", "mens"),
        ("L'Oréal", "loreal"),
        ("藍牙耳機", "蓝牙耳机"),
        ("１２８ＧＢ", "128 gb"),
    ],
)
def test_spellings_of_one_word_have_the_same_terms(one, other):
    assert terms(one) == terms(other)


@pytest.mark.parametrize(("one", "other"), [("bedding", "bed"), ("shorts", "short"), ("glasses", "glass")])
def test_different_things_keep_different_terms(one, other):
    assert terms(one) != terms(other)


@pytest.mark.parametrize(
    ("title", "own", "mentioned"),
    [
        ("Padded Laptop Stand", "stand", "laptop"),
        ("Wireless Mouse for Laptop", "mouse", "laptop"),
        ("iPhone 14 Pro Case, Clear", "case", "iphone"),
        ("Oak Coffee Table", "table", "coffee"),
        ("Slim Laptop, 16 GB RAM", "laptop", "ram"),
        ("透明手机壳", "手机壳", "手机"),
        ("适用于打印机的墨盒", "墨盒", "打印机"),
        ("键盘用键帽", "键帽", "键盘"),
    ],
)
def test_a_title_says_what_its_product_is(title, own, mentioned):
    roles = names_in(clauses(title))
    assert roles[own] > MODIFIER
    assert roles[mentioned] == IN_PASSING


def test_accessories_count_only_where_the_thing_itself_is_not_sold():
    product("Laptop Stand")
    assert found("laptop", in_title=True) == ["Laptop Stand"]
    product("Aria 14 Laptop with Stand")
    assert found("laptop", in_title=True) == ["Aria 14 Laptop with Stand"]
    assert len(found("laptop")) == 2


def test_a_title_outranks_details_and_those_a_description():
    product("Throw", description="<p>Soft <b>linen</b></p>")
    product("Apron", facts={"Material": "Linen"})
    product("Linen Shirt")
    assert found("linen") == ["Linen Shirt", "Apron", "Throw"]
    assert found("linen", in_title=True) == ["Linen Shirt"]


def test_the_parts_of_a_model_number_or_a_denial_must_be_neighbours():
    product("Notebook Core i7-1360P", description="Sugar-free, oddly")
    product("Notebook Core i5, 7 ports", description="Made with sugar. Free delivery")
    assert found("i7") == found("sugar free") == ["Notebook Core i7-1360P"]


def test_a_name_is_found_however_it_is_spaced():
    product("Smart Watch")
    product("Lunchbox")
    assert found("smartwatch", in_title=True) == ["Smart Watch"]
    assert found("lunch box", in_title=True) == ["Lunchbox"]


def test_a_character_inside_another_word_is_not_the_thing():
    product("礼品包装纸")
    product("真皮托特包")
    assert found("包", in_title=True) == ["真皮托特包"]


def test_a_deleted_product_is_not_mentioned():
    kettle = product("Kettle")
    assert found("kettle") == ["Kettle"]
    kettle.delete()
    assert not mentions(current().index, ("kettle",)).any()


@given(st.text(st.sampled_from("abs -,'é7.手机壳带的用for "), max_size=40) | st.text(max_size=20))
def test_any_title_has_roles_and_stable_terms(title):
    assert all(0 < role <= 1 for role in names_in(clauses(title)).values())
    assert all(singular(term) for term in terms(title))
