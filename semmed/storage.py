"""Keeps each citation and its predications once, for every later search to reuse."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import cast

from django.db import transaction
from django.db.models import F

from semmed import encoding
from semmed.citation_rows import Stored as Stored
from semmed.citation_rows import draft_of, drafts_of, fold, write
from semmed.imports import identity
from semmed.imports.bulk import chunks as chunks
from semmed.models import SHARED, Clock, StoredCitation, StoredPaper
from summarizer.formats.copies import is_poorer, marks_of
from summarizer.records import Citation, Extraction, Paper, Source

Origin = StoredCitation.Origin


@contextmanager
def writing() -> Iterator[int]:
    """A transaction with the stored citations to itself, so that writers cannot deadlock."""
    with transaction.atomic():
        if not Clock.objects.update(reading=F("reading") + 1):
            Clock.objects.get_or_create(pk=1, defaults={"reading": 1})
        yield clock()


def clock() -> int:
    return Clock.objects.values_list("reading", flat=True).first() or 0


def store_citations(citations: Iterable[Citation], origin: str, scope: int = SHARED) -> Stored:
    """Each paper is stored once: a copy of another, new or stored, is merged into it."""
    stored = Stored()
    for chunk in chunks(citations):
        marked = [(citation.pmid, marks_of(citation)) for citation in chunk]
        joins = identity.find(marked, scope)
        kept = [joins.new[id].kept if id in joins.new else id for id, _ in marked]
        drafts = drafts_of(list(zip(kept, chunk, strict=True)), origin, scope, stored)
        with writing() as revision:
            ids = write(drafts, revision, stored)
            pairs = zip(kept, marked, strict=True)
            identity.remember((ids[id], marks) for id, (_, marks) in pairs)
            for concerned, copies in joins.held.items():
                fold(copies, concerned, revision)
        stored.joined.update(joins.new)
    return stored


def store_as_named(citations: Iterable[Citation], scope: int) -> None:
    """For the citations of imported predications, which find them by their own ids alone."""
    for chunk in chunks(citations):
        drafts = [draft_of(c.pmid, c, Origin.IMPORT, scope) for c in chunk]
        with writing() as revision:
            write(drafts, revision, Stored())


def outranking(own: Mapping[str, int]) -> Iterator[StoredCitation]:
    """Of a user's rows by PMID, the shared copies that are retracted or fuller."""
    for pmids in chunks(own):
        shared = list(StoredCitation.objects.filter(scope=SHARED, pmid__in=pmids, deleted=False))
        private = StoredCitation.objects.in_bulk([own[row.pmid] for row in shared])
        for row in shared:
            theirs, mine = (
                encoding.decode_citation(r.record) for r in (row, private[own[row.pmid]])
            )
            if theirs.retracted or (is_poorer(mine, theirs) and not mine.retracted):
                yield row


def delete_citations(pmids: Iterable[str], scope: int = SHARED) -> int:
    """Takes records that NLM withdrew out of the library, and counts those that were in it."""
    count = 0
    for chunk in chunks(pmids):
        with writing():
            rows = StoredCitation.objects.filter(scope=scope, pmid__in=chunk, deleted=False)
            count += rows.update(deleted=True)
    return count


def outdate(pmids: Iterable[str], scope: int = SHARED) -> None:
    """Has the next search that finds these citations read them again."""
    for chunk in chunks(pmids):
        with writing():
            papers = StoredPaper.objects.filter(citation__scope=scope, citation__pmid__in=chunk)
            papers.update(version="")


def store_papers(
    papers: Sequence[tuple[StoredCitation, Paper, str]],
    version: str,
    extractions: Mapping[int, Extraction] | None = None,
) -> None:
    """Each paper comes with its citation's row, and the error if it could not be read.

    `extractions` are what the papers were appraised from, by the row's id.
    """
    kept = {pk: encoding.encode_extraction(e) for pk, e in (extractions or {}).items()}
    rows = [
        StoredPaper(
            citation_id=row.pk,
            version=version,
            checksum=row.checksum,
            source=paper.source,
            reading=encoding.encode_reading(paper),
            mentions=encoding.encode_mentions(paper.mentions),
            error=error,
            extraction=kept.get(row.pk, ""),
        )
        for row, paper, error in papers
    ]
    citations = StoredCitation.objects.filter(pk__in=[row.citation_id for row in rows])
    with writing() as revision:
        citations.filter(paper__isnull=False).update(revision=revision)
        StoredPaper.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["citation"],
            update_fields=[f.name for f in StoredPaper._meta.fields if not f.primary_key],
        )


def load_papers(citation_ids: Iterable[int]) -> dict[int, Paper]:
    """The papers of those citations that have been read."""
    columns = "pk", "citation__record", "reading", "mentions", "source"
    return {
        pk: encoding.decode_paper(record, reading, mentions, cast(Source, source))
        for chunk in chunks(citation_ids)
        for pk, record, reading, mentions, source in StoredPaper.objects.filter(
            pk__in=chunk
        ).values_list(*columns)
    }


def load_extractions(citation_ids: Iterable[int], extractor_version: str) -> dict[int, Extraction]:
    """Those that this extractor made from the citation as it now stands."""
    rows = StoredPaper.objects.filter(
        pk__in=citation_ids,
        version__startswith=f"{extractor_version}/",
        checksum=F("citation__checksum"),
        error="",
    ).exclude(extraction="")
    columns = "pk", "citation__record", "extraction", "mentions", "source"
    return {
        pk: encoding.decode_extraction(record, extraction, mentions, cast(Source, source))
        for pk, record, extraction, mentions, source in rows.values_list(*columns)
    }
