"""PostgreSQL's own programs, which write and read its backups."""

import os
import shutil
import subprocess
from pathlib import Path

from django.db import connection
from psycopg.conninfo import make_conninfo

from summarizer.errors import SemMedError

_IS_OURS = (
    "DO $$ BEGIN IF NOT EXISTS (SELECT FROM django_migrations WHERE app = 'semmed') "
    "THEN RAISE 'the backup is not SemMed''s'; END IF; END $$"
)


def dump(target: Path) -> None:
    """pg_dump reads every row, so it fails on a damaged page."""
    _connected("pg_dump", "--format=custom", f"--file={target}")


def restore(source: Path) -> None:
    """In one transaction, which any fault in the backup rolls back."""
    # pg_restore's --clean would leave tables that are newer than the backup.
    script = source.with_suffix(".sql")
    _run(["pg_restore", "--no-owner", "--no-privileges", f"--file={script}", str(source)])
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    drop = "".join(f"DROP TABLE {table} CASCADE;" for table in tables)
    atomic = "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"
    steps = f"--command={drop or 'SELECT 1'}", f"--file={script}", "--command=RESET search_path"
    _connected("psql", *atomic, *steps, f"--command={_IS_OURS}")


def has_other_clients() -> bool:
    """A server with no workers of its own shows only by its connection."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
        )
        return bool(cursor.fetchone())


def _connected(program: str, *options: str) -> None:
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
