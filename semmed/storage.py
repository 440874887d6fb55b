"""Keeps each citation and its predications once, for every later search to reuse."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple, cast

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from semmed import encoding
from semmed.imports import identity
from semmed.imports.bulk import chunks as chunks
from semmed.library import index
from semmed.models import SHARED, Clock, StoredCitation, StoredPaper
from summarizer.formats.copies import is_poorer, marks_of, merged
from summarizer.records import Citation, Extraction, Paper, Source

Origin = StoredCitation.Origin


@dataclass
class Stored:
    """The outcome of storing citations. `ids` gives every PMID's row, whatever became of it."""

    ids: dict[str, int] = field(default_factory=dict)
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    # Not stored, because a later, fuller or PubMed's own copy is.
    superseded: int = 0
    # The citations that went under another's id, by their own.
    joined: dict[str, identity.Join] = field(default_factory=dict)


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
        drafts = _drafts(list(zip(kept, chunk, strict=True)), origin, scope, stored)
        with writing() as revision:
            ids = _store(drafts, revision, stored)
            pairs = zip(kept, marked, strict=True)
            identity.remember((ids[id], marks) for id, (_, marks) in pairs)
            for concerned, copies in joins.held.items():
                _fold(copies, concerned, revision)
        stored.joined.update(joins.new)
    return stored


def store_as_named(citations: Iterable[Citation], scope: int) -> None:
    """For the citations of imported predications, which find them by their own ids alone."""
    for chunk in chunks(citations):
        drafts = [_draft(c.pmid, c, Origin.IMPORT, scope) for c in chunk]
        with writing() as revision:
            _store(drafts, revision, Stored())


def fill(row: StoredCitation, citation: Citation) -> None:
    row.year, row.record = citation.year, encoding.encode_citation(citation)
    row.checksum = hashlib.md5(row.record.encode(), usedforsecurity=False).hexdigest()


def retired_id(pmid: str, pk: int) -> str:
    """For a row that only saved searches still use, so that no look-up by PMID finds it."""
    return f"{pmid} {pk}"


def paper_id(row_id: str) -> str:
    """The id of a row's paper, retired or not; nothing if the row was erased."""
    return row_id.partition(" ")[0]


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


class _Draft(NamedTuple):
    """A citation as it came, and the row and index entry that it would have by itself."""

    citation: Citation
    row: StoredCitation
    entry: tuple[str, ...]


def _draft(id: str, citation: Citation, origin: str, scope: int) -> _Draft:
    fetched = timezone.now() if origin == Origin.PUBMED else None
    row = StoredCitation(pmid=id, scope=scope, origin=origin, fetched=fetched)
    fill(row, citation if citation.pmid == id else replace(citation, pmid=id))
    return _Draft(citation, row, index.entry(citation))


def _drafts(
    citations: Sequence[tuple[str, Citation]], origin: str, scope: int, stored: Stored
) -> list[_Draft]:
    """One an id. A user's copy is merged with the shared one, for which it stands in."""
    papers: dict[str, Citation] = {}
    for id, citation in citations:
        papers[id] = merged(papers[id], citation) if id in papers else citation
    stored.superseded += len(citations) - len(papers)
    shared = StoredCitation.objects.filter(scope=SHARED, pmid__in=list(papers), deleted=False)
    for row in shared if scope != SHARED else ():
        papers[row.pmid] = merged(encoding.decode_citation(row.record), papers[row.pmid])
    return [_draft(id, citation, origin, scope) for id, citation in papers.items()]


def _store(drafts: list[_Draft], revision: int, stored: Stored) -> dict[str, int]:
    """Drafts of one scope and origin. Returns their rows' ids."""
    if not drafts:
        return {}
    first = drafts[0].row
    rows = StoredCitation.objects.filter(scope=first.scope, pmid__in=[d.row.pmid for d in drafts])
    existing = {row.pmid: row for row in rows}
    changed, confirmed = [], []
    for draft in drafts:
        old = existing.get(draft.row.pmid)
        if old is None:
            stored.added += 1
            changed.append(draft)
        elif old.checksum == draft.row.checksum and not old.deleted:
            stored.unchanged += 1
            confirmed.append(old.pk)
        elif better := _improved(old, draft):
            stored.updated += 1
            better.row.revision = revision
            changed.append(better)
        else:
            stored.superseded += 1
            confirmed.append(old.pk)
    StoredCitation.objects.bulk_create(
        [draft.row for draft in changed],
        update_conflicts=True,
        unique_fields=["pmid", "scope"],
        update_fields=["origin", "year", "record", "checksum", "fetched", "deleted", "revision"],
    )
    if first.origin == Origin.PUBMED:
        now = timezone.now()
        StoredCitation.objects.filter(pk__in=confirmed).update(origin=first.origin, fetched=now)
    ids = dict(rows.values_list("pmid", "pk"))
    index.add({ids[draft.row.pmid]: draft.entry for draft in changed})
    stored.ids.update(ids)
    return ids


def _improved(old: StoredCitation, draft: _Draft) -> _Draft | None:
    """PubMed's answer replaces anything. A file adds to it only an abstract, news or a version."""
    kept, new, origin = encoding.decode_citation(old.record), draft.citation, draft.row.origin
    if origin == Origin.PUBMED:
        best, source = replace(new, abstract=new.abstract or kept.abstract), draft.row
    elif origin == Origin.SAMPLE and old.origin != Origin.SAMPLE:
        return None
    elif old.origin == Origin.PUBMED and new.version == kept.version:
        abstract, retracted = kept.abstract or new.abstract, kept.retracted or new.retracted
        best, source = replace(kept, abstract=abstract, retracted=retracted), old
    else:
        best, source = merged(kept, new), old if is_poorer(new, kept) else draft.row
    deleted = old.deleted and source is old
    if best == kept and deleted == old.deleted:
        return None
    better = _draft(old.pmid, best, source.origin, old.scope)
    better.row.fetched, better.row.deleted = source.fetched, deleted
    return better


def _fold(copies: list[tuple[identity.Held, identity.Join]], scope: int, revision: int) -> None:
    """Merges stored copies into the citations that are kept. Saved searches keep the old rows."""
    if not copies:
        return
    identity.rename_members({held.citation.pmid: join for held, join in copies}, scope)
    own = [(held, join.kept) for held, join in copies if held.scope == scope]
    drafts = _drafts([(id, held.citation) for held, id in own], Origin.IMPORT, scope, Stored())
    ids = _store(drafts, revision, Stored())
    identity.remember((ids[id], marks_of(held.citation)) for held, id in own)
    identity.forget([held.pk for held, _ in own])
    for held, id in own:
        StoredCitation.objects.filter(pk=held.pk).update(pmid=retired_id(id, held.pk), deleted=True)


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
