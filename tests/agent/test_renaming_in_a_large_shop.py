import threading

import pytest

from agent import renewing
from catalog.search.live import current
from tests.factories import product

pytestmark = pytest.mark.django_db


@pytest.fixture
def brands():
    """A `Renewed` that lists the brands. Beside a request, it builds only once `go` is set."""
    go, requests_thread = threading.Event(), threading.current_thread()

    @renewing.Renewed
    def names(vocabulary):
        if threading.current_thread() is not requests_thread:
            go.wait()
        return sorted(map(str, vocabulary.brands.values()))

    names.go = go
    yield names
    go.set()


def rename(brand, name):
    brand.name_en = name
    brand.save()


def test_a_small_shop_knows_a_new_name_at_once(brands):
    kettle = product("Kettle", brand="Ember")
    assert brands(current()) == ["Ember"]
    rename(kettle.brand, "Cinder")
    assert brands(current()) == ["Cinder"]


def test_a_large_shop_answers_with_the_old_names_until_it_has_learned_the_new(brands, monkeypatch):
    monkeypatch.setattr(renewing, "MOST_NAMES_IN_A_REQUEST", 0)
    kettle = product("Kettle", brand="Ember")
    assert brands(current()) == ["Ember"]
    rename(kettle.brand, "Cinder")
    assert brands(current()) == ["Ember"]
    brands.go.set()
    brands.renewing.join()
    assert brands(current()) == ["Cinder"]


def test_no_shop_answers_with_a_name_that_is_gone(brands, monkeypatch):
    monkeypatch.setattr(renewing, "MOST_NAMES_IN_A_REQUEST", 0)
    kettle = product("Kettle", brand="Ember")
    assert brands(current()) == ["Ember"]
    brand = kettle.brand
    kettle.delete()
    brand.delete()
    assert brands(current()) == []
