from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from shop.ops.moving import CannotMove, move_from_sqlite


class Command(BaseCommand):
    help = "Copy a stopped shop's SQLite database into the empty, migrated PostgreSQL database of DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", default=settings.DATA_DIR / "shop.sqlite3")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            rows = move_from_sqlite(file)
        except (CannotMove, DatabaseError) as error:
            raise CommandError(f"Nothing was copied. {error}") from None
        self.stdout.write(f"Copied {rows:,} rows. {file} is unchanged.")
