"""Spreads a long run of the built-in extractor over the machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice

from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.records import Citation, Extraction

# Below this many citations, starting the processes takes longer than they save.
WORTHWHILE = 1500
_BATCH = 100
# Each process holds about 150 MB.
_MOST_PROCESSES = 6

_own: BuiltinExtractor


class ParallelExtractor:
    """Gives what the extractor gives, in the same order. Not for use inside a Celery worker."""

    def __init__(self, extractor: BuiltinExtractor, processes: int | None = None) -> None:
        self.version = extractor.version
        self._extractor = extractor
        self._processes = processes or min(_cores(), _MOST_PROCESSES)

    def extract(self, citations: Iterable[Citation]) -> Iterator[Extraction]:
        remaining = iter(citations)
        first = list(islice(remaining, WORTHWHILE))
        is_worthwhile = self._processes > 1 and len(first) == WORTHWHILE
        read = self._in_processes if is_worthwhile else self._extractor.extract
        return read(chain(first, remaining))

    def _in_processes(self, citations: Iterable[Citation]) -> Iterator[Extraction]:
        context, remaining = multiprocessing.get_context("spawn"), iter(citations)
        settings = self._extractor, gc.get_threshold()[0]
        with ProcessPoolExecutor(self._processes, context, _start, settings) as pool:
            # Only a few batches are out at once, so memory does not grow with the input.
            waiting: deque[Future[list[Extraction]]] = deque()
            while batch := list(islice(remaining, _BATCH)):
                waiting.append(pool.submit(_extract, batch))
                if len(waiting) > 2 * self._processes:
                    yield from waiting.popleft().result()
            for future in waiting:
                yield from future.result()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(extractor: BuiltinExtractor, gc_threshold: int) -> None:
    global _own
    _own = extractor
    gc.set_threshold(gc_threshold)
    # Ctrl-C is the parent's to answer, and a parent that is killed must leave nothing behind.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _extract(citations: list[Citation]) -> list[Extraction]:
    return list(_own.extract(citations))
