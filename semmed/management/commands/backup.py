from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from semmed import backups
from semmed.management.base import SemMedCommand


class Command(SemMedCommand):
    help = "Write the database and the vocabulary to one file; safe while SemMed runs"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the zip file to create")

    def handle(self, *args: Any, **options: Any) -> None:
        backups.back_up(options["file"])
        self.note(f"Backed up to {options['file']}.")
