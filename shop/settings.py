import sys
from pathlib import Path
from typing import Any

import django_stubs_ext

from shop.admin_settings import UNFOLD  # noqa: F401
from shop.environment import ASSETS, HOME, PACKAGE, home_country, read_environment, stored_secret_key
from shop.ops.https import https_settings, site_host

django_stubs_ext.monkeypatch()
env = read_environment()

DATA_DIR = Path(env.str("DATA_DIR", str(HOME / "data"))).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
INDEX_DIR = DATA_DIR / "index"

SECRET_KEY = env.str("SECRET_KEY", "") or stored_secret_key(DATA_DIR)
DEBUG = env.bool("DEBUG", False)
SITE_URL = env.str("SITE_URL", "").rstrip("/").lower()
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"]) + site_host(SITE_URL)
CSRF_TRUSTED_ORIGINS = env.list("CSRF_TRUSTED_ORIGINS", default=[]) + ([SITE_URL] if SITE_URL else [])
vars().update(https_settings(SITE_URL))
METRICS_TOKEN = env.str("METRICS_TOKEN", "")
TRUSTED_PROXIES = env.list("TRUSTED_PROXIES", default=["127.0.0.1", "::1"])
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

SHOP_NAME = env.str("SHOP_NAME", "Counterpart")
SHOP_CURRENCY = env.str("SHOP_CURRENCY", "USD").upper()
SHOP_COUNTRY = home_country(env.str("SHOP_COUNTRY", ""), SHOP_CURRENCY)
PAYMENT_HOLD_MINUTES = env.float("PAYMENT_HOLD_MINUTES", 30)
TRANSFER_HOLD_DAYS = env.float("TRANSFER_HOLD_DAYS", 7)
STRIPE_SECRET_KEY = env.str("STRIPE_SECRET_KEY", "")
STRIPE_WEBHOOK_SECRET = env.str("STRIPE_WEBHOOK_SECRET", "")
STRIPE_API_BASE = env.str("STRIPE_API_BASE", "https://api.stripe.com")
AGENT_TURNS_PER_MINUTE = env.int("AGENT_TURNS_PER_MINUTE", 60)
CONVERSATION_HOURS = env.float("CONVERSATION_HOURS", 24)
PREFERENCE_DAYS = env.float("PREFERENCE_DAYS", 180)
PROFILE_IDLE_DAYS = env.float("PROFILE_IDLE_DAYS", 180)
CART_IDLE_DAYS = env.float("CART_IDLE_DAYS", 30)
ORDER_DAYS = env.float("ORDER_DAYS", 365)
COUNT_DAYS = env.float("COUNT_DAYS", 730)
CLEANUP_SECONDS = env.float("CLEANUP_SECONDS", 300)
AGENT_STOREFRONT = "shop.storefront.ShopStorefront"

LIVE_OFFERS_URL = env.str("LIVE_OFFERS_URL", "")
LIVE_OFFERS_TOKEN = env.str("LIVE_OFFERS_TOKEN", "")
LIVE_OFFERS_SECONDS = env.float("LIVE_OFFERS_SECONDS", 1)
LIVE_OFFERS_FRESH_SECONDS = env.float("LIVE_OFFERS_FRESH_SECONDS", 30)
LIVE_OFFERS_LAG_MINUTES = env.float("LIVE_OFFERS_LAG_MINUTES", 60)

AGENT_MODEL = env.str("AGENT_MODEL", "")
OPENAI_BASE_URL = env.str("OPENAI_BASE_URL", "https://api.openai.com/v1")
OPENAI_API_KEY = env.str("OPENAI_API_KEY", "")
AGENT_MODEL_SECONDS = env.float("AGENT_MODEL_SECONDS", 15)
AGENT_MODEL_OPTIONS = env.json("AGENT_MODEL_OPTIONS", {})

INSTALLED_APPS = [
    "shop",
    "agent",
    "catalog",
    "unfold",
    "unfold.contrib.filters",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "rest_framework",
    "drf_spectacular",
]

MIDDLEWARE = [
    "shop.ops.metrics.time_requests",
    "django.middleware.security.SecurityMiddleware",
    "shop.security.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "shop.ops.refusals.Refusals",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "shop.accounts.browsers.tidy_cookies",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "shop.urls"
ASGI_APPLICATION = "shop.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

database: dict[str, Any] = env.db_url("DATABASE_URL", f"sqlite:///{DATA_DIR / 'shop.sqlite3'}")
if "sqlite" in database["ENGINE"]:
    # A deferred transaction that turns into a write fails at once when another writer is active.
    database["CONN_MAX_AGE"] = None
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
else:
    # There are more threads than a server has connections to spare. Reconnecting backs off without bound, so the
    # pool gives up early and starts again with the next request.
    pool = {"min_size": 1, "max_size": env.int("DATABASE_CONNECTIONS", 20), "timeout": 10, "reconnect_timeout": 3}
    database["ENGINE"] = "shop.ops.postgresql"
    database["OPTIONS"] = {"connect_timeout": 5} | database.get("OPTIONS", {}) | {"pool": pool}
DATABASES = {"default": database}

REDIS_URL = env.str("REDIS_URL", "")
CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "shop.ops.cache.RedisOrMemory", "LOCATION": REDIS_URL}
    if REDIS_URL
    else {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}
}

CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{DATA_DIR / 'queue.sqlite3'}"
CELERY_IMPORTS = ["shop.orders.tasks"]
CELERY_TASK_IGNORE_RESULT = True
# The worker waits for Redis however long it is away. A request does not: beat finds its row later.
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 1} if REDIS_URL else {}
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1}
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    "resume imports": {"task": "catalog.tasks.resume_imports", "schedule": 30},
    "retry mail": {"task": "shop.tasks.retry_mail", "schedule": 60},
    "release holds": {"task": "shop.orders.tasks.release_holds", "schedule": min(PAYMENT_HOLD_MINUTES * 60, 60)},
    "finish refunds": {"task": "shop.orders.tasks.finish_refunds", "schedule": 300},
    "forget": {"task": "shop.tasks.forget_what_is_due", "schedule": CLEANUP_SECONDS},
    "sweep pictures": {"task": "catalog.tasks.sweep_pictures", "schedule": 24 * 3600},
}
if LIVE_OFFERS_URL:
    CELERY_BEAT_SCHEDULE["ask about sold-out variants"] = {"task": "catalog.tasks.confirm_sold_out", "schedule": 300}

EMAIL_URL = env.str("EMAIL_URL", "")
vars().update(env.email_url_config(EMAIL_URL or "dummymail://"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", "shop@localhost")

SESSION_ENGINE = "shop.accounts.sessions"
SESSION_COOKIE_AGE = int(env.float("SESSION_DAYS", 14) * 24 * 3600)
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "admin:index"
ACCOUNT_LOGOUT_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "shop.accounts.adapter.ShopAdapter"
ACCOUNT_USER_DISPLAY = "shop.accounts.adapter.shown_name"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_RATE_LIMITS = {"wrong_code": "20/5m/ip"}
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "optional" if EMAIL_URL else "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"},
        "json": {"()": "shop.privacy.logs.JsonLines"},
    },
    "filters": {"private": {"()": "shop.privacy.logs.WithoutPersonalData"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": env.str("LOG_FORMAT", "text" if DEBUG or sys.stderr.isatty() else "json"),
            "filters": [] if DEBUG else ["private"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Without its default handlers, which would mail whole requests to ADMINS. A 404 is not worth a line.
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}

LANGUAGE_CODE = "zh-hans" if env.str("LANGUAGE_CODE", "en").lower().startswith("zh") else "en"
LANGUAGES = [("en", "English"), ("zh-hans", "中文")]
LOCALE_PATHS = sorted(path for path in (ASSETS / "locale").glob("*") if path.is_dir())
TIME_ZONE = env.str("TIME_ZONE", "UTC")

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static", ("pictures", PACKAGE / "demo" / "pictures")]
WHITENOISE_USE_FINDERS = True
MEDIA_URL = "/media/"
MEDIA_ROOT = DATA_DIR / "media"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "UNAUTHENTICATED_USER": None,
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}
SPECTACULAR_SETTINGS = {"TITLE": "Counterpart", "VERSION": "0.1.0", "OAS_VERSION": "3.1.0"}
