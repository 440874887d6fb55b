"""What a worker process tells its supervisor: a line of JSON for each event."""

import json
import os
import threading
import time
from typing import Literal

Event = Literal["alive", "ready", "failed", "began", "idle"]
ALIVE_SECONDS = 0.5

_pipe: int | None = None


def begin() -> None:
    """Takes standard output for the reports, and ends this process when nobody reads them.

    Waiting on standard input would do that too, but on Windows it hangs the import of numpy.
    """
    global _pipe
    _pipe = os.dup(1)
    os.dup2(2, 1)
    threading.Thread(target=_keep_reporting, daemon=True).start()


def report(event: Event, *details: object) -> None:
    if _pipe is None:
        return
    try:
        os.write(_pipe, f"{json.dumps([event, *details], default=str)}\n".encode())
    except OSError:
        os._exit(1)


def _keep_reporting() -> None:
    while True:
        report("alive")
        time.sleep(ALIVE_SECONDS)
