"""Named collections, the files that they came from, and imported predications."""

import uuid

from django.conf import settings
from django.db import models

from semmed.models import SHARED, Job, StoredCitation


class Collection(Job):
    """Citations imported under one name. As a job, it loads its waiting uploads in order."""

    handler = "semmed.imports.uploads.load_waiting"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    name = models.CharField(max_length=200)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created"]

    @property
    def scope(self) -> int:
        return self.owner_id or SHARED

    @property
    def time_limit(self) -> float:
        # An upload can unpack to gigabytes.
        return 120 * settings.JOB_SECONDS


class Member(models.Model):
    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="members", db_index=False
    )
    pmid = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "pmid"], name="member_once")]


class ImportedFile(models.Model):
    """One file's way into a collection. It is saved with each chunk, so a load can resume."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    format = models.CharField(max_length=40)
    # Of the file's bytes, and of any limits that it was loaded under.
    digest = models.CharField(max_length=64)
    size = models.BigIntegerField()
    bytes_read = models.BigIntegerField(default=0)
    entries_read = models.BigIntegerField(default=0)
    counts = models.JSONField(default=dict)
    # The first few, as [line, reason].
    problems = models.JSONField(default=list)
    finished = models.BooleanField(default=False)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["collection", "digest"], name="file_once")]

    @property
    def records_read(self) -> int:
        """Those that were used, whatever became of them."""
        return sum(
            self.counts.get(key, 0) for key in ("added", "updated", "unchanged", "superseded")
        )


class ImportedRecord(models.Model):
    """One record of a file. `sign` is what joined it to a copy, if it went under that one's id."""

    file = models.ForeignKey(ImportedFile, models.CASCADE, related_name="records")
    pmid = models.CharField(max_length=200, db_index=True)
    title = models.TextField()
    sign = models.CharField(max_length=10, blank=True)


class CitationKey(models.Model):
    """A hash of a stored citation's DOI or title, which a copy of it would share."""

    key = models.BigIntegerField()
    citation = models.ForeignKey(StoredCitation, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "citation"], name="key_once")]


class UploadPart(models.Model):
    """An upload waits here, because the worker that loads it may be on another machine."""

    file = models.ForeignKey(ImportedFile, models.CASCADE, related_name="parts")
    data = models.BinaryField()


class ImportedRow(models.Model):
    """A row of a SemMedDB table or, with `source` SEMREP, SemRep's output for one citation.

    Concepts keep their own ids here, and join whichever vocabulary is installed when they are used.
    """

    SEMREP = "SEMREP"

    scope = models.BigIntegerField()
    source = models.CharField(max_length=20)
    key = models.CharField(max_length=200)
    pmid = models.CharField(max_length=200)
    content = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "source", "key"], name="row_once")]
        indexes = [models.Index(fields=["pmid"], name="row_by_pmid")]
