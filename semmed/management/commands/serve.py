import ctypes
import os
import platform
import sys
import threading
import webbrowser
from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse
from waitress import create_server

from semmed import broker, checks, installation
from semmed.accounts import passwords
from semmed.management.base import SemMedCommand
from semmed.supervisor import Supervisor
from summarizer.errors import SemMedError
from summarizer.vocabulary import installed_version

M_ARENA_MAX = -8


class Command(SemMedCommand):
    help = "Start the web server and its workers"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=int, default=8000, metavar="N", help="0 picks a free one"
        )
        parser.add_argument(
            "--host", default=settings.HOST, help="any address but loopback requires accounts"
        )
        parser.add_argument(
            "--workers",
            type=int,
            default=settings.WORKERS,
            metavar="N",
            help="worker processes; 0 when `semmed worker` runs them",
        )
        parser.add_argument(
            "--browser",
            action=BooleanOptionalAction,
            help="open the page; the default on a desktop, without accounts",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"].strip() or "0.0.0.0", options["port"]
        if not 0 <= port < 2**16 or options["workers"] < 0:
            raise SemMedError("Give a --port from 0 to 65535, and --workers of 0 or more.")
        if host != settings.HOST:
            raise SemMedError(f"Set SEMMED_HOST={host}; the settings were read without it.")
        self.prepare()
        share_one_heap()
        server = listen(host, port)
        threading.Thread(target=answer, args=[server], daemon=True).start()
        port = getattr(server, "effective_port", port)
        browser = wants_browser() if options["browser"] is None else options["browser"]
        Supervisor(options["workers"]).run(lambda: self.announce(host, port, browser))

    def prepare(self) -> None:
        installation.migrate()
        broker.prepare()
        checks.require("queue", "extractor")
        if not installed_version(settings.VOCABULARY_DIR):
            installation.install_vocabulary(None, self.note)
            installation.install_sample(None, self.note)
        checks.require("vocabulary")

    def announce(self, host: str, port: int, browser: bool) -> None:
        address = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        self.stdout.write(f"SemMed is at {address} (Ctrl-C stops it)")
        self.stdout.flush()
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        if problem := checks.disk_problem():
            self.note(problem)
        if settings.ACCOUNTS and not User.objects.exists():
            self.note("Nobody can sign in yet; make an account with `semmed adduser NAME`.")
        if settings.HTTPS:
            self.note("Pages need HTTPS: put a TLS proxy in front, or set SEMMED_HTTPS=false.")


def share_one_heap() -> None:
    """glibc gives each thread a heap, and what one has freed is then of no use to the others."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def wants_browser() -> bool:
    """Where there is no screen, `webbrowser` would start a text browser in the terminal."""
    screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    desktop = bool(screen) or sys.platform in ("darwin", "win32")
    return desktop and not settings.ACCOUNTS and "SSH_CONNECTION" not in os.environ


def answer(server: Any) -> None:
    # Imports every view while the workers start, so that the first page need not.
    reverse("health")
    server.run()


def listen(host: str, port: int) -> Any:
    from semmed.wsgi import application

    try:
        return create_server(
            application,
            host=host,
            port=port,
            threads=8 + passwords.PLACES * settings.ACCOUNTS,
            ident="SemMed",
            max_request_body_size=2 * settings.MAX_UPLOAD_BYTES,
            # Django reads X-Forwarded-Proto itself, and only when it expects a proxy.
            clear_untrusted_proxy_headers=not settings.HTTPS,
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise SemMedError(
            f"Cannot listen on {host}:{port} ({cause}); choose another --port or --host."
        ) from error
