"""What can be done with a collection: fill it, summarize it, describe it and delete it."""

import hashlib
from collections.abc import Iterable
from io import BufferedReader
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User

from semmed import searches, storage
from semmed.imports import readings
from semmed.imports.models import Collection, ImportedFile, ImportedRow, Member
from semmed.models import SHARED, Job, Search, StoredCitation
from summarizer.errors import SemMedError
from summarizer.formats.entries import printable
from summarizer.formats.files import opened
from summarizer.formats.reading import recognise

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


def named(name: str, owner: User | None = None) -> Collection:
    collection = Collection.objects.filter(owner=owner, name=name).first()
    if not collection:
        raise SemMedError(f"no collection is called {name!r}; `semmed import --list` names them")
    return collection


def create(name: str, owner: User | None) -> Collection:
    """The owner's collection of this name, made if need be."""
    with storage.writing():
        return Collection.objects.get_or_create(
            owner=owner,
            name=printable(name)[:200] or "Untitled",
            defaults={"state": Job.State.DONE},
        )[0]


def default_name(file_name: str) -> str:
    return Path(file_name.removesuffix(".gz")).stem


def format_of(source: Path | BufferedReader, name: str) -> str:
    with opened(source, name=name) as stream:
        return recognise(stream).name


def add_file(
    collection: Collection, name: str, format: str, content: Iterable[bytes], limits: str = ""
) -> ImportedFile:
    """The record of this content in the collection: the earlier one, if it has been here before."""
    digest, size = hashlib.sha256(limits.encode()), 0
    for chunk in content:
        digest.update(chunk)
        size += len(chunk)
    details = {"name": printable(name)[:255], "format": format, "size": size}
    return collection.files.get_or_create(digest=digest.hexdigest(), defaults=details)[0]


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
    pmids = collection.members.order_by("pk").values_list("pmid", flat=True)
    ids = [pk for chunk in storage.chunks(pmids) for pk in _citation_ids(chunk, collection.scope)]
    warnings = [
        f"{file.name} was not imported whole, so citations may be missing."
        for file in collection.files.filter(finished=False)
    ]
    with storage.writing():
        search = searches.start_collection(collection.name, ids, owner=collection.owner)
        search.warnings = warnings
        search.save(update_fields=["warnings"])
    return search


def _citation_ids(pmids: list[str], scope: int) -> list[int]:
    """The owner's copy of each citation, or else the shared one."""
    readings.ensure_citations(readings.documents(pmids, scope), scope)
    rows = StoredCitation.objects.filter(pmid__in=pmids, scope__in=(SHARED, scope))
    found = {row.pmid: row for row in rows.order_by("scope").only("pmid", "deleted")}
    return [found[pmid].pk for pmid in pmids if pmid in found and not found[pmid].deleted]


def delete(collection: Collection) -> None:
    """Its imported predications go too, unless another collection has the citation.

    The citations stay in the library, since saved searches may rest on them.
    """
    others = Collection.objects.filter(owner=collection.owner).exclude(pk=collection.pk)
    while pmids := list(collection.members.values_list("pmid", flat=True)[:2000]):
        with storage.writing():
            shared = Member.objects.filter(collection__in=others, pmid__in=pmids)
            own = set(pmids) - set(shared.values_list("pmid", flat=True))
            rows = ImportedRow.objects.filter(pmid__in=own).values_list("pk", "scope", "pmid")
            gone = {pk: pmid for pk, scope, pmid in rows if scope == collection.scope}
            for chunk in storage.chunks(gone):
                ImportedRow.objects.filter(pk__in=chunk).delete()
            readings.outdate(set(gone.values()), collection.scope)
            collection.members.filter(pmid__in=pmids).delete()
    scope_is_empty = not others.exists()
    collection.delete()
    if scope_is_empty:
        ImportedRow.objects.filter(scope=collection.scope).delete()
