"""What can be done with a collection: fill it, summarize it, describe it and delete it."""

import hashlib
from collections.abc import Iterable, Iterator
from io import BufferedReader
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User

from semmed import encoding, searches, storage
from semmed.imports import readings
from semmed.imports.models import Collection, ImportedFile, ImportedRow, Member
from semmed.library.search import one_of_each
from semmed.models import SHARED, Job, Search, StoredCitation
from summarizer.errors import SemMedError
from summarizer.files.opening import opened
from summarizer.files.strings import printable
from summarizer.formats.reading import recognise
from summarizer.formats.semrep import semmeddb
from summarizer.records import Extraction, Extractor

# Each count's words. The first three are shown even at nought.
_OUTCOMES = {
    "added": "added",
    "updated": "updated",
    "skipped": "skipped",
    "unchanged": "unchanged",
    "superseded": "passed over for a later or fuller copy",
    "deleted": "deleted",
    "absent": "deletions of citations not held",
    "excluded": "outside the limits",
    "title_only": "without an abstract",
    "predications": "predications in all",
}
# How the name of a format begins, and the imported rows that it gives.
_SOURCES = {
    "SemRep": (ImportedRow.SEMREP,),
    "SemMedDB": tuple(table.name for table in semmeddb.TABLES),
}


def named(name: str, owner: User | None = None) -> Collection:
    collection = Collection.objects.filter(owner=owner, name=_tidy(name)).first()
    if not collection:
        raise SemMedError(f"no collection is called {name!r}; `semmed import --list` names them")
    return collection


def create(name: str, owner: User | None) -> Collection:
    """The owner's collection of this name, made if need be."""
    with storage.writing():
        return Collection.objects.get_or_create(
            owner=owner,
            name=_tidy(name),
            defaults={"state": Job.State.DONE},
        )[0]


def _tidy(name: str) -> str:
    return printable(name)[:200].strip() or "Untitled"


def default_name(file_name: str) -> str:
    return Path(file_name.removesuffix(".gz")).stem


def format_of(source: Path | BufferedReader, name: str) -> str:
    with opened(source, name=name) as stream:
        return recognise(stream).name


def add_file(
    collection: Collection, name: str, format: str, content: Iterable[bytes], limits: str = ""
) -> ImportedFile:
    """The record of this content in the collection: the earlier one, if it has been here before."""
    digest, size = fingerprint(content, limits)
    details = {"name": printable(name)[:255], "format": format, "size": size}
    file = collection.files.get_or_create(digest=digest, defaults=details)[0]
    if format.endswith("of PMIDs"):
        # The list is the same, but PubMed may have more of it now, or a retraction.
        start_over(file)
    return file


def fingerprint(content: Iterable[bytes], limits: str) -> tuple[str, int]:
    """A file's digest and size."""
    digest, size = hashlib.sha256(limits.encode()), 0
    for chunk in content:
        digest.update(chunk)
        size += len(chunk)
    return digest.hexdigest(), size


def start_over(file: ImportedFile) -> None:
    """Has a finished file read again."""
    if file.finished:
        file.entries_read, file.counts, file.problems, file.finished = 0, {}, [], False
        file.save()


def outcome(file: ImportedFile) -> str:
    """Such as `12 added, 0 updated, 1 skipped`."""
    return ", ".join(
        f"{file.counts.get(key, 0):,} {words}"
        for index, (key, words) in enumerate(_OUTCOMES.items())
        if index < 3 or file.counts.get(key)
    )


def size(collection: Collection) -> int:
    deleted = StoredCitation.objects.filter(scope=collection.scope, deleted=True).values("pmid")
    return collection.members.exclude(pmid__in=deleted).count()


def start_search(collection: Collection) -> Search:
    """Starts reading the collection as if a search had found its citations."""
    total = size(collection)
    if not total:
        raise SemMedError(f"“{collection.name}” holds no citations; import a file that has some.")
    if total > settings.MAX_CITATIONS:
        raise SemMedError(
            f"“{collection.name}” has {total:,} citations and a summary takes "
            f"{settings.MAX_CITATIONS:,}; search for part of it, which uses what was imported."
        )
    ids, warnings = list(citation_ids(collection)), gaps(collection)
    with storage.writing():
        search = searches.start_collection(collection.name, ids, owner=collection.owner)
        search.warnings = warnings
        search.save(update_fields=["warnings"])
    return search


def gaps(collection: Collection) -> list[str]:
    return [
        f"{file.name} was not imported whole, so citations may be missing; "
        "import a whole file of that name."
        for file in collection.files.filter(finished=False)
    ]


def citation_ids(collection: Collection) -> Iterator[int]:
    """In the order in which they were imported."""
    scope = collection.scope
    for pmids in storage.chunks(collection.members.order_by("pk").values_list("pmid", flat=True)):
        readings.ensure_citations(readings.documents(pmids, scope), scope)
        rows = StoredCitation.objects.filter(pmid__in=pmids, scope__in=(SHARED, scope))
        found = one_of_each(rows)
        deleted = set(rows.filter(deleted=True).values_list("pk", flat=True))
        yield from (found[p].id for p in pmids if p in found and found[p].id not in deleted)


def extractions(collection: Collection, extractor: Extractor) -> Iterator[Extraction]:
    for ids in storage.chunks(citation_ids(collection)):
        rows = StoredCitation.objects.in_bulk(ids)
        found = readings.imported_extractions(list(rows.values()))
        rest = [pk for pk in ids if pk not in found]
        read = extractor.extract(encoding.decode_citation(rows[pk].record) for pk in rest)
        found.update(zip(rest, read, strict=True))
        yield from map(found.__getitem__, ids)


def delete(collection: Collection) -> None:
    """Its imported predications go too, except those that another collection also imported.

    The citations stay in the library, since saved searches may rest on them.
    """
    with storage.writing():
        # First, so that a load stops, and no file counts as imported if this is interrupted.
        collection.files.all().delete()
    others = Collection.objects.filter(owner=collection.owner).exclude(pk=collection.pk)
    users = {
        sources: list(others.filter(files__format__startswith=format).values_list("pk", flat=True))
        for format, sources in _SOURCES.items()
    }
    while pmids := list(collection.members.values_list("pmid", flat=True)[:2000]):
        with storage.writing():
            for sources, keepers in users.items():
                kept = Member.objects.filter(collection__in=keepers, pmid__in=pmids)
                own = set(pmids) - set(kept.values_list("pmid", flat=True))
                readings.forget(own, sources, collection.scope)
            collection.members.filter(pmid__in=pmids).delete()
    for sources, keepers in users.items():
        if not keepers:
            # Such as the sentences of citations that have no predication.
            ImportedRow.objects.filter(scope=collection.scope, source__in=sources).delete()
    collection.delete()
