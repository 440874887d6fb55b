"""What readers add to a search: their corrections, and links that share it."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from semmed.models import Search


class Correction(models.Model):
    """A reading of a sentence that its owner has marked as wrong. `key` is the Evidence's."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    created = models.DateTimeField(auto_now_add=True)
    key = models.TextField()
    pmid = models.CharField(max_length=200)
    sentence = models.TextField(blank=True)
    reading = models.TextField()

    class Meta:
        ordering = ["-created"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "key"], name="correction_once"),
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(owner=None), name="ownerless_correction_once"
            ),
        ]

    @property
    def undo_url(self) -> str:
        return reverse("web:undo", args=[self.pk])


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Share(models.Model):
    """Lets whoever holds the token read one search. Deleting the row revokes it."""

    search = models.OneToOneField(Search, models.CASCADE, primary_key=True)
    token = models.CharField(max_length=64, unique=True, default=new_token)

    def get_absolute_url(self) -> str:
        return reverse("web:shared-results", args=[self.token])
