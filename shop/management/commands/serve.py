import signal
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, call_command

from catalog.models import Product
from shop.background import worker_and_beat
from shop.demo import load_demo
from shop.serving import listen, web_server


class Command(BaseCommand):
    help = "Migrate, then run the web server, the Celery worker and beat until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="Load the demo catalog if the shop is empty.")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        try:
            listener = listen(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port} ({error}). Choose another with --port.") from None
        call_command("migrate", interactive=False, verbosity=0)
        if demo and not Product.objects.exists():
            self.stdout.write("Loading the demo catalog…")
            load_demo()
        has_admin = User.objects.filter(is_superuser=True).exists()
        server = web_server()

        # Uvicorn raises the signal again once it has shut down. Leaving by exception lets the children be waited for.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with suppress(KeyboardInterrupt), worker_and_beat():
            address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
            self.stdout.write(f"\n  The shop is open at {address}/\n  The admin is at {address}/admin/")
            if not has_admin:
                program = f"{sys.executable} manage.py" if sys.argv[0].endswith("manage.py") else "counterpart"
                self.stdout.write(f"  It has no account yet. Make yours with: {program} createsuperuser")
            self.stdout.write("  Press Ctrl-C to stop.\n\n")
            self.stdout.flush()
            server.run([listener])
