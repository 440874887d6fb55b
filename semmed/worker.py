"""One Celery worker, as the supervisor starts it: `python -m semmed.worker OWN_QUEUE`.

It runs one job at a time with no pool, so it can be killed without harm to the others. A pool's
processes share a lock that a killed one never gives back, and Windows has no such pool at all.
"""

import gc
import os
import sys
import warnings
from contextlib import suppress
from typing import Any

import django
from celery import signals
from celery.exceptions import SecurityWarning
from django.db import DatabaseError
from django.db.backends.signals import connection_created

from semmed import reports
from semmed.celery import app
from semmed.cli import GC_THRESHOLD
from summarizer.errors import SemMedError


def main(own_queue: str) -> None:
    reports.begin()
    queues = f"--queues={app.conf.task_default_queue},{own_queue}"
    quiet = "--without-gossip", "--without-mingle", "--without-heartbeat"
    try:
        _prepare()
        app.start(["--quiet", "worker", "--pool=solo", "--concurrency=1", queues, *quiet])
    except Exception as error:
        cause = str(error) if isinstance(error, SemMedError) else f"{type(error).__name__}: {error}"
        reports.report("failed", cause.partition("\n")[0][:300])
        sys.exit(1)


def _prepare() -> None:
    gc.set_threshold(GC_THRESHOLD)
    # Django's checks would import every view.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # Run as root, Celery recommends an option that SemMed does not have. Messages are JSON ids.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    django.setup()
    from semmed import batches

    app.connection_for_read().get_transport_cls()
    batches.warm_up()
    gc.freeze()


@signals.worker_ready.connect
def _report_ready(**_: Any) -> None:
    reports.report("ready")


def _end_queries_with_this_process(connection: Any, **_: Any) -> None:
    """PostgreSQL would finish a killed worker's query for nobody. On Windows it cannot help it."""
    if connection.vendor == "postgresql":
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("SET client_connection_check_interval = 1000")


if __name__ == "__main__":
    connection_created.connect(_end_queries_with_this_process)
    main(sys.argv[1])
