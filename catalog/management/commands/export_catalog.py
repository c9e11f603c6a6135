from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from catalog.exporting import export_csv
from catalog.models import Product


class Command(BaseCommand):
    help = "Write the catalog as a CSV file that import_catalog reads back."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", help="standard output, unless given")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        lines = export_csv(Product.objects.all())
        if file is None:
            for line in lines:
                self.stdout.write(line, ending="")
            return
        try:
            with file.open("w", encoding="utf-8", newline="") as output:
                output.writelines(lines)
        except OSError as error:
            raise CommandError(str(error)) from error
