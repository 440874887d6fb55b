"""Fetches and extracts a search a batch at a time.

A search has only a few batches in the queue, and each sends the next as it ends. Searches
therefore take turns, and a large one cannot starve a small one.
"""

import logging
import time
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import takewhile
from typing import TypeVar
from uuid import UUID

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from semmed import backgrounds, encoding, jobs, pubmed, runtime, storage
from semmed.imports.readings import imported_extractions
from semmed.models import SHARED, Batch, Job, Search, StoredCitation, StoredPaper
from summarizer.errors import SemMedError
from summarizer.records import Citation, Extraction, Paper, Section, Study
from summarizer.summary import APPRAISAL_VERSION, to_paper

T = TypeVar("T")
State = Job.State
# Reading a batch takes seconds, and a new search has to wait for one to end.
FIRST_BATCH, BATCH, LATE_BATCH = 16, 32, 64
FAILURES_TO_GIVE_UP = 4
SPECIMEN = Citation(
    "0",
    "Enalapril for hypertension: a randomized trial.",
    (Section("CONCLUSIONS", "Enalapril is effective in the treatment of hypertension."),),
)
log = logging.getLogger(__name__)


def plan(search: Search, citation_ids: Sequence[int], pmids: Sequence[str]) -> None:
    rows = [Batch(citation_ids=part, size=len(part)) for part in _slices(citation_ids)]
    rows += [Batch(pmids=part, size=len(part)) for part in _slices(list(dict.fromkeys(pmids)))]
    for number, row in enumerate(rows):
        row.search, row.number = search, number
    Batch.objects.bulk_create(rows)
    release(search.pk, settings.BATCHES_IN_FLIGHT)


def _slices(items: Sequence[T]) -> Iterator[list[T]]:
    """Small at first, for an early graph; then larger, to spare requests."""
    yield from storage.chunks(items[:FIRST_BATCH], FIRST_BATCH)
    yield from storage.chunks(items[FIRST_BATCH:1000], BATCH)
    yield from storage.chunks(items[1000:], LATE_BATCH)


def release(search_id: UUID, count: int) -> None:
    waiting = Batch.objects.filter(search_id=search_id, state=State.WAITING).only("state")
    while count and (batch := waiting.first()):
        count -= jobs.enqueue(batch)


def release_stalled() -> None:
    """Restarts any search whose batches in flight all ended without sending a successor."""
    moving = Batch.objects.filter(state__in=(State.QUEUED, State.RUNNING)).values("search")
    stalled = Batch.objects.filter(state=State.WAITING).exclude(search__in=moving)
    for search_id in set(stalled.values_list("search", flat=True)):
        release(search_id, settings.BATCHES_IN_FLIGHT)


def current_version() -> str:
    return f"{runtime.extractor().version}/{APPRAISAL_VERSION}"


def warm_up() -> None:
    """Loads what reading needs, so that the first search does not wait and a fault shows now."""
    if settings.SEMREP_COMMAND:
        runtime.extractor()
        return
    for extraction in runtime.extractor().extract([SPECIMEN]):
        to_paper(extraction, runtime.vocabulary())


def is_current() -> Q:
    """Selects the stored papers that reading again would not change."""
    return Q(version=current_version(), checksum=F("citation__checksum"))


def read(batch: Batch) -> None:
    try:
        outage = _fetch(batch) if batch.pmids else ""
        _extract_once(batch)
        _record(batch)
        if batch.number == 0 and not outage and jobs.running(batch).exists():
            backgrounds.request(batch.search, storage.load_papers(batch.citation_ids).values())
    finally:
        release(batch.search_id, 1)
    if outage or batch.missing:
        raise SemMedError(outage or "PubMed listed citations that it then did not send.")


def _fetch(batch: Batch) -> str:
    """Stores what is not stored or has expired. Returns the reason, if PubMed failed."""
    stored = StoredCitation.objects.filter(scope=SHARED, pmid__in=batch.pmids)
    expiry = timezone.now() - timedelta(days=settings.CITATION_DAYS)
    fresh = set(stored.filter(fetched__gt=expiry).values_list("pmid", flat=True))
    outage = ""
    if wanted := [pmid for pmid in batch.pmids if pmid not in fresh]:
        # After an outage a few batches try briefly, in case it has passed or was one batch's.
        earlier, arrived = batch.search.outage, []
        if batch.search.batches.filter(state=State.FAILED).count() >= FAILURES_TO_GIVE_UP:
            outage = earlier
        try:
            for citation in () if outage else pubmed.fetch(wanted, briefly=bool(earlier)):
                arrived.append(citation)
        except pubmed.PubMedUnavailableError as error:
            outage = str(error)
            Search.objects.filter(pk=batch.search_id).update(outage=outage)
        storage.store_citations(arrived, StoredCitation.Origin.PUBMED)
    # An expired copy is better than none; a sample or imported one is not PubMed's answer.
    ids = dict(stored.filter(origin=StoredCitation.Origin.PUBMED).values_list("pmid", "pk"))
    batch.citation_ids = [ids[pmid] for pmid in batch.pmids if pmid in ids]
    batch.missing = [pmid for pmid in batch.pmids if pmid not in ids]
    return outage


def _extract_once(batch: Batch) -> None:
    """Extracts what no other batch is extracting, then waits for the rest."""
    version, current = current_version(), is_current()
    done = StoredPaper.objects.filter(current, pk__in=batch.citation_ids).values("pk")
    unread = StoredCitation.objects.filter(pk__in=batch.citation_ids).exclude(pk__in=done)
    while unread.exists() and jobs.running(batch).exists():
        if rows := _claim(batch, unread):
            extractions = _extract(rows)
            # Appraising is the slow part. Ending it at Cancel spares the worker from being killed.
            wanted = takewhile(lambda _: jobs.running(batch).exists(), rows)
            papers = [(row, *_appraise(extractions[row.pk])) for row in wanted]
            storage.store_papers(papers, version, extractions)
            log.info("Extracted %d citations.", len(papers))
        else:
            time.sleep(0.1)
            # The batch that is waited for may have lost its worker.
            jobs.requeue_stale()


def _claim(batch: Batch, unread: QuerySet[StoredCitation]) -> list[StoredCitation]:
    others = Batch.objects.filter(state=State.RUNNING).exclude(pk=batch.pk).values("pk")
    with storage.writing():
        rows = list(unread.filter(Q(claim=None) | ~Q(claim__in=others)))
        StoredCitation.objects.filter(pk__in=[row.pk for row in rows]).update(claim=batch.pk)
    return rows


def _extract(rows: list[StoredCitation]) -> dict[int, Extraction]:
    extractions = storage.load_extractions([row.pk for row in rows], runtime.extractor().version)
    extractions |= imported_extractions([row for row in rows if row.pk not in extractions])
    rest = {r.pk: encoding.decode_citation(r.record) for r in rows if r.pk not in extractions}
    extractions.update(zip(rest, runtime.extractor().extract(rest.values()), strict=True))
    return extractions


def _appraise(extraction: Extraction) -> tuple[Paper, str]:
    try:
        paper, error = to_paper(extraction, runtime.vocabulary()), extraction.error
    except Exception as failure:  # One odd citation must not sink its batch.
        paper, error = Paper(extraction.citation, Study(), (), ()), repr(failure)
    if error:
        log.error("Skipped citation %s: %s", extraction.citation.pmid, error)
    return paper, error


def _record(batch: Batch) -> None:
    papers = StoredPaper.objects.filter(pk__in=batch.citation_ids)
    batch.read = papers.count()
    batch.skipped = sorted(papers.exclude(error="").values_list("citation__pmid", flat=True))
    fields = "citation_ids", "read", "missing", "skipped"
    jobs.running(batch).update(**{name: getattr(batch, name) for name in fields})
