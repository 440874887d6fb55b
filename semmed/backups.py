"""Backup and restore, in each database's own format so that migrations can upgrade a backup."""

import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from psycopg.conninfo import make_conninfo

from semmed import checks, installation
from semmed.models import Worker
from semmed.progress import workers_alive
from summarizer.errors import SemMedError

DUMPS = {"sqlite": "database.sqlite3", "postgresql": "database.pgdump"}
VOCABULARY = "vocabulary"
MIGRATIONS = "migrations.json"
_RUNNING = "SemMed is running; stop the server, its workers and any command, then restore."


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
                _postgres("pg_dump", "--format=custom", f"--file={dump}")
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.write(dump, dump.name)
                applied = MigrationRecorder(connection).applied_migrations()
                archive.writestr(MIGRATIONS, json.dumps(list(applied)))
                for path in settings.VOCABULARY_DIR.rglob("*"):
                    archive.write(path, path.relative_to(settings.HOME))
            # It holds everyone's searches and password hashes.
            draft.chmod(0o600)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise SemMedError(f"Cannot write {target} ({cause}); choose another place.") from error


def restore(source: Path, replace: bool) -> None:
    """Nothing is changed until the whole backup has been unpacked and found sound."""
    _check_idle(replace)
    with tempfile.TemporaryDirectory(dir=settings.HOME) as scratch:
        dump = _unpack(source, Path(scratch))
        connection.close()
        if connection.vendor == "sqlite":
            _restore_sqlite(dump)
        else:
            _restore_postgres(dump)
        if (vocabulary := Path(scratch, VOCABULARY)).is_dir():
            if settings.VOCABULARY_DIR.exists():
                shutil.move(settings.VOCABULARY_DIR, Path(scratch, "replaced"))
            shutil.move(vocabulary, settings.VOCABULARY_DIR)
    installation.migrate()
    Worker.objects.all().delete()


def _check_idle(replace: bool) -> None:
    try:
        tables = connection.introspection.table_names()
        running = _shares_postgres() or (Worker._meta.db_table in tables and workers_alive())
    except DatabaseError:
        # A damaged SQLite file is the very reason for a restore.
        if connection.vendor == "sqlite" and replace:
            return
        raise
    if running:
        raise SemMedError(_RUNNING)
    if tables and not replace:
        raise SemMedError("This installation has a database already; add --replace to discard it.")


def _shares_postgres() -> bool:
    """A server with no workers of its own shows only by its connection."""
    if connection.vendor == "sqlite":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
        )
        return bool(cursor.fetchone())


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
    except (OSError, zipfile.BadZipFile, zlib.error) as error:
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
    dump.replace(_sqlite_file())


def _restore_postgres(dump: Path) -> None:
    # pg_restore's --clean would leave tables that are newer than the backup.
    script = dump.with_suffix(".sql")
    _run(["pg_restore", "--no-owner", "--no-privileges", f"--file={script}", str(dump)])
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    drop = "".join(f"DROP TABLE {table} CASCADE;" for table in tables)
    atomic = "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"
    _postgres("psql", *atomic, f"--command={drop or 'SELECT 1'}", f"--file={script}")


def _sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)


def _postgres(program: str, *options: str) -> None:
    config = connection.settings_dict
    parts = {"dbname": config["NAME"], **{k.lower(): config[k] for k in ("USER", "HOST", "PORT")}}
    given = {key: value for key, value in {**config["OPTIONS"], **parts}.items() if value}
    # The password goes by environment, where other users cannot list it.
    secret = {"PGPASSWORD": config["PASSWORD"]} if config["PASSWORD"] else {}
    _run([program, f"--dbname={make_conninfo(**given)}", *options], secret)


def _run(command: list[str], variables: dict[str, str] | None = None) -> None:
    if not shutil.which(command[0]):
        raise SemMedError(f"{command[0]} is not on PATH; install PostgreSQL's client programs.")
    environment = {**os.environ, **(variables or {})}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        cause = " ".join(done.stderr.split())[-300:]
        raise SemMedError(f"{command[0]} failed ({cause}); nothing was changed.")
