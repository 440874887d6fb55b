"""Log lines that carry the ids of the search and task at hand, and never a secret."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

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
        if advice := outages.advice(record.exc_info[1] if record.exc_info else None):
            one_line = {"msg": advice, "args": (), "exc_info": None, "exc_text": None}
            record = logging.makeLogRecord(vars(record) | one_line)
        line = super().format(record)
        for secret in self.secrets:
            line = line.replace(secret, "[hidden]")
        return line
