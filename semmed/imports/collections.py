"""What can be done with a collection: fill it, summarize it and describe it."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from io import BufferedReader
from itertools import chain, count
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User

from semmed import encoding, searches, storage
from semmed.imports import readings
from semmed.imports.models import Collection, ImportedFile
from semmed.library.search import one_of_each
from semmed.models import SHARED, Job, Search, StoredCitation
from summarizer.errors import SemMedError
from summarizer.files.opening import opened
from summarizer.files.strings import printable
from summarizer.formats.reading import recognise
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
    "duplicates": "joined as duplicates",
    "predications": "predications in all",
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


def unused_name(file_name: str, content: Callable[[int], bytes], owner: User | None) -> str:
    """For an upload given no name: the file's, numbered if an unrelated collection has that.

    `content` gives so many of the file's first bytes. A collection that has this file, or the
    start of it, is not unrelated.
    """
    stem = _tidy(default_name(file_name))[:190]
    for name in chain([stem], (f"{stem} ({number})" for number in count(2))):
        taken = Collection.objects.filter(owner=owner, name=name).first()
        files = list(taken.files.all()) if taken else []
        if not files or any(fingerprint([content(f.size)], "")[0] == f.digest for f in files):
            break
    return name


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
    # PubMed may have more of a list now, and another run of SemRep may have replaced this one.
    if format.endswith("of PMIDs") or format.startswith("SemRep"):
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
        with storage.writing():
            file.records.all().delete()
            file.save()


def outcome(file: ImportedFile) -> str:
    """Such as `12 added, 0 updated, 1 skipped`."""
    said = ", ".join(
        f"{file.counts.get(key, 0):,} {words}"
        for index, (key, words) in enumerate(_OUTCOMES.items())
        if index < 3 or file.counts.get(key)
    )
    same = file.counts.get("unchanged") == file.records_read and not file.counts.get("deleted")
    return said + "; nothing changed in the library" * same


def status(collection: Collection) -> str:
    if collection.state in Job.ACTIVE:
        return "loading"
    return "incomplete" if collection.files.filter(finished=False).exists() else "ready"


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
        "import the whole file, or remove this one."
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
