from itertools import count

import pytest

from catalog.importing import import_file


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a new file."""
    numbers = count()

    def save(content, encoding="utf-8"):
        path = tmp_path / f"catalog-{next(numbers)}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def load(db, saved):
    return lambda content, encoding="utf-8": import_file(saved(content, encoding))
