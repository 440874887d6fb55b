from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from semmed import backups, checks
from semmed.management.base import SemMedCommand


class Command(SemMedCommand):
    help = "Put back what `semmed backup` wrote; stop SemMed first"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="discard what this installation holds now"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        backups.restore(options["file"], replace=options["replace"])
        self.note(f"Restored from {options['file']}.")
        if problem := checks.vocabulary_problem():
            self.note(problem)
