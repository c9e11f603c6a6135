from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from catalog.live_offers import endpoint
from catalog.models import Variant


class Command(BaseCommand):
    help = "Ask the live endpoint about a few SKUs and print its answer. Nothing is changed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("skus", nargs="*", metavar="SKU", help="by default, the catalog's first five")

    def handle(self, *args: Any, skus: list[str], **options: Any) -> None:
        if not settings.LIVE_OFFERS_URL:
            raise CommandError("LIVE_OFFERS_URL is not set.")
        skus = skus or list(Variant.objects.values_list("sku", flat=True)[:5])
        try:
            answer = endpoint.ask(skus, settings.LIVE_OFFERS_SECONDS)
        except endpoint.Unanswered as fault:
            raise CommandError(f"Not usable: {fault}.") from None
        for report in answer.reports.values():
            self.stdout.write(report.model_dump_json(exclude_unset=True))
        if problems := [*answer.problems, *(f"no offer for {sku!r}" for sku in skus if sku not in answer.reports)]:
            raise CommandError(f"Not usable: {'; '.join(problems)}.")
