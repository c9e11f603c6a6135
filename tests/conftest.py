import os

import pytest
from django.db import transaction
from django.utils import translation
from hypothesis import HealthCheck, settings

from shop.demo import load_demo

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def default_language():
    """A request for a Chinese page leaves that language active in the thread."""
    yield
    translation.deactivate()


@pytest.fixture(scope="module")
def demo(django_db_setup, django_db_blocker):
    """The demo shop, for every test of a module. They need the `django_db` mark, without `transaction`."""
    with django_db_blocker.unblock(), transaction.atomic():
        load_demo()
        yield
        transaction.set_rollback(True)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FAIL_ON_SKIP") and reporter.stats.get("skipped"):
        reporter.write_line("\nA skipped test is a failure here.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
