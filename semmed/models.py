"""What is stored: citations with their predications, searches, and the state of their jobs."""

import uuid
from typing import ClassVar

from django.conf import settings
from django.db import models

SHARED = 0


class StoredCitation(models.Model):
    """A citation, once for everyone (`scope` 0) or privately for the user whose id is `scope`."""

    class Origin(models.TextChoices):
        PUBMED = "pubmed"
        IMPORT = "import"
        SAMPLE = "sample"

    pmid = models.CharField(max_length=200)
    scope = models.BigIntegerField(default=SHARED)
    origin = models.CharField(max_length=10, choices=Origin)
    year = models.IntegerField(null=True)
    record = models.TextField()
    checksum = models.CharField(max_length=32)
    fetched = models.DateTimeField(null=True)
    # NLM withdrew the record. It leaves the library, and saved searches keep it.
    deleted = models.BooleanField(default=False)
    # The batch that is extracting it.
    claim = models.BigIntegerField(null=True)
    # The clock's reading when it or its paper was last replaced; tells caches what to reload.
    revision = models.BigIntegerField(default=0, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pmid", "scope"], name="citation_once")]


class StoredPaper(models.Model):
    """What was read in a citation. `version` is the extractor's, a slash, and the appraisal's.

    `reading` is the appraised paper. `extraction` is what went into it, kept so that a new
    appraisal need not extract again; it is empty in rows of format 1.
    """

    citation = models.OneToOneField(
        StoredCitation, models.CASCADE, primary_key=True, related_name="paper"
    )
    version = models.CharField(max_length=300)
    checksum = models.CharField(max_length=32)
    source = models.CharField(max_length=10)
    reading = models.TextField()
    mentions = models.TextField()
    error = models.TextField(blank=True)
    extraction = models.TextField(blank=True, default="")


class Clock(models.Model):
    """One row, counting writes to the stored citations. Writers take turns by updating it."""

    reading = models.BigIntegerField(default=0)


class Milestone(models.Model):
    """A step of set-up that ran to its end."""

    name = models.CharField(max_length=50, primary_key=True)


class RequestSlot(models.Model):
    """One of the requests that NCBI allows each second, shared by all workers."""

    number = models.IntegerField(primary_key=True)
    free_at = models.DateTimeField()


class Worker(models.Model):
    """A `semmed worker` or `semmed serve` that recently had a worker at work, or answering."""

    name = models.CharField(max_length=300, primary_key=True)
    seen = models.DateTimeField()


class Job(models.Model):
    """Work for a Celery worker. This row is the truth, since brokers lose and repeat messages.

    `handler` is the dotted path of a function that takes the job and is safe to run twice. It
    fails by raising SemMedError, and saves its own fields with `update_fields`, never the state.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (State.WAITING, State.QUEUED, State.RUNNING)
    handler: ClassVar[str]
    # Selects the jobs that go ahead of the queue, because someone has seen nothing yet.
    urgent: ClassVar[models.Q | None] = None

    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    attempts = models.IntegerField(default=0)
    # Names the latest attempt, so that one which was cancelled or given up on cannot overrule it.
    run = models.UUIDField(null=True)
    heartbeat = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def log_ids(self) -> dict[str, object]:
        return {str(self._meta.model_name): self.pk}

    @property
    def time_limit(self) -> float:
        """The seconds after which its worker is stopped, and it fails."""
        return settings.JOB_SECONDS


class Search(Job):
    """A query and the citations that it found. As a job, it finds them and makes the batches."""

    class Source(models.TextChoices):
        PUBMED = "pubmed"
        LIBRARY = "library"
        COLLECTION = "collection"

    class Sort(models.TextChoices):
        BEST_MATCH = "relevance"
        NEWEST = "newest"

    handler = "semmed.retrieval.find"
    urgent = models.Q(is_background=False)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)
    name = models.CharField(max_length=200, blank=True)
    query = models.TextField()
    source = models.CharField(max_length=10, choices=Source)
    sort = models.CharField(max_length=10, choices=Sort, default=Sort.BEST_MATCH)
    limit = models.IntegerField(default=500)
    seed = models.TextField(blank=True)
    view = models.CharField(max_length=30, default="treatment")
    # What the user typed and chose before it became the query, for the page to show again.
    asked = models.JSONField(default=dict)
    # The question as it was understood; empty for a query that was sent as it is.
    plan = models.JSONField(default=dict)
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="reruns")
    # The library's last citation when it was searched. Any with a higher id was added since.
    last_citation = models.BigIntegerField(null=True)

    total = models.IntegerField(null=True)
    translation = models.TextField(blank=True)
    warnings = models.JSONField(default=list)
    has_sample = models.BooleanField(default=False)
    # Why PubMed was given up on. Later batches wait less for it, or not at all, until a resume.
    outage = models.TextField(blank=True)

    # A background is a search of its own for a seed's literature, and is in nobody's history.
    is_background = models.BooleanField(default=False)
    background = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-created"]

    @property
    def time_limit(self) -> float:
        # A long list takes dozens of requests.
        return settings.JOB_SECONDS * (10 if self.source == self.Source.PUBMED else 1)

    @property
    def topic(self) -> str:
        """The words that may name the seed. A collection's name is only a label."""
        return "" if self.source == self.Source.COLLECTION else self.query


class Batch(Job):
    """A slice of a search, fetched and extracted by one task."""

    handler = "semmed.batches.read"
    urgent = models.Q(number=0, search__is_background=False)

    search = models.ForeignKey(Search, models.CASCADE, related_name="batches")
    number = models.IntegerField()
    size = models.IntegerField()
    # To be fetched, unless fresh copies are stored. Empty when the citations were stored already.
    pmids = models.JSONField(default=list)
    citation_ids = models.JSONField(default=list)
    # How many of them have been read, and the PMIDs that did not arrive or could not be read.
    read = models.IntegerField(default=0)
    missing = models.JSONField(default=list)
    skipped = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["search", "number"], name="batch_once")]

    @property
    def log_ids(self) -> dict[str, object]:
        return {"search": self.search_id, "batch": self.number}

    @property
    def time_limit(self) -> float:
        semrep = 10 * settings.SEMREP_TIMEOUT if settings.SEMREP_COMMAND else 0
        return 10 * settings.JOB_SECONDS + semrep


class ApiToken(models.Model):
    """Stands in for its owner's password in the API. Deleting the row revokes it."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    name = models.CharField(max_length=100)
    # SHA-256. A token is too random to guess, so a slow hash would add nothing.
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateField(null=True)

    class Meta:
        ordering = ["created"]
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="token_once")]
