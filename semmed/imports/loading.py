"""Loads one file into a collection, a chunk at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import TypeVar

from django.conf import settings
from django.db import connection
from django.utils import timezone

from semmed import encoding, pubmed, storage
from semmed.imports import bulk, collections, readings
from semmed.imports.limits import Limits
from semmed.imports.models import Collection, ImportedFile, ImportedRecord, Member
from semmed.models import SHARED, StoredCitation
from summarizer.errors import SemMedError
from summarizer.files.opening import MAX_RECORD_BYTES, MEGABYTE, opened
from summarizer.files.strings import printable
from summarizer.formats import BadRecord, BarePmid, Deletion, Doubt, Entry, TableRow
from summarizer.formats.reading import recognise
from summarizer.records import Citation, Extraction

T = TypeVar("T")
Origin = StoredCitation.Origin
Chunk = Sequence[Entry | None]
MAX_PROBLEMS = 200
_TITLE_LENGTH = 500
# How much of a chunk one entry fills. Each chunk is one transaction, and one request to PubMed.
_CHUNK = 15_000
_WEIGHTS: dict[type, int] = {Citation: 30, Extraction: 75, BarePmid: 75}


class _OvertakenError(Exception):
    """The file's row is gone, or another process has loaded this chunk."""


def load(
    file: ImportedFile,
    path: Path,
    limits: Limits | None = None,
    max_bytes: int | None = None,
    on_chunk: Callable[[], None] = lambda: None,
) -> None:
    """Goes on from where `file` stopped. A failure is noted there, and what came before is kept."""
    limits = limits or Limits()
    row = ImportedFile.objects.filter(pk=file.pk)
    file.error = ""
    row.update(error="")
    try:
        for chunk in _Chunks(file).of(path, limits, max_bytes):
            _store(file, chunk, limits)
            on_chunk()
        if file.counts.keys() <= {"skipped"}:
            raise SemMedError(
                f"{file.name}: no record in it could be used; check or export it again"
            )
    except _OvertakenError:
        raise SemMedError(
            f"{file.name} was removed, or is being loaded by another process"
        ) from None
    except SemMedError as error:
        file.error = str(error)
        row.update(error=file.error)
        raise
    file.finished = True
    row.update(finished=True, bytes_read=file.size)
    failed = ImportedFile.objects.filter(collection=file.collection_id, finished=False)
    for earlier in failed.exclude(error=""):
        # A whole copy makes good an earlier one that was cut off, even as "export (1).txt".
        if _begins_with(path, earlier, limits) or _exported_again(file, earlier):
            earlier.delete()


def _exported_again(file: ImportedFile, earlier: ImportedFile) -> bool:
    """The name alone shows nothing: databases call every export `citations.ris`."""
    if earlier.name != file.name or file.records_read < earlier.records_read:
        return False
    had = set(earlier.records.values_list("pmid", flat=True))
    return bool(had) and had <= set(file.records.values_list("pmid", flat=True))


def _begins_with(path: Path, earlier: ImportedFile, limits: Limits) -> bool:
    with path.open("rb") as content:
        start = (content.read(min(left, MEGABYTE)) for left in range(earlier.size, 0, -MEGABYTE))
        return collections.fingerprint(start, str(limits))[0] == earlier.digest


class _Chunks:
    """Cuts what is left of a file into chunks of bounded size, and notes how far it has read."""

    def __init__(self, file: ImportedFile) -> None:
        self.file = file
        self.unpacked = 0

    def of(self, path: Path, limits: Limits, max_bytes: int | None) -> Iterator[Chunk]:
        chunk: list[Entry | None] = []
        weight = start = 0
        try:
            for entry in self._entries(path, limits, max_bytes):
                full = weight >= _CHUNK or self.unpacked - start > MAX_RECORD_BYTES
                # A chunk's deletions are applied last, so nothing may follow them in it.
                deleted = chunk and isinstance(chunk[-1], Deletion)
                if full or (deleted and not isinstance(entry, Deletion)):
                    yield chunk
                    chunk, weight, start = [], 0, self.unpacked
                chunk.append(entry)
                weight += _WEIGHTS.get(type(entry), 1)
        except SemMedError:
            yield chunk
            raise
        yield chunk

    def _entries(self, path: Path, limits: Limits, max_bytes: int | None) -> Iterator[Entry | None]:
        with opened(path, max_bytes, self._advance, self.file.name) as stream:
            entries = limits.apply(recognise(stream).parse(stream))
            yield from islice(entries, self.file.entries_read, None)

    def _advance(self, packed: int, unpacked: int) -> None:
        self.file.bytes_read, self.unpacked = packed, unpacked


def _only(kind: type[T], chunk: Chunk) -> list[T]:
    return [entry for entry in chunk if isinstance(entry, kind)]


def _store(file: ImportedFile, chunk: Chunk, limits: Limits) -> None:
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
            raise _OvertakenError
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
