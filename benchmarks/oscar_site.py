"""
django-oscar with its default templates, on the same sheet. This runs in the peer's own environment.

Prints JSON: the rows a second that its models load, and each page's server time less the time in its search back end.
"""

import csv
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import django
import oscar
import oscar.defaults
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.urls import include, path

sheet, folder, searches = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]
CONTEXT = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "oscar.apps.search.context_processors.search_form",
    "oscar.apps.checkout.context_processors.checkout",
    "oscar.core.context_processors.metadata",
]
settings.configure(
    **{name: value for name, value in vars(oscar.defaults).items() if name.startswith("OSCAR_")},
    SECRET_KEY="benchmark",
    ALLOWED_HOSTS=["testserver"],
    ROOT_URLCONF="__main__",
    SITE_ID=1,
    STATIC_URL="/static/",
    MEDIA_URL="/media/",
    MEDIA_ROOT=folder / "media",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db", "CONN_MAX_AGE": None}},
    INSTALLED_APPS=[*oscar.INSTALLED_APPS, "sorl.thumbnail"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "oscar.apps.basket.middleware.BasketMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {"context_processors": CONTEXT},
        }
    ],
    HAYSTACK_CONNECTIONS={
        "default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": str(folder / "whoosh")}
    },
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
)
django.setup()

from django.test import Client  # noqa: E402
from haystack.backends.whoosh_backend import WhooshSearchBackend  # noqa: E402
from oscar.apps.catalogue.categories import create_from_breadcrumbs  # noqa: E402

urlpatterns = [path("i18n/", include("django.conf.urls.i18n")), path("", include(apps.get_app_config("oscar").urls[0]))]
Product, Category = apps.get_model("catalogue.Product"), apps.get_model("catalogue.Category")
in_back_end = [0.0]


@transaction.atomic
def load() -> int:
    rows = list(csv.DictReader(sheet.open(encoding="utf-8")))
    kind = apps.get_model("catalogue.ProductClass").objects.create(name="Goods", track_stock=False)
    partner = apps.get_model("partner.Partner").objects.create(name="Shop")
    columns = ["Brand", *list(rows[0])[6:]]
    for number, column in enumerate(columns):
        kind.attributes.create(name=column, code=f"a{number}", type="text")
    categories = {name: create_from_breadcrumbs(name) for name in dict.fromkeys(row["Category"] for row in rows)}
    for row in rows:
        product = Product(title=row["Name"], description=row["Description"], upc=row["SKU"], product_class=kind)
        for number, column in enumerate(columns):
            setattr(product.attr, f"a{number}", row[column] or None)
        product.save()
        product.categories.add(categories[row["Category"]])
        product.stockrecords.create(partner=partner, partner_sku=row["SKU"], price=row["Price"])
    return len(rows)


def uncounted(search: Callable[..., Any]) -> Callable[..., Any]:
    def measured(*args: Any, **kwargs: Any) -> Any:
        started = time.perf_counter()
        found = search(*args, **kwargs)
        in_back_end[0] += time.perf_counter() - started
        return found

    return measured


def server_times(send: Callable[..., Any], paths: list[str], *data: object) -> list[float]:
    took = []
    for address in paths:
        in_back_end[0], started = 0, time.perf_counter()
        response = send(address, *data)
        took.append(time.perf_counter() - started - in_back_end[0])
        assert response.status_code < 400, address
    return took[1:]


def main() -> None:
    rate = folder / "rate"
    if not rate.exists():
        call_command("migrate", verbosity=0)
        started = time.perf_counter()
        loaded = load() / (time.perf_counter() - started)
        call_command("rebuild_index", interactive=False, verbosity=0)
        rate.write_text(str(loaded))
    WhooshSearchBackend.search = uncounted(WhooshSearchBackend.search)
    client, products = Client(), list(Product.objects.order_by("id")[:60])
    pages = {
        "category": server_times(client.get, [c.get_absolute_url() for c in Category.objects.filter(depth=2)[:8]]),
        "product": server_times(client.get, [product.get_absolute_url() for product in products]),
        "search": server_times(client.get, [f"/search/?q={words}" for words in searches]),
        "add to cart": server_times(client.post, [f"/basket/add/{p.pk}/" for p in products[:5]] * 8, {"quantity": 1}),
        "cart": server_times(client.get, ["/basket/"] * 30),
    }
    print(json.dumps({"rows a second": float(rate.read_text()), "pages": pages}))


if __name__ == "__main__":
    main()
