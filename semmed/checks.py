"""Start-up checks. Each returns nothing, or a line that names the fault and the fix."""

import shlex
import shutil
import tempfile
from collections.abc import Callable
from typing import Any

from django import db
from django.conf import settings
from django.core.checks import CheckMessage, Error, register
from django.db import connection

from semmed import broker, outages
from summarizer.errors import SemMedError

MIN_FREE_BYTES = 50 * 2**20


def database_problem() -> str:
    try:
        # Unlike SELECT 1, this reads SQLite's file.
        connection.introspection.table_names()
    except db.Error as error:
        connection.close()
        return outages.advice(error) or outages.database_advice(error)
    return ""


def disk_problem() -> str:
    """Only a write shows a quota, or a disk that has turned read-only."""
    try:
        with tempfile.TemporaryFile(dir=settings.HOME, buffering=0) as probe:
            probe.write(b"SemMed")
        free = shutil.disk_usage(settings.HOME).free
    except OSError as error:
        return (
            f"Cannot write in {settings.HOME} ({error.strerror}); free space, or mend its rights."
        )
    if free < MIN_FREE_BYTES:
        return f"{settings.HOME} has {free >> 20} MB free; free some space, or run `semmed prune`."
    return ""


def vocabulary_problem() -> str:
    from semmed import runtime

    try:
        runtime.vocabulary()
    except SemMedError as error:
        return str(error)
    return ""


def semrep_problem() -> str:
    try:
        program = next(iter(shlex.split(settings.SEMREP_COMMAND)), "")
    except ValueError as error:
        return f"SEMMED_SEMREP_COMMAND cannot be read ({error}); correct its quotes."
    if program and not shutil.which(program):
        return f"{program} is not a program here; correct or unset SEMMED_SEMREP_COMMAND."
    return ""


PARTS: dict[str, Callable[[], str]] = {
    "database": database_problem,
    "disk": disk_problem,
    "queue": broker.problem,
    "vocabulary": vocabulary_problem,
    "extractor": semrep_problem,
}


def require(*names: str) -> None:
    for name in names:
        if problem := PARTS[name]():
            raise SemMedError(problem)


@register(deploy=True)
def parts_answer(**_: Any) -> list[CheckMessage]:
    problems = ((name, problem()) for name, problem in PARTS.items())
    return [Error(problem, id=f"semmed.{name}") for name, problem in problems if problem]
