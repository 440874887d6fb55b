"""What every SemMed command shares: one-line failures, and warnings on standard error."""

import sys
from typing import Any

from django.core.management.base import BaseCommand
from django.db import DatabaseError

from semmed import outages
from summarizer.errors import SemMedError


class SemMedCommand(BaseCommand):
    # Django's checks import every view, which commands on files have no use for.
    requires_system_checks: list[str] = []

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except DatabaseError as error:
            raise SemMedError(outages.advice(error) or outages.database_advice(error)) from error
        except KeyboardInterrupt:
            sys.exit(130)

    def note(self, message: Any) -> None:
        """Progress or a warning, kept apart from the results."""
        self.stderr.write(str(message), style_func=str)
