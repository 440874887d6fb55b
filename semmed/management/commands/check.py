import logging
from typing import Any

from django.core.management.base import CommandParser
from django.core.management.commands import check

from semmed.management.base import SemMedCommand
from summarizer.errors import SemMedError


class Command(SemMedCommand, check.Command):
    help = "Check the settings; --deploy adds SemMed's parts, and --online the outside services"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--online", action="store_true", help="try each outside service as SemMed uses it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        if options["online"]:
            self.try_services()

    def try_services(self) -> None:
        from semmed import installation, probes

        # Each failure is reported below, once.
        logging.getLogger("semmed").setLevel(logging.ERROR)
        # The limits on requests are kept in the database.
        installation.migrate()
        failed = []
        for name, probe in probes.PROBES.items():
            try:
                self.stdout.write(f"ok      {name}: {probe()}")
            except SemMedError as error:
                self.stdout.write(f"FAILED  {name}: {error}")
                failed.append(name)
            self.stdout.flush()
        if failed:
            raise SemMedError(f"These did not work: {', '.join(failed)}; their lines say why.")
