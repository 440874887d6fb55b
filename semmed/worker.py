"""The Celery worker process that the supervisor starts: `python -m semmed.worker PROCESSES`."""

import gc
import os
import signal
import sys
import threading
import warnings

import django
from celery.exceptions import SecurityWarning

from semmed.celery import app
from semmed.cli import GC_THRESHOLD


def main(processes: str) -> None:
    django.setup()
    from semmed import batches

    # Loaded before the pool forks, so that it is shared and the first search does not wait.
    batches.current_version()
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD)
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    # Run as root, Celery recommends an option that SemMed does not have. Messages are JSON ids.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    pool = "threads" if sys.platform == "win32" else "prefork"
    quiet = "--without-gossip", "--without-mingle", "--without-heartbeat"
    app.start(["--quiet", "worker", "--pool", pool, "--concurrency", processes, *quiet])


def _end_with_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    main(sys.argv[1])
