import pytest
from django.core.cache import cache

from tests import factories
from tests.checkout.buying import Buyer
from tests.checkout.stripe_stand_in import running_stripe


@pytest.fixture
def buyer(db):
    cache.clear()
    return Buyer()


@pytest.fixture
def kettle(db):
    return factories.product("Kettle || 水壶", 40, kind="Kettles", stock=5)


@pytest.fixture
def stripe(settings):
    with running_stripe() as running:
        for name, value in running.settings.items():
            setattr(settings, name, value)
        yield running


@pytest.fixture
def mail_is_on(settings):
    """Messages then wait as rows, since no test's transaction commits."""
    settings.EMAIL_URL = "memorymail://"
