import sys
from argparse import ArgumentParser
from contextlib import suppress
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
        first, second = _passwords()
        fields = {"username": options["name"], "password1": first, "password2": second}
        form: UserCreationForm[Any] = UserCreationForm(fields)
        if not form.is_valid():
            part, reasons = next(iter(form.errors.items()))
            raise SemMedError(f"Choose another {part.rstrip('12')}: {' '.join(map(str, reasons))}")
        self.note(f"{form.save().username} can now sign in.")


def _passwords() -> tuple[str, str]:
    with suppress(EOFError):
        if sys.stdin.isatty():
            return getpass("Password: "), getpass("Password again: ")
        if password := sys.stdin.readline().rstrip("\r\n"):
            return password, password
    raise SemMedError("No password was given; type one when asked, or send it on standard input.")
