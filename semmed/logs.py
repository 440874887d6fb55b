"""Log lines that carry the ids of the search and task at hand, and never a secret."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from django.core.exceptions import SuspiciousOperation

from semmed import outages

_ids: ContextVar[str] = ContextVar("ids", default="")


@contextmanager
def labelled(**ids: object) -> Iterator[None]:
    token = _ids.set(_ids.get() + "".join(f" {name}={value}" for name, value in ids.items()))
    try:
        yield
    finally:
        _ids.reset(token)


class Formatter(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s%(ids)s: %(message)s")
        self.secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        record.ids = _ids.get()
        error = record.exc_info[1] if record.exc_info else None
        # No traceback helps with the machine's faults, or with a stranger's bad request.
        advice = outages.advice(error)
        if advice or isinstance(error, SuspiciousOperation):
            one_line = {"msg": advice or record.getMessage(), "args": ()}
            record = logging.makeLogRecord(vars(record) | one_line)
            record.exc_info = record.exc_text = None
        line = super().format(record)
        for secret in self.secrets:
            line = line.replace(secret, "[hidden]")
        return line
