import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def default_language():
    """A request for a Chinese page leaves that language active in the thread."""
    yield
    translation.deactivate()
