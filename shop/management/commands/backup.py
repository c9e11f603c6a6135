from argparse import ArgumentParser
from pathlib import Path
from subprocess import CalledProcessError
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from shop.ops.backups import back_up


class Command(BaseCommand):
    help = "Copy the database, the uploads and the secret key into a new folder. The shop may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if folder.exists():
            raise CommandError(f"{folder} exists already. Name a new folder.")
        try:
            back_up(folder)
        except (OSError, DatabaseError, CalledProcessError) as error:
            raise CommandError(f"No backup was made: {error}") from None
        self.stdout.write(f"The backup is in {folder}.")
