"""
Fault drills against a real `serve`. TEST_DATABASE_URL selects PostgreSQL, as in the tests.

To add one, add a module with `run(folder)`. Its name is the drill's, and its docstring's first line says what it does.
"""

import json
from typing import Any

from tests.servers import Shop


class Lost(Exception):
    """The shop did not keep a promise."""


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise Lost(f"{what}: {found}, and not {wanted}")
    print(f"  {what}: {found}", flush=True)


def ask(shop: Shop, expression: str) -> Any:
    """The value of an expression in the shop's shell, where its models are imported."""
    return json.loads(shop.python(f"import json; print(json.dumps({expression}))"))
