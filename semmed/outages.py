"""Tells the machine's faults, which get a line of advice, from SemMed's, which get a traceback."""

import errno
import sqlite3
from collections.abc import Iterator

from django.conf import settings
from django.db import InterfaceError, OperationalError

DISK_FULL = "The disk is full; free some space, then try again."
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_POSTGRES_DISK_FULL = "53100"


def advice(error: BaseException | None) -> str:
    """The cause and remedy of a full disk, or a failed database or Redis; otherwise nothing."""
    for cause in _chain(error):
        if _is_full(cause):
            return DISK_FULL
    for cause in _chain(error):
        broken_file = type(cause) in (sqlite3.DatabaseError, sqlite3.OperationalError)
        if broken_file or isinstance(cause, OperationalError | InterfaceError):
            return database_advice(cause)
        # By name, since importing it would slow every command.
        if type(cause).__module__ == "redis.exceptions":
            return redis_advice(cause)
    return ""


def database_advice(error: BaseException) -> str:
    cause = str(error).strip().partition("\n")[0]
    if "sqlite" in str(settings.DATABASES["default"]["ENGINE"]) or isinstance(error, sqlite3.Error):
        return f"The database in {settings.HOME} failed ({cause}); free space, or `semmed restore`."
    return f"PostgreSQL failed ({cause}); start it, or correct SEMMED_DATABASE_URL."


def redis_advice(error: BaseException) -> str:
    return f"Redis cannot be reached ({error}); start it, or correct SEMMED_REDIS_URL."


def _is_full(error: BaseException) -> bool:
    return (
        getattr(error, "errno", None) in _NO_ROOM
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == _POSTGRES_DISK_FULL
    )


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__
