"""The queue's own store: Redis, or a SQLite file that holds nothing a sweep cannot send again."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings

from semmed import outages
from summarizer.errors import SemMedError


def problem() -> str:
    return _redis_problem() if settings.REDIS_URL else _file_problem()


def prepare() -> None:
    """Creates the SQLite queue before two processes race to, in place of any damaged one."""
    if settings.REDIS_URL:
        return
    from semmed.celery import app

    if _file_problem():
        for suffix in ("", "-wal", "-shm"):
            Path(f"{settings.QUEUE_FILE}{suffix}").unlink(missing_ok=True)
    try:
        with _opened() as queue:
            queue.execute("PRAGMA journal_mode=WAL")
    except sqlite3.Error as error:
        raise SemMedError(_file_advice(error)) from error
    with app.connection_for_write() as broker:
        app.amqp.queues[app.conf.task_default_queue].bind(broker.default_channel).declare()


def forget_delivered() -> None:
    """The SQLite transport would keep every message for ever."""
    if not settings.REDIS_URL:
        with _opened() as queue:
            queue.execute("DELETE FROM kombu_message WHERE NOT visible")


def _redis_problem() -> str:
    import redis

    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2
        ) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        return outages.redis_advice(error)
    return ""


def _file_problem() -> str:
    try:
        if settings.QUEUE_FILE.exists():
            with _opened() as queue:
                if (verdict := queue.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                    return _file_advice(verdict.rpartition("\n")[2])
    except sqlite3.Error as error:
        return _file_advice(error)
    return ""


def _file_advice(cause: object) -> str:
    return f"The queue in {settings.HOME} failed ({cause}); free space, and start SemMed again."


def _opened() -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(settings.QUEUE_FILE, timeout=60, isolation_level=None))
