"""The shop goes on selling while a file is imported."""

from dataclasses import fields
from itertools import count, repeat
from types import SimpleNamespace

import pytest

from catalog.importing import pace, running
from catalog.importing.records import PictureRecord, ProductRecord, VariantRecord
from catalog.importing.stored import Stored
from catalog.models import Product
from tests.factories import product
from tests.importing.stored import prices, variant


@pytest.fixture
def meanwhile(monkeypatch):
    """Runs an action once, after a batch was merged and before it is written."""

    def arrange(action):
        actions, saver = [action], Stored.saver

        def interrupted(stored):
            if actions:
                actions.pop()()
            return saver(stored)

        monkeypatch.setattr(Stored, "saver", interrupted)

    return arrange


def test_a_product_that_is_deleted_meanwhile_is_added_again(load, meanwhile):
    load("SKU,Name,Price\nA,Lamp,5\n")
    meanwhile(Product.objects.all().delete)
    report = load("SKU,Name,Price\nA,Lamp,6\nB,Fan,0\n")
    assert prices() == {"A": 600, "B": 0}
    assert (report.products, report.added, report.changed, len(report.warnings)) == (2, 2, 0, 1)


def test_an_sku_that_is_taken_meanwhile_is_updated(load, meanwhile):
    def add():
        made = product("Lamp").variants.get()
        made.sku, made.stock = "A", 3
        made.save()

    meanwhile(add)
    report = load("SKU,Name,Price\nA,Lamp,6\n")
    assert (prices(), variant("A").stock, report.added, report.changed) == ({"A": 600}, 3, 0, 1)


@pytest.mark.parametrize(("commits", "rests"), [(repeat(1), []), (count(), [0, 0.06, 0.06])], ids=["alone", "busy"])
def test_an_import_rests_only_while_others_write(load, monkeypatch, commits, rests):
    slept, clock = [], count(step=0.01)
    monkeypatch.setattr(running, "ROWS_PER_BATCH", 1)
    monkeypatch.setattr(pace, "_others_commits", lambda: next(commits))
    monkeypatch.setattr(pace, "time", SimpleNamespace(sleep=slept.append, monotonic=lambda: next(clock)))
    load("SKU,Name,Price\nA,Lamp,5\nB,Fan,6\nC,Rug,7\n")
    assert slept == pytest.approx(rests)


@pytest.mark.parametrize("kind", [ProductRecord, VariantRecord, PictureRecord])
def test_a_record_has_its_models_fields_and_defaults(kind):
    record, row = kind(), kind.model()
    expected = {one.attname: getattr(row, one.attname) or None for one in kind.model._meta.fields}
    assert {one.name: getattr(record, one.name) or None for one in fields(kind)} == expected
