import pytest
from django.db import transaction

from tests.reading.situations import stock_the_shop


@pytest.fixture(scope="module")
def bike_shop(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        stock_the_shop()
        yield
        transaction.set_rollback(True)
