import os
import sys
import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from waitress import create_server

from semmed import checks, installation
from semmed.management.base import SemMedCommand
from semmed.supervisor import Supervisor, prepare_queue
from summarizer.errors import SemMedError
from summarizer.vocabulary import installed_version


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

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"].strip() or "0.0.0.0", options["port"]
        if not 0 <= port < 2**16 or options["workers"] < 0:
            raise SemMedError("Give a --port from 0 to 65535, and --workers of 0 or more.")
        if host != settings.HOST:
            # The address decides the security settings, which have been read already.
            command = [sys.executable, "-m", "semmed", *sys.argv[1:]]
            os.execve(sys.executable, command, {**os.environ, "SEMMED_HOST": host})
        self.prepare()
        server = listen(host, port)
        threading.Thread(target=server.run, daemon=True).start()
        self.announce(host, getattr(server, "effective_port", port))
        Supervisor(options["workers"]).run()

    def prepare(self) -> None:
        installation.migrate()
        checks.require("queue", "extractor")
        if not installed_version(settings.VOCABULARY_DIR):
            installation.install_vocabulary(None, self.note)
            installation.install_sample(None, self.note)
        checks.require("vocabulary")
        prepare_queue()

    def announce(self, host: str, port: int) -> None:
        address = f"[{host}]" if ":" in host else host
        self.stdout.write(f"SemMed is at http://{address}:{port}/ (Ctrl-C stops it)")
        self.stdout.flush()
        if settings.ACCOUNTS and not User.objects.exists():
            self.note("Nobody can sign in yet; make an account with `semmed adduser NAME`.")
        if settings.HTTPS:
            self.note("Pages need HTTPS: put a TLS proxy in front, or set SEMMED_HTTPS=false.")


def listen(host: str, port: int) -> Any:
    from semmed.wsgi import application

    try:
        return create_server(
            application,
            host=host,
            port=port,
            threads=8,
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
