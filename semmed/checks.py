"""Start-up checks. Each returns nothing, or a line that names the fault and the fix."""

import shlex
import shutil
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error, register
from django.db import DatabaseError, connection

from summarizer.errors import SemMedError


def database_problem() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError as error:
        connection.close()
        return database_advice(error)
    return ""


def database_advice(error: DatabaseError) -> str:
    cause = str(error).strip().partition("\n")[0]
    if connection.vendor == "sqlite":
        return f"The database in {settings.HOME} failed ({cause}); free space, or `semmed restore`."
    return f"PostgreSQL failed ({cause}); start it, or correct SEMMED_DATABASE_URL."


def queue_problem() -> str:
    if not settings.REDIS_URL:
        return ""
    import redis

    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2
        ) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        return f"Redis cannot be reached ({error}); start it, or correct SEMMED_REDIS_URL."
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
    "queue": queue_problem,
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
