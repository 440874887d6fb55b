"""Backup and restore, in each database's own format so that migrations can upgrade a backup."""

import json
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from semmed import checks, installation, integrity, outages, postgres
from semmed.models import Worker
from semmed.progress import workers_alive
from summarizer.errors import SemMedError
from summarizer.vocabulary import store

DUMPS = {"sqlite": "database.sqlite3", "postgresql": "database.pgdump"}
VOCABULARY = "vocabulary"
POINTER = "current.json"
MIGRATIONS = "migrations.json"
_RUNNING = "SemMed is running; stop the server, its workers and any command, then restore."
# RuntimeError is a zip with a password; ValueError and TypeError, a garbled list of migrations.
_UNREADABLE = (
    OSError,
    EOFError,
    RuntimeError,
    TypeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
)


def back_up(target: Path) -> None:
    if target.exists():
        raise SemMedError(f"{target} exists already; name a new file.")
    checks.require("database")
    if not connection.introspection.table_names():
        raise SemMedError(f"Nothing is stored yet in {settings.HOME}; check SEMMED_HOME.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            dump, draft = Path(scratch, DUMPS[connection.vendor]), Path(scratch, "backup.zip")
            if connection.vendor == "sqlite":
                _copy_sqlite(_sqlite_file(), dump)
            else:
                postgres.dump(dump)
            if fault := _fault(dump, settings.VOCABULARY_DIR):
                raise SemMedError(
                    f"No backup was written, because {settings.HOME} is not sound ({fault}); "
                    "restore an earlier backup, or for the vocabulary run `semmed setup`."
                )
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.write(dump, dump.name)
                applied = MigrationRecorder(connection).applied_migrations()
                archive.writestr(MIGRATIONS, json.dumps(list(applied)))
                for path in _vocabulary_files(settings.VOCABULARY_DIR):
                    archive.write(path, path.relative_to(settings.HOME))
            # It holds everyone's searches and password hashes.
            draft.chmod(0o600)
            _put_in_place(draft, target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise SemMedError(f"Cannot write {target} ({cause}); choose another place.") from error


def restore(source: Path, replace: bool) -> None:
    """Nothing is changed until the whole backup has been unpacked and found sound.

    The database and the vocabulary then each change in one step, so a crash leaves both whole.
    """
    _check_idle(replace)
    with tempfile.TemporaryDirectory(dir=settings.HOME) as scratch:
        dump, vocabulary = _unpack(source, Path(scratch)), Path(scratch, VOCABULARY)
        if fault := _fault(dump, vocabulary) or _upgrade_fault(dump):
            raise SemMedError(
                f"{source} is not a sound backup ({fault}), so nothing was changed; try another."
            )
        connection.close()
        if connection.vendor == "sqlite":
            _restore_sqlite(dump)
        else:
            postgres.restore(dump)
        _restore_vocabulary(vocabulary)
    installation.migrate()
    Worker.objects.all().delete()


def _fault(dump: Path, vocabulary: Path) -> str:
    database = integrity.sqlite_fault(dump) if connection.vendor == "sqlite" else ""
    return database or (
        integrity.vocabulary_fault(vocabulary) if (vocabulary / POINTER).exists() else ""
    )


def _upgrade_fault(dump: Path) -> str:
    """Migrates SQLite's copy where it lies, so that one which cannot be used replaces nothing."""
    if connection.vendor != "sqlite":
        return ""
    live = _sqlite_file()
    connection.close()
    connection.settings_dict["NAME"] = dump
    try:
        installation.migrate()
        tables = connection.introspection
        missing = set(tables.django_table_names()) - set(tables.table_names())
        return f"it has no table {min(missing)}" if missing else ""
    except (DatabaseError, SemMedError) as error:
        return str(error)
    finally:
        connection.close()
        connection.settings_dict["NAME"] = live


def _vocabulary_files(directory: Path) -> list[Path]:
    """Those in use, and last the pointer that names them."""
    if not (folder := store.pointer(directory).get("folder")):
        return []
    files = (path for path in directory.glob("*/*") if path.parent.name in (folder, "added"))
    return [*files, directory / POINTER]


def _restore_vocabulary(unpacked: Path) -> None:
    files = [path.relative_to(unpacked) for path in _vocabulary_files(unpacked)]
    for name in files:
        (settings.VOCABULARY_DIR / name).parent.mkdir(parents=True, exist_ok=True)
        _put_in_place(unpacked / name, settings.VOCABULARY_DIR / name)
    for folder in settings.VOCABULARY_DIR.glob("store-*") if files else ():
        if folder.name != store.pointer(settings.VOCABULARY_DIR)["folder"]:
            shutil.rmtree(folder, ignore_errors=True)


def _put_in_place(draft: Path, target: Path) -> None:
    """Written out first, or a power cut could leave the new name on an empty file."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)


def _check_idle(replace: bool) -> None:
    try:
        tables = connection.introspection.table_names()
        shared = connection.vendor == "postgresql" and postgres.has_other_clients()
        running = shared or (Worker._meta.db_table in tables and workers_alive())
    except DatabaseError:
        # A damaged SQLite file is the very reason for a restore.
        if connection.vendor == "sqlite" and replace:
            return
        raise
    if running:
        raise SemMedError(_RUNNING)
    if tables and not replace:
        raise SemMedError("This installation has a database already; add --replace to discard it.")


def _unpack(source: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(source) as archive:
            kind = next((k for k, name in DUMPS.items() if name in archive.namelist()), None)
            if kind is None:
                raise zipfile.BadZipFile("it holds no database")
            if kind != connection.vendor:
                change = "unset" if kind == "sqlite" else "set"
                raise SemMedError(f"{source} is a {kind} backup; {change} SEMMED_DATABASE_URL.")
            if MIGRATIONS in archive.namelist():
                applied = json.loads(archive.read(MIGRATIONS))
                if installation.are_newer(applied, MigrationLoader(None)):
                    raise SemMedError(f"{source} is from a newer SemMed; upgrade this one first.")
            archive.extractall(folder)
    except _UNREADABLE as error:
        if outages.advice(error):
            raise
        cause = getattr(error, "strerror", error)
        raise SemMedError(
            f"Cannot restore from {source} ({cause}); give a whole file from `semmed backup`."
        ) from error
    return folder / DUMPS[kind]


def _restore_sqlite(dump: Path) -> None:
    """A process that still had the old file open would go on writing to it, for nothing."""
    try:
        with closing(sqlite3.connect(_sqlite_file(), timeout=0)) as live:
            # Only the sole connection may leave write-ahead mode.
            live.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise SemMedError(_RUNNING) from None
    for suffix in ("-wal", "-shm"):
        Path(f"{_sqlite_file()}{suffix}").unlink(missing_ok=True)
    _put_in_place(dump, _sqlite_file())


def _sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
