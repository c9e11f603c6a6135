import random
import shutil
from collections import Counter
from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from catalog.criteria import BRAND, CATEGORY, PRICE, TEXT, Criterion, Op
from catalog.models import Attribute, Choice, Variant
from catalog.search import feed, live, store
from catalog.search.index import Index
from catalog.search.live import Catalog, current
from catalog.search.matching import MEETS, MISSES, UNKNOWN, fitting, judge
from catalog.search.ordering import best, merit
from catalog.search.profiles import spread_of
from catalog.search.segment import Row, build_segment, merge_segments
from tests.factories import category, product

pytestmark = pytest.mark.django_db


def slot(name):
    return Attribute.objects.get(name_en=name).slot


def choice(name):
    return Choice.objects.get(name_en=name).pk


def found(*criteria, sort=None):
    catalog = current()
    rows = fitting(catalog, criteria)
    hits = best(catalog, rows, np.zeros(len(rows)), 50, sort)
    return [str(listing.name) for listing in catalog.listings([hit.product for hit in hits]).values()]


def mentioning(*words):
    return Criterion(TEXT, Op.ANY_OF, words=words)


def test_all_filters_hold_on_one_variant():
    product("Dear when large", variants=[({"Storage (GB)": 256}, 499), ({"Storage (GB)": 512}, 549)])
    product("Cheap when large", variants=[({"Storage (GB)": 256}, 399), ({"Storage (GB)": 512}, 449)])
    large = Criterion(slot("Storage"), Op.BETWEEN, low=512)
    assert found(large, Criterion(PRICE, Op.BETWEEN, high=500)) == ["Cheap when large"]


def test_products_are_counted_once_however_many_variants_fit():
    product("Shirt", variants=[({"Size": size, "Colour": colour}, 20) for size in "SM" for colour in ("Red", "Blue")])
    product("Scarf", facts={"Colour": "Red"})
    profile = current().profile()
    assert profile.products == 2
    assert profile.spreads[slot("Colour")].by_id() == {choice("Red"): 2, choice("Blue"): 1}


def test_no_value_is_unknown_and_meets_an_exclusion_unless_it_is_about_safety():
    product("Fudge", kind="Food", facts={"Allergens": ["Milk", "Soy"]})
    product("Nuts", kind="Food", facts={"Allergens": ["Peanuts"]})
    product("Mystery", kind="Food")
    product("Lamp", kind="Home")
    milk = {"slot": slot("Allergens"), "ids": (choice("Milk"),)}
    catalog = current()
    verdicts = judge(catalog, Criterion(op=Op.ANY_OF, **milk), catalog.index.rows_in(None))
    assert verdicts.tolist() == [MEETS, MISSES, UNKNOWN, UNKNOWN]
    assert found(Criterion(op=Op.NONE_OF, **milk)) == ["Nuts", "Mystery", "Lamp"]
    assert found(Criterion(op=Op.NONE_OF, strict=True, **milk)) == ["Nuts", "Lamp"]


def test_a_decimal_equals_itself():
    product("Small", facts={"Screen (in)": 13.3})
    assert found(Criterion(slot("Screen"), Op.BETWEEN, 13.3, 13.3)) == ["Small"]
    assert current().profile().spreads[slot("Screen")].highest == 13.3


def test_a_category_includes_those_below_it():
    product("Kettle", kind="Kitchen > Kettles")
    product("Sofa", kind="Home")
    assert found(Criterion(CATEGORY, Op.ANY_OF, ids=(category("Kitchen").pk,))) == ["Kettle"]


def test_an_edit_shows_in_the_next_search_and_moves_nothing():
    kettle = product("Kettle", 30, brand="Ember")
    product("Toaster", 40)
    assert found() == ["Kettle", "Toaster"]
    kettle.name_en = "Teapot"
    kettle.save()
    assert found() == ["Teapot", "Toaster"]
    assert found(mentioning("kettle")) == []
    kettle.brand.name_en = "Cinder"
    kettle.brand.save()
    assert found(mentioning("cinder"), Criterion(BRAND, Op.ANY_OF, ids=(kettle.brand_id,))) == ["Teapot"]
    kettle.delete()
    assert found() == ["Toaster"]


def test_an_order_keeps_the_index_unless_it_takes_the_last_one():
    kettle = product("Kettle", 30, variants=[({"Size": "S"}, 30), ({"Size": "L"}, 40)])
    before = current()
    for stock, same in [(4, True), (0, False)]:
        Variant.objects.update(stock=stock)
        feed.record_change([kettle.pk])
        assert current().listing(kettle.pk).items[0].offer.stock == stock
        assert (current().index is before.index, current().profile() is before.profile()) == (same, same)
    assert found() == []


def test_a_change_of_only_a_value_or_a_word_reaches_the_index():
    kettle = product("Kettle", facts={"Weight (kg)": 1})
    assert current().profile().spreads[slot("Weight")].highest == 1
    kettle.specs = {slot("Weight"): 2}
    kettle.save()
    assert current().profile().spreads[slot("Weight")].highest == 2
    assert found(mentioning("copper")) == []
    kettle.tags = "copper"
    kettle.save()
    assert found(mentioning("copper")) == ["Kettle"]


def test_what_is_not_for_sale_is_not_found():
    product("Unpriced", None)
    product("Priced 0", 0)
    product("Sold out", stock=0)
    product("Sample", 0, given_away=True)
    assert found() == ["Sample"]


def test_a_sale_starts_and_ends_by_itself(monkeypatch):
    now = timezone.now()
    product("Kettle", 50, sale_price=3000, sale_starts=now + timedelta(1), sale_ends=now + timedelta(2))
    for days, expected in [(0, []), (1.5, ["Kettle"]), (3, [])]:
        monkeypatch.setattr(timezone, "now", lambda days=days: now + timedelta(days))
        assert found(Criterion(PRICE, Op.BETWEEN, high=40)) == expected


def test_a_sort_puts_unknown_values_last():
    product("Silent")
    product("Heavy", facts={"Weight (kg)": 3})
    product("Light", facts={"Weight (kg)": 1})
    assert found(sort=Criterion(slot("Weight"), Op.LOW)) == ["Light", "Heavy", "Silent"]
    assert found(sort=Criterion(slot("Weight"), Op.HIGH)) == ["Heavy", "Light", "Silent"]


@pytest.mark.parametrize("damage", ["deleted", "truncated"])
def test_a_lost_index_is_rebuilt(settings, damage):
    product("Kettle")
    store.update()
    if damage == "deleted":
        shutil.rmtree(settings.INDEX_DIR)
    else:
        for path in settings.INDEX_DIR.glob("*/rows.npy"):
            path.unlink()
            path.write_bytes(b"\x93NUM")
    assert live._Follower().current().profile().products == 1


def test_a_sale_that_an_index_behind_does_not_know_of_still_ends(monkeypatch):
    monkeypatch.setattr(live._Follower, "save_in_background", lambda self: None)
    kettle, now = product("Kettle", 50), timezone.now()
    current()
    Variant.objects.update(sale_price=3000, sale_ends=now + timedelta(1))
    feed.record_change([kettle.pk, *range(10**6, 10**6 + 100)])
    catalog = current()
    assert catalog.listing(kettle.pk).items[0].offer.price == 3000
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(2))
    assert catalog.listing(kettle.pk).items[0].offer.price == 5000


def test_bulk_changes_are_searchable_on_return():
    kettle = product("Kettle", 30)
    assert found() == ["Kettle"]
    with store.bulk_changes():
        Variant.objects.update(price=9000)
        feed.record_change([kettle.pk, *range(10**6, 10**6 + 600)])
    assert found(Criterion(PRICE, Op.BETWEEN, low=80)) == ["Kettle"]
    assert not current().behind


def test_a_request_indexes_an_edit_but_leaves_a_batch_of_an_import(monkeypatch):
    monkeypatch.setattr(live._Follower, "save_in_background", lambda self: None)
    kettle, toaster = product("Kettle", 30), product("Toaster", 30)
    assert found() == ["Kettle", "Toaster"]
    Variant.objects.update(price=9000)
    feed.record_change([kettle.pk, *range(10**6, 10**6 + 100)])
    feed.record_change([toaster.pk])
    assert found(Criterion(PRICE, Op.BETWEEN, low=80)) == ["Toaster"]
    assert current().behind
    assert current().listing(kettle.pk).items[0].offer.price == 9000


documents = st.lists(st.tuples(st.sets(st.sampled_from(["a", "b", "ab", "咖啡", "x" * 40])), st.booleans()), max_size=8)


@given(documents, documents)
def test_merging_segments_equals_building_from_the_kept_rows(first, second):
    def segment(rows):
        return build_segment((Row(0, 0, 0, 0, 1, 0, True, 0), terms, [1] * len(terms)) for terms, _ in rows)

    merged = merge_segments([(segment(rows), np.array([keep for _, keep in rows], bool)) for rows in (first, second)])
    built = segment([row for row in first + second if row[1]])
    assert merged.terms_from("") == built.terms_from("")
    for term in built.terms_from(""):
        assert merged.postings(term).rows.tolist() == built.postings(term).rows.tolist()


def test_away_from_food_only_a_title_gives_an_allergen_away():
    product("Fudge", kind="Food", facts={"Allergens": ["Milk"]})
    product("Laptop", kind="Computers", facts={"Colour": "Cream"})
    product("Cream toffee tin", kind="Gifts")
    milk = Criterion(slot("Allergens"), Op.NONE_OF, ids=(choice("Milk"),), words=("milk", "cream"), strict=True)
    assert found(milk) == ["Laptop"]


@pytest.fixture
def assorted():
    """Several variants, several values and gaps, with the plain truth about each variant."""
    chance, truth = random.Random(1), []
    for number in range(40):
        facts = {"Tags": chance.sample("ABC", chance.randint(1, 2)), "Weight (kg)": chance.randint(1, 4)}
        facts = {name: value for name, value in facts.items() if chance.random() < 0.8}
        variants = [({"Size": size}, chance.randint(1, 9)) for size in chance.sample("SML", chance.randint(1, 3))]
        product(f"Item {number}", facts=facts, variants=variants)
        truth += [{"name": f"Item {number}", "price": cost} | facts | options for options, cost in variants]
    return truth


@given(
    st.lists(st.tuples(st.sampled_from(["price", "weight", "tag", "no tag", "size"]), st.integers(0, 2)), max_size=4)
)
def test_search_agrees_with_a_plain_filter(assorted, picks):
    def pair(name, n):
        tag, size = "ABC"[n], "SML"[n]
        return {
            "price": (Criterion(PRICE, Op.BETWEEN, high=3 * n + 1), lambda v: v["price"] <= 3 * n + 1),
            "weight": (Criterion(slot("Weight"), Op.BETWEEN, low=n + 2), lambda v: v.get("Weight (kg)", 0) >= n + 2),
            "tag": (Criterion(slot("Tags"), Op.ANY_OF, ids=(choice(tag),)), lambda v: tag in v.get("Tags", ())),
            "no tag": (Criterion(slot("Tags"), Op.NONE_OF, ids=(choice(tag),)), lambda v: tag not in v.get("Tags", ())),
            "size": (Criterion(slot("Size"), Op.ANY_OF, ids=(choice(size),)), lambda v: v["Size"] == size),
        }[name]

    pairs = [pair(*pick) for pick in picks]
    expected = [variant for variant in assorted if all(holds(variant) for _, holds in pairs)]
    criteria = [criterion for criterion, _ in pairs]
    assert set(found(*criteria)) == {variant["name"] for variant in expected}
    catalog = current()
    spread = spread_of(catalog.index, catalog.vocabulary, fitting(catalog, criteria), slot("Tags"))
    tagged = {(variant["name"], choice(tag)) for variant in expected for tag in variant.get("Tags", ())}
    assert (spread.by_id() if spread else {}) == Counter(tag for _, tag in tagged)


def many_rows(seed, prices):
    """Enough for the short cuts that are taken over many rows. Products are out of order, as edits leave them."""
    chance = np.random.default_rng(seed)
    owners = np.repeat(chance.permutation(3000) + 1, chance.integers(1, 4, 3000)).tolist()
    rows = [Row(n, owner, 0, 0, float(chance.integers(prices)), 0, True, np.inf) for n, owner in enumerate(owners)]
    weights = [[float(chance.integers(prices))] * (chance.random() < 0.7) for _ in rows]
    segment = build_segment((row, ["attr1"] * len(own), own) for row, own in zip(rows, weights, strict=True))
    return Catalog(feed.START, feed.START, False, current().vocabulary, Index(segment)), rows, weights


@pytest.mark.parametrize("distinct", [1, 5, 5000])
@pytest.mark.parametrize("sort", [None, Criterion("attr1", Op.LOW), Criterion("attr1", Op.HIGH)])
def test_the_first_of_many_rows_are_those_of_a_plain_sort(distinct, sort):
    catalog, rows, weights = many_rows(distinct, distinct)
    scores = (np.random.default_rng(1).integers(distinct, size=len(rows)) / 7000).astype(np.float32)

    def key(row):
        own = weights[row.variant]
        value = 0 if not sort else np.inf if not own else own[0] * (1 if sort.op == Op.LOW else -1)
        return value, -np.round(float(scores[row.variant]), 4), row.product, row.price

    expected = {}
    for row in sorted(rows, key=key):
        expected.setdefault(row.product, row.variant)
    hits = best(catalog, np.arange(len(rows)), scores, 20, sort)
    assert [(hit.product, hit.variant) for hit in hits] == list(expected.items())[:20]


def test_a_leaning_scores_many_rows_by_their_percentile():
    catalog, rows, weights = many_rows(1, 5000)
    scores = merit(catalog, Criterion("attr1", Op.HIGH), np.arange(len(rows)))
    known = np.array([bool(own) for own in weights])
    values = np.array([own[0] for own in weights if own])
    sample = np.sort(values[:: len(values) // 256])
    assert not scores[~known].any()
    assert scores[known] == pytest.approx((sample.searchsorted(values) + 1) / (len(sample) + 1))
