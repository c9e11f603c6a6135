from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from shop.privacy import jobs
from shop.privacy.kinds import JOBS


class Command(BaseCommand):
    help = "Delete or anonymize what has had its time, as Celery beat does."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="JOB", help=f"Any of {', '.join(JOBS)}. All unless named.")
        parser.add_argument("--dry-run", action="store_true", help="Count what is due, and change nothing.")

    def handle(self, *args: Any, names: list[str], dry_run: bool, **options: Any) -> None:
        if unknown := [name for name in names if name not in JOBS]:
            raise CommandError(f"There is no job “{unknown[0]}”. Choose from: {', '.join(JOBS)}.")
        for name in names or JOBS:
            job = JOBS[name]
            self.stdout.write(f"{name}: {job.count()} due" if dry_run else f"{name}: {jobs.run(job).count} cleared")
