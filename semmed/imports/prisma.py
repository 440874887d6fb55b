"""The counts at the top of a PRISMA flow diagram, and the duplicates behind them."""

import csv
import io
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count

from semmed import storage
from semmed.imports import collections
from semmed.imports.models import Collection, ImportedFile, ImportedRecord
from semmed.models import SHARED, StoredCitation
from summarizer.files.strings import spreadsheet_cell

# How the stored form of a citation with an abstract shows it, sparing the decoding of them all.
_HAS_ABSTRACT = '"abstract":[['


class Counts(NamedTuple):
    """Each file's records, less the three kinds removed, leave `left`."""

    files: list[ImportedFile]
    duplicates: int
    deleted: int
    no_abstract: int
    left: int

    @property
    def identified(self) -> int:
        return sum(file.records_read for file in self.files)

    def rows(self) -> Iterator[tuple[str, str, int]]:
        """A step, the file that it concerns if any, and its number of records."""
        for file in self.files:
            whole = "" if file.finished else " (incomplete)"
            yield "Records identified", file.name + whole, file.records_read
        yield "Records identified, in all", "", self.identified
        yield "Duplicates removed", "", self.duplicates
        if self.deleted:
            yield "Deleted by NLM", "", self.deleted
        yield "Records after duplicates removed", "", self.no_abstract + self.left
        yield "Records with no abstract", "", self.no_abstract
        yield "Records left, with an abstract", "", self.left


class Duplicate(NamedTuple):
    copy: ImportedRecord
    first: ImportedRecord

    @property
    def sign(self) -> str:
        same_id = "PMID" if self.copy.pmid.isdecimal() else "identical record"
        return self.copy.sign or self.first.sign or same_id


def counts(collection: Collection) -> Counts | None:
    """None for a collection with SemMedDB's tables, whose rows are no records of a search."""
    files = list(collection.files.all())
    if any(file.format.startswith("SemMedDB") for file in files):
        return None
    papers, size = collection.members.count(), collections.size(collection)
    left = 0
    for pmids in storage.chunks(collection.members.values_list("pmid", flat=True), 900):
        rows = StoredCitation.objects.filter(pmid__in=pmids, record__contains=_HAS_ABSTRACT)
        found = rows.filter(deleted=False).values_list("pmid", "scope")
        left += len({pmid for pmid, scope in found if scope in (SHARED, collection.scope)})
    identified = sum(file.records_read for file in files)
    return Counts(files, max(0, identified - papers), papers - size, size - left, left)


def duplicates(collection: Collection, limit: int | None = None) -> Iterator[Duplicate]:
    """Each record beyond a paper's first, for the first `limit` papers that have any."""
    files = {file.pk: file for file in collection.files.all()}
    records = ImportedRecord.objects.filter(file__in=list(files))
    repeated = records.values("pmid").annotate(copies=Count("pk")).filter(copies__gt=1)
    for pmids in storage.chunks(repeated.order_by("pmid").values_list("pmid", flat=True)[:limit]):
        found = ImportedRecord.objects.filter(pmid__in=pmids).order_by("pmid", "pk")
        own = [record for record in found if record.file_id in files]
        for record in own:
            record.file = files[record.file_id]
        for _, (first, *copies) in groupby(own, lambda record: record.pmid):
            yield from (Duplicate(copy, first) for copy in copies)


def counts_csv(found: Counts) -> str:
    return _csv([("step", "file", "records"), *found.rows()])


def duplicates_csv(collection: Collection) -> str:
    header = "kept_as", "joined_by", "file", "title", "first_file", "first_title"
    rows = (
        (d.copy.pmid, d.sign, d.copy.file.name, d.copy.title, d.first.file.name, d.first.title)
        for d in duplicates(collection)
    )
    return _csv([header, *rows])


def _csv(rows: list[tuple[object, ...]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([spreadsheet_cell(str(cell)) for cell in row] for row in rows)
    return text.getvalue()
