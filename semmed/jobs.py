"""Runs jobs exactly as their rows say, whatever the broker loses or repeats."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import Any, TypeVar
from uuid import uuid4

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, DataError, connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from semmed import logs, outages
from semmed.models import Job
from summarizer.errors import SemMedError

MAX_ATTEMPTS = 5
State = Job.State
J = TypeVar("J", bound=Job)

log = logging.getLogger(__name__)
_without_broker: ContextVar[bool] = ContextVar("without_broker", default=False)


def enqueue(job: Job) -> bool:
    """Queues a job that is not queued or running; says whether this call was the one that did."""
    unchanged = _row(job).filter(state=job.state).exclude(state__in=(State.QUEUED, State.RUNNING))
    if not unchanged.update(state=State.QUEUED, heartbeat=Now(), attempts=0, error=""):
        return False
    job.state = State.QUEUED
    transaction.on_commit(lambda: _send(job))
    return True


def cancel(rows: QuerySet[J]) -> int:
    return rows.filter(state__in=Job.ACTIVE).update(state=State.CANCELLED)


def running(job: Job) -> QuerySet[Any]:
    """The job's row, unless this run of it has been cancelled, deleted or handed to another."""
    return _row(job).filter(state=State.RUNNING, run=job.run)


def abandon(job: Job) -> None:
    """Has the next sweep take back a job whose worker is known to be dead."""
    running(job).update(heartbeat=Now() - timedelta(seconds=2 * settings.STALE_SECONDS))


def time_out(job: Job, seconds: float) -> None:
    error = (
        f"It was stopped at its time limit of {seconds:,.0f} s; "
        "try a simpler query or a smaller file, or raise SEMMED_JOB_SECONDS."
    )
    running(job).update(state=State.FAILED, error=error)


def run(model: str, pk: object, on_start: Callable[[Job], None] = lambda _: None) -> bool:
    """Runs the job if it is still queued, and says whether it was."""
    rows = _rows(apps.get_model(model)).filter(pk=pk)
    with transaction.atomic():
        queued = rows.filter(state=State.QUEUED)
        attempt = {"run": uuid4(), "attempts": F("attempts") + 1}
        if not queued.update(state=State.RUNNING, heartbeat=Now(), **attempt):
            return False
        job = rows.get()
    on_start(job)
    mine = running(job)
    with logs.labelled(**job.log_ids), _heartbeat(mine):
        try:
            state, error = _attempt(job)
        except KeyboardInterrupt:
            # Whoever needs it next should not have to wait for its heartbeat to go stale.
            mine.update(state=State.QUEUED)
            raise
        if state != State.RUNNING:
            mine.update(state=state, error=error)
    return True


def most_urgent() -> Job | None:
    """The urgent job that has waited longest. The broker cannot say: SQLite's has no ranks."""
    waiting = (
        job
        for model in _models()
        if model.urgent is not None
        for job in _rows(model).filter(model.urgent, state=State.QUEUED).only("heartbeat")
    )
    job: Job | None = min(waiting, key=lambda job: job.heartbeat, default=None)
    return job


def requeue_stale() -> None:
    """Sends again what a broker lost, and takes back what a dead worker was running."""
    for model in _models():
        stale = _rows(model).filter(
            state__in=(State.QUEUED, State.RUNNING),
            heartbeat__lt=Now() - timedelta(seconds=settings.STALE_SECONDS),
        )
        for job in stale.all():
            row = stale.filter(pk=job.pk)
            with logs.labelled(**job.log_ids):
                if job.state == State.RUNNING and job.attempts >= MAX_ATTEMPTS:
                    error = f"Its worker stopped {job.attempts} times; see the log, then try again."
                    row.update(state=State.FAILED, error=error)
                    log.error(error)
                elif row.update(state=State.QUEUED, heartbeat=Now()):
                    # One that was queued may only be waiting its turn.
                    if job.state == State.RUNNING:
                        log.info("No worker is running it; queued again.")
                    _send(job)


@contextmanager
def without_broker() -> Iterator[None]:
    """For a command that runs the jobs it queues itself, and so needs no worker."""
    token = _without_broker.set(True)
    try:
        yield
    finally:
        _without_broker.reset(token)


def runs_here() -> bool:
    return _without_broker.get()


def _attempt(job: Job) -> tuple[Job.State, str]:
    try:
        import_string(job.handler)(job)
    except SemMedError as error:
        log.warning("%s", error)
        return State.FAILED, str(error)
    except Exception as error:
        if outages.advice(error) == outages.DISK_FULL:
            log.error(outages.DISK_FULL)
            return State.FAILED, outages.DISK_FULL
        # A value that the database refuses would be refused again.
        if isinstance(error, DatabaseError) and not isinstance(error, DataError):
            log.exception("The database failed; the sweep will queue this job again.")
            return State.RUNNING, ""
        if not _row(job).exists():
            log.info("Deleted while it ran.")
            return State.CANCELLED, ""
        log.exception("Failed unexpectedly.")
        return State.FAILED, f"An internal error ({type(error).__name__}); see the server's log."
    return State.DONE, ""


def _send(job: Job) -> None:
    if runs_here():
        return
    from semmed.celery import run_job

    try:
        run_job.delay(job._meta.label, str(job.pk))
    except Exception as error:  # Each transport has errors of its own.
        log.warning("The queue is out of reach (%s); the job will be sent again.", error)


@contextmanager
def _heartbeat(row: QuerySet[Any]) -> Iterator[None]:
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(settings.STALE_SECONDS / 4):
            try:
                row.update(heartbeat=Now())
            except DatabaseError as error:
                log.warning("No heartbeat could be written: %s", error)
            finally:
                connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def _models() -> list[type[Job]]:
    return [model for model in apps.get_models() if issubclass(model, Job)]


def _rows(model: type[Any]) -> QuerySet[Any]:
    rows: QuerySet[Any] = model._default_manager.all()
    return rows


def _row(job: Job) -> QuerySet[Any]:
    return _rows(type(job)).filter(pk=job.pk)
