from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User

from semmed import installation
from semmed.accounts import tokens
from semmed.management.base import SemMedCommand
from semmed.models import ApiToken
from summarizer.errors import SemMedError


class Command(SemMedCommand):
    help = "List, make or revoke an account's API tokens"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user")
        change = parser.add_mutually_exclusive_group()
        change.add_argument("--add", metavar="NAME", help="print a new token, this once")
        change.add_argument("--revoke", metavar="NAME")

    def handle(self, *args: Any, **options: Any) -> None:
        installation.migrate()
        name = options["user"]
        if not (name.isprintable() and (owner := User.objects.filter(username=name).first())):
            raise SemMedError(f"There is no account {name!r}; make it with `semmed adduser`.")
        if options["add"] is not None:
            self.stdout.write(tokens.issue(owner, options["add"]))
        elif options["revoke"] is not None:
            tokens.revoke(owner, options["revoke"])
            self.note(f"Revoked “{options['revoke']}”.")
        elif rows := ApiToken.objects.filter(owner=owner):
            for row in rows:
                used = f"last used {row.last_used}" if row.last_used else "never used"
                self.stdout.write(f"{row.name}\tmade {row.created.date()}\t{used}")
        else:
            self.note(f"{name} has no tokens; make one with --add NAME.")
