"""A worker process as its supervisor sees it: what it is doing, and whether it must be stopped."""

import json
import subprocess
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import psutil
from django.apps import apps
from django.conf import settings
from django.db import Error, connection

from semmed import jobs
from semmed.models import Job

# Most jobs end sooner than a new process would start.
CANCEL_SECONDS = 3
START_SECONDS = 300


def patience() -> float:
    return max(settings.STALE_SECONDS, 5)


def ping_seconds() -> float:
    return patience() / 10


class WatchedWorker:
    """Its times are sums of the supervisor's ticks, so a sleeping laptop is not a stalled one."""

    def __init__(self, queue: str) -> None:
        self.queue = queue
        self.ready, self.error = False, ""
        self.job: Job | None = None
        self.time_limit = 0.0
        # Seconds since any report, since it last began or ended something, and since a Cancel.
        self.silent = self.elapsed = self.unwanted = 0.0
        self.unanswered = 0
        self._reports: SimpleQueue[list[Any]] = SimpleQueue()
        # A session of its own keeps the terminal's Ctrl-C for the supervisor.
        self.process = subprocess.Popen(
            [sys.executable, "-m", "semmed.worker", queue],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def working(self) -> bool:
        """Whether it is inside a job, or has just shown that it would take one."""
        recently = self.silent if self.job else self.elapsed
        return self.ready and recently < patience() / 2

    @property
    def overran(self) -> bool:
        return self.job is not None and self.elapsed > self.time_limit

    def tick(self, seconds: float) -> None:
        self.silent += seconds
        self.elapsed += seconds
        self._read_reports()
        self.unwanted = 0 if self._is_wanted() else self.unwanted + seconds

    def fault(self) -> str:
        """Why it must be replaced, if it must."""
        if (status := self.process.poll()) is not None:
            return f"ended with status {status}"
        if not self.ready:
            return "took too long to start" if self.elapsed > START_SECONDS else ""
        faults = {
            "ran past its job's time limit": self.overran,
            "went on with a job that is no longer wanted": self.unwanted > CANCEL_SECONDS,
            "stopped responding": self.silent > patience(),
            "stopped taking tasks from the queue": self.unanswered > patience() / ping_seconds(),
        }
        return next((fault for fault, found in faults.items() if found), "")

    def kill(self) -> None:
        """With whatever it started, such as SemRep. `job` is then the one that it was in."""
        if self.process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(self.process.pid)
                for process in [*parent.children(recursive=True), parent]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
        self.process.wait()
        self._listener.join(1)
        self._read_reports()
        self.ready = False

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                # A library may print while it is imported, before the reports begin.
                with suppress(ValueError):
                    self._reports.put(json.loads(line))

    def _read_reports(self) -> None:
        while not self._reports.empty():
            self.silent = 0
            match self._reports.get():
                case ["failed", error]:
                    self.error = error
                case ["began", model, pk, run, time_limit]:
                    self.time_limit = time_limit
                    self._turn_to(apps.get_model(model)(pk=pk, run=run))
                case ["ready" | "idle"]:
                    self._turn_to(None)

    def _turn_to(self, job: Job | None) -> None:
        self.ready, self.job = True, job
        self.elapsed = self.unwanted = self.unanswered = 0

    def _is_wanted(self) -> bool:
        try:
            return self.job is None or jobs.running(self.job).exists()
        except Error:
            connection.close()
            return True
