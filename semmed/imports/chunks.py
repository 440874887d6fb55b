"""Stores one chunk of a file's entries, in one transaction with the note of how far it has got."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import TypeVar

from django.conf import settings
from django.db import connection
from django.utils import timezone

from semmed import encoding, pubmed, storage
from semmed.imports import bulk, readings
from semmed.imports.limits import Limits
from semmed.imports.models import Collection, ImportedFile, ImportedRecord, Member
from semmed.models import SHARED, StoredCitation
from summarizer.files.strings import printable
from summarizer.formats import BadRecord, BarePmid, Deletion, Doubt, Entry, TableRow
from summarizer.records import Citation, Extraction

T = TypeVar("T")
Origin = StoredCitation.Origin
Chunk = Sequence[Entry | None]
MAX_PROBLEMS = 200
_TITLE_LENGTH = 500


class OvertakenError(Exception):
    """The file's row is gone, or another process has loaded this chunk."""


def _only(kind: type[T], chunk: Chunk) -> list[T]:
    return [entry for entry in chunk if isinstance(entry, kind)]


def store_chunk(file: ImportedFile, chunk: Chunk, limits: Limits) -> None:
    collection = file.collection
    counts = Counter(excluded=chunk.count(None))
    named = _only(BarePmid, chunk)
    known = _fetch([entry.pmid for entry in named], counts)
    skipped = _only(BadRecord, chunk) + [
        BadRecord(entry.line, f"PubMed has no citation {entry.pmid}")
        for entry in named
        if entry.pmid not in known
    ]
    counts["skipped"] += len(skipped)
    problems = [[line, reason] for line, reason in [*skipped, *_only(Doubt, chunk)]]
    with storage.writing():
        row = ImportedFile.objects.filter(pk=file.pk, entries_read=file.entries_read)
        if not row.exists():
            raise OvertakenError
        _note_records(file, [(e.pmid, "", "") for e in named if e.pmid in known], counts)
        _store_citations(file, _only(Citation, chunk), counts)
        _store_documents(file, _only(Extraction, chunk), counts)
        _store_rows(collection, _only(TableRow, chunk), limits, counts)
        _delete(collection, _only(Deletion, chunk), counts)
        file.entries_read += len(chunk)
        file.counts = dict(Counter(file.counts) + counts)
        file.problems = sorted(file.problems + problems)[:MAX_PROBLEMS]
        file.save(update_fields=["entries_read", "bytes_read", "counts", "problems"])


def _count(stored: storage.Stored, counts: Counter[str]) -> None:
    counts.update(
        added=stored.added,
        updated=stored.updated,
        unchanged=stored.unchanged,
        superseded=stored.superseded,
    )


def _fetch(pmids: Sequence[str], counts: Counter[str]) -> set[str]:
    """Stores PubMed's copy of each citation that has none or an expired one; returns those held."""
    if not pmids:
        return set()
    expiry = timezone.now() - timedelta(days=settings.CITATION_DAYS)
    rows = StoredCitation.objects.filter(scope=SHARED, pmid__in=pmids, fetched__gt=expiry)
    fresh = set(rows.values_list("pmid", flat=True))
    try:
        arrived = list(pubmed.fetch([pmid for pmid in pmids if pmid not in fresh]))
    except pubmed.PubMedUnavailableError as error:
        remedy = "Try again later; the import goes on where it stopped."
        raise pubmed.PubMedUnavailableError(f"{error} {remedy}") from error
    stored = storage.store_citations(arrived, Origin.PUBMED)
    _count(stored, counts)
    known = fresh | set(stored.ids)
    counts["unchanged"] += sum(pmid in known for pmid in pmids) - len(arrived)
    return known


def _store_citations(file: ImportedFile, citations: list[Citation], counts: Counter[str]) -> None:
    stored = storage.store_citations(citations, Origin.IMPORT, file.collection.scope)
    _count(stored, counts)
    counts["title_only"] += sum(not citation.abstract for citation in citations)
    records = [(*stored.joined.get(c.pmid, (c.pmid, "")), c.title) for c in citations]
    _note_records(file, records, counts)


def _store_documents(file: ImportedFile, found: list[Extraction], counts: Counter[str]) -> None:
    if found:
        scope = file.collection.scope
        fullest = readings.fullest(found, scope)
        if fullest:
            counts += readings.store_rows(list(map(readings.as_row, fullest)), scope)
        counts["superseded"] += len(found) - len(fullest)
        counts["predications"] += sum(len(document.predications) for document in found)
        readings.ensure_citations({d.citation.pmid: d for d in fullest}, scope)
        _note_records(file, [(d.citation.pmid, "", d.citation.title) for d in found], counts)


def _note_records(
    file: ImportedFile, records: Sequence[tuple[str, str, str]], counts: Counter[str]
) -> None:
    """Each record's id, what joined it to a copy, and its title."""
    pmids = {pmid for pmid, _, _ in records}
    found = ImportedRecord.objects.filter(pmid__in=pmids).values_list("pmid", "file__collection")
    earlier = {pmid for pmid, collection in found if collection == file.collection_id}
    counts["duplicates"] += len(records) - len(pmids - earlier)
    rows = [
        (file.pk, pmid, sign, printable(title[:_TITLE_LENGTH])) for pmid, sign, title in records
    ]
    bulk.insert(f"{ImportedRecord._meta.db_table} (file_id, pmid, sign, title)", rows, "DO NOTHING")
    _join(file.collection, [pmid for pmid, _, _ in records])


def _store_rows(
    collection: Collection, rows: list[TableRow], limits: Limits, counts: Counter[str]
) -> None:
    if rows and limits.concepts and rows[0].table in ("SENTENCE", "CITATIONS"):
        members = collection.members.filter(pmid__in={row.pmid for row in rows})
        wanted = set(members.values_list("pmid", flat=True))
        counts["excluded"] += sum(row.pmid not in wanted for row in rows)
        rows = [row for row in rows if row.pmid in wanted]
    if rows:
        counts += readings.store_rows(rows, collection.scope)
        _join(collection, [row.pmid for row in rows if row.table == "PREDICATION"])


def _delete(collection: Collection, deletions: list[Deletion], counts: Counter[str]) -> None:
    """The deletion of an old version leaves a later one standing."""
    rows = StoredCitation.objects.filter(
        scope=collection.scope, pmid__in=[deletion.pmid for deletion in deletions]
    )
    named = set(deletions)
    gone = [r.pmid for r in rows if (r.pmid, encoding.decode_citation(r.record).version) in named]
    deleted = storage.delete_citations(gone, collection.scope)
    counts.update(deleted=deleted, absent=len(deletions) - deleted)


def _join(collection: Collection, pmids: Iterable[str]) -> None:
    key = Collection._meta.pk.get_db_prep_value(collection.pk, connection)
    rows = [(key, pmid) for pmid in dict.fromkeys(pmids)]
    bulk.insert(f"{Member._meta.db_table} (collection_id, pmid)", rows, "DO NOTHING")
