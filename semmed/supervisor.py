"""Keeps Celery workers at work, and sweeps up the jobs that a worker or a broker dropped."""

import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

from django.db import Error, connection
from django.db.models.functions import Now

from semmed import batches, broker, jobs, logs, outages
from semmed.celery import ping
from semmed.models import Worker
from semmed.watching import WatchedWorker, patience, ping_seconds
from summarizer.errors import SemMedError

TICK_SECONDS = 0.25
log = logging.getLogger(__name__)


class Supervisor:
    """With no `processes` it only sweeps, for workers that run elsewhere."""

    def __init__(self, processes: int) -> None:
        self.processes = processes
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        self.workers: list[WatchedWorker] = []
        # For each queue whose worker is gone, when the next may start.
        self.vacant = {f"semmed-{uuid4().hex}": 0.0 for _ in range(processes)}
        self.stopping = threading.Event()
        self.started = False

    def run(self, on_start: Callable[[], None] = lambda: None) -> None:
        """Returns, with the workers stopped, on Ctrl-C or a signal to end.

        Calls `on_start` once they are all ready, or raises the error of one that cannot start.
        """
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self.stopping.set())
        # Apart, since a sweep may wait for a lock that only killing a worker will free.
        sweeper = threading.Thread(target=self._keep_sweeping, daemon=True)
        try:
            while not self.stopping.is_set():
                self._watch()
                if not self.started and all(worker.ready for worker in self.workers):
                    self.started = True
                    with suppress(Error):
                        self._record_presence()
                    sweeper.start()
                    on_start()
                time.sleep(TICK_SECONDS)
        finally:
            self._stop()

    def _watch(self) -> None:
        for worker in list(self.workers):
            worker.tick(TICK_SECONDS)
            if fault := worker.fault():
                self._retire(worker, fault)
        for queue, when in list(self.vacant.items()):
            if when > time.monotonic():
                continue
            if self.started and broker.problem():
                self.vacant[queue] = time.monotonic() + ping_seconds()
            else:
                self.workers.append(WatchedWorker(queue))
                del self.vacant[queue]

    def _retire(self, worker: WatchedWorker, fault: str) -> None:
        # Celery ends with status 0 when it loses its queue. A signal's status is negative.
        crashed = (status := worker.process.poll()) is not None and status >= 0
        worker.kill()
        self.workers.remove(worker)
        if not self.started:
            raise SemMedError(
                f"A worker cannot start ({worker.error or f'it {fault}'}); "
                "mend that, or install SemMed again."
            )
        ids = {worker.job._meta.model_name or "job": worker.job.pk} if worker.job else {}
        with logs.labelled(**ids):
            log.warning(
                "A worker %s; replacing it.", f"{fault} ({worker.error})" if worker.error else fault
            )
        self._settle_job(worker)
        # What made it crash, such as a full disk, may well crash the next.
        self.vacant[worker.queue] = time.monotonic() + (patience() / 4 if crashed else 0)

    def _settle_job(self, worker: WatchedWorker) -> None:
        """If the database is down, the job goes stale and is swept up later."""
        with suppress(Error):
            if worker.job and worker.overran:
                jobs.time_out(worker.job, worker.time_limit)
            elif worker.job:
                jobs.abandon(worker.job)

    def _stop(self) -> None:
        self.stopping.set()
        for worker in self.workers:
            worker.kill()
        for worker in self.workers:
            self._settle_job(worker)
        with suppress(Error):
            self._record_presence()

    def _keep_sweeping(self) -> None:
        """A fault is logged when it begins, not at every sweep."""
        known = set[str]()
        while not self.stopping.is_set():
            faults = {_fault_of(step) for step in (self._ping, self._sweep)} - {""}
            for fault in faults - known:
                log.warning("%s", fault)
            known = faults
            self.stopping.wait(ping_seconds())

    def _ping(self) -> None:
        """A task through the broker is the only proof that an idle worker would take a job."""
        for worker in list(self.workers):
            if worker.ready and not worker.job:
                ping.apply_async(queue=worker.queue)
                worker.unanswered += 1
        broker.forget_delivered()

    def _sweep(self) -> None:
        self._record_presence()
        jobs.requeue_stale()
        batches.release_stalled()

    def _record_presence(self) -> None:
        row = Worker.objects.filter(name=self.name)
        if not any(worker.working for worker in list(self.workers)):
            row.delete()
        elif not row.update(seen=Now()):
            Worker.objects.filter(seen__lt=Now() - timedelta(days=1)).delete()
            Worker.objects.create(name=self.name, seen=Now())


def _fault_of(step: Callable[[], None]) -> str:
    try:
        step()
    except Exception as error:  # Each transport has errors of its own, and sweeps must go on.
        connection.close()
        return outages.advice(error) or f"A sweep failed, and will be repeated: {error}"
    return ""
