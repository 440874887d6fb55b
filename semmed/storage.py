"""Keeps each citation and its predications once, for every later search to reuse."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar, cast

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from semmed import encoding
from semmed.library import index
from semmed.models import SHARED, Clock, StoredCitation, StoredPaper
from summarizer.records import Citation, Extraction, Paper, Source

Origin = StoredCitation.Origin
T = TypeVar("T")
CHUNK = 500


@dataclass
class Stored:
    """The outcome of storing citations. `ids` gives every PMID's row, whatever became of it."""

    ids: dict[str, int] = field(default_factory=dict)
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    # Not stored, because a later version or PubMed's own copy is.
    superseded: int = 0


def chunks(items: Iterable[T], size: int = CHUNK) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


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
    stored = Stored()
    for chunk in chunks(citations):
        # Of two records with one PMID, the later version wins, or else the later record.
        latest = {c.pmid: c for c in sorted(chunk, key=lambda citation: citation.version)}
        stored.superseded += len(chunk) - len(latest)
        _store(latest, origin, scope, stored)
    return stored


def _store(citations: dict[str, Citation], origin: str, scope: int, stored: Stored) -> None:
    fetched = timezone.now() if origin == Origin.PUBMED else None
    drafts = []
    for pmid, citation in citations.items():
        record = encoding.encode_citation(citation)
        checksum = hashlib.md5(record.encode(), usedforsecurity=False).hexdigest()
        row = StoredCitation(pmid=pmid, scope=scope, origin=origin, fetched=fetched)
        row.year, row.record, row.checksum = citation.year, record, checksum
        drafts.append(row)
    entries = {pmid: index.entry(citation) for pmid, citation in citations.items()}

    with writing() as revision:
        rows = StoredCitation.objects.filter(scope=scope, pmid__in=citations)
        existing = {row.pmid: row for row in rows}
        changed, confirmed = [], []
        for draft in drafts:
            old = existing.get(draft.pmid)
            if old is None:
                stored.added += 1
                changed.append(draft)
            elif old.checksum == draft.checksum and not old.deleted:
                stored.unchanged += 1
                confirmed.append(old.pk)
            elif _replaces(citations[draft.pmid], origin, old):
                stored.updated += 1
                draft.revision = revision
                changed.append(draft)
            else:
                stored.superseded += 1
        replaced = ["origin", "year", "record", "checksum", "fetched", "deleted", "revision"]
        StoredCitation.objects.bulk_create(
            changed, update_conflicts=True, unique_fields=["pmid", "scope"], update_fields=replaced
        )
        if fetched:
            StoredCitation.objects.filter(pk__in=confirmed).update(origin=origin, fetched=fetched)
        ids = dict(rows.values_list("pmid", "pk"))
        index.add({ids[row.pmid]: entries[row.pmid] for row in changed})
    stored.ids.update((pmid, ids[pmid]) for pmid in citations)


def _replaces(citation: Citation, origin: str, old: StoredCitation) -> bool:
    """PubMed's answer replaces anything. A file replaces it only with a later version or news."""
    if origin == Origin.PUBMED:
        return True
    if origin == Origin.SAMPLE and old.origin != Origin.SAMPLE:
        return False
    kept = encoding.decode_citation(old.record)
    if citation.version != kept.version:
        return citation.version > kept.version
    if citation.retracted != kept.retracted:
        return citation.retracted
    poorer = (kept.abstract and not citation.abstract) or (kept.headings and not citation.headings)
    return old.origin != Origin.PUBMED and not poorer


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
