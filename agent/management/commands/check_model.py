from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from agent.llm.checking import try_endpoint


class Command(BaseCommand):
    help = "Try the endpoint of AGENT_MODEL, and say what works."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.AGENT_MODEL:
            raise CommandError(_("No model is set, so the built-in reader answers alone. Set AGENT_MODEL to use one."))
        address = settings.OPENAI_BASE_URL.rpartition("@")[2]  # without any password in it
        self.stdout.write(f"{settings.AGENT_MODEL} @ {address}")
        usable = True
        for finding in try_endpoint():
            self.stdout.write(f"{'✓' if finding.works else '✗' if finding.needed else '!'} {finding.text}")
            usable &= finding.works or not finding.needed
        if not usable:
            raise CommandError(_("The shop will work, but mostly with its built-in reader."))
        self.stdout.write(_("The shop can use this endpoint."))
