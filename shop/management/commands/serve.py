import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connections

from catalog.models import Product
from shop.background import celery_children
from shop.demo import load_demo
from shop.ops.starting import one_at_a_time
from shop.serving import listen, web_server

ROLES = ("web", "worker", "beat")


class Command(BaseCommand):
    help = "Migrate, then run the web server, the Celery worker and beat until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="Load the demo catalog if the shop is empty.")
        parser.add_argument("--only", nargs="+", choices=ROLES, default=ROLES, help="Run only these parts.")

    def handle(self, *args: Any, host: str, port: int, demo: bool, only: list[str], **options: Any) -> None:
        try:
            listener = listen(host, port) if "web" in only else None
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port} ({error}). Choose another with --port.") from None
        try:
            self.prepare(demo)
        except OperationalError as error:
            raise CommandError(f"Cannot use the database ({error}). Check DATABASE_URL and the disk.") from None
        has_admin = User.objects.filter(is_superuser=True).exists()
        server = web_server() if listener else None
        connections.close_all()

        # Uvicorn raises the signal again once it has shut down. Leaving by exception lets the children be waited for.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with suppress(KeyboardInterrupt), celery_children(only):
            if server and listener:
                self.welcome(host, listener, has_admin)
                server.run([listener])
            else:
                self.stdout.write(f"Running the {' and '.join(only)}. Press Ctrl-C to stop.")
                self.stdout.flush()
                signal.pause()

    def prepare(self, demo: bool) -> None:
        with one_at_a_time():
            call_command("migrate", interactive=False, verbosity=0)
            if demo and not Product.objects.exists():
                self.stdout.write("Loading the demo catalog…")
                load_demo()

    def welcome(self, host: str, listener: socket.socket, has_admin: bool) -> None:
        address = settings.SITE_URL or f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        self.stdout.write(f"\n  The shop is open at {address}/\n  The admin is at {address}/admin/")
        if not has_admin:
            program = f"{sys.executable} manage.py" if sys.argv[0].endswith("manage.py") else "counterpart"
            self.stdout.write(f"  It has no account yet. Make yours with: {program} createsuperuser")
        self.stdout.write("  Press Ctrl-C to stop.\n\n")
        self.stdout.flush()
