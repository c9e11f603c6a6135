"""The shop's own settings, in a scratch folder and deaf to the developer's .env."""

import atexit
import os
import shutil
import tempfile

scratch = tempfile.mkdtemp(prefix="counterpart-tests-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
os.environ.update(
    DATA_DIR=scratch,
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL=os.environ.get("TEST_REDIS_URL", ""),
    SHOP_CURRENCY="USD",
    LANGUAGE_CODE="en",
    TIME_ZONE="UTC",
    AGENT_MODEL="",
    LIVE_OFFERS_URL="",
    EMAIL_URL="",
    SITE_URL="",
    METRICS_TOKEN="",
    SHOP_COUNTRY="",
    STRIPE_SECRET_KEY="",
    AGENT_TURNS_PER_MINUTE="0",
)

from shop.settings import *  # noqa: E402, F403
from shop.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # On disk, as in production: an in-memory database locks differently between threads.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
