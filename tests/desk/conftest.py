import pytest

from catalog.breaker import Breaker
from catalog.live_offers import checking, confirmations
from tests.admin.conftest import editor  # noqa: F401
from tests.desk.warehouse import Warehouse


@pytest.fixture
def warehouse(transactional_db, settings, monkeypatch):
    """The shop asks it on every page, with a deadline that a busy machine can keep."""
    monkeypatch.setattr(checking, "breaker", Breaker())
    monkeypatch.setattr(confirmations, "_confirmed_at", {})
    with Warehouse() as running:
        settings.LIVE_OFFERS_URL, settings.LIVE_OFFERS_TOKEN = running.url, "secret"
        settings.LIVE_OFFERS_SECONDS, settings.LIVE_OFFERS_FRESH_SECONDS = 20, 0
        yield running
