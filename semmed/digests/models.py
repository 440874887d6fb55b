import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from semmed.models import Job


class DigestJob(Job):
    """One article, given by id or as content, and its digest once a worker has made it."""

    handler = "semmed.digests.work.digest"
    urgent = models.Q()

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)
    article_id = models.CharField(max_length=20, blank=True)
    # The id, the file's name or "Pasted text", until the article's title is known.
    name = models.TextField()
    # Waits here so that workers need no shared disk, and is emptied once read.
    content = models.BinaryField(default=bytes)
    # Of the content, so that the same upload is known after it has been emptied.
    checksum = models.CharField(max_length=64, blank=True, default="")
    result = models.JSONField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("digests:show", args=[self.pk])

    @property
    def time_limit(self) -> float:
        # An id takes up to three requests, each of them retried.
        return settings.JOB_SECONDS * (5 if self.article_id else 1)
