import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.forms import UserCreationForm

from semmed import installation
from semmed.management.base import SemMedCommand
from summarizer.errors import SemMedError


class Command(SemMedCommand):
    help = "Make an account; the password is asked for, or read from standard input"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> None:
        installation.migrate()
        if sys.stdin.isatty():
            first, second = getpass("Password: "), getpass("Password again: ")
        else:
            first = second = sys.stdin.readline().rstrip("\r\n")
        fields = {"username": options["name"], "password1": first, "password2": second}
        form: UserCreationForm[Any] = UserCreationForm(fields)
        if not form.is_valid():
            part, reasons = next(iter(form.errors.items()))
            raise SemMedError(f"Choose another {part.rstrip('12')}: {' '.join(map(str, reasons))}")
        self.note(f"{form.save().username} can now sign in.")
