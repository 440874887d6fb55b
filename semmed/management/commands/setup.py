from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from semmed import installation
from semmed.management.base import SemMedCommand


class Command(SemMedCommand):
    help = "Install the vocabulary, the database and the sample library"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--from",
            dest="source",
            type=Path,
            metavar="DIR",
            help="a folder that holds the two data wheels, for a machine with no package index",
        )
        parser.add_argument(
            "--no-sample", action="store_true", help="leave the 2021 sample out of the library"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        installation.migrate()
        installation.install_vocabulary(options["source"], self.note)
        if not options["no_sample"]:
            installation.install_sample(options["source"], self.note)
        self.note("SemMed is set up.")
