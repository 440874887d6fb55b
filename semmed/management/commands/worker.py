from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from semmed import broker, checks, installation
from semmed.management.base import SemMedCommand
from semmed.supervisor import Supervisor
from summarizer.errors import SemMedError


class Command(SemMedCommand):
    help = "Run workers apart from the web server"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--workers", type=int, default=settings.WORKERS, metavar="N", help="worker processes"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["workers"] < 1:
            raise SemMedError("A worker needs a process; give --workers 1 or more.")
        installation.migrate()
        broker.prepare()
        checks.require("queue", "vocabulary", "extractor")
        running = f"Running {options['workers']} worker processes. Ctrl-C stops them."
        Supervisor(options["workers"]).run(lambda: self.note(running))
