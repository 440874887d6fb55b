from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from semmed import installation, pruning
from semmed.environment import MAX_NUMBER
from semmed.management.base import SemMedCommand
from summarizer.errors import SemMedError


class Command(SemMedCommand):
    help = "Delete the citations that no search or collection holds; safe while SemMed runs"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--older-than",
            type=int,
            metavar="DAYS",
            help="first delete older digests, and older searches that are neither named nor shared",
        )
        parser.add_argument("--dry-run", action="store_true", help="only count what would go")

    def handle(self, *args: Any, **options: Any) -> None:
        days = options["older_than"]
        if days is not None and not 0 <= days <= MAX_NUMBER:
            raise SemMedError(f"Give --older-than a number of days from 0 to {MAX_NUMBER}.")
        installation.migrate()
        if options["dry_run"]:
            with transaction.atomic():
                self.stdout.write(f"Would delete {_listed(pruning.prune(days))}.")
                transaction.set_rollback(True)
            return
        before = pruning.stored_bytes()
        self.stdout.write(f"Deleted {_listed(pruning.prune(days))}.")
        pruning.compact()
        after = pruning.stored_bytes()
        self.stdout.write(f"The database was {before / 2**20:,.1f} MB and is {after / 2**20:,.1f}.")


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{name}: {count:,}" for name, count in counts.items())
