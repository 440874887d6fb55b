# ruff: noqa: N999

import shlex
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User

from semmed import installation
from semmed.imports import bulk, collections, loading, prisma, removal
from semmed.imports.limits import Limits, read_limits
from semmed.imports.models import Collection, ImportedFile
from semmed.management.base import SemMedCommand
from summarizer.errors import SemMedError
from summarizer.files.opening import chunks

PROGRESS_SECONDS = 2
PREDICATION = "SemMedDB PREDICATION"
ACTIONS = ("files", "list", "delete", "remove", "prisma", "duplicates")


class Command(SemMedCommand):
    help = "Load exports, lists of PMIDs, SemRep output or SemMedDB tables as a named collection"

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="*", type=Path, metavar="FILE", help="plain or gzipped, loaded in order")
        add(
            "--name", default="", help="the collection to make or add to (default: the file's name)"
        )
        add("--user", help="the account that owns it, on a server with accounts")
        add("--pmids", type=Path, metavar="FILE", help="keep only the citations that FILE lists")
        add(
            "--concept",
            action="append",
            default=[],
            help="from SemMedDB or SemRep, keep only the citations that name this CUI, id or name; "
            "may be repeated",
        )
        add("--list", action="store_true", help="list the collections")
        add("--delete", metavar="NAME", help="delete a collection and its imported predications")
        add("--remove", metavar="FILE", help="take a file out of the collection that --name gives")
        add("--prisma", metavar="NAME", help="print a collection's PRISMA counts as CSV")
        add("--duplicates", metavar="NAME", help="print a collection's duplicates as CSV")

    def handle(self, *args: Any, **options: Any) -> None:
        if sum(bool(options[action]) for action in ACTIONS) != 1:
            raise SemMedError(
                "give files to import, or one of --list, --delete, --remove, --prisma, --duplicates"
            )
        formats = {path: _format(path, bool(options["concept"])) for path in options["files"]}
        limits = read_limits(options["pmids"], options["concept"])
        installation.migrate()
        owner = _owner(options["user"])
        if options["list"]:
            for collection in Collection.objects.filter(owner=owner):
                status = collections.status(collection)
                mark = "" if status == "ready" else f"  ({status})"
                self.stdout.write(f"{collections.size(collection):>12,}  {collection.name}{mark}")
        elif options["delete"]:
            removal.delete(collections.named(options["delete"], owner))
            self.stdout.write(f"Deleted {options['delete']!r}.")
        elif options["remove"]:
            removal.remove_file(_file(options["remove"], options["name"], owner))
            self.stdout.write(f"Removed {options['remove']!r}.")
        elif options["prisma"]:
            if not (counts := prisma.counts(collections.named(options["prisma"], owner))):
                raise SemMedError("SemMedDB's rows are no records of a search; count other files")
            self.stdout.write(prisma.counts_csv(counts), ending="")
        elif options["duplicates"]:
            collection = collections.named(options["duplicates"], owner)
            self.stdout.write(prisma.duplicates_csv(collection), ending="")
        else:
            name = options["name"] or collections.default_name(options["files"][0].name)
            self.import_files(collections.create(name, owner), formats, limits)

    def import_files(
        self, collection: Collection, formats: dict[Path, str], limits: Limits
    ) -> None:
        bulk.enlarge_cache()
        failures = []
        # The predications decide which sentences a limit by concept keeps.
        for path in sorted(formats, key=lambda path: formats[path] != PREDICATION):
            with path.open("rb") as content:
                file = collections.add_file(
                    collection, path.name, formats[path], chunks(content), str(limits)
                )
            try:
                self.import_file(file, path, limits)
            except SemMedError as error:
                failures.append(str(error))
        count = collections.size(collection)
        self.stdout.write(f"Collection {collection.name!r} holds {count:,} citation(s).")
        if (counts := prisma.counts(collection)) and counts.duplicates:
            self.stdout.write(
                f"{counts.duplicates:,} of its {counts.identified:,} records are duplicates, "
                "counted once; --duplicates lists them."
            )
        if count and not collection.owner_id:
            self.note(
                f"To summarize it: semmed search --source collection {shlex.quote(collection.name)}"
            )
        for failure in failures[:-1]:
            self.note(f"semmed: {failure}")
        if failures:
            raise SemMedError(failures[-1])

    def import_file(self, file: ImportedFile, path: Path, limits: Limits) -> None:
        label = f"{file.name} ({file.format})"
        if limits.concepts:
            collections.start_over(file)
        if file.finished:
            self.stdout.write(f"{label}: imported before; 0 added, 0 updated, nothing changed")
            return
        resuming = f", resuming after {file.entries_read:,} records" if file.entries_read else ""
        self.note(f"Reading {label}{resuming}…")
        shown = time.monotonic()

        def show_progress() -> None:
            nonlocal shown
            if time.monotonic() - shown > PROGRESS_SECONDS:
                shown = time.monotonic()
                self.note(f"  {file.bytes_read / file.size:4.0%}  {file.entries_read:,} records")

        try:
            loading.load(file, path, limits, on_chunk=show_progress)
        finally:
            for line, reason in file.problems:
                self.note(f"{file.name}, line {line}: {reason}")
            if file.counts.get("skipped", 0) > len(file.problems):
                self.note(f"{file.name}: only the first {len(file.problems)} are listed")
            state = "" if file.finished else "INCOMPLETE; so far "
            self.stdout.write(f"{label}: {state}{collections.outcome(file)}")


def _format(path: Path, by_concept: bool) -> str:
    if path.exists() and not path.is_file():
        raise SemMedError(f"{path} is not a file; name the files themselves")
    format = collections.format_of(path, str(path))
    if by_concept and not format.startswith(("SemMedDB", "SemRep")):
        raise SemMedError(f"--concept cannot limit {path} ({format}); import it without")
    return format


def _file(name: str, collection: str, owner: User | None) -> ImportedFile:
    """Of several with one name, an incomplete one, or else the latest."""
    if not collection:
        raise SemMedError("--remove needs the collection too; give it with --name")
    files = collections.named(collection, owner).files.filter(name=Path(name).name)
    if file := files.order_by("finished", "-pk").first():
        return file
    raise SemMedError(f"{collection!r} has no file called {name!r}; --prisma names its files")


def _owner(name: str | None) -> User | None:
    if not name:
        return None
    if user := User.objects.filter(username=name).first():
        return user
    raise SemMedError(f"there is no account {name!r}; make it with `semmed adduser`")
