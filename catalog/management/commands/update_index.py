from typing import Any

from django.core.management import BaseCommand

from catalog.search import store


class Command(BaseCommand):
    help = "Bring this host's search index up to date, or rebuild it. The web server does this by itself."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        store.update()
