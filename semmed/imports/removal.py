"""Takes a file out of its collection, or deletes a collection, with what only they had brought."""

from collections.abc import Sequence
from uuid import UUID

from semmed import encoding, storage
from semmed.citation_rows import fill, paper_id, retired_id
from semmed.imports import identity, readings
from semmed.imports.models import Collection, ImportedFile, ImportedRecord, ImportedRow, Member
from semmed.library import index
from semmed.models import SHARED, Batch, Job, Search, StoredCitation
from summarizer.errors import SemMedError
from summarizer.formats.semrep import semmeddb
from summarizer.records import Citation, Paper, Study

# How the name of a format begins, and the imported rows that it gives.
_SOURCES = {
    "SemRep": (ImportedRow.SEMREP,),
    "SemMedDB": tuple(table.name for table in semmeddb.TABLES),
}
_ERASED = "Some of these citations came from an upload that was deleted; their text is gone."


def delete(collection: Collection) -> None:
    """Its imported predications go too, except those that another collection also imported.

    Shared citations stay in the library, since anyone's saved searches may rest on them.
    """
    with storage.writing():
        # First, so that a load stops, and no file counts as imported if this is interrupted.
        collection.files.all().delete()
    while pmids := list(collection.members.values_list("pmid", flat=True)[:2000]):
        with storage.writing():
            _forget_predications(collection, pmids)
            collection.members.filter(pmid__in=pmids).delete()
    for format, sources in _SOURCES.items():
        if not _keepers(collection, format):
            # Such as the sentences of citations that have no predication.
            ImportedRow.objects.filter(scope=collection.scope, source__in=sources).delete()
    _erase_unused(collection.scope)
    collection.delete()


def is_removable(file: ImportedFile) -> bool:
    """Whether it is known which citations the file brought; of SemMedDB's tables it is not."""
    return not file.records_read or file.records.exists()


def remove_file(file: ImportedFile) -> None:
    """Its citations leave the collection, except those that another of its files has."""
    collection = file.collection
    with storage.writing():
        if Collection.objects.filter(pk=collection.pk, state__in=Job.ACTIVE).exists():
            raise SemMedError(f"“{collection.name}” is still loading; wait until it is done.")
        if not is_removable(file):
            raise SemMedError(f"{file.name} cannot be removed alone; delete the collection.")
        brought = set(file.records.values_list("pmid", flat=True))
        ImportedFile.objects.filter(pk=file.pk).delete()
        rest = list(collection.files.all())
        for pmids in storage.chunks(brought):
            _forget_predications(collection, pmids)
            if all(map(is_removable, rest)):
                others = ImportedRecord.objects.filter(file__in=rest, pmid__in=pmids)
                own = set(pmids) - set(others.values_list("pmid", flat=True))
                collection.members.filter(pmid__in=own).delete()
        if all(other.finished for other in rest):
            Collection.objects.filter(pk=collection.pk).update(state=Job.State.DONE, error="")
    _erase_unused(collection.scope)


def _keepers(collection: Collection, format: str) -> list[UUID]:
    owned = Collection.objects.filter(owner=collection.owner, files__format__startswith=format)
    return list(owned.values_list("pk", flat=True))


def _forget_predications(collection: Collection, pmids: Sequence[str]) -> None:
    for format, sources in _SOURCES.items():
        kept = Member.objects.filter(collection__in=_keepers(collection, format), pmid__in=pmids)
        own = set(pmids) - set(kept.values_list("pmid", flat=True))
        readings.forget(own, sources, collection.scope)


def _erase_unused(scope: int) -> None:
    """Erases a user's private citations that none of their collections holds."""
    if scope == SHARED:
        return
    erased: set[int] = set()
    rows = StoredCitation.objects.filter(scope=scope).values_list("pk", "pmid")
    for chunk in storage.chunks(list(rows)):
        papers = {pk: pmid for pk, id in chunk if (pmid := paper_id(id))}
        with storage.writing():
            held = Member.objects.filter(collection__owner=scope, pmid__in=papers.values())
            members = set(held.values_list("pmid", flat=True))
            if unused := [pk for pk, pmid in papers.items() if pmid not in members]:
                _erase(list(StoredCitation.objects.filter(pk__in=unused)))
                erased.update(unused)
    batches = Batch.objects.filter(search__owner=scope).values_list("search", "citation_ids")
    touched = {search for search, ids in batches.iterator() if not erased.isdisjoint(ids)}
    for search in Search.objects.filter(pk__in=touched):
        if _ERASED not in search.warnings:
            Search.objects.filter(pk=search.pk).update(warnings=[*search.warnings, _ERASED])


def _erase(rows: list[StoredCitation]) -> None:
    """The rows stay, emptied, so that saved searches and the caches of them notice the change.

    Where the shared library has the paper, a saved search gets that copy instead.
    """
    pmids = {row.pk: paper_id(row.pmid) for row in rows}
    shared = StoredCitation.objects.filter(scope=SHARED, pmid__in=pmids.values(), deleted=False)
    public = {row.pmid: row for row in shared}
    read = storage.load_papers(row.pk for row in public.values())
    papers = []
    for row in rows:
        other = public.get(pmids[row.pk])
        citation = (
            encoding.decode_citation(other.record) if other else Citation(f"deleted-{row.pk}")
        )
        fill(row, citation)
        row.pmid, row.deleted = retired_id("", row.pk), True
        papers.append((row, (other and read.get(other.pk)) or Paper(citation, Study(), (), ()), ""))
    StoredCitation.objects.bulk_update(rows, ["pmid", "deleted", "year", "record", "checksum"], 50)
    storage.store_papers(papers, version="")
    index.add(dict.fromkeys(pmids, index.entry(Citation(""))))
    identity.forget(list(pmids))
