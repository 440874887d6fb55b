"""Keeps recent searches' papers in memory, so that a new seed, view or filter loads nothing."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.core.signals import request_finished

from semmed import runtime, storage
from semmed.models import Batch, Job, Search, StoredCitation
from semmed.residence import Residence
from summarizer.records import Paper
from summarizer.summary import Corpus

T = TypeVar("T")
MAX_DERIVED = 24


@dataclass
class _Loaded:
    """One search's papers as of a reading of the storage clock, and what was derived from them."""

    lock: threading.RLock = field(default_factory=threading.RLock)
    papers: dict[int, Paper] = field(default_factory=dict)
    corpus: Corpus | None = None
    derived: OrderedDict[Hashable, Any] = field(default_factory=OrderedDict)
    clock: int = 0
    batches: dict[int, int] = field(default_factory=dict)
    vocabulary: str = ""
    keep_until: float = 0


_loaded = Residence(_Loaded)
request_finished.connect(_loaded.release)


def corpus_of(search: Search) -> Corpus:
    """What has been read so far. Only what changed since the last call is loaded."""
    return _refresh(_loaded.use(search.pk), search)


def _refresh(loaded: _Loaded, search: Search) -> Corpus:
    # Asked before taking the lock, so that readers do not queue behind each other's queries.
    # An answer that is old by then only makes the next call look again.
    clock, vocabulary = storage.clock(), runtime.vocabulary()
    rows = list(Batch.objects.filter(search=search).values_list("pk", "read", "state"))
    with loaded.lock:
        running = any(state in Job.ACTIVE for _, _, state in rows)
        if loaded.corpus is not None and running and time.monotonic() < loaded.keep_until:
            return loaded.corpus
        batches = {pk: read for pk, read, _ in rows if read}
        changed = _changed(loaded, batches, clock)
        if changed:
            _loaded.grow(search.pk, len(changed | loaded.papers.keys()))
        started = time.monotonic()
        loaded.papers.update(storage.load_papers(changed))
        if changed or loaded.corpus is None or loaded.vocabulary != vocabulary.version:
            loaded.corpus = Corpus(loaded.papers.values(), vocabulary)
            loaded.derived.clear()
            # While batches keep arriving, rebuilding gets a fifth of the time at most.
            loaded.keep_until = started + 5 * (time.monotonic() - started)
        loaded.clock, loaded.batches, loaded.vocabulary = clock, batches, vocabulary.version
        return loaded.corpus


def derived(search: Search, key: Hashable, compute: Callable[[Corpus], T]) -> T:
    """`compute` of the search's corpus, remembered under `key` until the corpus changes."""
    loaded = _loaded.use(search.pk)
    _refresh(loaded, search)
    with loaded.lock:
        if key not in loaded.derived:
            assert loaded.corpus is not None
            loaded.derived[key] = compute(loaded.corpus)
            if len(loaded.derived) > MAX_DERIVED:
                loaded.derived.popitem(last=False)
        loaded.derived.move_to_end(key)
        value: T = loaded.derived[key]
        return value


def _changed(loaded: _Loaded, batches: dict[int, int], clock: int) -> set[int]:
    grown = [pk for pk, read in batches.items() if loaded.batches.get(pk) != read]
    lists = Batch.objects.filter(pk__in=grown).values_list("citation_ids", flat=True)
    changed = {pk for ids in lists for pk in ids if pk not in loaded.papers}
    if loaded.papers and clock != loaded.clock:
        revised = StoredCitation.objects.filter(revision__gt=loaded.clock)
        changed.update(pk for pk in revised.values_list("pk", flat=True) if pk in loaded.papers)
    return changed
