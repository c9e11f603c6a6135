"""Where the shop's settings and files come from."""

import os
import secrets
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from phonenumbers import SUPPORTED_REGIONS

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE.parent / "manage.py").exists()
HOME = PACKAGE.parent if IN_CHECKOUT else Path.cwd()
# A wheel carries templates, static files and translations inside the package.
ASSETS = PACKAGE.parent if IN_CHECKOUT else PACKAGE


class Environment(environ.Env):
    # A copy, so that values from .env never leak into the process's own environment.
    ENVIRON = dict(os.environ)


def read_environment() -> Environment:
    """The environment wins over .env, and an empty value means unset."""
    Environment.read_env(HOME / ".env")
    Environment.ENVIRON = {name: value for name, value in Environment.ENVIRON.items() if value}
    return Environment()


def stored_secret_key(data_dir: Path) -> str:
    path = data_dir / "secret-key"
    with FileLock(data_dir / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def home_country(given: str, currency: str) -> str:
    """A currency's code begins with its country's, unless several share it."""
    if given and given.upper() not in SUPPORTED_REGIONS:
        raise ImproperlyConfigured(f"SHOP_COUNTRY must be a country's two letters, such as US or CN, not {given!r}.")
    return given.upper() or (currency[:2] if currency[:2] in SUPPORTED_REGIONS else "DE" if currency == "EUR" else "US")
