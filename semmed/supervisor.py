"""Keeps a Celery worker running, and sweeps up the jobs that a worker or a broker dropped."""

import logging
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, suppress
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models.functions import Now

from semmed import batches, jobs
from semmed.celery import app
from semmed.models import Worker

GRACE_SECONDS = 3
log = logging.getLogger(__name__)


class Supervisor:
    """With no `processes` it only sweeps, for workers that run elsewhere."""

    def __init__(self, processes: int) -> None:
        self.processes = processes
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        self.worker: subprocess.Popen[bytes] | None = None
        self.stopping = threading.Event()

    def run(self) -> None:
        """Returns, with the worker stopped, on Ctrl-C or a signal to end."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self.stopping.set())
        try:
            while not self.stopping.is_set():
                self._keep_worker()
                self._sweep()
                self.stopping.wait(min(settings.STALE_SECONDS / 4, 2))
        finally:
            self._stop_worker()
            with suppress(DatabaseError):
                Worker.objects.filter(name=self.name).delete()

    def _keep_worker(self) -> None:
        if not self.processes or (self.worker and self.worker.poll() is None):
            return
        if self.worker:
            log.warning("The worker ended with status %s; restarting it.", self.worker.returncode)
            self._stop_worker()
        command = [sys.executable, "-m", "semmed.worker", str(self.processes)]
        # A session of its own, so that its pool can be stopped with it. The pipe tells it when
        # this process has gone.
        self.worker = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)

    def _stop_worker(self) -> None:
        """What it leaves unfinished is queued again once its heartbeat is stale."""
        if not self.worker:
            return
        self.worker.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.worker.communicate(timeout=GRACE_SECONDS)
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.worker.pid, signal.SIGKILL)
        self.worker.wait()

    def _sweep(self) -> None:
        try:
            if self.processes and not Worker.objects.filter(name=self.name).update(seen=Now()):
                Worker.objects.filter(seen__lt=Now() - timedelta(days=1)).delete()
                Worker.objects.create(name=self.name, seen=Now())
            jobs.requeue_stale()
            batches.release_stalled()
        except DatabaseError as error:
            log.warning("The database failed during a sweep: %s", error)
            connection.close()


def prepare_queue() -> None:
    """Creates the SQLite queue before two processes race to, and drops its delivered messages."""
    if settings.REDIS_URL:
        return
    with app.connection_for_write() as broker:
        app.amqp.queues[app.conf.task_default_queue].bind(broker.default_channel).declare()
    with closing(sqlite3.connect(settings.QUEUE_FILE, timeout=60, isolation_level=None)) as queue:
        queue.execute("PRAGMA journal_mode=WAL")
        queue.execute("DELETE FROM kombu_message WHERE NOT visible")
